//! A limit on the work of counting. Each piece of work is paid for before it starts.
//!
//! A step is about one operation on a 64-bit word of a big number.

use num_bigint::BigUint;

use crate::text::Problem;

const MOST_BYTES: f64 = 64e6;
/// What any operation on a big number costs, however short the number.
const OVERHEAD_STEPS: f64 = 60.0;
const OVERHEAD_BYTES: f64 = 48.0;
/// Putting a value in its place among the others.
const FILING_STEPS: f64 = 300.0;

pub struct Effort {
    spent: f64,
    limit: f64,
}

/// The length of a number.
pub fn words(number: &BigUint) -> f64 {
    number.bits() as f64 / 64.0
}

impl Effort {
    /// For a person who has asked for the odds.
    pub const FULL: Self = Self { spent: 0.0, limit: 1e9 };
    /// For what is worked out while rules load.
    pub const SLIGHT: Self = Self { spent: 0.0, limit: 2e7 };

    /// Pays for so many multiplications of numbers of these lengths, each added to a total.
    pub fn multiply(&mut self, times: usize, [left, right]: [f64; 2]) -> Result<(), Problem> {
        self.spend(times as f64 * (2.0 * (OVERHEAD_STEPS + left + right) + left * right))
    }

    /// Pays for a table of so many numbers.
    pub fn file(&mut self, values: usize, words: f64) -> Result<(), Problem> {
        hold(values as f64, words)?;
        self.spend(values as f64 * FILING_STEPS)
    }

    /// Pays for the totals of the highest or the lowest few of some plain dice, or of them all.
    pub fn plain_pool(&mut self, count: u32, sides: u32, keep: u32) -> Result<(), Problem> {
        let (n, s, k) = (f64::from(count), f64::from(sides), f64::from(keep));
        let (values, words) = (k * (s - 1.0) + 1.0, n * libm::log2(s) / 64.0);
        hold(values, words)?;
        // A few multiplications and a division by small numbers.
        let recurrence = 4.0 * OVERHEAD_STEPS + 12.0 * words;
        let (cases, sums) = (s * k, s * (s - 1.0) * k * (k - 1.0) / 4.0);
        let product = OVERHEAD_STEPS + words * words * k / n / 4.0;
        self.spend(match keep == count {
            true => values * recurrence,
            false => cases * (n - k + 2.0) * recurrence / 2.0 + sums * (recurrence + product),
        })
    }

    fn spend(&mut self, steps: f64) -> Result<(), Problem> {
        self.spent += steps;
        if self.spent <= self.limit {
            return Ok(());
        }
        Err(too_much(
            &format!("{:.0} million steps", (self.spent / 1e6).ceil()),
            &format!("{} million", self.limit / 1e6),
        ))
    }
}

fn hold(values: f64, words: f64) -> Result<(), Problem> {
    let bytes = values * (OVERHEAD_BYTES + 8.0 * words);
    if bytes <= MOST_BYTES {
        return Ok(());
    }
    Err(too_much(&format!("a table of {:.0} MB", (bytes / 1e6).ceil()), &format!("{} MB", MOST_BYTES / 1e6)))
}

fn too_much(needed: &str, limit: &str) -> Problem {
    Problem::new("these odds are too much work to find exactly")
        .help(format!("they could take {needed} or more, and the limit is {limit}"))
        .note("use fewer dice or fewer sides")
}
