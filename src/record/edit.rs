//! What is done to a match from outside, other than answering.

use serde::{Deserialize, Serialize};

use crate::dice::Face;
use crate::state::{Member, Seat};
use crate::text::{Problem, Span};

/// A change made at a decision. It is part of the match's record.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Edit {
    /// Facts to make true, separated by commas.
    Give(Span),
    /// The same, as a test sets up a position: the rules do not hear of it.
    Given(Span),
    /// rhai to run, with `me` as this fighter.
    Run(Span, Seat),
    /// A command that the system declares.
    Command(Span),
    /// The faces of the coming dice and coins.
    Force(Vec<Face>),
    /// Fresh chance from here on.
    Reseed(u64),
    /// Whether people roll the dice from here on.
    RollByHand(bool),
    Join(Arrival),
}

impl Edit {
    /// What follows `dice`: `ask`, `auto`, or faces.
    pub fn of_dice(text: &str) -> Result<Self, Problem> {
        Ok(match text.trim().to_lowercase().as_str() {
            "ask" => Self::RollByHand(true),
            "auto" => Self::RollByHand(false),
            _ => Self::Force(Face::parse_all(text)?),
        })
    }
}

/// Someone who comes into a fight that has begun.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arrival {
    pub fighter: String,
    /// Whose side they take.
    pub ally: String,
    /// What they bring from a campaign.
    pub record: Option<Member>,
}

/// Play outside a fight. A task is a match of one step, so it gets choices, dice, undo and replay
/// from the same machinery.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Task {
    #[serde(rename = "gather")]
    SeatFighters,
    Command(String),
    Give(String),
    Run(String),
}
