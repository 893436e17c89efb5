//! How a match begins.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::edit::{Edit, Task};
use crate::dice::Face;
use crate::state::Carry;
use crate::text::Problem;

/// Who fights, and with what chance.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// The fighters of each side, by name.
    pub sides: Vec<Vec<String>>,
    pub seed: u64,
    /// The faces of the first dice and coins.
    pub dice: Vec<Face>,
    /// Whether people roll the dice that are not forced.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub rolls_by_hand: bool,
    /// The side that wins the toss for the first turn, if it is not left to chance.
    pub first: Option<usize>,
    /// Whether a person named that side, so that it also wins the ties that are theirs to settle.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub first_wins_ties: bool,
    /// What the fighters bring from a campaign.
    pub carry: Carry,
    /// What is done in place of a fight.
    #[serde(rename = "errand")]
    pub task: Option<Task>,
}

impl Setup {
    /// Takes what follows `--dice`: `ask`, `auto`, or faces.
    pub fn set_dice(&mut self, text: &str) -> Result<(), Problem> {
        match Edit::of_dice(text)? {
            Edit::Force(faces) => self.dice = faces,
            other => self.rolls_by_hand = other == Edit::RollByHand(true),
        }
        Ok(())
    }

    /// Each side as it is typed: `A`, or `A+B` for a team.
    pub fn side_words(&self) -> Vec<String> {
        self.sides.iter().map(|side| side.join("+")).collect()
    }

    /// What follows `start`, for bots to play this match again.
    pub fn words_to_replay(&self, bots: &[String]) -> Vec<String> {
        let first = self.first.unwrap_or_default() + 1;
        let flags = [("--bots", bots.join(",")), ("--seed", self.seed.to_string()), ("--first", first.to_string())];
        self.side_words()
            .into_iter()
            .chain(flags.into_iter().flat_map(|(flag, value)| [flag.to_owned(), value]))
            .collect()
    }
}
