//! Counting the rolls of like dice whose values are not all equally likely, or not in a row.

use std::ops::Range;

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::{One, Zero};
use rustc_hash::FxHashMap;

use super::distribution::{Distribution, Ways, gathered, total};
use super::effort::{Effort, words};
use crate::dice::term::Operator;
use crate::text::Problem;

/// A die whose values lie this many times further apart than they might is added up die by die.
const SPARSE: usize = 16;

/// How many rolls give each total, at least for the totals below `end`.
pub fn sums(die: &Ways, count: u32, end: i64, effort: &mut Effort) -> Result<Ways, Problem> {
    let [(least, of_least), others @ .., (most, _)] = die.as_slice() else {
        return Ok(die.iter().map(|(value, ways)| (value * i64::from(count), ways.pow(count))).collect());
    };
    let stride = others.iter().fold(most - least, |stride, (value, _)| num_integer::gcd(stride, value - least));
    let (width, one) = (((most - least) / stride) as usize, Distribution::settled(die.clone(), total(die)));
    if count <= 2 || width > SPARSE * die.len() {
        return Ok((1..count).try_fold(one.clone(), |sum, _| sum.joined(Operator::Add, one.clone(), effort))?.ways);
    }
    let (n, first) = (count as usize, least * i64::from(count));
    let places = (n * width + 1).min((end.saturating_sub(first) / stride) as usize + 1);
    effort.file(places, n as f64 * words(&one.rolls))?;
    effort.multiply(places * die.len().min(places / 2 + 1), [n as f64 * words(&one.rolls), words(&one.rolls)])?;
    // The coefficients of `Q = P^n`. Matching powers in `P Q' = n P' Q` gives each from earlier ones.
    let mut ways = vec![of_least.pow(count)];
    for m in 1..places {
        let (mut gained, mut lost) = (BigUint::zero(), BigUint::zero());
        let faces = die[1..].iter().map(|(value, ways)| (((value - least) / stride) as usize, ways));
        for (j, of_face) in faces.take_while(|&(j, _)| j <= m) {
            let side = if (n + 1) * j >= m { &mut gained } else { &mut lost };
            *side += of_face * ((n + 1) * j).abs_diff(m) * &ways[m - j];
        }
        ways.push((gained - lost) / (of_least * m));
    }
    Ok(gathered((0..).map(|m| first + m * stride).zip(ways)))
}

/// The same for the dice at the `kept` places. `scores` has what each value adds, from the lowest value up.
///
/// It deals out the values one by one, from the end that is nearer to the kept dice. All that matters of
/// those so far is how many dice show them, and the total.
pub fn kept_sums(mut scores: Ways, count: u32, mut kept: Range<usize>, effort: &mut Effort) -> Result<Ways, Problem> {
    let n = count as usize;
    if n - kept.start < kept.end {
        scores.reverse();
        kept = n - kept.end..n - kept.start;
    }
    let mut later = total(&scores);
    let length = n as f64 * words(&later);
    let kept_of = |dice: usize| dice.saturating_sub(kept.start) as i64;
    // The last entry is for rolls in which every kept die has its value.
    let mut dealt = vec![FxHashMap::<i64, BigUint>::default(); kept.end + 1];
    dealt[0].insert(0, BigUint::one());
    // The ways for the last kept die and those after it all to show later values.
    let last_dice = (n - kept.end + 1) as u32;
    let mut all_later = later.pow(last_dice);
    for (score, ways) in &scores {
        let any_left = std::mem::take(&mut later);
        later = &any_left - ways;
        let all_any_left = std::mem::replace(&mut all_later, later.pow(last_dice));
        for so_far in (0..kept.end).rev() {
            let (left, wanted) = (n - so_far, kept.end - so_far);
            let (sums, further) = dealt[so_far..].split_at_mut(1);
            effort.multiply((sums[0].len() + 4) * wanted, [length / 2.0; 2])?;
            let mut fill = |more: usize, factor: &BigUint| {
                let added = (kept_of(so_far + more) - kept_of(so_far)) * score;
                sums[0]
                    .iter()
                    .for_each(|(sum, count)| *further[more - 1].entry(sum + added).or_default() += count * factor);
            };
            // The ways for just so many more to show this value, and all those ways with the others' later values.
            let (mut exactly, mut too_few) = (BigUint::one(), BigUint::one());
            for more in 1..wanted {
                exactly = exactly * ways * (left - more + 1) / more;
                too_few = too_few * &later + &exactly;
                fill(more, &exactly);
            }
            fill(wanted, &(&all_any_left * any_left.pow(wanted as u32 - 1) - too_few * &all_later));
        }
    }
    effort.file(dealt.iter().map(FxHashMap::len).sum(), length)?;
    Ok(gathered(dealt.into_iter().tail(1).flatten()))
}
