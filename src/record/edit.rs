//! What is done to a match from outside, other than answering.

use serde::{Deserialize, Serialize};

use crate::dice::Face;
use crate::state::Seat;
use crate::text::Span;

/// A change made at a decision. It is part of the match's record.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Edit {
    /// Facts to make true, separated by commas.
    Give(Span),
    /// rhai to run, with `me` as this fighter.
    Run(Span, Seat),
    /// A command that the system declares.
    Command(Span),
    /// The faces of the coming dice and coins.
    Force(Vec<Face>),
    /// Fresh chance from here on.
    Reseed(u64),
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
