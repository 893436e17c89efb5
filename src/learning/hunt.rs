//! Trying many simple plans for a fighter, to find the few that are worth training on.

use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;

use super::league::duel;
use super::practice::Bout;
use super::workers::{Workers, play_all};
use crate::bots::Bot;
use crate::bots::learned::{Leaning, Pace, Policy, reward};
use crate::dice::mix;
use crate::game::Game;
use crate::ruleset::ThingId;
use crate::runtime::PASS;

/// In each round, the share of the plans that play, and how many matches each gets.
const ROUNDS: [(u64, u64); 3] = [(1, 8), (5, 24), (25, 80)];
/// What all the rounds cost for each plan that enters, rounded up.
const MATCHES_A_PLAN: u64 = 16;

/// The most promising first. It plays about so many matches against `learned`.
pub fn promising_leanings(
    workers: &dyn Workers,
    game: &Rc<Game>,
    learned: &Arc<Policy>,
    fighter: ThingId,
    matches: u64,
) -> Vec<Leaning> {
    let entered = leanings(game, fighter).into_iter().take((matches / MATCHES_A_PLAN) as usize);
    let mut field = entered.map(|leaning| (leaning, 0.0)).collect_vec();
    let count = field.len() as u64;
    for (round, (share, each)) in (0..).zip(ROUNDS) {
        field.truncate(count.div_ceil(share).max(4) as usize);
        let scores = play_all(workers, game, field.len() as u64, |game, at| {
            let leaning = Some(field[at as usize].0.clone());
            let policy = Arc::new(Policy { leaning, ..Policy::clone(learned) });
            workers.count_matches(each - 1);
            (0..each).map(|number| score(game, [&policy, learned], fighter, number, mix(round, number))).sum::<f32>()
        });
        field.iter_mut().zip(scores).for_each(|((_, total), score)| *total += score);
        field.sort_by(|a, b| b.1.total_cmp(&a.1));
    }
    field.into_iter().map(|(leaning, _)| leaning).collect()
}

fn score(game: &Rc<Game>, policies: [&Arc<Policy>; 2], fighter: ThingId, number: u64, seed: u64) -> f32 {
    let rest = game.rules.foes_of(fighter).collect_vec();
    let foe = rest.get((seed % rest.len().max(1) as u64) as usize).copied().unwrap_or(fighter);
    let (setup, side) = duel(&game.rules, [fighter, foe], number, seed);
    let bots = (0..2).map(|at| Some(Bot::Learned(policies[usize::from(at != side)].clone()))).collect();
    let played = Bout { setup, bots, whim: None, is_test: true }.play(game, policies[0]);
    played.ok().and_then(|(outcome, _)| outcome).map_or(0.0, |outcome| reward(&outcome, side, policies[0].is_small))
}

/// The simplest first, in an order that does not depend on that of the rows.
fn leanings(game: &Game, fighter: ThingId) -> Vec<Leaning> {
    let (rules, kit) = (&game.rules, game.repertoire(fighter));
    let is_for_answers = |window: usize| {
        let answers = rules.core_field(rules.all("window")[window], "answers");
        answers.is_some_and(|entry| matches!(entry.value, crate::ruleset::Value::Flag(true)))
    };
    let windows = kit.playables.iter().enumerate().filter(|(window, _)| !is_for_answers(*window));
    let moves = windows
        .flat_map(|(_, all)| all)
        .map(|it| (!it.is_own, rules[it.thing].fingerprint))
        .sorted()
        .dedup()
        .collect_vec();
    let all = moves.iter().map(|(_, name)| *name).collect_vec();
    // Plans of several moves are made of the fighter's own, unless all their moves are shared.
    let own =
        Some(&all[..moves.partition_point(|(is_shared, _)| !is_shared)]).filter(|own| !own.is_empty()).unwrap_or(&all);
    let has_cards = rules.zones.iter().any(|zone| zone.pays);
    let plan = |moves: Vec<u64>, pace: Pace, hoards: bool| Leaning { moves, pace, hoards: hoards && has_cards };
    let longer = |length: usize| own.iter().copied().take(12).permutations(length);
    let alone = own.iter().flat_map(|&it| {
        let paces = [(Pace::Always, false), (Pace::Always, true), (Pace::OnceATurn, true), (Pace::Often, false)];
        let waiting = plan(vec![it, PASS], Pace::Always, true);
        paces.map(|(pace, hoards)| plan(vec![it], pace, hoards)).into_iter().chain([waiting])
    });
    let shared = all[own.len()..].iter().map(|&it| plan(vec![it], Pace::Always, true));
    let pairs = longer(2).map(|moves| plan(moves, Pace::Always, true));
    let rest = longer(2).flat_map(|moves| [Pace::Often, Pace::OnceATurn].map(|pace| plan(moves.clone(), pace, true)));
    let rest = rest.chain(longer(3).map(|moves| plan(moves, Pace::Always, true)));
    let rest = rest.sorted_by_key(|it| it.moves.iter().copied().fold(it.pace as u64, mix));
    alone.chain(pairs).chain(shared).chain(rest).unique().collect()
}
