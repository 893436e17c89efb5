//! The position by name, with only what a viewer may see. Front ends show this, never the state.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use super::{CardId, Item, Pile, Seat, State};
use crate::ruleset::{Bound, Cards, Holder, Shown};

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
    /// Each card's letter or name, if the viewer may see them.
    pub cards: Option<Vec<String>>,
    /// The cards that have a place at its top, the uppermost first, with none for one that the viewer does not know.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub top: Vec<Option<String>>,
    /// The cards in no order that the viewer knows to be in it, though they cannot see it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub known: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bottom: Vec<Option<String>>,
    /// Whether any card of it has a name or a place, so that letters alone cannot show it.
    #[serde(skip)]
    pub is_named: bool,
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
            if self.copy_in_play(item).zip(viewer).is_some_and(|(card, viewer)| !self.knows_card(viewer, card)) {
                continue;
            }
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
        for ongoing in self.ongoing().filter(|it| it.bearer == seat).unique_by(|it| it.source) {
            let name = rules.name(ongoing.source).to_owned();
            place.statuses.push(StatusView { name, stacks: 1, turns: ongoing.turns });
        }
        for (zone, def) in rules.zones.iter().enumerate().filter(|(_, def)| def.shared == is_table) {
            place.zones.insert(rules.name(def.thing).to_owned(), self.zone_view(Pile { seat, zone }, viewer));
        }
        place
    }

    fn zone_view(&self, pile: Pile, viewer: Option<Seat>) -> ZoneView {
        let (stack, is_seen) = (self.stack(pile), viewer.is_none_or(|viewer| self.can_see(viewer, pile)));
        let name =
            |&id: &CardId| viewer.is_none_or(|it| self.knows_card(it, id)).then(|| self.card_name(id).to_owned());
        let all = || {
            let letters = self.cards(pile).each().map(|suit| self.rules.suits[suit].letter.clone());
            let below = stack.middle.iter().chain(&stack.bottom).filter_map(name);
            stack.top.iter().filter_map(name).chain(letters).chain(below).collect()
        };
        let remembered = viewer.and_then(|viewer| self.remembered(viewer, pile)).into_iter().flat_map(Cards::each);
        let remembered = remembered.map(|suit| self.rules.suits[suit].letter.clone());
        ZoneView {
            size: self.size(pile),
            cards: is_seen.then(all),
            top: stack.top.iter().map(name).collect(),
            known: remembered.chain(stack.middle.iter().filter(|_| !is_seen).filter_map(name)).collect(),
            bottom: stack.bottom.iter().map(name).collect(),
            is_named: stack.len() > 0,
        }
    }

    /// A counted card goes by its letter.
    pub fn card_name(&self, id: CardId) -> &str {
        let (rules, thing) = (&self.rules, self.card(id).face.thing);
        if rules.is_card(thing) { rules.name(thing) } else { &rules.suits[rules[thing].index].letter }
    }
}
