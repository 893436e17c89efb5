//! What lasts between matches.

use serde::{Deserialize, Serialize};

use crate::state::Carry;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Campaign {
    pub carry: Carry,
    /// The seed of the next command, so that undoing one and running it again rolls the same.
    pub seed: u64,
}
