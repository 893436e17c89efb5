//! Counting the rolls of a pool of plain dice, without listing them.

use std::ops::Range;

use num_bigint::BigUint;
use num_traits::{One, Zero};

/// The ways to choose 0, 1, 2 and so on up to all of `n` things.
pub fn binomials(n: u32) -> impl Iterator<Item = BigUint> {
    (0..=n).scan(BigUint::one(), move |ways, chosen| {
        let next = &*ways * (n - chosen) / (chosen + 1);
        Some(std::mem::replace(ways, next))
    })
}

/// How many rolls give each total of the dice at the `kept` places, from the least total up.
pub(super) fn totals(count: u32, sides: u32, kept: &Range<usize>) -> Vec<BigUint> {
    let keep = kept.len() as u32;
    if keep == count {
        return sums(count, sides);
    }
    let mut totals = highest(count, sides, keep);
    // Turning every die upside down makes the highest the lowest.
    if kept.start == 0 {
        totals.reverse();
    }
    totals
}

/// The coefficients of `P = ((1 - x^s) / (1 - x))^n`, for `n` dice of `s` sides. Matching powers in
/// `(1 - x)(1 - x^s) P' = n (1 - s x^(s-1) + (s - 1) x^s) P` gives each from three earlier ones.
fn sums(count: u32, sides: u32) -> Vec<BigUint> {
    let (n, s, zero) = (count as usize, sides as usize, BigUint::zero());
    let mut ways = vec![BigUint::one()];
    for m in 1..=n * s - n {
        let back = |steps: usize| m.checked_sub(steps).map_or(&zero, |at| &ways[at]);
        let scaled = back(1) * (n + m - 1) + back(s + 1) * (n * s - n + s + 1 - m) - back(s) * (n * s + s - m);
        ways.push(scaled / m);
    }
    ways
}

/// Sorts the rolls by the `least` face that is kept, and by how many dice are `above` it. Whatever
/// those show beyond that face is a plain sum of smaller dice.
fn highest(count: u32, sides: u32, keep: u32) -> Vec<BigUint> {
    let mut totals = vec![BigUint::zero(); (keep * (sides - 1) + 1) as usize];
    for least in 1..=sides {
        let most_above = if least == sides { 0 } else { keep - 1 };
        for (above, places) in (0..=most_above).zip(binomials(count)) {
            let others = places * with_few_below(count - above, least, count - keep);
            let from = (keep * (least - 1) + above) as usize;
            for (total, ways) in totals[from..].iter_mut().zip(sums(above, sides - least)) {
                *total += ways * &others;
            }
        }
    }
    totals
}

/// The rolls of `count` dice in which at most `most_below` are under `face` and the rest show it.
fn with_few_below(count: u32, face: u32, most_below: u32) -> BigUint {
    let (mut rolls, mut with_so_many) = (BigUint::one(), BigUint::one());
    for below in 0..most_below {
        with_so_many = with_so_many * ((count - below) * (face - 1)) / (below + 1);
        rolls += &with_so_many;
    }
    rolls
}
