//! Exact odds. No die appears twice in an expression, so its parts are independent, and the
//! distribution of the whole follows from theirs.

use std::cmp::Reverse;

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};
use num_rational::{BigRational, Ratio};
use num_traits::{One, Zero};
use rustc_hash::FxHashMap;

use super::expression::{Dice, Term};
use super::{effort, pool};
use crate::text::Problem;

pub type Probability = Ratio<BigUint>;

/// How many of some equally likely rolls give each value.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Distribution {
    /// Each possible value, from the lowest up. There is at least one.
    ways: Vec<(i64, BigUint)>,
    rolls: BigUint,
}

impl Dice {
    /// The exact odds of each result, unless they would take too long to work out.
    pub fn distribution(&self) -> Result<Distribution, Problem> {
        effort::allow(&self.root)?;
        Ok(Distribution::of(&self.root))
    }
}

impl Distribution {
    pub fn ways(&self) -> &[(i64, BigUint)] {
        &self.ways
    }

    pub fn rolls(&self) -> &BigUint {
        &self.rolls
    }

    pub fn lowest(&self) -> i64 {
        self.ways[0].0
    }

    pub fn highest(&self) -> i64 {
        self.ways[self.ways.len() - 1].0
    }

    pub fn mean(&self) -> BigRational {
        let sum = self.ways.iter().map(|(value, ways)| BigInt::from(ways.clone()) * value).sum();
        BigRational::new(sum, self.rolls.clone().into())
    }

    /// The chance that a comparison holds.
    pub fn chance_of_yes(&self) -> Probability {
        let yes = self.ways.iter().filter(|(value, _)| *value == 1).map(|(_, ways)| ways).sum();
        Probability::new(yes, self.rolls.clone())
    }

    /// The term's effort has been allowed, so no arithmetic here overflows.
    fn of(term: &Term) -> Self {
        let fold = |terms: &[Term], join: fn(Self, Self) -> Self| {
            terms[1..].iter().map(Self::of).fold(Self::of(&terms[0]), join)
        };
        match term {
            Term::Number(number) => Self { ways: vec![(*number, BigUint::one())], rolls: BigUint::one() },
            Term::Pool { count, sides, kept } => Self {
                ways: (kept.len() as i64..).zip(pool::totals(*count, *sides, kept)).collect(),
                rolls: BigUint::from(*sides).pow(*count),
            },
            Term::Sum(terms) => fold(terms, |left, right| left.paired(&right, |a, b| a + b)),
            Term::Product(terms) => fold(terms, |left, right| left.paired(&right, |a, b| a * b)),
            Term::Highest(terms) => fold(terms, |left, right| left.extreme(right, |value| value)),
            Term::Lowest(terms) => fold(terms, |left, right| left.extreme(right, Reverse)),
            Term::Compare { sides, accepts } => Self::of(&sides[0]).compared(Self::of(&sides[1]), *accepts),
        }
    }

    fn new(mut ways: Vec<(i64, BigUint)>, rolls: BigUint) -> Self {
        ways.retain(|(_, ways)| !ways.is_zero());
        ways.sort_unstable_by_key(|(value, _)| *value);
        Self { ways, rolls }
    }

    fn paired(&self, other: &Self, join: fn(i64, i64) -> i64) -> Self {
        let mut ways = FxHashMap::<i64, BigUint>::default();
        for (left, left_ways) in &self.ways {
            for (right, right_ways) in &other.ways {
                *ways.entry(join(*left, *right)).or_default() += left_ways * right_ways;
            }
        }
        Self::new(ways.into_iter().collect(), &self.rolls * &other.rolls)
    }

    /// Each value of either, from the lowest up, with its ways in both.
    fn beside(self, other: Self) -> impl Iterator<Item = (i64, BigUint, BigUint)> {
        self.ways.into_iter().merge_join_by(other.ways, |left, right| left.0.cmp(&right.0)).map(|pair| {
            let value = pair.as_ref().map_any(|left| left.0, |right| right.0).into_left();
            let (left, right) = pair.map_any(|left| left.1, |right| right.1).or_default();
            (value, left, right)
        })
    }

