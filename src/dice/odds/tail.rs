//! Adding up endless odds exactly.
//!
//! Each time that a d6 explodes its total is 6 more, and a sixth as likely. Sums and extremes of such dice
//! fade in the same way, at several rates at once. Knowing the rates, a few partial sums give their limit.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use num_bigint::BigInt;
use num_integer::lcm;
use num_rational::BigRational;
use num_traits::{One, Pow, Zero};

use super::die::Probability;
use super::effort::Effort;
use super::pool::simple_part;
use crate::dice::bounds::{Bounds, is_contested};
use crate::dice::term::{Operator, Pool, Term};

/// The most values that are followed, and the most rates.
const FARTHEST: i64 = 50_000;
const MOST_RATES: usize = 200;

/// From `start` on, the chance of `n + k * period` is a sum of terms `polynomial(k) * rate^k`.
#[derive(Debug, Clone)]
pub struct Tail {
    start: i64,
    period: i64,
    /// Each with how many coefficients its polynomial has.
    rates: BTreeMap<Probability, usize>,
}

impl Tail {
    /// None if the term has no least value, or fades in some other way.
    pub fn of(term: &Term) -> Option<Self> {
        let bounds = Bounds::of(term);
        match (term, bounds.open_ends()) {
            _ if is_contested(term) => None,
            (_, [false, false]) => {
                Self { start: (bounds.high + 1).try_into().ok()?, period: 1, rates: BTreeMap::new() }.modest()
            }
            (Term::Pool(pool), [false, true]) => Self::of_pool(pool),
            (Term::Joined(operator, parts), [false, true]) => match (operator, &**parts) {
                (Operator::Add, [left, right]) => Self::of(left)?.plus(&Self::of(right)?),
                (Operator::Highest | Operator::Lowest, [left, right]) => Self::of(left)?.mixed(&Self::of(right)?),
                (Operator::Multiply, [Term::Number(factor @ 1..), other] | [other, Term::Number(factor @ 1..)]) => {
                    let Self { start, period, rates } = Self::of(other)?;
                    Self { start: start.max(0) * factor, period: period * factor, rates }.modest()
                }
                (Operator::Divide { .. }, [other, Term::Number(divisor @ 1..)]) => {
                    let tail = Self::of(other)?;
                    let Self { start, period, rates } = tail.stretched(lcm(tail.period, *divisor))?;
                    Some(Self { start: start / divisor + 2, period: period / divisor, rates })
                }
                _ => None,
            },
            _ => None,
        }
    }

    fn of_pool(pool: &Pool) -> Option<Self> {
        let top = (1..=pool.faces.sides()).map(|side| pool.faces.value(side)).max()?;
        let (simple, []) = simple_part(pool, top + 1, &mut { Effort::SLIGHT }).ok()? else { return None };
        let (period, rate) = simple.die.explosion?;
        let (start, count) = (simple.horizon, pool.count as usize);
        match simple.kept.len() {
            _ if count > MOST_RATES => None,
            all if all == count => Self { start: start * count as i64, period, rates: [(rate, count)].into() }.modest(),
            // The chance of any one place among the dice is a polynomial in that of one die.
            1 => Self { start: start + 1, period, rates: (1..=count).map(|it| (Pow::pow(&rate, it), 1)).collect() }
                .modest(),
            _ => None,
        }
    }

    fn modest(self) -> Option<Self> {
        (self.order() <= MOST_RATES && self.start.abs().max(self.period) <= FARTHEST && self.end() <= FARTHEST)
            .then_some(self)
    }

    fn order(&self) -> usize {
        self.rates.values().sum()
    }

    fn stretched(&self, period: i64) -> Option<Self> {
        let power = |(rate, terms): (&Probability, &usize)| (Pow::pow(rate, (period / self.period) as u32), *terms);
        let is_modest = self.rates.is_empty() || period / self.period <= MOST_RATES as i64;
        is_modest.then(|| Self { start: self.start, period, rates: self.rates.iter().map(power).collect() })
    }

    fn in_step(&self, other: &Self) -> Option<[Self; 2]> {
        let period = lcm(self.period, other.period);
        Some([self.stretched(period)?, other.stretched(period)?])
    }

    fn plus(&self, other: &Self) -> Option<Self> {
        let [mut sum, other] = self.in_step(other)?;
        other.rates.into_iter().for_each(|(rate, terms)| *sum.rates.entry(rate).or_default() += terms);
        Self { start: sum.start + other.start, ..sum }.modest()
    }

    /// For anything that is made of the chances of both and their products, value by value.
    pub fn mixed(&self, other: &Self) -> Option<Self> {
        let [left, right] = self.in_step(other)?;
        let products = iproduct!(&left.rates, &right.rates).map(|((a, of_a), (b, of_b))| (a * b, of_a + of_b - 1));
        let all = products.chain(left.rates.clone()).chain(right.rates.clone());
        // Of two entries for one rate, the later and larger stands.
        let rates = all.sorted_by_key(|(_, terms)| *terms).collect();
        Self { start: left.start.max(right.start) + 1, period: left.period, rates }.modest()
    }

    /// The values below this are enough for [`Tail::limit`].
    pub fn end(&self) -> i64 {
        self.start + self.period * self.order() as i64
    }

    /// The sum of a series that fades as this does, from its terms up to [`Tail::end`], each with its value.
    pub fn limit(&self, terms: impl Iterator<Item = (i64, BigInt)>) -> BigRational {
        let mut terms = terms.peekable();
        let mut sum = BigInt::zero();
        let partial_sum = |periods: usize| {
            let end = self.start + self.period * periods as i64;
            sum += terms.peeking_take_while(|(value, _)| *value < end).map(|(_, term)| term).sum::<BigInt>();
            sum.clone()
        };
        let (mut sums, mut scale) = ((0..=self.order()).map(partial_sum).collect_vec(), BigInt::one());
        for rate in self.rates.iter().flat_map(|(rate, &terms)| std::iter::repeat_n(rate, terms)) {
            // This takes one term out of what each sum lacks, and leaves a multiple of the limit.
            let (top, bottom) = (BigInt::from(rate.numer().clone()), BigInt::from(rate.denom().clone()));
            sums = sums.iter().tuple_windows().map(|(sum, next)| next * &bottom - sum * &top).collect();
            scale *= bottom - top;
        }
        BigRational::new_raw(sums.swap_remove(0), scale)
    }
}
