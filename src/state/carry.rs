//! What lasts from one match of a campaign to the next. It is all by name, so it outlives the
//! rules that it was made under.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::parts::Belongings;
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
        self.follow_renames(rules);
        let lasting = |holder: Holder| rules.values_of(holder).filter(|&value| rules.values[value].lasting);
        let name = |value: usize| rules.name(rules.values[value].thing).to_owned();
        let as_written = State::new(rules.clone(), state.seats.clone());
        for value in lasting(Holder::Match) {
            // An entry for a value that nothing has moved would keep its old name's entry from being followed.
            let number = state.base(state.table(), value);
            if number != as_written.base(state.table(), value) || self.table.contains_key(&name(value)) {
                self.table.insert(name(value), number);
            }
        }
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
            let (earlier, missing): (Vec<_>, _) = member.belongings.drain(..).partition(|it| it.thing(rules).is_some());
            member.belongings = missing;
            member.belongings.extend(Belonging::all(state, seat, &earlier));
        }
    }

    /// Moves each entry to its thing's present name, where the rules keep the old one under `also`. An
    /// entry stays as it is if the present name has one already.
    pub fn follow_renames(&mut self, rules: &Ruleset) {
        rename_values(&mut self.table, rules);
        for at in 0..self.members.len() {
            let name = present_path(rules, "fighter", &self.members[at].name).filter(|it| self.member(it).is_none());
            let member = &mut self.members[at];
            member.name = name.unwrap_or_else(|| member.name.clone());
            member.follow_renames(rules);
        }
    }

    /// In words, each entry that these rules have no place for.
    pub fn missing(&self, rules: &Ruleset) -> Vec<String> {
        let mut missing = missing_values(&self.table, Holder::Match, rules).collect_vec();
        for Member { name, values, belongings } in &self.members {
            if rules.at_path("fighter", name).is_none() {
                let rival = present_path(rules, "fighter", name).map(|new| format!(", until `campaign remove {new}`"));
                missing.push(format!("fighter \"{name}\"{}", rival.unwrap_or_default()));
            }
            missing.extend(missing_values(values, Holder::Fighter, rules).map(|value| format!("{name}'s {value}")));
            for belonging in belongings {
                let title = format!("{name}'s {} \"{}\"", belonging.kind, belonging.path);
                let values = missing_values(&belonging.values, Holder::Item, rules);
                missing.extend(values.map(|value| format!("{value} of {title}")));
                missing.extend(belonging.thing(rules).is_none().then_some(title));
            }
        }
        missing
    }
}

impl Member {
    fn follow_renames(&mut self, rules: &Ruleset) {
        rename_values(&mut self.values, rules);
        for at in 0..self.belongings.len() {
            let Belonging { kind, path, .. } = &self.belongings[at];
            let kind = present_path(rules, "kind", kind).unwrap_or_else(|| kind.clone());
            let is_free = |new: &String| !self.belongings.iter().any(|it| (&it.kind, &it.path) == (&kind, new));
            let path = present_path(rules, &kind, path).filter(is_free).unwrap_or_else(|| path.clone());
            let belonging = &mut self.belongings[at];
            (belonging.kind, belonging.path) = (kind, path);
            rename_values(&mut belonging.values, rules);
        }
    }
}

impl Belonging {
    /// What play has done to a fighter's things. Values that the rules no longer know come from `earlier`.
    fn all(state: &State, seat: Seat, earlier: &[Self]) -> Vec<Self> {
        let (rules, Belongings { stock, traded }) = (&state.rules, &state.belongings);
        let unknown = |thing: ThingId| {
            let values =
                earlier.iter().filter(move |it| it.thing(rules) == Some(thing)).flat_map(|it| it.values.clone());
            values.filter(|(name, _)| !is_lasting(name, Holder::Item, rules))
        };
        let touched = traded.iter().map(|trade| trade.0).chain(stock.iter().map(|stock| stock.0));
        let things = touched.filter(|item| item.seat == seat).map(|item| item.thing);
        let with_unknown = earlier.iter().filter_map(|it| it.thing(rules)).filter(|&it| unknown(it).next().is_some());
        let belonging = |thing: ThingId| {
            let item = Item { seat, thing };
            let set = stock.iter().filter(|stock| stock.0 == item && rules.values[stock.1].lasting);
            let set = set.map(|stock| (rules.name(rules.values[stock.1].thing).to_owned(), stock.2));
            Self {
                kind: rules.kind_name(thing).to_owned(),
                path: rules.path(thing),
                held: state.knows(item),
                values: unknown(thing).chain(set).collect(),
            }
        };
        things.chain(with_unknown).unique().map(belonging).collect()
    }

