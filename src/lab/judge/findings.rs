//! What skilled play shows about the game itself.

use itertools::Itertools;

use super::{Case, Judgement, Showing};
use crate::lab::series::{Offers, Played};
use crate::lab::{Estimate, FEWEST_TO_JUDGE, Verdict};
use crate::ruleset::ThingId;

/// More draws than this, or matches so many times as long as casual ones, mean that skilled players stall.
pub const MANY_DRAWS: f64 = 0.1;
const MUCH_LONGER: f64 = 2.0;
/// A move is always or never right if it is surely picked, or passed over, this often.
const NEARLY_ALWAYS: f64 = 0.95;
const NEARLY_NEVER: f64 = 0.015;

pub enum Finding {
    /// Under casual play, and under skilled.
    Stalling {
        draws: [Estimate; 2],
        turns: [f64; 2],
    },
    /// A fighter's best plan mostly ends with no winner.
    DrawingPlan {
        fighter: ThingId,
        draws: Estimate,
    },
    /// The share of decided matches that whoever begins wins.
    FirstTurn(Estimate),
    AlwaysRight(Vec<ThingId>),
    NeverRight(Vec<ThingId>),
    Failures {
        count: usize,
        message: String,
    },
}

pub fn findings(judgement: &Judgement) -> Vec<Finding> {
    let all = |pick: fn(&Case) -> &Option<Showing>| {
        judgement.cases.iter().flat_map(pick).flat_map(|it| &it.tally.played).collect_vec()
    };
    let (casual, skilled) = (all(|case| &case.casual), all(|case| &case.skilled));
    let drawing_plan = |case: &Case| {
        let draws = drawn(&case.tested_plan()?.tally.played.iter().collect_vec());
        (draws.low > 0.5 && drawn(&skilled).value < 0.5)
            .then_some(Finding::DrawingPlan { fighter: case.fighter, draws })
    };
    let found = [stalling([&casual, &skilled]), first_turn(&skilled)].into_iter().flatten();
    found
        .chain(judgement.cases.iter().filter_map(drawing_plan))
        .chain(choices(judgement, &skilled))
        .chain(failures(judgement))
        .collect()
}

fn drawn(played: &[&Played]) -> Estimate {
    Estimate::share(played.iter().filter(|it| it.won.is_none()).count() as u64, played.len() as u64)
}

fn stalling(both: [&[&Played]; 2]) -> Option<Finding> {
    let draws = both.map(drawn);
    let turns =
        both.map(|played| played.iter().map(|it| f64::from(it.turns)).sum::<f64>() / played.len().max(1) as f64);
    let is_seen = draws[1].low > MANY_DRAWS || turns[1] > MUCH_LONGER * turns[0];
    (is_seen && draws[1].readings >= FEWEST_TO_JUDGE).then_some(Finding::Stalling { draws, turns })
}

fn first_turn(played: &[&Played]) -> Option<Finding> {
    let decided = played.iter().filter_map(|it| Some(it.won? == it.began)).collect_vec();
    let rate = Estimate::share(decided.iter().filter(|&&won| won).count() as u64, decided.len() as u64);
    matches!(Verdict::of(rate, 2), Verdict::TooStrong | Verdict::TooWeak).then_some(Finding::FirstTurn(rate))
}

/// That a few fighters pass over a shared move says little about the move.
fn choices(judgement: &Judgement, played: &[&Played]) -> impl Iterator<Item = Finding> + use<> {
    let rules = &judgement.game.rules;
    let counts =
        |thing: ThingId| judgement.is_of_everyone() || rules[thing].owner.is_some_and(|it| rules.is_a(it, "fighter"));
    let offers =
        Offers::by_move(played.iter().flat_map(|it| it.offers.iter().copied()).filter(|(thing, _)| counts(*thing)));
    let those = |is_so: fn(&Offers) -> bool| {
        Some(offers.iter().filter(|(_, it)| is_so(it)).map(|(thing, _)| *thing).collect_vec())
            .filter(|all| !all.is_empty())
    };
    let always = those(|it| Estimate::share(it.preferred, it.contested).low > NEARLY_ALWAYS);
    let never = those(|it| Estimate::share(it.taken, it.offered).high < NEARLY_NEVER);
    always.map(Finding::AlwaysRight).into_iter().chain(never.map(Finding::NeverRight))
}

fn failures(judgement: &Judgement) -> Option<Finding> {
    let failed = judgement.cases.iter().flat_map(Case::showings).flat_map(|it| &it.tally.failed).collect_vec();
    let message = failed.first()?.1.iter().next()?.message.clone();
    Some(Finding::Failures { count: failed.len(), message })
}
