//! The odds of a whole expression. Explosions are followed further and further, until more would change nothing.

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};

use super::distribution::{Distribution, Ways, total};
use super::effort::Effort;
use super::pool::{self, simple_part};
use super::tail::Tail;
use crate::dice::bounds::{Bounds, is_contested};
use crate::dice::term::{Accepts, Again, Operator, Pool, Step, Term};
use crate::text::Problem;

/// An endless list of results stops where fewer than one roll in 2 to this power is left.
const LISTED_BITS: u32 = 14;
/// A figure that is not exact leaves out fewer than one in 2 to this power, which is about 10^15.
const ESTIMATED_BITS: u32 = 50;
const FIRST_HORIZON: i64 = 8;
/// A mean whose tail is longer is only estimated. Its fraction would run to pages.
const LONGEST_TAIL_FOR_A_MEAN: i64 = 250;

pub enum Odds {
    /// The chance of a yes.
    Question(Figure),
    Spread(Spread),
}

pub struct Figure {
    pub value: BigRational,
    pub is_exact: bool,
}

/// How many of some equally likely rolls give each result.
pub struct Spread {
    /// From the lowest up.
    pub ways: Ways,
    pub rolls: BigUint,
    /// Whether there is no lowest result, and no highest.
    pub open_ends: [bool; 2],
    /// The rolls that are below all of `ways`, and above. Both are 0 if `ways` is not exact.
    pub outside: [BigUint; 2],
    /// Whether each count is all the rolls with that result. If not, it may lack some that exploded very far.
    pub is_exact: bool,
    pub mean: Figure,
}

impl Odds {
    pub(in crate::dice) fn of(term: &Term) -> Result<Self, Problem> {
        let effort = &mut { Effort::FULL };
        match term {
            Term::Joined(Operator::Compare(accepts), sides) => chance(*accepts, sides, effort).map(Self::Question),
            _ => spread(term, effort).map(Self::Spread),
        }
    }
}

/// None if it would take long to tell.
pub fn can_be_zero(term: &Term) -> Option<bool> {
    if !Bounds::of(term).holds(0) {
        return Some(false);
    }
    let found = chance(Accepts::EQUAL, &[term.clone(), Term::Number(0)], &mut { Effort::SLIGHT }).ok()?;
    (found.is_exact || !found.value.is_zero()).then(|| !found.value.is_zero())
}

/// A pool's mean, rounded down, if that is quickly found.
pub fn typical(pool: &Pool) -> Option<i64> {
    let (term, effort) = (Term::Pool(pool.clone()), &mut { Effort::SLIGHT });
    let mean = exact_mean(&term, effort).or_else(|| Some(spread(&term, effort).ok()?.mean.value))?;
    mean.floor().to_integer().to_i64()
}

fn distribution(term: &Term, horizon: i64, effort: &mut Effort) -> Result<Distribution, Problem> {
    match term {
        Term::Number(number) => Ok(Distribution::only(*number)),
        Term::Pool(pool) => pool::distribution(pool, horizon, effort),
        Term::Joined(operator, parts) => distribution(&parts[0], horizon, effort)?.joined(
            *operator,
            distribution(&parts[1], horizon, effort)?,
            effort,
        ),
    }
}

/// Of a term that is not contested: its whole counts, at the first horizon that is far enough.
fn followed(
    term: &Term,
    mut horizon: i64,
    effort: &mut Effort,
    is_enough: impl Fn(&Distribution) -> bool,
) -> Result<Distribution, Problem> {
    loop {
        let found = distribution(term, horizon, effort)?.trimmed();
        if found.unsettled.is_empty() || is_enough(&found) {
            return Ok(found);
        }
        horizon += horizon / 2;
    }
}

/// Of any term: counts that lack next to nothing.
fn estimated(term: &Term, effort: &mut Effort) -> Result<Distribution, Problem> {
    let mut horizon = FIRST_HORIZON * 4;
    loop {
        let found = distribution(term, horizon, effort)?;
        if found.is_settled_to(ESTIMATED_BITS) {
            return Ok(found);
        }
        // What is unsettled halves with each like stretch of the horizon, so this is about enough.
        let bits = found.rolls.bits() - total(&found.unsettled).bits();
        horizon = horizon.saturating_mul(i64::from(ESTIMATED_BITS + 6)) / (bits as i64).max(12);
    }
}

fn ratio(part: impl Into<BigInt>, whole: &BigUint) -> BigRational {
    BigRational::new(part.into(), whole.clone().into())
}

fn chance(accepts: Accepts, sides: &[Term; 2], effort: &mut Effort) -> Result<Figure, Problem> {
    let question = sides[0].clone().joined(Operator::Compare(accepts), sides[1].clone());
    let is_contested = is_contested(&question);
    if let Some(value) = is_contested.then(|| contest(accepts, sides)).flatten() {
        return Ok(Figure { value, is_exact: true });
    }
    let found = if is_contested {
        estimated(&question, effort)?
    } else {
        followed(&question, FIRST_HORIZON, effort, |_| false)?
    };
    let yes = total(found.ways.iter().filter(|(value, _)| *value == 1));
    Ok(Figure { value: ratio(yes, &found.rolls), is_exact: found.unsettled.is_empty() })
}

