//! The counting, against the rolling: every roll of small expressions is played out.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Zero};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::distribution::total;
use super::{Odds, Spread};
use crate::dice::{Dice, Die};
use crate::text::Problem;

const MOST_PLAYED: usize = 4000;

/// The chance of each result, among as many of the shortest rolls as there is time for, and the chance of the rest.
fn by_rolling(dice: &Dice) -> (BTreeMap<i64, BigRational>, BigRational) {
    let (mut results, mut waiting) =
        (BTreeMap::<i64, BigRational>::new(), std::collections::VecDeque::from([(Vec::new(), 1_u128)]));
    let share = |of: u128| BigRational::new(BigInt::one(), of.into());
    for _ in 0..MOST_PLAYED {
        let Some((faces, of)) = waiting.pop_front_if(|(_, of)| *of < u128::from(u64::MAX)) else { break };
        let (mut given, mut wanted) = (faces.iter().copied(), 0);
        let mut die = |die: Die| given.next().ok_or_else(|| (wanted = die.sides(), Problem::new("")).1);
        match dice.roll(&mut die) {
            Ok(result) => *results.entry(result).or_insert_with(Zero::zero) += share(of),
            Err(_) => {
                waiting.extend((1..=wanted).map(|face| ([&faces[..], &[face]].concat(), of * u128::from(wanted))))
            }
        }
    }
    let rest = BigRational::one() - results.values().sum::<BigRational>();
    (results, rest)
}

/// Where every roll could be played, the two must be equal. Elsewhere the unplayed rolls are the only leeway.
fn assert_agrees(dice: &Dice) {
    let (rolled, unplayed) = by_rolling(dice);
    let is_near = |value: i64, counted: BigRational, is_exact: bool| {
        let slack = BigRational::new((!is_exact).into(), BigInt::from(10).pow(15));
        let found = rolled.get(&value).cloned().unwrap_or_else(Zero::zero);
        assert!(&found - slack <= counted && counted <= found + &unplayed, "{dice} at {value}: {counted}");
    };
    match dice.odds().unwrap_or_else(|problem| panic!("{dice}: {}", problem.message)) {
        Odds::Question(chance) => is_near(1, chance.value, chance.is_exact),
        Odds::Spread(Spread { ways, rolls, outside, is_exact, .. }) => {
            assert!(!is_exact || total(&ways) + &outside[0] + &outside[1] == rolls, "{dice}");
            for (value, count) in ways {
                is_near(value, BigRational::new(count.into(), rolls.clone().into()), is_exact);
            }
        }
    }
}

fn expression() -> impl Strategy<Value = String> {
    let modifier = "|||!|!>=2|x<0|r1|ro<3|rr1|rr>2|kh|kl|kh2|dl|dh";
    let pool = (r"[23]?d([2-4]|F|\{0,0,3\}|\{-2,1,5\})", modifier, modifier, modifier, "|||cs>=2|cs<1");
    let pool = pool.prop_map(|(dice, a, b, c, count)| format!("({dice}{a}{b}{c}{count})"));
    let leaf =
        prop_oneof![1 => "[0-9]", 1 => "[1-3]?d[1-6]", 3 => pool.prop_filter("sound", |it| Dice::parse(it).is_ok())];
    let sum = leaf.prop_recursive(2, 3, 2, |part| {
        (part.clone(), part, 0..8).prop_map(|(a, b, form)| match form {
            0 => format!("({a} + {b})"),
            1 => format!("({a} - {b})"),
            2 => format!("{a} * {b}"),
            3 => format!("(-{a} * d2)"),
            4 => format!("max({a}, {b})"),
            5 => format!("({a} / max(1, {b}))"),
            6 => format!("ceil({a} / -2)"),
            _ => format!("min({a}, {b}, 4)"),
        })
    });
    let question = (sum.clone(), "[<>]=?|!=|==?", sum.clone()).prop_map(|(a, sign, b)| format!("{a} {sign} {b}"));
    prop_oneof![sum, question]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn counting_agrees_with_rolling(text in expression()) {
        let dice = Dice::parse(&text).unwrap();
        prop_assume!(dice.odds().is_ok());
        assert_agrees(&dice);
    }
}

#[test]
fn every_small_pool_agrees_with_rolling() {
    for (count, die, end) in itertools::iproduct!(1..=4, ["1", "2", "5", "{0,0,1,4}"], ["kh", "kl", "dldh0kl"]) {
        let pools = (1..=count).filter_map(|keep| Dice::parse(&format!("{count}d{die}{end}{keep}")).ok());
        pools.for_each(|dice| assert_agrees(&dice));
    }
}

#[test]
fn large_pools_count_every_roll_once() {
    for text in ["1000d6", "20d10kh5", "100d20kl30", "max(50d6, 20d20) - 30d4", "200d{0,1,1,5}", "30d10r1dl10dh10"] {
        let Ok(Odds::Spread(spread)) = Dice::parse(text).unwrap().odds() else { panic!("{text}") };
        assert_eq!(total(&spread.ways), spread.rolls, "{text}");
    }
}
