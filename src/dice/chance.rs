//! The seeded source of every die, coin and card.

use std::collections::VecDeque;
use std::fmt;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::term::{Faces, Pool};
use crate::text::{Key, Problem};

/// What a die is made to show.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Face {
    /// From 1 up. A coin is a two-sided die whose 1 is heads.
    Side(u32),
    /// A face as it is written in the die, such as `Fist` or `-1`.
    Written(String),
}

/// One die that is about to be rolled.
#[derive(Clone, Copy)]
pub enum Die<'a> {
    Plain(u32),
    Of(&'a Pool),
}

impl Face {
    /// Sides separated by commas or spaces, faces in braces, or `none`.
    pub fn parse_all(text: &str) -> Result<Vec<Self>, Problem> {
        let mut faces = Vec::new();
        for piece in text.split_inclusive('}') {
            let braced = piece.strip_suffix('}').and_then(|piece| piece.split_once('{'));
            let (sides, written) = braced.unwrap_or((piece, ""));
            for word in sides.split([',', ' ']).filter(|word| !word.is_empty() && *word != "none") {
                faces.push(Self::Side(Self::side(word)?));
            }
            faces.extend(
                written.split(',').map(str::trim).filter(|it| !it.is_empty()).map(|it| Self::Written(it.into())),
            );
        }
        Ok(faces)
    }

    fn side(word: &str) -> Result<u32, Problem> {
        match word.trim().to_lowercase().as_str() {
            "heads" => Ok(1),
            "tails" => Ok(2),
            number => number.parse().ok().filter(|&face| face > 0).ok_or_else(|| {
                Problem::new(format!("no die shows `{word}`"))
                    .help("give numbers from 1 up, or heads or tails for a coin")
                    .note("the faces of other dice go in braces: {Fist, Boot} or {-1, 0}")
            }),
        }
    }

    fn side_of(&self, die: Die) -> Option<u32> {
        match (self, die) {
            (Self::Side(side), _) => Some(*side),
            (Self::Written(face), Die::Of(Pool { faces: faces @ (Faces::Listed(_) | Faces::Symbols(_)), .. })) => {
                (1..=faces.sides()).find(|&side| Key::of(face).is(&faces.label(faces.value(side))))
            }
            (Self::Written(face), _) => face.parse().ok(),
        }
        .filter(|side| (1..=die.sides()).contains(side))
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Side(side) => write!(f, "{side}"),
            Self::Written(face) => write!(f, "{{{face}}}"),
        }
    }
}

impl Die<'_> {
    pub fn sides(self) -> u32 {
        match self {
            Self::Plain(sides) => sides,
            Self::Of(pool) => pool.faces.sides(),
        }
    }

    /// What each side shows, unless they are numbered from 1.
    pub fn own_faces(self) -> Vec<String> {
        match self {
            Self::Of(Pool { faces: faces @ (Faces::Listed(_) | Faces::Symbols(_)), .. }) => {
                (1..=faces.sides()).map(|side| faces.label(faces.value(side))).collect()
            }
            _ => Vec::new(),
        }
    }
}

impl fmt::Display for Die<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(sides) => write!(f, "d{sides}"),
            Self::Of(pool) => f.write_str(&pool.die),
        }
    }
}

/// A stream of outcomes. Each takes exactly one 64-bit word of ChaCha8, so a seed and a count of
/// outcomes are the generator's whole position, whatever `rand` does with ranges.
#[derive(Debug, Clone)]
pub struct Chance {
    generator: ChaCha8Rng,
    seed: u64,
    position: u64,
    forced: VecDeque<Face>,
    first_free_die: Option<u32>,
    /// Whether people roll the dice that are not forced.
    pub is_by_hand: bool,
}

impl Chance {
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let generator = ChaCha8Rng::from_seed(key);
        Self { generator, seed, position: 0, forced: VecDeque::new(), first_free_die: None, is_by_hand: false }
    }

    /// A stream for one decision of a bot. Using it never changes the match's next roll.
    pub fn aside(&self, decision: u64) -> Self {
        let mut aside = Self::new(self.seed);
        aside.generator.set_stream(decision + 1);
        aside
    }

    /// A seed for another stream.
    pub fn fresh_seed(&mut self) -> u64 {
        self.position += 1;
        // Within what JSON readers and spreadsheets hold exactly.
        self.generator.next_u64() >> 16
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How many outcomes have been drawn.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// Sets the faces that the next dice and coins will show.
    pub fn force(&mut self, faces: &[Face]) {
        self.forced = faces.iter().cloned().collect();
    }

    pub fn forced(&self) -> impl Iterator<Item = &Face> {
        self.forced.iter()
    }

    /// Whether the next die is to be asked for.
    #[inline]
    pub fn wants_a_face(&self) -> bool {
        self.is_by_hand && self.forced.is_empty()
    }

    /// The sides of the first die that was left to chance, so that each face can be forced in turn.
    pub fn first_free_die(&self) -> Option<u32> {
        self.first_free_die
    }

    /// A number from 0 up to but not including `bound`. Forced faces do not apply.
    pub fn below(&mut self, bound: u32) -> u32 {
        self.position += 1;
        ((u128::from(self.generator.next_u64()) * u128::from(bound)) >> 64) as u32
    }

    /// The side that comes up, from 1.
    pub fn roll(&mut self, die: Die) -> Result<u32, Problem> {
        let sides = die.sides();
        let natural = self.below(sides) + 1;
        match self.forced.pop_front() {
            Some(face) => face.side_of(die).ok_or_else(|| {
                let die = if let Die::Plain(2) = die { "coin".into() } else { die.to_string() };
                Problem::new(format!("a {die} has no {face}: give another face with `dice`"))
            }),
            None => {
                self.first_free_die.get_or_insert(sides);
                Ok(natural)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stream_is_chacha8() {
        // The published ChaCha8 keystream for a zero key starts 3e00ef2f 895f40d6 7f5bb8e8 1f09a5a1.
        let mut chance = Chance::new(0);
        assert_eq!([chance.below(1 << 16), chance.below(1 << 16)], [0xd640, 0xa1a5]);
    }

    #[test]
    fn forcing_a_die_leaves_later_ones_alone() {
        let (mut plain, mut forced) = (Chance::new(7), Chance::new(7));
        forced.force(&[Face::Side(20)]);
        plain.roll(Die::Plain(20)).unwrap();
        assert_eq!(forced.roll(Die::Plain(20)), Ok(20));
        assert_eq!(forced.roll(Die::Plain(1000)), plain.roll(Die::Plain(1000)));
    }
}
