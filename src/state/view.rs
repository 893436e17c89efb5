//! The position by name, with only what a viewer may see. Front ends show this, never the state.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Item, Pile, Seat, State};
use crate::ruleset::{Bound, Holder, Shown};

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct View {
    pub system: String,
    pub turn: u32,
    pub active: Option<String>,
    pub fighters: Vec<FighterView>,
    /// What belongs to the whole match.
    pub table: Place,
    pub winner: Option<String>,
    pub ending: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct FighterView {
    pub name: String,
    pub side: usize,
    pub out: bool,
    #[serde(flatten)]
    pub place: Place,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Place {
    pub values: BTreeMap<String, i64>,
    pub items: BTreeMap<String, BTreeMap<String, i64>>,
    pub statuses: Vec<StatusView>,
    pub zones: BTreeMap<String, ZoneView>,
    /// The values that players are shown, in the order declared.
    #[serde(skip)]
    pub gauges: Vec<Gauge>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Gauge {
    pub name: String,
    pub value: i64,
    pub is_flag: bool,
    /// The full length of a bar.
    pub out_of: Option<i64>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct StatusView {
    pub name: String,
    pub stacks: i64,
    pub turns: Option<u32>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct ZoneView {
    pub size: u32,
    /// Each card's letter, if the viewer may see them.
    pub cards: Option<Vec<String>>,
}

impl State {
    /// What one fighter may see or, for none, everything.
    pub fn view(&self, viewer: Option<Seat>) -> View {
        let fighter = |seat: Seat| FighterView {
            name: self.name(seat).to_owned(),
            side: self.seats[seat.0].side,
            out: self.is_out(seat),
            place: self.place(seat, viewer),
        };
        View {
            system: self.rules.system_name().to_owned(),
            turn: self.turn,
            active: self.active.map(|seat| self.name(seat).to_owned()),
            fighters: self.fighters().map(fighter).collect(),
            table: self.place(self.table(), viewer),
            winner: self.outcome.as_ref().and_then(|outcome| outcome.winner).map(|side| self.side_name(side)),
            ending: self.outcome.as_ref().map(|outcome| outcome.ending.clone()),
        }
    }

    fn place(&self, seat: Seat, viewer: Option<Seat>) -> Place {
        let (rules, is_table, mut place) = (&self.rules, seat == self.table(), Place::default());
        let holder = if is_table { Holder::Match } else { Holder::Fighter };
        for (at, def) in rules.values.iter().enumerate().filter(|(_, def)| def.holder == holder) {
            let (name, value) = (rules.name(def.thing).to_owned(), self.value(seat, at));
            place.values.insert(crate::text::identifier(&name), value);
            if def.shown != Shown::No {
                let out_of = self.bound(seat, def.max).filter(|_| def.shown == Shown::Bar);
                place.gauges.push(Gauge { name, value, is_flag: def.is_flag, out_of });
            }
        }
        for &thing in self.known(seat) {
            let item = Item { seat, thing };
            for (at, def) in rules.values.iter().enumerate().filter(|(_, def)| def.holder == Holder::Item) {
                let (value, out_of) = (self.item_value(item, at), self.item_bound(item, def.max));
                // Every thing has every item value; it means something only where it can be other than 0.
                if value != 0 || out_of.is_some_and(|most| most > 0 && !matches!(def.max, Some(Bound::Number(_)))) {
                    let name = rules.name(def.thing);
                    place
                        .items
                        .entry(rules.name(thing).to_owned())
                        .or_default()
                        .insert(crate::text::identifier(name), value);
                    let gauge = Gauge {
                        name: format!("{} {name}", rules.name(thing)),
                        value,
                        is_flag: def.is_flag,
                        out_of: out_of.filter(|_| def.shown == Shown::Bar),
                    };
                    place.gauges.extend((def.shown != Shown::No).then_some(gauge));
                }
            }
        }
        for status in self.statuses(seat).filter(|&status| rules.statuses[status].shared == is_table) {
            let held = self.held.iter().filter(|held| held.bearer == seat && held.status == status);
            place.statuses.push(StatusView {
                name: rules.name(rules.statuses[status].thing).to_owned(),
                stacks: self.stacks(seat, status),
                turns: held.map(|held| held.turns).max().flatten(),
            });
        }
        for (zone, def) in rules.zones.iter().enumerate().filter(|(_, def)| def.shared == is_table) {
            let pile = Pile { seat, zone };
            let letters = || self.cards(pile).each().map(|suit| rules.suits[suit].letter.clone()).collect();
            let cards = viewer.is_none_or(|viewer| self.can_see(viewer, pile)).then(letters);
            place.zones.insert(rules.name(def.thing).to_owned(), ZoneView { size: self.cards(pile).size(), cards });
        }
        place
    }
}
