//! Rolling a pool as a person would: all its dice, and then each modifier in turn.

use super::chance::Die;
use super::term::{Again, Pool, Step};
use crate::text::Problem;

/// A die can be written to stop only once in a million rolls.
const MOST_ROLLS_AGAIN: u32 = 100_000;

/// Says which side of a die comes up, from 1.
pub type Source<'a, E> = &'a mut dyn FnMut(Die) -> Result<u32, E>;

pub struct Roller<'a, E> {
    source: Source<'a, E>,
    rolls_again: u32,
}

impl<'a, E: From<Problem>> Roller<'a, E> {
    pub fn new(source: Source<'a, E>) -> Self {
        Self { source, rolls_again: 0 }
    }

    /// The value of each die that is kept.
    pub fn pool(&mut self, pool: &Pool) -> Result<Vec<i64>, E> {
        let mut dice = (0..pool.count).map(|_| self.die(pool, &[])).collect::<Result<Vec<_>, E>>()?;
        for (at, step) in pool.steps.iter().enumerate() {
            if let Step::Keep(places) = step {
                dice.sort_unstable();
                dice.truncate(places.end);
                dice.drain(..places.start);
            }
            for value in &mut dice {
                *value = self.modified(pool, &pool.steps[..=at], *value)?;
            }
        }
        Ok(dice)
    }

    /// One die by itself, with these of the pool's steps.
    pub fn die(&mut self, pool: &Pool, steps: &[Step]) -> Result<i64, E> {
        let face = pool.faces.value((self.source)(Die::Of(pool))?);
        (1..=steps.len()).try_fold(face, |value, end| self.modified(pool, &steps[..end], value))
    }

    /// What the last of the steps makes of a die.
    fn modified(&mut self, pool: &Pool, steps: &[Step], mut value: i64) -> Result<i64, E> {
        let [earlier @ .., Step::Again(again, test)] = steps else { return Ok(value) };
        let mut exploded = 0;
        while test.passes(value) {
            self.rolls_again += 1;
            if self.rolls_again > MOST_ROLLS_AGAIN {
                let problem = Problem::new(format!("these dice were rolled again {MOST_ROLLS_AGAIN} times"));
                return Err(problem.help("let fewer of their faces explode or reroll").into());
            }
            exploded += if *again == Again::Explode { value } else { 0 };
            value = self.die(pool, earlier)?;
            if *again == Again::RerollOnce {
                break;
            }
        }
        Ok(exploded + value)
    }
}
