//! What a simulation counts in a match: who won the toss, what was played, what damage it did, and
//! how questions were answered.

use crate::ruleset::ThingId;
use crate::script::Text;
use crate::state::Seat;

const MOST_COMPARED: usize = 32;

#[derive(Debug, Clone, Default)]
pub struct MatchStats {
    /// The side that won the first toss, if there was one.
    pub toss: Option<usize>,
    pub moves: Vec<MoveUse>,
    /// Those that are not menus of moves. Repeats are mostly left out.
    pub questions: Vec<QuestionUse>,
    /// Each move that was on a menu, if these are being counted.
    pub offers: Option<Vec<Offer>>,
}

#[derive(Debug, Clone)]
pub struct QuestionUse {
    pub seat: Seat,
    pub fingerprint: u64,
    /// With `{}` for its blanks.
    pub prompt: Text,
    pub took_default: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Offer {
    pub seat: Seat,
    pub thing: ThingId,
    pub was_taken: bool,
    /// Whether there was another move to play, and not only a pass.
    pub had_rival: bool,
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
    /// An empty count of the same things.
    pub fn for_a_step(&self) -> Self {
        Self { offers: self.offers.as_ref().map(|_| Vec::new()), ..Self::default() }
    }

    /// Takes over what a step has counted. A step that waits is played again, so this comes at its end.
    pub fn absorb(&mut self, step: &mut Self) {
        self.toss = self.toss.or(step.toss.take());
        self.moves.append(&mut step.moves);
        for asked in step.questions.drain(..) {
            let is_same = |it: &QuestionUse| {
                (it.fingerprint, it.seat, it.took_default) == (asked.fingerprint, asked.seat, asked.took_default)
            };
            if !self.questions.iter().take(MOST_COMPARED).any(is_same) {
                self.questions.push(asked);
            }
        }
        self.offers.iter_mut().zip(&mut step.offers).for_each(|(all, more)| all.append(more));
    }
}
