//! The copies of named cards in a match, as plain data.

use super::parts::{Pile, Seat};
use crate::ruleset::{Cost, ThingId};

/// A piece of card on the table. A redeal changes the face on it, so a script that holds one learns no secret.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct CardId(pub usize);

/// What is learned by seeing a card. Copies with the same face cannot be told apart.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Face {
    /// A suit, for a counted card while it has a place in a pile's order.
    pub thing: ThingId,
    /// The table, for a card of a shared deck.
    pub owner: Seat,
    /// Those that scripts have set, in the order declared.
    pub values: Vec<(usize, i64)>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Card {
    pub face: Face,
    /// The deck that it belongs to, which everyone can tell, as if by its back.
    pub home: Pile,
    /// None for one that has left the match, or for a counted card that is back among the others of its suit.
    pub pile: Option<Pile>,
    /// The seats that know its face, as a bit set.
    pub known_by: u64,
}

/// The copies in one pile. No order exists until someone has made or seen it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Stack {
    /// The uppermost first.
    pub top: Vec<CardId>,
    /// In no order, and so kept sorted by face. The pile's counted cards lie among these.
    pub middle: Vec<CardId>,
    /// The uppermost first.
    pub bottom: Vec<CardId>,
}

impl Stack {
    pub fn len(&self) -> usize {
        self.top.len() + self.middle.len() + self.bottom.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = CardId> + Clone {
        self.top.iter().chain(&self.middle).chain(&self.bottom).copied()
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Copies {
    pub cards: Vec<Card>,
    /// One for each pile, or none while there are no cards.
    pub stacks: Vec<Stack>,
}

/// Some of a pile's cards.
#[derive(Debug, Clone, Default)]
pub struct Handful {
    pub counted: Cost,
    pub named: Vec<CardId>,
}

impl From<Cost> for Handful {
    fn from(counted: Cost) -> Self {
        Self { counted, named: Vec::new() }
    }
}

impl Handful {
    pub fn size(&self) -> u32 {
        self.counted.size() + self.named.len() as u32
    }
}
