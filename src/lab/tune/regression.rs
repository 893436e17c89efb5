//! Telling apart the effects of steps that were tried together.

use itertools::Itertools;

use super::beliefs::Belief;

/// A Bayesian linear regression: a reading is an unknown level, plus the effect of each step that was taken.
pub struct Regression {
    /// Those of the steps, and last of the level.
    means: Vec<f64>,
    covariances: Vec<Vec<f64>>,
}

impl Regression {
    pub fn new(priors: impl Iterator<Item = Belief>) -> Self {
        let all = priors.chain([Belief { effect: 0.0, variance: 1.0 }]).collect_vec();
        let row = |at: usize| (0..all.len()).map(|other| if other == at { all[at].variance } else { 0.0 }).collect();
        Self { means: all.iter().map(|it| it.effect).collect(), covariances: (0..all.len()).map(row).collect() }
    }

    pub fn belief(&self, step: usize) -> Belief {
        Belief { effect: self.means[step], variance: self.covariances[step][step] }
    }

    /// Takes in one reading, as a Kalman filter does. `noise` is its variance.
    pub fn learn(&mut self, steps: &[usize], reading: f64, noise: f64) {
        let total = |row: &[f64]| steps.iter().map(|&it| row[it]).sum::<f64>() + row[row.len() - 1];
        let links = self.covariances.iter().map(|row| total(row)).collect_vec();
        let (surprise, variance) = (reading - total(&self.means), total(&links) + noise);
        for (mean, row, link) in itertools::izip!(&mut self.means, &mut self.covariances, &links) {
            *mean += link / variance * surprise;
            row.iter_mut().zip(&links).for_each(|(covariance, other)| *covariance -= link * other / variance);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In a full design of two steps, each effect is a difference of two means of two readings. So its variance is the noise's.
    #[test]
    fn steps_that_were_tried_together_are_told_apart() {
        let mut regression = Regression::new([Belief { effect: 0.0, variance: 100.0 }; 2].into_iter());
        for (steps, reading) in [(&[][..], 0.30), (&[0], 0.38), (&[1], 0.27), (&[0, 1], 0.35)] {
            regression.learn(steps, reading, 1e-4);
        }
        for (step, effect) in [(0, 0.08), (1, -0.03)] {
            let belief = regression.belief(step);
            assert!((belief.effect - effect).abs() < 1e-4 && (belief.variance - 1e-4).abs() < 1e-6, "{belief:?}");
        }
    }
}
