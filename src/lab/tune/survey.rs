//! Learning what many steps do from the same matches.
//!
//! In each round every fighter takes a few of their likely steps, chosen by lot, and all meet. So a match tells of
//! several steps on each side, where in a race it tells of one.

use itertools::Itertools;

use super::beliefs::{Belief, Beliefs, Turns};
use super::bout::Bout;
use super::dials::Dials;
use super::drafts::{Draft, Drafts};
use super::goal::Goal;
use super::regression::Regression;
use super::results::Results;
use super::scoring::{Scoring, mean_and_variance};
use crate::dice::mix;
use crate::script::is_interrupted;
use crate::text::Problems;

/// For each fighter. It is enough that loading the round's rules takes little of the time.
const MATCHES_A_ROUND: u64 = 38;
/// How many steps a fighter takes in a round, on average.
const FEWEST_AT_ONCE: f64 = 2.5;
const MOST_AT_ONCE: f64 = 4.0;
/// Of a fighter's steps, by the last round.
const SHARE_DROPPED: f64 = 0.6;

/// One fighter's part in a survey.
pub struct Subject<'a> {
    goal: &'a Goal,
    value: f64,
    steps: Vec<Turns>,
    regression: Regression,
    scoring: Scoring<'a>,
    /// The variance of one match's score.
    noise: f64,
}

impl<'a> Subject<'a> {
    /// `bouts` are those that gave the value.
    pub fn new(goal: &'a Goal, value: f64, bouts: &[Option<Bout>], steps: Vec<(Turns, Belief)>) -> Self {
        let scoring = Scoring::new(goal, value + goal.shortfall(value, 1.0) / 2.0, bouts);
        Self {
            regression: Regression::new(steps.iter().map(|it| it.1)),
            steps: steps.into_iter().map(|it| it.0).collect(),
            noise: mean_and_variance(&scoring.scores(bouts)).1.max(0.1),
            goal,
            value,
            scoring,
        }
    }

    /// A step alone may not do quite what it did among others.
    pub fn report_to(self, beliefs: &mut Beliefs) {
        let Self { steps, regression, .. } = self;
        beliefs
            .known
            .extend(steps.into_iter().enumerate().map(|(at, it)| (it, regression.belief(at).doubted(0.2, 0.0))));
    }

    /// The steps for one round, each on a different thing. As `progress` nears 1, only the most promising are left in the draw.
    fn draw(&self, dials: &Dials, progress: f64, lot: u64) -> Vec<usize> {
        let promise = |&at: &usize| self.regression.belief(at).promise(self.goal, self.value, 1.5);
        let places = (self.steps.len() as f64 * (1.0 - SHARE_DROPPED * progress)).ceil();
        let field = (0..self.steps.len()).sorted_by(|a, b| promise(b).total_cmp(&promise(a))).take(places as usize);
        // About as many as the fix will need, so that they are measured where they will be used.
        let needed = self.goal.shortfall(self.value, 1.0).abs() / self.goal.tolerance();
        let chance = (needed.clamp(FEWEST_AT_ONCE, MOST_AT_ONCE) / places).min(0.5);
        let tickets = field.map(|at| (mix(lot, at as u64), at)).filter(|it| (it.0 as f64) < chance * u64::MAX as f64);
        let mut drawn: Vec<usize> = Vec::new();
        for (_, at) in tickets.sorted() {
            if !drawn.iter().any(|&it| dials.share_a_thing(&self.steps[it], &self.steps[at])) {
                drawn.push(at);
            }
        }
        drawn
    }
}

/// Plays about so many matches for each subject.
pub fn survey(
    drafts: &Drafts,
    results: &Results,
    from: &Draft,
    subjects: &mut [Subject],
    matches: u64,
) -> Result<(), Problems> {
    let (dials, goals) = (&drafts.dials, subjects.iter().map(|it| it.goal).collect_vec());
    let Some(foes) = goals.first().map(|it| it.pairs.len() as u64) else { return Ok(()) };
    let rounds = matches / MATCHES_A_ROUND.next_multiple_of(foes.max(1));
    for round in (0..rounds).take_while(|_| !is_interrupted()) {
        let (lot, progress) = (results.matches() + round, round as f64 / rounds as f64);
        let drawn = subjects.iter().zip(0..).map(|(it, at)| it.draw(dials, progress, mix(lot, at))).collect_vec();
        let turns = subjects.iter().zip(&drawn).flat_map(|(it, drawn)| drawn.iter().flat_map(|&at| &it.steps[at]));
        let Some(draft) = drafts.unchecked(from, &dials.values_after(&from.settings, turns)) else { continue };
        let mut results = results.on_other_seeds(lot);
        results.play_for(&draft, &goals, MATCHES_A_ROUND)?;
        for (subject, drawn) in subjects.iter_mut().zip(&drawn) {
            let scores = subject.scoring.scores(&results.bouts(&draft, subject.goal, MATCHES_A_ROUND)?);
            if !scores.is_empty() {
                subject.regression.learn(drawn, mean_and_variance(&scores).0, subject.noise / scores.len() as f64);
            }
        }
    }
    Ok(())
}
