//! Judging from an expression alone whether its odds can be worked out quickly.
//!
//! A step is about one operation on a 64-bit word of a big number.

use super::expression::Term;
use crate::text::Problem;

const MOST_STEPS: f64 = 1e9;
const MOST_BYTES: f64 = 64e6;
/// What any operation on a big number costs, however short the number.
const OVERHEAD_STEPS: f64 = 60.0;
const OVERHEAD_BYTES: f64 = 48.0;
/// Putting a value in its place among the others.
const FILING_STEPS: f64 = 300.0;

/// What is known of a distribution before it is worked out.
#[derive(Clone, Copy)]
struct Outline {
    lowest: i64,
    highest: i64,
    /// It has at most this many values.
    values: f64,
    /// The length of its count of rolls.
    words: f64,
    /// The work of making it, with that of its parts.
    steps: f64,
}

pub(super) fn allow(term: &Term) -> Result<(), Problem> {
    Outline::of(term).map(drop)
}

impl Outline {
    fn of(term: &Term) -> Result<Self, Problem> {
        let fold = |terms: &[Term], join: fn(Self, Self) -> Result<Self, Problem>| {
            terms[1..].iter().try_fold(Self::of(&terms[0])?, |so_far, term| join(so_far, Self::of(term)?))
        };
        match term {
            &Term::Number(number) => Ok(Self { lowest: number, highest: number, values: 1.0, words: 0.0, steps: 0.0 }),
            Term::Pool { count, sides, kept } => Self::pool(*count, *sides, kept.len() as u32),
            Term::Sum(terms) => fold(terms, |a, b| a.joined(b, a.values * b.values, i64::checked_add)),
            Term::Product(terms) => fold(terms, |a, b| a.joined(b, a.values * b.values, i64::checked_mul)),
            Term::Highest(terms) => fold(terms, |a, b| a.joined(b, a.values + b.values, |x, y| Some(x.max(y)))),
            Term::Lowest(terms) => fold(terms, |a, b| a.joined(b, a.values + b.values, |x, y| Some(x.min(y)))),
            Term::Compare { sides, .. } => fold(&sides[..], |a, b| a.joined(b, a.values + b.values, |_, _| Some(1))),
        }
    }

    fn pool(count: u32, sides: u32, keep: u32) -> Result<Self, Problem> {
        let (n, s, k) = (f64::from(count), f64::from(sides), f64::from(keep));
        let (values, words) = (k * (s - 1.0) + 1.0, n * s.log2() / 64.0);
        // A few multiplications and a division by small numbers.
        let recurrence = 4.0 * OVERHEAD_STEPS + 12.0 * words;
        let steps = if keep == count {
            values * recurrence
        } else {
            let (cases, sums) = (s * k, s * (s - 1.0) * k * (k - 1.0) / 4.0);
            let product = OVERHEAD_STEPS + words * words * k / n / 4.0;
            cases * (n - k + 2.0) * recurrence / 2.0 + sums * (recurrence + product)
        };
        Self { lowest: keep.into(), highest: i64::from(keep) * i64::from(sides), values, words, steps }.allowed()
    }

    /// Two parts joined by so many `products` of their counts. Each way to `join` them has its
    /// least and its most where both parts are at an end of their range.
    fn joined(self, other: Self, products: f64, join: fn(i64, i64) -> Option<i64>) -> Result<Self, Problem> {
        let (mut lowest, mut highest) = (i64::MAX, i64::MIN);
        for (left, right) in itertools::iproduct!([self.lowest, self.highest], [other.lowest, other.highest]) {
            let corner = join(left, right).ok_or_else(|| {
                Problem::new("these dice can give a number that is too large").help(format!(
                    "every part must stay from {} to {}",
                    i64::MIN,
                    i64::MAX
                ))
            })?;
            (lowest, highest) = (lowest.min(corner), highest.max(corner));
        }
        let (values, words) = (products.min(highest.abs_diff(lowest) as f64 + 1.0), self.words + other.words);
        let product = 2.0 * (OVERHEAD_STEPS + words) + self.words * other.words;
        let steps = self.steps + other.steps + products * product + values * FILING_STEPS;
        Self { lowest, highest, values, words, steps }.allowed()
    }

    fn allowed(self) -> Result<Self, Problem> {
        let bytes = self.values * (OVERHEAD_BYTES + 8.0 * self.words);
        let excess = if bytes > MOST_BYTES {
            format!("a table of {:.0} MB, and the limit is {} MB", (bytes / 1e6).ceil(), MOST_BYTES / 1e6)
        } else if self.steps > MOST_STEPS {
            format!("{:.0} million steps, and the limit is {} million", (self.steps / 1e6).ceil(), MOST_STEPS / 1e6)
        } else {
            return Ok(self);
        };
        Err(Problem::new("these odds are too much work to find exactly")
            .help(format!("they could take {excess}"))
            .note("use fewer dice or fewer sides"))
    }
}
