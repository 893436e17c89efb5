//! How many rolls give each value. No die appears twice in an expression, so its parts are
//! independent, and the distribution of the whole follows from theirs.

use std::cmp::Reverse;

use itertools::{Itertools, iproduct};
use num_bigint::BigUint;
use num_traits::{One, Zero};
use rustc_hash::FxHashMap;

use super::effort::{Effort, words};
use crate::dice::bounds::Bounds;
use crate::dice::term::{Accepts, Operator};
use crate::text::Problem;

/// Values from the lowest up, each with a count that is not 0.
pub type Ways = Vec<(i64, BigUint)>;

/// Of some equally likely rolls.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Distribution {
    pub ways: Ways,
    /// The rolls that exploded further than was followed, by what is known of their value.
    pub unsettled: Vec<(Bounds, BigUint)>,
    pub rolls: BigUint,
}

pub fn total<'a, K: 'a>(counts: impl IntoIterator<Item = &'a (K, BigUint)>) -> BigUint {
    counts.into_iter().map(|(_, count)| count).sum()
}

/// Puts counts in order, and adds up those of one value.
pub fn gathered(counts: impl IntoIterator<Item = (i64, BigUint)>) -> Ways {
    let sorted = counts.into_iter().filter(|(_, count)| !count.is_zero()).sorted_by_key(|(value, _)| *value);
    sorted.coalesce(|a, b| if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) }).collect()
}

impl Distribution {
    pub fn only(value: i64) -> Self {
        Self::settled(vec![(value, BigUint::one())], BigUint::one())
    }

    pub fn settled(ways: Ways, rolls: BigUint) -> Self {
        Self { ways, unsettled: Vec::new(), rolls }
    }

    pub fn joined(self, operator: Operator, other: Self, effort: &mut Effort) -> Result<Self, Problem> {
        let (sizes, lengths) = ([self.ways.len(), other.ways.len()], [words(&self.rolls), words(&other.rolls)]);
        let is_by_rank = matches!(operator, Operator::Highest | Operator::Lowest | Operator::Compare(_));
        let products = if is_by_rank { sizes[0] + sizes[1] } else { sizes[0] * sizes[1] };
        let span = self.span().zip(other.span()).map(|(left, right)| left.joined(operator, right));
        let values = span.map(fitting).transpose()?.map_or(0, |values| values.min(products));
        effort.multiply(products + sizes[0] * other.unsettled.len() + sizes[1] * self.unsettled.len(), lengths)?;
        effort.file(values, lengths[0] + lengths[1])?;

        let (mut ways, mut unsettled) = (Vec::new(), Vec::new());
        let known =
            |it: &Self| it.ways.iter().map(|(value, count)| (Bounds::only(*value), count.clone())).collect_vec();
        let mut note = |lefts: &[(Bounds, BigUint)], rights: &[(Bounds, BigUint)]| {
            for ((left, left_count), (right, right_count)) in iproduct!(lefts, rights) {
                match (left.joined(operator, *right), left_count * right_count) {
                    (Bounds { low, high }, count) if low == high => ways.push((low as i64, count)),
                    (bounds, count) => add_unsettled(&mut unsettled, bounds, count),
                }
            }
        };
        if !self.unsettled.is_empty() || !other.unsettled.is_empty() {
            note(&self.unsettled, &other.unsettled);
            note(&self.unsettled, &known(&other));
            note(&known(&self), &other.unsettled);
        }
        ways.extend(match operator {
            Operator::Highest => extreme(self.ways, other.ways, |value| value),
            Operator::Lowest => extreme(self.ways, other.ways, Reverse),
            Operator::Compare(accepts) => compared(self.ways, other.ways, accepts),
            _ => paired(&self.ways, &other.ways, operator),
        });
        Ok(Self { ways: gathered(ways), unsettled, rolls: self.rolls * other.rolls })
    }

    fn span(&self) -> Option<Bounds> {
        Some(Bounds { low: self.ways.first()?.0.into(), high: self.ways.last()?.0.into() })
    }

    /// Gives up the values that an unsettled roll might also have, so that each count that is left is whole.
    pub fn trimmed(mut self) -> Self {
        for (bounds, count) in &mut self.unsettled {
            *count += self.ways.extract_if(.., |(value, _)| bounds.holds(*value)).map(|it| it.1).sum::<BigUint>();
        }
        self
    }

    /// Whether at most one roll in 2 to the power of `bits` is unsettled.
    pub fn is_settled_to(&self, bits: u32) -> bool {
        total(&self.unsettled) << bits <= self.rolls
    }
}

/// How many whole numbers lie within the bounds.
fn fitting(Bounds { low, high }: Bounds) -> Result<usize, Problem> {
    if i64::try_from(low).is_ok() && i64::try_from(high).is_ok() {
        return Ok(usize::try_from(high - low + 1).unwrap_or(usize::MAX));
    }
    let help = format!("every part must stay from {} to {}", i64::MIN, i64::MAX);
    Err(Problem::new("these dice can give a number that is too large").help(help))
}

/// Those that are open at the same ends share one entry.
fn add_unsettled(all: &mut Vec<(Bounds, BigUint)>, bounds: Bounds, count: BigUint) {
    match all.iter_mut().find(|(known, _)| known.open_ends() == bounds.open_ends()) {
        Some((known, so_far)) => {
            *known = Bounds { low: known.low.min(bounds.low), high: known.high.max(bounds.high) };
            *so_far += count;
        }
        None => all.push((bounds, count)),
    }
}

fn paired(lefts: &Ways, rights: &Ways, operator: Operator) -> Ways {
    let mut ways = FxHashMap::<i64, BigUint>::default();
    for ((left, left_ways), (right, right_ways)) in iproduct!(lefts, rights) {
        *ways.entry(operator.apply((*left).into(), (*right).into()) as i64).or_default() += left_ways * right_ways;
    }
    ways.into_iter().collect()
}

/// Each value of either, from the lowest up, with its ways in both.
fn beside(lefts: Ways, rights: Ways) -> impl Iterator<Item = (i64, BigUint, BigUint)> {
    lefts.into_iter().merge_join_by(rights, |left, right| left.0.cmp(&right.0)).map(|pair| {
        let value = pair.as_ref().map_any(|left| left.0, |right| right.0).into_left();
        let (left, right) = pair.map_any(|left| left.1, |right| right.1).or_default();
        (value, left, right)
    })
}

/// Whichever of the two has the higher `rank`.
fn extreme<R: Ord>(lefts: Ways, rights: Ways, rank: fn(i64) -> R) -> Ways {
    let (mut left_beaten, mut right_beaten) = (BigUint::zero(), BigUint::zero());
    let ranked = beside(lefts, rights).sorted_by_key(|(value, ..)| rank(*value));
    let ways = ranked.map(|(value, left, right)| {
        let left_wins = &left * &right_beaten;
        left_beaten += left;
        right_beaten += &right;
        (value, left_wins + right * &left_beaten)
    });
    ways.collect()
}

fn compared(lefts: Ways, rights: Ways, accepts: Accepts) -> Ways {
    let rolls = total(&lefts) * total(&rights);
    let [mut equal, mut greater, mut right_below]: [BigUint; 3] = Default::default();
    for (_, left, right) in beside(lefts, rights) {
        equal += &left * &right;
        greater += left * &right_below;
        right_below += right;
    }
    accepts.0.into_iter().map(i64::from).zip([rolls - &equal - &greater, equal, greater]).collect()
}
