//! Scoring matches, so that few of them show what a step does.

use itertools::Itertools;

use super::bout::Bout;
use super::goal::Goal;

/// The margin of a win tells more than the win, above all where nearly every match goes one way. So it counts too,
/// scaled as if margins were spread normally. Only a difference between scores means anything.
pub struct Scoring<'a> {
    goal: &'a Goal,
    value: f64,
    for_result: f64,
    for_margin: f64,
}

impl<'a> Scoring<'a> {
    /// For a goal that is near a value, in matches like these.
    pub fn new(goal: &'a Goal, value: f64, bouts: &[Option<Bout>]) -> Self {
        let leads = bouts.iter().flatten().map(|it| f64::from(it.lead)).collect_vec();
        let spread = mean_and_variance(&leads).1.sqrt();
        if goal.fighters().is_empty() || spread <= 0.05 {
            return Self { goal, value, for_result: 1.0, for_margin: 0.0 };
        }
        let density = (0.4 * libm::pow(4.0 * value * (1.0 - value), 0.8)).max(0.15);
        Self { goal, value, for_result: 0.4, for_margin: 0.6 * density / spread }
    }

    pub fn score(&self, bout: &Bout) -> f64 {
        self.for_result * self.goal.read(bout).unwrap_or(self.value) + self.for_margin * f64::from(bout.lead)
    }

    pub fn scores(&self, bouts: &[Option<Bout>]) -> Vec<f64> {
        bouts.iter().flatten().map(|it| self.score(it)).collect()
    }
}

pub fn mean_and_variance(numbers: &[f64]) -> (f64, f64) {
    let count = numbers.len().max(1) as f64;
    let mean = numbers.iter().sum::<f64>() / count;
    (mean, numbers.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / count)
}
