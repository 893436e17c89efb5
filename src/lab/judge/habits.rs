//! What a fighter does in the matches that they win, from which a plan is put into words.

use itertools::Itertools;

use crate::lab::series::{Played, Tally};
use crate::ruleset::{Ruleset, ThingId};

const MOST_HABITS: usize = 4;
/// A move is a habit if it is played in this share of the wins. One that every fighter has needs more.
const USUAL: f64 = 0.5;
const USUAL_IF_SHARED: f64 = 0.75;

pub struct Habit {
    pub thing: ThingId,
    /// In a match, on average.
    pub times: f64,
}

pub struct Habits {
    /// In the order in which they are mostly first played.
    pub moves: Vec<Habit>,
    /// The move that most of the wins end on, if there is one.
    pub finisher: Option<ThingId>,
    pub ending: String,
    /// Half of the wins are over by this turn.
    pub turn: u32,
}

impl Habits {
    pub fn of(rules: &Ruleset, fighter: ThingId, tally: &Tally) -> Option<Self> {
        let wins = Tally {
            played: tally.played.iter().filter(|it| it.won == Some(true)).cloned().collect(),
            failed: Vec::new(),
        };
        let share = |is_so: &dyn Fn(&Played) -> bool| wins.mean(|it| is_so(it).into());
        let played =
            wins.played.iter().flat_map(|it| &it.moves).map(|(thing, _)| *thing).sorted().dedup().collect_vec();
        let finisher = played.iter().copied().find(|&thing| share(&|it| it.last_move == Some(thing)) > USUAL);
        let is_own = |thing: ThingId| rules[thing].owner == Some(fighter);
        let is_usual =
            |&thing: &ThingId| share(&|it| it.times(thing) > 0) >= if is_own(thing) { USUAL } else { USUAL_IF_SHARED };
        let habits =
            played.into_iter().filter(is_usual).map(|thing| Habit { thing, times: wins.mean(|it| it.times(thing)) });
        let (own, shared): (Vec<_>, Vec<_>) = habits.partition(|it| is_own(it.thing) || Some(it.thing) == finisher);
        // What everyone does is worth naming only where they have little of their own.
        let habits = if own.len() >= 2 { own } else { own.into_iter().chain(shared).collect() };
        let weight = |it: &Habit| (Some(it.thing) == finisher, is_own(it.thing), (100.0 * it.times) as u64);
        let start = |habit: &Habit| {
            let places =
                wins.played.iter().filter_map(|it| it.moves.iter().position(|(thing, _)| *thing == habit.thing));
            let (sum, count) = places.fold((0, 0), |(sum, count), place| (sum + place, count + 1));
            100 * sum / usize::max(count, 1)
        };
        let endings = wins.played.iter().map(|it| &it.ending).sorted().dedup_with_count();
        Some(Self {
            moves: habits.into_iter().k_largest_by_key(MOST_HABITS, weight).sorted_by_key(start).collect(),
            finisher,
            ending: endings.max()?.1.clone(),
            turn: wins.typical()?.turns,
        })
    }
}
