//! Estimates with 95% intervals. They are made from sums of whole numbers, which come out the same
//! in whatever order matches finish.

use serde::{Deserialize, Serialize};

/// How many standard errors cover 95%.
const Z: f64 = 1.959_964;

/// With fewer readings the intervals are too rough to judge by: a coin gives four of a kind one time in eight.
pub const FEWEST_TO_JUDGE: u64 = 20;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Estimate {
    pub readings: u64,
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Sums {
    pub count: u64,
    pub sum: i64,
    squares: u64,
}

impl Estimate {
    /// Wilson's interval, which stays sound for few trials and near 0 and 1.
    pub fn share(hits: u64, trials: u64) -> Self {
        Self::share_among(hits, trials, 1)
    }

    /// The same, widened so that all of so many intervals hold together 95 times in 100. The normal tail
    /// falls at least as fast as `exp(-z²/2)`, so this meets Bonferroni's bound.
    pub fn share_among(hits: u64, trials: u64, intervals: usize) -> Self {
        if trials == 0 {
            return Self { readings: 0, value: 0.0, low: 0.0, high: 1.0 };
        }
        let (readings, hits, trials) = (trials, hits as f64, trials as f64);
        let z = if intervals > 1 { (Z * Z + 2.0 * libm::log(intervals as f64)).sqrt() } else { Z };
        let (value, weight) = (hits / trials, trials + z * z);
        let (middle, reach) = ((hits + z * z / 2.0) / weight, z * (hits * (1.0 - value) + z * z / 4.0).sqrt() / weight);
        Self { readings, value, low: (middle - reach).clamp(0.0, value), high: (middle + reach).clamp(value, 1.0) }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.low <= other.high && other.low <= self.high
    }

    /// Whether it is safe to say that the truth is not this number.
    pub fn excludes(&self, number: f64) -> bool {
        self.readings >= FEWEST_TO_JUDGE && (number < self.low || number > self.high)
    }
}

impl Sums {
    pub fn add(&mut self, number: i64) {
        self.merge(&Self { count: 1, sum: number, squares: number.unsigned_abs().pow(2) });
    }

    pub fn merge(&mut self, other: &Self) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares += other.squares;
    }

    /// For numbers that are each 0 or 1.
    pub fn share(&self) -> Estimate {
        Estimate::share(self.sum.unsigned_abs(), self.count)
    }

    pub fn mean(&self) -> Estimate {
        self.around(self.count.max(1) as f64, self.sum as f64, self.squares as f64)
    }

    /// The mean of paired differences, with Agresti and Min's interval: two more pairs are imagined,
    /// so that a few matches which agree do not look like certainty.
    pub fn difference(&self) -> Estimate {
        let (value, eased) =
            (self.mean().value, self.around(self.count as f64 + 2.0, self.sum as f64, self.squares as f64 + 1.0));
        Estimate { value, low: eased.low.min(value), high: eased.high.max(value), ..eased }
    }

    fn around(&self, count: f64, sum: f64, squares: f64) -> Estimate {
        let (value, reach) = (sum / count, Z * (squares - sum * sum / count).max(0.0).sqrt() / count);
        Estimate { readings: self.count, value, low: value - reach, high: value + reach }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounded(estimate: Estimate) -> [i64; 3] {
        [estimate.value, estimate.low, estimate.high].map(|it| (it * 1e4).round() as i64)
    }

    /// The bounds are the roots of `n (p - hits / n)² = 1.96² p (1 - p)`.
    #[test]
    fn shares_have_wilson_s_interval() {
        assert_eq!(rounded(Estimate::share(81, 263)), [3080, 2553, 3662]);
        assert_eq!(rounded(Estimate::share(0, 20)), [0, 0, 1611]);
        assert_eq!(rounded(Estimate::share(20, 20)), [10_000, 8389, 10_000]);
    }

    /// Bonferroni asks for 3.02 standard errors among twenty, which is 1.51 points in 10,000 trials.
    #[test]
    fn many_intervals_at_once_are_each_wider() {
        let reach = Estimate::share_among(5000, 10_000, 20).high - 0.5;
        assert!((0.0151..0.016).contains(&reach), "{reach}");
    }

    /// 12 of 98 pairs gain and 3 lose: 9/100 ± 1.96 √(16 - 81/100) / 100.
    #[test]
    fn differences_are_paired() {
        let mut sums = Sums::default();
        [(1, 12), (-1, 3), (0, 83)].into_iter().for_each(|(gain, pairs)| (0..pairs).for_each(|_| sums.add(gain)));
        assert_eq!(rounded(sums.difference()), [918, 136, 1664]);
    }
}