    /// Whichever of the two has the higher `rank`.
    fn extreme<R: Ord>(self, other: Self, rank: fn(i64) -> R) -> Self {
        let rolls = &self.rolls * &other.rolls;
        let (mut left_beaten, mut right_beaten) = (BigUint::zero(), BigUint::zero());
        let ranked = self.beside(other).sorted_by_key(|(value, ..)| rank(*value));
        let ways = ranked.map(|(value, left, right)| {
            let left_wins = &left * &right_beaten;
            left_beaten += left;
            right_beaten += &right;
            (value, left_wins + right * &left_beaten)
        });
        Self::new(ways.collect(), rolls)
    }

    fn compared(self, other: Self, accepts: [bool; 3]) -> Self {
        let rolls = &self.rolls * &other.rolls;
        let [mut equal, mut greater, mut right_below]: [BigUint; 3] = Default::default();
        for (_, left, right) in self.beside(other) {
            equal += &left * &right;
            greater += left * &right_below;
            right_below += right;
        }
        let orders = [&rolls - &equal - &greater, equal, greater];
        let yes: BigUint = orders.iter().zip(accepts).filter_map(|(ways, accepted)| accepted.then_some(ways)).sum();
        Self::new(vec![(0, &rolls - &yes), (1, yes)], rolls)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// The sides of each die that the expression rolls.
    fn dice_in(dice: &Dice) -> Vec<u32> {
        let mut all = Vec::new();
        let mut note = |sides| {
            all.push(sides);
            Ok::<_, ()>(1)
        };
        dice.roll(&mut note).unwrap();
        all
    }

    fn by_rolling_everything(dice: &Dice) -> Distribution {
        let mut ways = BTreeMap::<i64, BigUint>::new();
        for faces in dice_in(dice).into_iter().map(|sides| 1..=sides).multi_cartesian_product() {
            let mut faces = faces.into_iter();
            *ways.entry(dice.roll(&mut |_| faces.next().ok_or(())).unwrap()).or_default() += 1_u32;
        }
        Distribution { rolls: ways.values().sum(), ways: ways.into_iter().collect() }
    }

    fn expression() -> impl Strategy<Value = String> {
        let leaf = prop_oneof!["[0-9]", "[1-3]?d[1-6]", "[23]d[1-5]k[hl][12]"];
        let sum = leaf.prop_recursive(3, 6, 2, |part| {
            (part.clone(), part, 0..6).prop_map(|(a, b, form)| match form {
                0 => format!("({a} + {b})"),
                1 => format!("({a} - {b})"),
                2 => format!("{a} * {b}"),
                3 => format!("(-{a} * {b})"),
                4 => format!("max({a}, {b})"),
                _ => format!("min({a}, {b}, 4)"),
            })
        });
        let question = (sum.clone(), "[<>]=?|!=|==?", sum.clone()).prop_map(|(a, sign, b)| format!("{a} {sign} {b}"));
        prop_oneof![sum, question]
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn counting_agrees_with_rolling_everything(text in expression()) {
            let dice = Dice::parse(&text).unwrap();
            prop_assume!(dice_in(&dice).into_iter().map(f64::from).product::<f64>() <= 5000.0);
            prop_assert_eq!(dice.distribution().unwrap(), by_rolling_everything(&dice));
        }
    }

    #[test]
    fn every_small_pool_agrees_with_rolling_everything() {
        for (count, sides, end) in itertools::iproduct!(1..=5, 1..=5, ["kh", "kl"]) {
            for keep in 1..=count {
                let dice = Dice::parse(&format!("{count}d{sides}{end}{keep}")).unwrap();
                assert_eq!(dice.distribution().unwrap(), by_rolling_everything(&dice), "{dice}");
            }
        }
    }

    #[test]
    fn large_pools_count_every_roll_once() {
        for text in ["1000d6", "20d10kh5", "100d20kl30", "max(50d6, 20d20) - 30d4"] {
            let distribution = Dice::parse(text).unwrap().distribution().unwrap();
            assert_eq!(distribution.ways.iter().map(|(_, ways)| ways).sum::<BigUint>(), distribution.rolls, "{text}");
        }
    }
}
