//! A run of training: batch after batch of matches, each followed by one update.

use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;

use super::gradient::{Gradient, Pace};
use super::practice::Bout;
use super::workers::{Workers, play_all};
use crate::bots::learned::{Policy, reward};
use crate::dice::{BotChance, mix};
use crate::game::Game;
use crate::ruleset::Ruleset;
use crate::script::is_interrupted;
use crate::text::Problems;

const BATCH: u64 = 16;
const POINTS_ON_THE_CURVE: u64 = 20;
const PAST_SELVES: u64 = 6;
/// From here on, the policy's states are averaged, which takes out the noise of the last updates.
const AVERAGED_FROM: f32 = 0.7;
const BATCHES_BETWEEN_AVERAGES: u64 = 8;

/// Where a course has got to, for choosing the next match.
pub struct Moment<'a> {
    pub rules: &'a Ruleset,
    pub chance: BotChance,
    /// From 0 to 1.
    pub progress: f32,
    pub past_selves: &'a [Arc<Policy>],
}

pub struct Course<'a> {
    pub seed: u64,
    pub matches: u64,
    /// At its start and at its end.
    pub paces: [Pace; 2],
    pub arrange: &'a (dyn Fn(&mut Moment) -> Bout + Sync),
}

/// What a match taught, and whether the pupil won it if it was a test.
type Taught = Result<(Gradient, Option<bool>), Problems>;

impl Course<'_> {
    /// After Ctrl-C it gives the policy so far.
    pub fn teach(&self, workers: &dyn Workers, game: &Rc<Game>, pupil: Policy) -> Result<Policy, Problems> {
        let (mut pupil, mut past_selves, mut tests) = (Arc::new(pupil), Vec::new(), Vec::new());
        let (mut average, mut averaged, mut failed) = (None::<Policy>, 0.0, 0);
        for first in (0..self.matches).step_by(BATCH as usize).take_while(|_| !is_interrupted()) {
            let (progress, count) = (first as f32 / self.matches as f32, BATCH.min(self.matches - first));
            let pace = self.pace_at(progress);
            let taught = play_all(workers, game, count, |game, number| {
                let chance = BotChance(mix(self.seed, first + number));
                let mut moment = Moment { rules: &game.rules, chance, progress, past_selves: &past_selves };
                play(game, &(self.arrange)(&mut moment), &pupil, pace)
            });
            let mut gradient = Gradient::default();
            for result in taught {
                match result {
                    Ok((more, won)) => {
                        gradient.merge(&more);
                        tests.extend(won.map(|won| (first + count, won)));
                    }
                    // Wild play may run into a limit that no real match would. A broken rule fails again and again.
                    Err(problems) if 4 * failed > first + BATCH => {
                        return Err(problems.map(|problem| problem.note("`learned` met this in training")));
                    }
                    Err(_) => failed += 1,
                }
            }
            gradient.apply(Arc::make_mut(&mut pupil), pace);
            if past_selves.len() < (progress * PAST_SELVES as f32) as usize {
                past_selves.push(Arc::new(Policy::clone(&pupil)));
            }
            if progress >= AVERAGED_FROM && (first / BATCH).is_multiple_of(BATCHES_BETWEEN_AVERAGES) {
                averaged += 1.0;
                let average = average.get_or_insert_with(|| Policy::clone(&pupil));
                average.positions.approach(&pupil.positions, 1.0 / averaged);
                average.options.approach(&pupil.options, 1.0 / averaged);
            }
        }
        Ok(Policy { curve: self.curve(&tests), ..average.unwrap_or_else(|| Arc::unwrap_or_clone(pupil)) })
    }

    fn pace_at(&self, progress: f32) -> Pace {
        let [start, end] = self.paces;
        let between = |start: f32, end: f32| start * libm::powf(end / start, progress);
        let scatter = if progress < 0.05 { start.scatter } else { 0.0 };
        Pace { rate: between(start.rate, end.rate), openness: between(start.openness, end.openness), scatter, ..start }
    }

    fn curve(&self, tests: &[(u64, bool)]) -> Vec<(u64, f32)> {
        let point = |played: u64| (played * POINTS_ON_THE_CURVE).div_ceil(self.matches);
        let groups = tests.chunk_by(|one, next| point(one.0) == point(next.0));
        let share = |tests: &[(u64, bool)]| tests.iter().filter(|(_, won)| *won).count() as f32 / tests.len() as f32;
        groups.map(|tests| (tests[tests.len() - 1].0, share(tests))).collect_vec()
    }
}

fn play(game: &Rc<Game>, bout: &Bout, pupil: &Arc<Policy>, pace: Pace) -> Taught {
    let ((outcome, traces), mut gradient) = (bout.play(game, pupil)?, Gradient::default());
    let Some(outcome) = outcome else { return Ok((gradient, None)) };
    for (side, trace) in traces.iter().enumerate() {
        gradient.learn_from(&trace.steps, reward(&outcome, side, pupil.is_small), pace);
    }
    let has_won = outcome.winner.is_some_and(|winner| bout.bots[winner].is_none());
    Ok((gradient, (bout.is_test && bout.whim.is_none()).then_some(has_won)))
}
