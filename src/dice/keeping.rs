//! Which dice a simple player rolls again.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::roll::{Roll, Shown};
use crate::text::Key;

/// Past so many ways to be short of an aim, its chance is not worked out.
const MOST_SHORTFALLS: i64 = 1000;

/// Something that symbols would pay for.
pub struct Aim {
    pub needs: Vec<(Key, i64)>,
    pub worth: i64,
}

impl Roll {
    /// The places of at most so many dice. Numbers are rolled again if they are below their die's mean.
    /// Symbols are kept for the aim whose worth times its chance, after one more roll, is greatest.
    pub fn worst_dice(&self, aims: &[Aim], most: usize) -> Vec<usize> {
        let dice = self.dice();
        let plans = aims.iter().map(|aim| plan(&dice, aim, most)).filter(|(promise, _)| *promise > 0.0);
        plans.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, places)| places).unwrap_or_else(|| {
            let gains = dice.iter().map(|die| die.mean_score() - die.score() as f64).enumerate();
            let best = gains.filter(|(_, gain)| *gain > 0.0).sorted_by(|a, b| b.1.total_cmp(&a.1));
            best.take(most).map(|(place, _)| place).sorted().collect()
        })
    }
}

/// What an aim promises, and the dice that it has no use for.
fn plan(dice: &[Shown], aim: &Aim, most: usize) -> (f64, Vec<usize>) {
    let after = |short: &[i64], die: Shown| {
        short.iter().zip(&aim.needs).map(|(count, (symbol, _))| (count - die.count(symbol)).max(0)).collect_vec()
    };
    let (mut short, mut spare) = (aim.needs.iter().map(|(_, count)| *count).collect_vec(), Vec::new());
    for (place, &die) in dice.iter().enumerate() {
        match after(&short, die) {
            same if same == short => spare.push(place),
            less => short = less,
        }
    }
    spare.truncate(most);
    if short.iter().fold(1_i64, |ways, count| ways.saturating_mul(count + 1)) > MOST_SHORTFALLS {
        return (0.0, spare);
    }
    let is_met = |short: &[i64]| short.iter().all(|&count| count == 0);
    let mut chances = BTreeMap::from([(short, 1.0)]);
    for sides in spare.iter().map(|&place| dice[place].symbol_sides()).filter(|sides| !sides.is_empty()) {
        let mut next = BTreeMap::new();
        for ((short, chance), &side) in chances.iter().cartesian_product(&sides) {
            *next.entry(after(short, side)).or_default() += chance / sides.len() as f64;
        }
        chances = next;
    }
    let chance: f64 = chances.iter().filter(|(short, _)| is_met(short)).map(|(_, chance)| chance).sum();
    (chance * aim.worth as f64, spare)
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;
    use crate::dice::Dice;
    use crate::text::Problem;

    fn rolled(text: &str, sides: &[u32]) -> Roll {
        let mut sides = sides.iter().copied();
        Roll::new(&Rc::new(Dice::parse(text).unwrap()), &mut |_| sides.next().ok_or_else(|| Problem::new(""))).unwrap()
    }

    #[test]
    fn numbers_below_the_mean_go_and_the_worst_go_first() {
        let roll = rolled("3d6 + d20", &[4, 1, 3, 6]);
        assert_eq!((roll.worst_dice(&[], 9), roll.worst_dice(&[], 2)), (vec![0, 1, 3], vec![0, 3]));
    }

    /// With A, A, B showing, a third A comes one time in three, and the B is sure.
    #[test]
    fn symbols_are_kept_for_what_promises_most() {
        let roll = rolled("3d{A, B, C}", &[1, 1, 2]);
        let aim = |symbol: &str, count, worth| Aim { needs: vec![(Key::of(symbol), count)], worth };
        assert_eq!(roll.worst_dice(&[aim("A", 3, 7), aim("B", 1, 2)], 3), [2]);
        assert_eq!(roll.worst_dice(&[aim("A", 3, 5), aim("B", 1, 2)], 3), [0, 1]);
    }
}
