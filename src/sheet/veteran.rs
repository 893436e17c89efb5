//! What a fighter has gained and lost in a campaign, where their sheet as written is out of date.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::opening::Start;
use super::wording::{Wording, heading};
use crate::ruleset::{Shown, ThingId};
use crate::state::{Seat, State};

#[derive(Default, PartialEq)]
struct Holding {
    is_held: bool,
    /// Its lasting values that no gauge shows, such as how many are in a bag.
    tallies: Vec<(usize, i64)>,
}

/// Empty for someone who is in no campaign.
pub struct Holdings<'a> {
    state: &'a State,
    before: BTreeMap<ThingId, Holding>,
    now: BTreeMap<ThingId, Holding>,
}

impl<'a> Holdings<'a> {
    pub fn of(Start { state, as_written, .. }: &'a Start) -> Self {
        let (before, now) = as_written.as_ref().map(|then| (holdings(then), holdings(state))).unwrap_or_default();
        Self { state, before, now }
    }

    pub fn has_lost(&self, thing: ThingId) -> bool {
        self.before.contains_key(&thing) && !self.now.contains_key(&thing)
    }

    pub fn gained(&self) -> impl Iterator<Item = ThingId> {
        self.now.keys().copied().filter(|thing| !self.before.contains_key(thing))
    }

    pub fn changed_kinds(&self) -> Vec<usize> {
        let all = self.before.keys().chain(self.now.keys());
        let changed = all.filter(|thing| self.before.get(thing) != self.now.get(thing));
        changed.map(|&thing| self.state.rules[thing].kind).unique().collect()
    }

    /// For each kind that has changed, what is held now, and then what there is a tally of.
    pub fn lists(&self, wording: &Wording) -> Vec<(String, Vec<String>)> {
        let (rules, mut lists) = (wording.rules, Vec::new());
        for kind in self.changed_kinds() {
            let name = heading(&rules.kinds[kind].name);
            let things = || self.now.iter().filter(|&(&id, _)| rules[id].kind == kind && wording.is_printed(id, true));
            let held = things().filter(|(_, it)| it.is_held);
            lists.push((name.clone(), held.map(|(&id, _)| rules.name(id).to_owned()).collect_vec()));
            let tallies =
                || things().flat_map(|(&id, it)| it.tallies.iter().map(move |&(value, number)| (value, id, number)));
            for value in tallies().map(|it| it.0).unique() {
                let each = tallies()
                    .filter(|it| it.0 == value)
                    .map(|(_, id, number)| format!("{} ({number})", rules.name(id)));
                lists
                    .push((format!("{name} {}", rules.name(rules.values[value].thing).to_lowercase()), each.collect()));
            }
        }
        lists.retain(|(_, entries)| !entries.is_empty());
        lists
    }
}

fn holdings(state: &State) -> BTreeMap<ThingId, Holding> {
    let held = state.known(Seat(0)).iter().map(|&thing| (thing, Holding { is_held: true, tallies: Vec::new() }));
    let mut holdings: BTreeMap<_, _> = held.collect();
    for &(item, value, number) in state.belongings().stock.iter().sorted_by_key(|it| it.1) {
        let def = &state.rules.values[value];
        if number != 0 && def.lasting && def.shown == Shown::No {
            holdings.entry(item.thing).or_default().tallies.push((value, number));
        }
    }
    holdings
}
