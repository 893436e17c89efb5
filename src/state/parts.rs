//! The plain records that a position is made of.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use crate::ruleset::{Deed, Kit, Line, Period, ThingId};

/// A fighter's place in a match. The seat after the last stands for the match itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct Seat(pub usize);

/// Who sits in a seat. This changes only when the rules do, or when someone joins.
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

/// A line that a fighter has for a time.
#[derive(Debug, Clone)]
pub struct Ongoing {
    pub bearer: Seat,
    /// The thing whose rule gave it.
    pub source: ThingId,
    pub line: Rc<Line>,
    pub amount: i64,
    /// As for a status.
    pub turns: Option<u32>,
    pub clock: Seat,
    /// It is only heard once `turns` is down to this.
    pub starts_at: u32,
    /// Whether it goes as the last of those turns begins, and not as it ends.
    pub ends_early: bool,
    /// Whether it is only for the next move or hit that it applies to.
    pub is_once: bool,
    /// That move, once it is played: its number among the step's actions.
    pub used_on: Option<usize>,
}

impl Hash for Ongoing {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.bearer, self.source, self.line.key, self.amount, self.turns, self.clock).hash(hasher);
    }
}

/// How often a fighter has used a line that has a limit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Spent {
    pub item: Item,
    pub key: u64,
    pub times: u32,
    /// What is left of the time until it starts afresh.
    pub period: Period,
}

/// What lines need remembered.
#[derive(Debug, Clone, Default, Hash)]
pub struct Ledger {
    pub ongoing: Vec<Ongoing>,
    pub spent: Vec<Spent>,
    /// Each fighter's last two moves other than defences, the older first.
    pub last_moves: Vec<Item>,
    pub deeds: Vec<Deeds>,
    /// The fighters whose turns have begun and not ended, as a bit set.
    pub in_turn: u64,
}

/// How many of something a fighter has done or suffered. Their round runs from one of their turns to the next.
#[derive(Debug, Clone, Copy, Hash)]
pub struct Deeds {
    pub seat: Seat,
    pub deed: Deed,
    pub this_turn: i64,
    pub this_round: i64,
    pub last_round: i64,
}
