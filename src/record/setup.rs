//! How a match begins.

use serde::{Deserialize, Serialize};

use super::edit::Task;
use crate::dice::Face;
use crate::state::Carry;

/// Who fights, and with what chance.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// The fighters of each side, by name.
    pub sides: Vec<Vec<String>>,
    pub seed: u64,
    /// The faces of the first dice and coins.
    pub dice: Vec<Face>,
    /// The side that wins the toss for the first turn, if it is not left to chance.
    pub first: Option<usize>,
    /// What the fighters bring from a campaign.
    pub carry: Carry,
    /// What is done in place of a fight.
    #[serde(rename = "errand")]
    pub task: Option<Task>,
}

impl Setup {
    /// Each side as it is typed: `A`, or `A+B` for a team.
    pub fn side_words(&self) -> Vec<String> {
        self.sides.iter().map(|side| side.join("+")).collect()
    }
}
