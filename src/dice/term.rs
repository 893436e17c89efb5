//! What a dice expression says, once it is read.

use std::cmp::Ordering;
use std::ops::Range;

use itertools::Itertools;

use crate::text::Key;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Term {
    Number(i64),
    Pool(Pool),
    Joined(Operator, Box<[Term; 2]>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Multiply,
    Divide {
        rounds_up: bool,
    },
    Highest,
    Lowest,
    /// Gives 1 for yes and 0 for no.
    Compare(Accepts),
}

/// Whether a comparison holds when its left is less than, equal to and greater than its right.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Accepts(pub [bool; 3]);

/// Some like dice, and what is done to them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pool {
    pub count: u32,
    pub faces: Faces,
    /// One die as it is written, such as `d6`.
    pub die: String,
    pub steps: Vec<Step>,
    /// With a test, the dice that pass are counted. Without, they are added up.
    pub successes: Option<Test>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Faces {
    /// From 1 up to this.
    Numbered(u32),
    Listed(Vec<i64>),
    /// A face's value is its place in the list.
    Symbols(Vec<Symbols>),
}

/// What one face shows: each symbol, and how many of it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Symbols(pub Vec<(String, i64)>);

/// A modifier. To roll a die again is to roll it with all the `Again` steps that come before.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Step {
    Again(Again, Test),
    /// The dice at these places stay, counting from the lowest.
    Keep(Range<usize>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Again {
    Explode,
    RerollOnce,
    RerollForEver,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Test {
    Number(Accepts, i64),
    /// How many of the wanted symbols each face has.
    Symbols(Vec<i64>),
}

impl Accepts {
    pub const EQUAL: Self = Self([false, true, false]);

    pub fn of(sign: &str) -> Self {
        Self(if sign == "!=" { [true, false, true] } else { ['<', '=', '>'].map(|mark| sign.contains(mark)) })
    }

    pub fn holds(self, order: Ordering) -> bool {
        self.0[(order as i8 + 1) as usize]
    }
}

impl Operator {
    /// Wide enough that no two values can overflow it.
    pub fn apply(self, left: i128, right: i128) -> i128 {
        match self {
            Self::Add => left + right,
            Self::Multiply => left.saturating_mul(right),
            // No roll divides by 0, though a typical value may.
            Self::Divide { .. } if right == 0 => left,
            Self::Divide { rounds_up: true } => -Self::Divide { rounds_up: false }.apply(-left, right),
            Self::Divide { rounds_up: false } => (left * right.signum()).div_euclid(right.abs()),
            Self::Highest => left.max(right),
            Self::Lowest => left.min(right),
            Self::Compare(accepts) => accepts.holds(left.cmp(&right)).into(),
        }
    }
}

impl Term {
    pub fn joined(self, operator: Operator, right: Self) -> Self {
        Self::Joined(operator, Box::new([self, right]))
    }

    pub fn negated(self) -> Self {
        Self::Number(-1).joined(Operator::Multiply, self)
    }

    /// Its value, given that of each pool from left to right.
    pub fn value<'a, E>(&'a self, of_pool: &mut impl FnMut(&'a Pool) -> Result<i64, E>) -> Result<i64, E> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::Pool(pool) => of_pool(pool),
            Self::Joined(operator, parts) => {
                let value = operator.apply(parts[0].value(of_pool)?.into(), parts[1].value(of_pool)?.into());
                Ok(value.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
            }
        }
    }

    pub fn pools(&self) -> Vec<&Pool> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Pool(pool) => vec![pool],
            Self::Joined(_, parts) => parts.iter().flat_map(Self::pools).collect(),
        }
    }
}

impl Pool {
    /// How many dice are left after every step.
    pub fn kept(&self) -> usize {
        let kept = |step: &Step| if let Step::Keep(places) = step { Some(places.len()) } else { None };
        self.steps.iter().rev().find_map(kept).unwrap_or(self.count as usize)
    }

    /// What one die with this value adds to the total.
    pub fn score(&self, value: i64) -> i64 {
        match (&self.successes, &self.faces) {
            (Some(test), _) => test.count(value),
            (None, Faces::Symbols(_)) => 0,
            (None, _) => value,
        }
    }

    pub fn has_a_total(&self) -> bool {
        self.successes.is_some() || !matches!(self.faces, Faces::Symbols(_))
    }

    pub fn is_plain(&self) -> bool {
        let only_keeps = self.steps.iter().all(|step| matches!(step, Step::Keep(_)));
        matches!(self.faces, Faces::Numbered(_)) && only_keeps && self.successes.is_none()
    }

    /// The numbers that its dice are tested against.
    pub fn thresholds(&self) -> impl Iterator<Item = i64> {
        let tests = self.steps.iter().filter_map(|it| if let Step::Again(_, test) = it { Some(test) } else { None });
        let number = |test: &Test| if let Test::Number(_, number) = test { Some(*number) } else { None };
        tests.chain(&self.successes).filter_map(number)
    }
}

impl Faces {
    pub fn sides(&self) -> u32 {
        match self {
            Self::Numbered(sides) => *sides,
            Self::Listed(faces) => faces.len() as u32,
            Self::Symbols(faces) => faces.len() as u32,
        }
    }

    /// The value of a side, counting from 1.
    pub fn value(&self, side: u32) -> i64 {
        match self {
            Self::Numbered(_) => side.into(),
            Self::Listed(faces) => faces[side as usize - 1],
            // Faces that look alike are alike.
            Self::Symbols(faces) => faces.iter().position(|it| *it == faces[side as usize - 1]).unwrap_or(0) as i64,
        }
    }

    pub fn symbols(&self, value: i64) -> Option<&Symbols> {
        if let Self::Symbols(faces) = self { faces.get(value as usize) } else { None }
    }

    pub fn label(&self, value: i64) -> String {
        let shown = |(name, count): &(String, i64)| if *count == 1 { name.clone() } else { format!("{count} {name}") };
        self.symbols(value).map_or_else(|| value.to_string(), |symbols| symbols.0.iter().map(shown).join(" + "))
    }
}

impl Symbols {
    pub fn count(&self, symbol: &Key) -> i64 {
        self.0.iter().filter(|(name, _)| symbol.is(name)).map(|(_, count)| count).sum()
    }
}

impl Test {
    pub fn count(&self, value: i64) -> i64 {
        match self {
            Self::Number(accepts, number) => accepts.holds(value.cmp(number)).into(),
            Self::Symbols(counts) => counts[value as usize],
        }
    }

    pub fn passes(&self, value: i64) -> bool {
        self.count(value) > 0
    }
}
