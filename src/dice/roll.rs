//! A roll that keeps its faces, so that they can be read, and some of them rolled again.

use std::convert::Infallible;
use std::fmt;
use std::rc::Rc;

use itertools::Itertools;

use super::chance::Die;
use super::expression::Dice;
use super::rolling::Roller;
use super::term::{Faces, Pool};
use crate::text::{Key, Problem};

#[derive(Debug, Clone)]
pub struct Roll {
    dice: Rc<Dice>,
    /// Each kept die, as the place of its pool and its value, in order of both.
    shown: Vec<(usize, i64)>,
    /// How many dice were rolled again to make it.
    pub rerolled: usize,
}

/// One die of a roll.
#[derive(Clone, Copy)]
pub struct Shown<'a> {
    pool: &'a Pool,
    value: i64,
}

impl Roll {
    /// It takes the same dice from `die` as [`Dice::roll`] would.
    pub fn new<E: From<Problem>>(dice: &Rc<Dice>, die: &mut impl FnMut(Die) -> Result<u32, E>) -> Result<Self, E> {
        let (mut roller, mut shown) = (Roller::new(die), Vec::new());
        for (at, pool) in dice.root.pools().into_iter().enumerate() {
            shown.extend(roller.pool(pool)?.into_iter().map(|value| (at, value)));
        }
        shown.sort_unstable();
        Ok(Self { dice: dice.clone(), shown, rerolled: 0 })
    }

    /// With the dice at these places rolled afresh, in order. Each has its rerolls and explosions again.
    pub fn again<E: From<Problem>>(
        &self,
        places: &[usize],
        die: &mut impl FnMut(Die) -> Result<u32, E>,
    ) -> Result<Self, E> {
        let (mut roller, mut shown, pools) = (Roller::new(die), self.shown.clone(), self.dice.root.pools());
        for &place in places {
            let (pool, value) = &mut shown[place];
            *value = roller.die(pools[*pool], &pools[*pool].steps)?;
        }
        shown.sort_unstable();
        Ok(Self { dice: self.dice.clone(), shown, rerolled: places.len() })
    }

    pub fn len(&self) -> usize {
        self.shown.len()
    }

    pub fn dice(&self) -> Vec<Shown<'_>> {
        let pools = self.dice.root.pools();
        self.shown.iter().map(|&(pool, value)| Shown { pool: pools[pool], value }).collect()
    }

    pub fn total(&self) -> Result<i64, Problem> {
        self.dice.require_total()?;
        let mut pools = self.shown.chunk_by(|a, b| a.0 == b.0);
        let mut of_pool =
            |pool: &Pool| Ok::<_, Infallible>(pools.next().into_iter().flatten().map(|it| pool.score(it.1)).sum());
        let Ok(total) = self.dice.root.value(&mut of_pool);
        Ok(total)
    }

    /// Each symbol that any of its dice could show.
    pub fn symbols(&self) -> Vec<&str> {
        let faces = self.dice.root.pools().into_iter().flat_map(|pool| match &pool.faces {
            Faces::Symbols(faces) => faces.as_slice(),
            _ => &[],
        });
        faces.flat_map(|face| &face.0).map(|(name, _)| name.as_str()).unique_by(|name| Key::of(name)).collect()
    }

    /// How many of a symbol show, or how many dice show a number.
    pub fn count(&self, face: &Key) -> i64 {
        self.dice().iter().map(|die| die.count(face)).sum()
    }

    /// What each die is called in a question. Where the dice differ, that says which it is.
    pub fn labels(&self) -> Vec<String> {
        const LONGEST_NAME: usize = 8;
        let pools = self.dice.root.pools();
        let label = |&(at, value): &(usize, i64)| {
            let Pool { die, faces, .. } = pools[at];
            match faces.label(value) {
                face if pools.len() == 1 && (face.parse::<i64>().is_err() || die.len() > LONGEST_NAME) => face,
                face if die.len() <= LONGEST_NAME && pools.iter().filter(|it| it.die == *die).count() == 1 => {
                    format!("{face} on {die}")
                }
                face => format!("{face} on die {}", at + 1),
            }
        };
        self.shown.iter().map(label).collect()
    }
}

impl Shown<'_> {
    /// None on a die with symbols.
    pub fn number(self) -> Option<i64> {
        self.pool.faces.symbols(self.value).is_none().then_some(self.value)
    }

    pub fn count(self, face: &Key) -> i64 {
        let as_a_number = || (face.as_str().parse() == Ok(self.value)).into();
        self.pool.faces.symbols(self.value).map_or_else(as_a_number, |symbols| symbols.count(face))
    }

    /// What it adds to a total.
    pub fn score(self) -> i64 {
        self.pool.score(self.value)
    }

    /// The mean score of its faces.
    pub fn mean_score(self) -> f64 {
        let faces = &self.pool.faces;
        match faces {
            Faces::Numbered(sides) if self.pool.successes.is_none() => f64::from(sides + 1) / 2.0,
            _ => {
                let sum: i64 = (1..=faces.sides()).map(|side| self.pool.score(faces.value(side))).sum();
                sum as f64 / f64::from(faces.sides())
            }
        }
    }

    /// The same die on each of its sides, if it has symbols.
    pub fn symbol_sides(self) -> Vec<Self> {
        let sides = if self.number().is_none() { self.pool.faces.sides() } else { 0 };
        (0..i64::from(sides)).map(|value| Self { value, ..self }).collect()
    }
}

impl fmt::Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.pool.faces.label(self.value))
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.dice().iter().format(", "))
    }
}
