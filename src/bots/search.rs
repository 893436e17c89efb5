//! The `search` bot: Monte Carlo over the worlds that its fighter cannot tell apart.
//!
//! An iteration tries one option in one supposed world, and lets the usual bot play everyone for a
//! few turns. Every option meets the same worlds, so luck cancels out between them, and after each
//! round the worse half is dropped (sequential halving). It knows only the rules, so it finds out
//! what a new keyword does by playing it.

use std::rc::Rc;

use itertools::Itertools;

use super::bot::Bot;
use super::inline::{Players, at_random};
use super::lookahead::{Horizon, Lookahead, Opening};
use super::proof::certain_win;
use super::prospects::{prospects, steps_ahead};
use crate::dice::Chance;
use crate::game::Match;
use crate::record::{Answer, Choice, Entry, Shape};
use crate::text::Problems;

/// Of a range of numbers, or of the ways to pick several things, only so many are tried.
const MOST_SAMPLED: usize = 16;
/// A move in a proof costs far less than an iteration.
pub const PROOF_MOVES_AN_ITERATION: u32 = 12;
const ITERATIONS_TO_TRY_OUT: u32 = 12;

pub struct Contender {
    pub answer: Answer,
    /// Added to its mean, so that it takes real evidence to overturn what is known beforehand.
    pub head_start: f64,
}

pub fn search(fight: &Match, iterations: u32) -> Result<Answer, Problems> {
    let horizon = Horizon::Steps(steps_ahead(fight.state()));
    certain_win(fight, iterations * PROOF_MOVES_AN_ITERATION).map_or_else(|| play_ahead(fight, iterations, horizon), Ok)
}

/// A glance as far as the end of the step, for a question that a scripted bot knows nothing of.
pub fn try_out(fight: &Match) -> Result<Answer, Problems> {
    play_ahead(fight, ITERATIONS_TO_TRY_OUT, Horizon::Steps(0))
}

fn play_ahead(fight: &Match, iterations: u32, horizon: Horizon) -> Result<Answer, Problems> {
    let Some(choice) = fight.pending() else { return Ok(Answer::One(0)) };
    let (state, usual) = (fight.state(), Bot::usual(&fight.game.rules));
    let usual_answer = usual_answer(fight, choice, usual.clone());
    if choice.seat == state.table() {
        return Ok(usual_answer);
    }
    let stand_in = if let Bot::Scripted(bot) = usual { Bot::Noisy(bot) } else { usual };
    let (bots, mut stream) = (vec![Some(stand_in); state.sides()], own_stream(fight, choice));
    halve(contenders(choice, usual_answer, &mut stream), iterations, stream, |opening, chance| {
        let played = fight.look_ahead(&Lookahead { opening, chance, horizon }, &bots, false)?;
        Ok(played.map(|(ended, _)| prospects(&ended)).transpose()?.map(|shares| shares[state.side(choice.seat)]))
    })
}

/// The best of a field that is not empty. `worth` gives none for a world that the chooser can rule out.
pub fn halve(
    field: Vec<Contender>,
    iterations: u32,
    mut stream: Chance,
    worth: impl Fn(Opening, Chance) -> Result<Option<f64>, Problems>,
) -> Result<Answer, Problems> {
    let rounds = field.len().next_power_of_two().ilog2();
    let mut field = field.into_iter().map(|contender| (contender, 0.0, 0_u32)).collect_vec();
    for _ in 0..rounds {
        for _ in 0..(iterations / rounds / field.len() as u32).max(1) {
            let chance = Chance::new(stream.fresh_seed());
            for (contender, total, worlds) in &mut field {
                let found = worth(Opening::Answer(contender.answer.clone()), chance.clone());
                if let Some(found) = found.map_err(|all| all.map(|it| it.note("a bot met this while looking ahead")))? {
                    (*total, *worlds) = (*total + found, *worlds + 1);
                }
            }
        }
        let score = |(it, total, worlds): &(Contender, f64, u32)| it.head_start + total / f64::from(*worlds).max(1.0);
        // The sort is stable, so the first wins a tie.
        field.sort_by(|a, b| score(b).total_cmp(&score(a)));
        field.truncate(field.len().div_ceil(2));
    }
    Ok(field.swap_remove(0).0.answer)
}

/// What the usual bot would answer.
fn usual_answer(fight: &Match, choice: &Choice, bot: Bot) -> Answer {
    let mut trial = fight.clone();
    trial.keeps_journal = true;
    let news = trial
        .advance(None, Rc::new(Players::new(&vec![Some(bot); fight.state().sides().max(1)], 1)))
        .unwrap_or_default();
    news.answers.first().and_then(|given| choice.read(&given.said).ok()).unwrap_or_else(|| choice.default.clone())
}

/// A stream named only by what the chooser knows: the turn, and their own answers in it.
pub fn own_stream(fight: &Match, choice: &Choice) -> Chance {
    let is_own = |entry: &&Entry| matches!(entry, Entry::Answer { seat, .. } if *seat == choice.seat);
    let answered = fight.entries().iter_back().filter(is_own).count() as u64;
    fight.chance().aside(1 << 62 | u64::from(fight.state().turn) << 24 | (choice.seat.0 as u64) << 16 | answered)
}

/// The different answers to try, with the usual answer first.
fn contenders(choice: &Choice, usual_answer: Answer, stream: &mut Chance) -> Vec<Contender> {
    let (others, most) = match choice.shape {
        Shape::One => ((0..choice.options.len()).map(Answer::One).collect(), usize::MAX),
        Shape::Number { min, max } => {
            let steps = MOST_SAMPLED as i128 - 1;
            let spread = (0..=steps).map(|step| i128::from(min) + i128::from(max.abs_diff(min)) * step / steps);
            (spread.map(|number| Answer::Number(number as i64)).collect(), usize::MAX)
        }
        Shape::Several { .. } | Shape::Text => {
            let sample = |_| at_random(choice.shape, choice.options.len(), &choice.default, stream);
            ((0..4 * MOST_SAMPLED).map(sample).collect_vec(), MOST_SAMPLED)
        }
    };
    let answers =
        [usual_answer, choice.default.clone()].into_iter().chain(others).unique_by(|answer| choice.say(answer));
    answers.take(most).map(|answer| Contender { answer, head_start: 0.0 }).collect()
}
