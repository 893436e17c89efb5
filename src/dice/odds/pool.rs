//! The odds of a pool's total, by the quickest way that fits it.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::{One, Zero};
use rustc_hash::FxHashMap;

use super::die::Die;
use super::distribution::{Distribution, Ways, gathered, total};
use super::effort::{Effort, words};
use super::{plain, weighted};
use crate::dice::bounds::Bounds;
use crate::dice::term::{Again, Operator, Pool, Step, Test};
use crate::text::Problem;

/// A pool in which every die is modified alike, and then some are kept.
pub struct Simple {
    pub die: Die,
    pub kept: Range<usize>,
    /// How far from 0 its explosions were followed, which is past all its tests.
    pub horizon: i64,
}

/// As much of a pool as is simple, and the steps that come after that.
pub fn simple_part<'a>(pool: &'a Pool, horizon: i64, effort: &mut Effort) -> Result<(Simple, &'a [Step]), Problem> {
    let horizon = pool.thresholds().map(|it| it.abs() + 1).fold(horizon, i64::max);
    let mut simple = Simple { die: Die::of(pool, effort)?, kept: 0..pool.count as usize, horizon };
    for (at, step) in pool.steps.iter().enumerate() {
        match step {
            Step::Keep(places) => simple.kept = simple.kept.start + places.start..simple.kept.start + places.end,
            Step::Again(..) if simple.kept.len() < pool.count as usize => return Ok((simple, &pool.steps[at..])),
            Step::Again(again, test) => simple.die = simple.die.modified(*again, test, horizon, effort)?,
        }
    }
    Ok((simple, &[]))
}

pub fn distribution(pool: &Pool, horizon: i64, effort: &mut Effort) -> Result<Distribution, Problem> {
    let (simple, later) = simple_part(pool, horizon, effort)?;
    if !later.is_empty() {
        return by_hands(pool, simple, later, effort);
    }
    let (Simple { die, kept, .. }, count) = (simple, pool.count);
    let scores = die.ways.iter().map(|(value, ways)| (pool.score(*value), ways.clone())).collect_vec();
    let (keep, sides) = (kept.len() as u32, scores.len() as u32);
    let unsettled = unsettled_totals(pool, &die);
    let is_plain =
        scores.iter().all(|(_, ways)| ways.is_one()) && scores.iter().tuple_windows().all(|(a, b)| a.0 + 1 == b.0);
    // A very few of very many are quicker to deal out.
    let ways = if is_plain && (keep > 3 || count < 20) && (kept.start == 0 || kept.end == count as usize) {
        effort.plain_pool(count, sides, keep)?;
        (i64::from(keep) * scores[0].0..).zip(plain::totals(count, sides, &kept)).collect()
    } else if keep == count {
        let end = unsettled.filter(|it| it.open_ends()[1]).map_or(i64::MAX, |it| it.low as i64);
        weighted::sums(&gathered(scores), count, end, effort)?
    } else {
        weighted::kept_sums(scores, count, kept, effort)?
    };
    Ok(short_of(unsettled, ways, die.rolls().pow(count)))
}

/// The totals that may have an unfollowed die in them.
fn unsettled_totals(pool: &Pool, die: &Die) -> Option<Bounds> {
    let any = Bounds { low: die.ways.first()?.0.into(), high: die.ways.last()?.0.into() };
    let others = any.joined(Operator::Multiply, Bounds::only(pool.kept() as i64 - 1));
    Some(die.beyond.filter(|_| pool.successes.is_none())?.joined(Operator::Add, others))
}

fn short_of(unsettled: Option<Bounds>, mut ways: Ways, rolls: BigUint) -> Distribution {
    ways.retain(|(value, _)| unsettled.is_none_or(|bounds| !bounds.holds(*value)));
    let unsettled = unsettled.map(|bounds| (bounds, &rolls - total(&ways))).filter(|(_, count)| !count.is_zero());
    Distribution { ways, unsettled: unsettled.into_iter().collect(), rolls }
}