    fn thing(&self, rules: &Ruleset) -> Option<ThingId> {
        rules.at_path(&self.kind, &self.path)
    }
}

fn is_lasting(name: &str, holder: Holder, rules: &Ruleset) -> bool {
    let def = rules.at_path("value", name).map(|value| &rules.values[rules[value].index]);
    def.is_some_and(|def| def.holder == holder && def.lasting)
}

fn missing_values<'a>(values: &'a Values, holder: Holder, rules: &'a Ruleset) -> impl Iterator<Item = String> + 'a {
    values.keys().filter(move |name| !is_lasting(name, holder, rules)).map(|name| format!("value \"{name}\""))
}

fn known_values(values: &Values, holder: Holder, rules: &Ruleset) -> Vec<(usize, i64)> {
    let index = |name: &str| rules.find("value", name).map(|value| rules[value].index);
    let found = values.iter().filter_map(|(name, number)| Some((index(name)?, *number)));
    found.filter(|(value, _)| rules.values[*value].holder == holder).sorted().collect()
}

fn rename_values(values: &mut Values, rules: &Ruleset) {
    for (old, number) in values.clone() {
        if let Some(new) = present_path(rules, "value", &old).filter(|new| !values.contains_key(new)) {
            values.remove(&old);
            values.insert(new, number);
        }
    }
}

/// How the rules now write a path, any part of which may be a name kept under `also`.
fn present_path(rules: &Ruleset, kind: &str, path: &str) -> Option<String> {
    fn answers(rules: &Ruleset, id: ThingId, path: &str) -> bool {
        let Some(owner) = rules[id].owner else { return rules.answers_to(id, path) };
        let mut splits = path.match_indices('/').map(|(at, _)| (&path[..at], &path[at + 1..]));
        splits.any(|(above, name)| rules.answers_to(id, name) && answers(rules, owner, above))
    }
    let renamed = || rules.all(kind).iter().copied().filter(|&id| answers(rules, id, path)).exactly_one().ok();
    rules.at_path(kind, path).or_else(renamed).map(|id| rules.path(id))
}

impl State {
    pub fn leave_no_record(&mut self, seat: Seat) {
        self.passing |= 1 << seat.0;
    }

    /// Gives the fighters and the table what they had when they were last seen.
    pub fn restore(&mut self, carry: &Carry) {
        self.restore_values(self.table(), &carry.table, Holder::Match);
        for seat in self.fighters() {
            carry.member(self.name(seat)).into_iter().for_each(|member| self.restore_member(seat, member));
        }
    }

    pub(super) fn restore_member(&mut self, seat: Seat, member: &Member) {
        let rules = self.rules.clone();
        for (belonging, thing) in member.belongings.iter().filter_map(|it| Some((it, it.thing(&rules)?))) {
            let item = Item { seat, thing };
            self.set_known(item, belonging.held);
            for (value, number) in known_values(&belonging.values, Holder::Item, &rules) {
                self.set_item_value(item, value, number);
            }
        }
        self.restore_values(seat, &member.values, Holder::Fighter);
    }

    fn restore_values(&mut self, seat: Seat, values: &Values, holder: Holder) {
        for (value, number) in known_values(values, holder, &self.rules) {
            let cell = self.cell(seat, value);
            self.numbers[cell] = number;
        }
    }
}
