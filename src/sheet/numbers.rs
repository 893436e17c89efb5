//! A fighter's numbers as they really start, found by seating the fighter as a campaign would.

use std::rc::Rc;

use itertools::Itertools;
use minijinja::{Value, context};

use super::house::marks_between;
use super::wording::Wording;
use crate::engine::{Errand, Game, Match, Setup};
use crate::ruleset::{Bound, Holder, Ruleset, Shown, ThingId, ValueDef};
use crate::state::{Gauge, Seat, State};
use crate::text::Problems;

/// A longer bar is kept with a pencil.
const MOST_BOXES: i64 = 200;
/// A number that differs between these seeds is rolled, so its box is left for the player.
const SEEDS: u64 = 16;

pub struct Start {
    pub state: State,
    gauges: Vec<Gauge>,
    rolled: Vec<String>,
}

impl Start {
    pub fn of(wording: &Wording, fighter: ThingId) -> Result<Self, Problems> {
        let name = wording.rules.name(fighter);
        let state = seated(wording.game, name, 0)?;
        let (first, mut rolled) = (gauges(&state), Vec::new());
        for seed in 1..SEEDS {
            let again = gauges(&seated(wording.game, name, seed)?);
            rolled.extend(first.iter().filter(|gauge| !again.contains(gauge)).map(|gauge| gauge.name.clone()));
        }
        Ok(Self { state, gauges: first, rolled })
    }

    /// The numbers for the sheet: bars with a box for each point, and the rest.
    pub fn numbers(&self, wording: &Wording) -> Vec<Value> {
        let (rules, state) = (wording.rules, &self.state);
        let stages = wording.house.games().map(|game| seated(game, state.name(Seat(0)), 0).ok().map(|it| gauges(&it)));
        let stages = stages.collect_vec();
        let number = |gauge: &Gauge| {
            let value = rules.find("value", &gauge.name);
            let def = value.map(|id| &rules.values[rules[id].index]);
            if def.is_some_and(|def| !wording.is_printed(def.thing, self.matters(def))) {
                return None;
            }
            let is_fixed = !self.rolled.contains(&gauge.name);
            let readings = stages.iter().map(|it| Some(it.as_ref()?.iter().find(|it| it.name == gauge.name)));
            Some(context! {
                name => &gauge.name,
                marks => marks_between(readings),
                invented => value.is_some_and(|id| rules.flag(id, "invented")),
                value => is_fixed.then_some(gauge.value),
                is_flag => gauge.is_flag,
                out_of => gauge.out_of.filter(|_| is_fixed),
                has_boxes => is_fixed && gauge.out_of.is_some_and(|most| (1..=MOST_BOXES).contains(&most)),
                changes => def.is_none_or(|def| def.shown != Shown::No || !self.is_given(def)),
            })
        };
        self.gauges.iter().filter_map(number).collect()
    }

    /// Whether players see a value, or the fighter brings some of it. The rest is a script's bookkeeping.
    fn matters(&self, def: &ValueDef) -> bool {
        def.shown != Shown::No || (self.is_given(def) && !is_length_of_a_bar(&self.state.rules, def))
    }

    fn is_given(&self, def: &ValueDef) -> bool {
        let rules = &self.state.rules;
        let is_written = def.written_on(&rules[self.state.seats[0].thing]).is_some();
        is_written || (def.holder == Holder::Fighter && self.state.value(Seat(0), rules[def.thing].index) != 0)
    }
}

pub fn is_length_of_a_bar(rules: &Ruleset, def: &ValueDef) -> bool {
    let mut bars = rules.values.iter().filter(|bar| bar.shown == Shown::Bar);
    bars.any(|bar| matches!(bar.max, Some(Bound::Value(max)) if max == rules[def.thing].index))
}

fn seated(game: &Rc<Game>, fighter: &str, seed: u64) -> Result<State, Problems> {
    let setup = Setup { sides: vec![vec![fighter.to_owned()]], seed, errand: Some(Errand::Gather), ..Setup::default() };
    let mut gathering = Match::new(game, setup)?;
    gathering.play(&[], 0)?;
    Ok(gathering.state().clone())
}

/// What the board shows of the one fighter seated, and then the values that it does not.
fn gauges(state: &State) -> Vec<Gauge> {
    let rules = &state.rules;
    let shown = state.view(None).fighters.into_iter().flat_map(|fighter| fighter.place.gauges);
    let unshown = rules.values_of(Holder::Fighter).filter(|&at| rules.values[at].shown == Shown::No).map(|at| Gauge {
        name: rules.name(rules.values[at].thing).to_owned(),
        value: state.value(Seat(0), at),
        is_flag: rules.values[at].is_flag,
        out_of: None,
    });
    shown.chain(unshown).collect()
}
