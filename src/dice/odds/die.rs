//! The odds of one die, with its rerolls and its explosions.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_bigint::BigUint;
use num_rational::Ratio;
use num_traits::{One, Pow};

use super::distribution::{Ways, gathered, total};
use super::effort::{Effort, words};
use crate::dice::bounds::{Bounds, ENDLESS};
use crate::dice::term::{Again, Pool, Test};
use crate::text::Problem;

pub type Probability = Ratio<BigUint>;

#[derive(Debug, Clone)]
pub struct Die {
    pub ways: Ways,
    /// Where it was not followed. Its one value within these bounds stands for them all.
    pub beyond: Option<Bounds>,
    /// If it explodes on one number, and that is above 0: the number and its chance.
    pub explosion: Option<(i64, Probability)>,
}

impl Die {
    /// Before any modifier.
    pub fn of(pool: &Pool, effort: &mut Effort) -> Result<Self, Problem> {
        effort.file(pool.faces.sides() as usize / 4, 0.0)?;
        Ok(Self::bounded(gathered((1..=pool.faces.sides()).map(|side| (pool.faces.value(side), BigUint::one())))))
    }

    pub fn bounded(ways: Ways) -> Self {
        Self { ways, beyond: None, explosion: None }
    }

    pub fn rolls(&self) -> BigUint {
        total(&self.ways)
    }

    /// After a modifier. Explosions are followed at least as far from 0 as the `horizon`.
    pub fn modified(&self, again: Again, test: &Test, horizon: i64, effort: &mut Effort) -> Result<Self, Problem> {
        let (passing, failing): (Ways, Ways) = self.ways.iter().cloned().partition(|(value, _)| test.passes(*value));
        let (rolls, passes) = (self.rolls(), total(&passing));
        effort.multiply(self.ways.len(), [words(&rolls); 2])?;
        let ways = match again {
            _ if passing.is_empty() => return Ok(self.clone()),
            Again::RerollOnce => {
                let standing = &rolls + &passes;
                let ways = |(value, count): &(i64, BigUint)| {
                    (*value, count * if test.passes(*value) { &passes } else { &standing })
                };
                self.ways.iter().map(ways).collect()
            }
            _ if failing.is_empty() => return Err(Problem::new("these dice are rolled again for ever")),
            Again::RerollForEver => failing,
            Again::Explode => return Self::exploding(passing, failing, horizon, effort),
        };
        let beyond = self.beyond.filter(|beyond| ways.iter().any(|(value, _)| beyond.holds(*value)));
        Ok(Self { ways, beyond, explosion: self.explosion.clone() })
    }

    fn exploding(mut passing: Ways, failing: Ways, horizon: i64, effort: &mut Effort) -> Result<Self, Problem> {
        // To add nothing and roll again is only to roll again.
        passing.retain(|(value, _)| *value != 0);
        match passing.iter().map(|(value, _)| value.signum()).dedup().collect_vec().as_slice() {
            [] => Ok(Self::bounded(failing)),
            [1] => Self::rising(&passing, &failing, horizon, effort),
            [-1] => {
                let mirrored = |ways: Ways| ways.into_iter().rev().map(|(value, count)| (-value, count)).collect_vec();
                let Self { ways, beyond, .. } = Self::rising(&mirrored(passing), &mirrored(failing), horizon, effort)?;
                let beyond = beyond.map(|it| Bounds { low: -it.high, high: -it.low });
                Ok(Self { ways: mirrored(ways), beyond, explosion: None })
            }
            _ => Err(Problem::new("a die that explodes both above and below 0 has no odds that a fraction can give")),
        }
    }

    fn rising(passing: &Ways, failing: &Ways, horizon: i64, effort: &mut Effort) -> Result<Self, Problem> {
        let (sides, least) = (total(passing) + total(failing), failing[0].0);
        let cap = horizon.max(least + 1);
        let depth = ((cap - least - 1) / passing[0].0 + 1) as usize;
        let length = depth as f64 * words(&sides);
        effort.file(depth, length)?;
        let rolls: BigUint = Pow::pow(&sides, depth);
        // For each sum of explosions, the rolls that come to it and then show any one face.
        let (mut reached, mut ways) = (BTreeMap::from([(0, rolls.clone())]), BTreeMap::<i64, BigUint>::new());
        while let Some((sum, count)) = reached.pop_first() {
            effort.multiply(passing.len() + failing.len(), [length, words(&sides)])?;
            let each = count / &sides;
            for (totals, faces, end) in [(&mut reached, passing, cap - least), (&mut ways, failing, cap)] {
                for (face, count) in faces.iter().take_while(|(face, _)| sum + face < end) {
                    *totals.entry(sum + face).or_default() += &each * count;
                }
            }
        }
        effort.file(ways.len(), length)?;
        let mut ways = ways.into_iter().collect_vec();
        ways.push((cap, rolls - total(&ways)));
        let explosion =
            passing.iter().exactly_one().ok().map(|(face, count)| (*face, Ratio::new(count.clone(), sides)));
        Ok(Self { ways, beyond: Some(Bounds { low: cap.into(), high: ENDLESS }), explosion })
    }
}
