//! A die that someone at the table is asked to roll, and their answer.

use itertools::Itertools;

use crate::text::{Key, Problem, listed};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RealDie {
    /// `d10`, or `coin`.
    pub name: String,
    pub sides: u32,
    /// What each side shows, unless they are numbered from 1.
    pub faces: Vec<String>,
}

impl RealDie {
    /// The answer that leaves the roll to Kumite. Any other is a side, from 1.
    pub const LEFT_TO_CHANCE: i64 = 0;

    pub fn coin() -> Self {
        Self { name: "coin".into(), sides: 2, faces: vec!["heads".into(), "tails".into()] }
    }

    pub fn read(&self, typed: &str) -> Result<i64, Problem> {
        // `Key` would take -1 for 1.
        let shows = |face: &String| match face.parse::<i64>() {
            Ok(number) => typed.parse() == Ok(number),
            Err(_) => Key::of(typed).is(face),
        };
        let is_numbered = self.faces.is_empty() || *self == Self::coin();
        let numbered = typed.parse().ok().filter(|side| is_numbered && (1..=self.sides.into()).contains(side));
        let passed = matches!(typed.to_lowercase().as_str(), "" | "pass" | "default").then_some(Self::LEFT_TO_CHANCE);
        let side = self.faces.iter().position(shows).map(|at| at as i64 + 1).or(numbered).or(passed);
        side.ok_or_else(|| Problem::new(format!("a {} has no {typed}: give {}", self.name, self.wanted())))
    }

    /// The words that [`RealDie::read`] turns back into this side.
    pub fn say(&self, side: i64) -> String {
        match side {
            Self::LEFT_TO_CHANCE => "default".into(),
            _ => self.faces.get(side as usize - 1).cloned().unwrap_or_else(|| side.to_string()),
        }
    }

    pub fn wanted(&self) -> String {
        match self.faces.as_slice() {
            [] => format!("a number from 1 to {}", self.sides),
            faces => listed(faces.iter().unique(), "or"),
        }
    }
}