/// Each set of values that some dice can show, in order, with its count.
type Hands = BTreeMap<Vec<i64>, BigUint>;

/// Once some dice are dropped the rest are no longer independent, so each hand is followed by itself.
fn by_hands(pool: &Pool, simple: Simple, later: &[Step], effort: &mut Effort) -> Result<Distribution, Problem> {
    let Simple { mut die, kept, horizon } = simple;
    let empty = Hands::from([(Vec::new(), BigUint::one())]);
    let mut hands = (0..pool.count).try_fold(empty, |hands, _| with_a_die(hands, &die.ways, effort))?;
    for (at, step) in [Step::Keep(kept)].iter().chain(later).enumerate() {
        let mut next = Hands::new();
        match step {
            Step::Keep(places) => {
                hands
                    .into_iter()
                    .for_each(|(hand, count)| *next.entry(hand[places.clone()].to_vec()).or_default() += count);
            }
            Step::Again(again, test) => {
                let after = die.modified(*again, test, horizon, effort)?;
                let fresh = if *again == Again::RerollOnce { &die } else { &after };
                let outcomes = |value| outcomes(value, (*again, test), fresh);
                if at == later.len() {
                    return totals(pool, hands, outcomes, &after, effort);
                }
                for (hand, count) in hands {
                    let start = Hands::from([(Vec::new(), count)]);
                    let became =
                        hand.iter().try_fold(start, |so_far, &value| with_a_die(so_far, &outcomes(value), effort))?;
                    became.into_iter().for_each(|(hand, count)| *next.entry(hand).or_default() += count);
                }
                die = after;
            }
        }
        hands = next;
    }
    totals(pool, hands, |value| vec![(value, BigUint::one())], &die, effort)
}

/// Adds up each hand, after its values have had their last `outcomes`.
fn totals(
    pool: &Pool,
    hands: Hands,
    outcomes: impl Fn(i64) -> Ways,
    die: &Die,
    effort: &mut Effort,
) -> Result<Distribution, Problem> {
    let mut totals = FxHashMap::<i64, BigUint>::default();
    for (hand, count) in hands {
        let mut sums = Distribution::settled(vec![(0, count.clone())], count);
        for value in hand {
            let scores = gathered(outcomes(value).into_iter().map(|(value, ways)| (pool.score(value), ways)));
            let rolls = total(&scores);
            sums = sums.joined(Operator::Add, Distribution::settled(scores, rolls), effort)?;
        }
        sums.ways.into_iter().for_each(|(sum, count)| *totals.entry(sum).or_default() += count);
    }
    let ways = gathered(totals);
    let rolls = total(&ways);
    Ok(short_of(unsettled_totals(pool, die), ways, rolls))
}

/// What a modifier may make of a value, if it rolls again with `fresh`.
fn outcomes(value: i64, (again, test): (Again, &Test), fresh: &Die) -> Ways {
    if !test.passes(value) {
        return vec![(value, fresh.rolls())];
    }
    let (first, last) = (fresh.ways[0].0, fresh.ways[fresh.ways.len() - 1].0);
    let added = if again == Again::Explode { value } else { 0 };
    gathered(fresh.ways.iter().map(|(face, count)| ((face + added).clamp(first, last), count.clone())))
}

fn with_a_die(hands: Hands, die: &Ways, effort: &mut Effort) -> Result<Hands, Problem> {
    let length = hands.first_key_value().map_or(0.0, |(hand, count)| hand.len() as f64 + words(count));
    effort.file(hands.len() * die.len(), length + words(&total(die)))?;
    effort.multiply(hands.len() * die.len(), [length, words(&total(die))])?;
    let mut larger = Hands::new();
    for ((hand, count), (value, ways)) in hands.iter().cartesian_product(die) {
        let (lower, higher) = hand.split_at(hand.partition_point(|other| other < value));
        *larger.entry([lower, &[*value], higher].concat()).or_default() += count * ways;
    }
    Ok(larger)
}
