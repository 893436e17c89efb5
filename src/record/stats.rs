//! What a simulation counts in a match: who won the toss, what was played, and what damage it did.

use crate::ruleset::ThingId;
use crate::state::Seat;

#[derive(Debug, Clone, Default)]
pub struct MatchStats {
    /// The side that won the first toss, if there was one.
    pub toss: Option<usize>,
    pub moves: Vec<MoveUse>,
}

/// A thing being played, or doing damage.
#[derive(Debug, Clone, Copy)]
pub struct MoveUse {
    pub seat: Seat,
    pub thing: ThingId,
    pub uses: u64,
    pub damage: u64,
}

impl MatchStats {
    /// Takes over what a step has counted. A step that waits is played again, so this comes at its end.
    pub fn absorb(&mut self, step: &mut Self) {
        self.toss = self.toss.or(step.toss.take());
        self.moves.append(&mut step.moves);
    }
}
