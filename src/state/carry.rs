//! What lasts from one match of a campaign to the next. It is all by name, so it outlives the
//! rules that it was made under.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Item, Seat, State};
use crate::ruleset::{Holder, Ruleset, ThingId};
use crate::text::Key;

type Values = BTreeMap<String, i64>;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Carry {
    pub table: Values,
    pub members: Vec<Member>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub name: String,
    values: Values,
    belongings: Vec<Belonging>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Belonging {
    kind: String,
    path: String,
    held: bool,
    values: Values,
}

impl Carry {
    pub fn member(&self, name: &str) -> Option<&Member> {
        let name = Key::of(name);
        self.members.iter().find(|member| name.is(&member.name))
    }

    /// Takes in what a finished match leaves. Entries that its rules do not know are kept.
    pub fn absorb(&mut self, state: &State) {
        let rules = &state.rules;
        let lasting = |holder: Holder| rules.values_of(holder).filter(|&value| rules.values[value].lasting);
        let name = |value: usize| rules.name(rules.values[value].thing).to_owned();
        self.table.extend(lasting(Holder::Match).map(|value| (name(value), state.base(state.table(), value))));
        let as_written = State::new(rules.clone(), state.seats.clone());
        // A second copy of a fighter is only a sparring partner.
        let is_kept = |&seat: &Seat| {
            state.name(seat) == rules.name(state.seats[seat.0].thing) && state.passing >> seat.0 & 1 == 0
        };
        for seat in state.fighters().filter(is_kept) {
            let key = Key::of(state.name(seat));
            let at = self.members.iter().position(|member| key.is(&member.name)).unwrap_or_else(|| {
                self.members.push(Member { name: state.name(seat).to_owned(), ..Member::default() });
                self.members.len() - 1
            });
            let member = &mut self.members[at];
            // What play has not moved is left out, so that it follows later edits to the sheet.
            for value in lasting(Holder::Fighter) {
                match state.base(seat, value) {
                    number if number == as_written.base(seat, value) => member.values.remove(&name(value)),
                    number => member.values.insert(name(value), number),
                };
            }
            member.belongings.retain(|belonging| belonging.thing(rules).is_none());
            let (stock, traded) = (&state.belongings.stock, &state.belongings.traded);
            let touched = traded.iter().map(|trade| trade.0).chain(stock.iter().map(|stock| stock.0));
            for item in itertools::Itertools::unique_by(touched.filter(|item| item.seat == seat), |item| item.thing) {
                let set = stock.iter().filter(|stock| stock.0 == item && rules.values[stock.1].lasting);
                member.belongings.push(Belonging {
                    kind: rules.kind_name(item.thing).to_owned(),
                    path: rules.path(item.thing),
                    held: state.knows(item),
                    values: set.map(|stock| (name(stock.1), stock.2)).collect(),
                });
            }
        }
    }
}

impl Belonging {
    fn thing(&self, rules: &Ruleset) -> Option<ThingId> {
        rules.at_path(&self.kind, &self.path)
    }
}

impl State {
    pub fn leave_no_record(&mut self, seat: Seat) {
        self.passing |= 1 << seat.0;
    }

    /// Gives the fighters and the table what they had when they were last seen.
    pub fn restore(&mut self, carry: &Carry) {
        let rules = self.rules.clone();
        let known = |values: &Values, holder: Holder| -> Vec<(usize, i64)> {
            let index = |name: &str| rules.find("value", name).map(|value| rules[value].index);
            let found = values.iter().filter_map(|(name, number)| Some((index(name)?, *number)));
            itertools::sorted(found.filter(|(value, _)| rules.values[*value].holder == holder)).collect()
        };
        self.restore_values(self.table(), known(&carry.table, Holder::Match));
        for seat in self.fighters() {
            let Some(member) = carry.member(self.name(seat)) else { continue };
            for (belonging, thing) in member.belongings.iter().filter_map(|it| Some((it, it.thing(&rules)?))) {
                let item = Item { seat, thing };
                self.set_known(item, belonging.held);
                known(&belonging.values, Holder::Item)
                    .into_iter()
                    .for_each(|(value, number)| self.set_item_value(item, value, number));
            }
            self.restore_values(seat, known(&member.values, Holder::Fighter));
        }
    }

    fn restore_values(&mut self, seat: Seat, values: Vec<(usize, i64)>) {
        for (value, number) in values {
            let cell = self.cell(seat, value);
            self.numbers[cell] = number;
        }
    }
}
