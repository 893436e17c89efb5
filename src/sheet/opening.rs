//! How a fighter stands when a fight begins, found by running the rules.

use std::rc::Rc;

use itertools::Itertools;

use crate::bots::Bot;
use crate::game::{Game, Match};
use crate::record::{Setup, Task};
use crate::ruleset::{Holder, Layer, Shown};
use crate::state::{Carry, Gauge, Seat, State};
use crate::text::{Problems, Source};

/// What differs between this many seeds is rolled.
const SEEDS: u64 = 16;
const MOST_FOES: usize = 8;
/// Ends a match as soon as `set_up` is done.
const NO_TURNS: &str = "ending \"(set up)\"\nrule \"(set up)\" { replace next_turn() { tie(\"(set up)\"); } }";

pub struct Opening {
    game: Rc<Game>,
    /// None for a system that will not have its turns replaced.
    without_turns: Option<Rc<Game>>,
    /// What a campaign has made of its members.
    carry: Carry,
}

/// One of a fighter's numbers, or the stacks of a status.
#[derive(Clone, PartialEq)]
pub enum Reading {
    Fixed(Gauge),
    Rolled,
    /// It depends on the foe or on the seat.
    Varies,
}

pub struct Start {
    /// The fighter seated alone, before `set_up`.
    pub state: State,
    /// The same without their campaign, if they have one.
    pub as_written: Option<State>,
    pub numbers: Vec<(Gauge, Reading)>,
    /// One for each status of the game.
    pub statuses: Vec<Reading>,
}

/// A fighter's gauges before and after one run of `set_up`.
type Trial = [Vec<Gauge>; 2];

impl Opening {
    pub fn of(game: &Rc<Game>, carry: &Carry) -> Self {
        let no_turns = Layer::of_file(&Source::new("the sheet", NO_TURNS));
        Self {
            game: game.clone(),
            without_turns: Game::load(&game.rules.recipe.with(no_turns)).ok(),
            carry: carry.clone(),
        }
    }

    pub fn start(&self, fighter: &str) -> Result<Start, Problems> {
        let state = self.seated(&[fighter], 0)?;
        let alone: Vec<_> =
            (0..SEEDS).map(|seed| self.seated(&[fighter], seed)).map_ok(|it| gauges(&it, 0)).try_collect()?;
        let by_chance = (0..SEEDS).filter_map(|seed| self.trial([fighter; 2], 0, seed)).collect_vec();
        // The second of two namesakes is only a copy, with nothing from the campaign.
        let is_member = self.carry.member(fighter).is_some();
        let foes = self.game.rules.names("fighter").filter(|&foe| !is_member || foe != fighter).take(MOST_FOES);
        let by_foe = foes.filter_map(|foe| self.trial([foe, fighter], 1, 0)).collect_vec();
        let read = |(at, first): (usize, &Gauge)| {
            // A foe's abilities may move a number too, so these trials count only where `set_up` does.
            let is_set = by_chance.iter().chain(&by_foe).any(|[before, after]| before[at] != after[at]);
            let mut results = by_chance.iter().chain(&by_foe).map(|[_, after]| &after[at]);
            let reading = match results.all_equal_value() {
                _ if !is_set && alone.iter().all(|gauges| gauges[at] == *first) => Reading::Fixed(first.clone()),
                Ok(gauge) if is_set => Reading::Fixed(gauge.clone()),
                _ if is_set && by_chance.iter().map(|[_, after]| &after[at]).all_equal() => Reading::Varies,
                _ => Reading::Rolled,
            };
            (first.clone(), reading)
        };
        let mut numbers = alone[0].iter().enumerate().map(read).collect_vec();
        let statuses = numbers.split_off(numbers.len() - state.rules.statuses.len());
        let newcomer = Setup { carry: Carry::default(), ..self.setup(&[fighter], 0) };
        let as_written = self.carry.member(fighter).map(|_| self.seated_as(newcomer)).transpose()?;
        Ok(Start { state, as_written, numbers, statuses: statuses.into_iter().map(|(_, reading)| reading).collect() })
    }

    /// Seats fighters as a campaign would, with no fight.
    fn seated(&self, fighters: &[&str], seed: u64) -> Result<State, Problems> {
        self.seated_as(self.setup(fighters, seed))
    }

    fn seated_as(&self, setup: Setup) -> Result<State, Problems> {
        let mut seating = Match::new(&self.game, Setup { task: Some(Task::SeatFighters), ..setup })?;
        seating.play(&[], 0)?;
        Ok(seating.state().clone())
    }

    /// None if the rules refuse this fight, which leaves the sheet to the others.
    fn trial(&self, fighters: [&str; 2], seat: usize, seed: u64) -> Option<Trial> {
        let mut fight = Match::new(self.without_turns.as_ref()?, self.setup(&fighters, seed)).ok()?;
        fight.play(&[Some(Bot::Random), Some(Bot::Random)], u64::MAX).ok()?;
        Some([gauges(&self.seated(&fighters, seed).ok()?, seat), gauges(fight.state(), seat)])
    }

    fn setup(&self, fighters: &[&str], seed: u64) -> Setup {
        let sides = fighters.iter().map(|&name| vec![name.to_owned()]).collect();
        Setup { sides, seed, carry: self.carry.clone(), ..Setup::default() }
    }
}

impl Reading {
    pub fn fixed(&self) -> Option<&Gauge> {
        if let Self::Fixed(gauge) = self { Some(gauge) } else { None }
    }
}

/// What the board shows of a fighter, then the values that it does not, then the stacks of each status.
fn gauges(state: &State, seat: usize) -> Vec<Gauge> {
    let rules = &state.rules;
    let shown = state.view(None).fighters.into_iter().skip(seat).take(1).flat_map(|fighter| fighter.place.gauges);
    let gauge = |thing, value, is_flag| Gauge { name: rules.name(thing).to_owned(), value, is_flag, out_of: None };
    let unshown = rules.values_of(Holder::Fighter).filter(|&at| rules.values[at].shown == Shown::No);
    let unshown =
        unshown.map(|at| gauge(rules.values[at].thing, state.value(Seat(seat), at), rules.values[at].is_flag));
    let statuses = rules.statuses.iter().enumerate();
    let statuses = statuses.map(|(at, def)| gauge(def.thing, state.stacks(Seat(seat), at), false));
    shown.chain(unshown).chain(statuses).collect()
}