/// The chance of a question in which both sides explode, if the tails of both are known.
fn contest(accepts: Accepts, sides: &[Term; 2]) -> Option<BigRational> {
    let mut added = [Term::Number(0), Term::Number(0)];
    (0..2).for_each(|side| move_to_sides(&sides[side], side, &mut added));
    let tail = Tail::of(&added[0])?.mixed(&Tail::of(&added[1])?)?;
    let effort = &mut { Effort::FULL };
    let (left, right) = (whole_below(&added[0], tail.end(), effort)?, whole_below(&added[1], tail.end(), effort)?);
    let (mut lefts, mut less) = (left.ways.iter().peekable(), BigUint::zero());
    let terms = right.ways.iter().map(|(value, ways)| {
        less += total(lefts.peeking_take_while(|(other, _)| other < value));
        let equal = total(lefts.peek().copied().filter(|(other, _)| other == value));
        let orders = [less.clone(), equal.clone(), &left.rolls - &less - equal];
        let yes: BigUint = orders.into_iter().zip(accepts.0).filter_map(|(ways, holds)| holds.then_some(ways)).sum();
        (*value, (yes * ways).into())
    });
    let (sum, scale) = tail.limit(terms).into_raw();
    Some(BigRational::new(sum, scale * BigInt::from(&left.rolls * &right.rolls)))
}

/// Adds a term to one side of a question, or what it subtracts to the other.
fn move_to_sides(term: &Term, side: usize, sides: &mut [Term; 2]) {
    match term {
        Term::Joined(Operator::Add, parts) => parts.iter().for_each(|part| move_to_sides(part, side, sides)),
        Term::Joined(Operator::Multiply, parts) if parts[0] == Term::Number(-1) => {
            move_to_sides(&parts[1], 1 - side, sides)
        }
        _ => sides[side] = sides[side].clone().joined(Operator::Add, term.clone()),
    }
}

/// A distribution with the whole count of every value below `end`.
fn whole_below(term: &Term, end: i64, effort: &mut Effort) -> Option<Distribution> {
    let is_enough = |found: &Distribution| found.unsettled.iter().all(|(bounds, _)| bounds.low >= end.into());
    followed(term, end.max(FIRST_HORIZON), effort, is_enough).ok()
}

fn spread(term: &Term, effort: &mut Effort) -> Result<Spread, Problem> {
    let is_exact = !is_contested(term);
    let is_enough = |found: &Distribution| {
        found.is_settled_to(LISTED_BITS) && found.unsettled.iter().all(|(bounds, _)| bounds.is_endless())
    };
    let found = if is_exact { followed(term, FIRST_HORIZON, effort, is_enough)? } else { estimated(term, effort)? };
    let mean = match found.unsettled.is_empty().then(|| mean_of(&found)).or_else(|| exact_mean(term, effort)) {
        Some(value) => Figure { value: value.reduced(), is_exact: true },
        None if is_exact => Figure { value: mean_of(&estimated(term, effort)?), is_exact: false },
        None => Figure { value: mean_of(&found), is_exact: false },
    };
    let open_at = |end: usize| found.unsettled.iter().filter(move |(bounds, _)| bounds.open_ends()[end]);
    Ok(Spread {
        mean,
        open_ends: [0, 1].map(|end| open_at(end).next().is_some()),
        outside: [0, 1].map(|end| total(open_at(end).filter(|_| is_exact))),
        is_exact: is_exact || found.unsettled.is_empty(),
        ways: found.ways,
        rolls: found.rolls,
    })
}

/// Of the rolls that are settled. It is not in lowest terms, which take long to find.
fn mean_of(found: &Distribution) -> BigRational {
    let sum = found.ways.iter().map(|(value, ways)| BigInt::from(ways.clone()) * value).sum();
    BigRational::new_raw(sum, total(&found.ways).into())
}

fn exact_mean(term: &Term, effort: &mut Effort) -> Option<BigRational> {
    match term {
        Term::Joined(Operator::Add, parts) => Some(exact_mean(&parts[0], effort)? + exact_mean(&parts[1], effort)?),
        Term::Joined(Operator::Multiply, parts) => {
            Some(exact_mean(&parts[0], effort)? * exact_mean(&parts[1], effort)?)
        }
        _ if !Bounds::of(term).is_endless() && !is_contested(term) => {
            followed(term, FIRST_HORIZON, effort, |_| false).ok().map(|found| mean_of(&found))
        }
        Term::Pool(pool)
            if pool.kept() == pool.count as usize
                && matches!(pool.steps.last(), Some(Step::Again(Again::Explode, _))) =>
        {
            mean_of_explosions(pool, effort)
        }
        _ => {
            let (tail, effort) =
                (Tail::of(term).filter(|it| it.end() <= LONGEST_TAIL_FOR_A_MEAN)?, &mut { Effort::FULL });
            let found = whole_below(term, tail.end(), effort)?;
            // The mean is the least value, and the chance of being above each value from there up.
            let (least, mut ways, mut above) =
                (found.ways.first()?.0, found.ways.iter().peekable(), found.rolls.clone());
            let terms = (least..).map(|value| {
                above -= total(ways.next_if(|(other, _)| *other == value));
                (value, above.clone().into())
            });
            let (sum, scale) = tail.limit(terms).into_raw();
            Some(BigRational::new(sum, scale * BigInt::from(found.rolls.clone())) + BigInt::from(least))
        }
    }
}

/// The mean of one roll, times the mean number of rolls.
fn mean_of_explosions(pool: &Pool, effort: &mut Effort) -> Option<BigRational> {
    let [earlier @ .., Step::Again(_, test)] = pool.steps.as_slice() else { return None };
    let once = Pool { steps: earlier.to_vec(), ..pool.clone() };
    let ways = simple_part(&once, 0, effort).ok()?.0.die.ways;
    let sum: BigInt = ways.iter().map(|(value, ways)| BigInt::from(ways.clone()) * value).sum();
    Some(ratio(sum * pool.count, &total(ways.iter().filter(|(value, _)| !test.passes(*value)))))
}
