//! All that has been learned.

use serde::{Deserialize, Serialize};

use super::leaning::Leaning;
use super::network::{ACTOR, HIDDEN, Table};
use crate::state::Outcome;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Policy {
    pub positions: Table<HIDDEN>,
    pub options: Table<ACTOR>,
    /// Whether the game's positions come up again and again, so that each can be learned by heart.
    pub is_small: bool,
    /// A plan that it is offered before it thinks for itself.
    pub leaning: Option<Leaning>,
    /// How many matches its first lesson had. Later ones are in proportion.
    pub budget: u64,
    /// How its last lesson went: matches played, and the share then won against opponents who did not learn.
    pub curve: Vec<(u64, f32)>,
}

/// What an ending is worth to a side. A small game is learned for its exact value, in which a draw is half
/// a win. In any other that would teach both sides to stall.
pub fn reward(outcome: &Outcome, side: usize, is_small: bool) -> f32 {
    match outcome.winner {
        Some(winner) => f32::from(winner == side),
        None if is_small => 0.5,
        None => 0.0,
    }
}
