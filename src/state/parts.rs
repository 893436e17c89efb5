//! The plain records that a position is made of.

use std::rc::Rc;

use crate::ruleset::{Kit, ThingId};

/// A fighter's place in a match. The seat after the last stands for the match itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct Seat(pub usize);

/// Who sits in a seat. This changes only when the rules do.
#[derive(Debug, Clone)]
pub struct Seated {
    /// Unique in the match: a second Goro is `Goro (2)`.
    pub name: String,
    pub side: usize,
    pub thing: ThingId,
    pub kit: Rc<Kit>,
}

/// A zone as reached through one fighter: their own, or the one that all share.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pile {
    pub seat: Seat,
    pub zone: usize,
}

impl Pile {
    pub fn beside(self, zone: usize) -> Self {
        Self { zone, ..self }
    }
}

/// Some stacks of a status that run out together.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Held {
    pub bearer: Seat,
    pub status: usize,
    pub stacks: i64,
    /// How many more turns of `clock` are to begin. At none, it goes as that fighter's turn ends.
    pub turns: Option<u32>,
    pub clock: Seat,
}

/// A thing as one fighter holds it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Item {
    pub seat: Seat,
    pub thing: ThingId,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Belongings {
    /// The values of items that scripts have set. The rest are at their start.
    pub stock: Vec<(Item, usize, i64)>,
    /// What has been gained (true) or lost since the sheet was written.
    pub traded: Vec<(Item, bool)>,
}

/// Which of a fighter's conversions: its place among those of a status, or else of their kit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Converter {
    pub status: Option<u32>,
    pub place: u32,
}
