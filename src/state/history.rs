//! What fighters have lately done, for the lines that ask.

use super::parts::Deeds;
use super::{Item, Seat, State};
use crate::ruleset::Deed;

impl State {
    pub fn note_last_move(&mut self, played: Item) {
        let moves = &mut self.ledger.last_moves;
        let mut own = moves.iter().enumerate().filter(|(_, it)| it.seat == played.seat);
        if let (Some((oldest, _)), Some(_)) = (own.next(), own.next()) {
            moves.remove(oldest);
        }
        moves.push(played);
    }

    pub fn note_deed(&mut self, seat: Seat, deed: Deed, count: i64) {
        let all = &mut self.ledger.deeds;
        match all.iter_mut().find(|it| (it.seat, it.deed) == (seat, deed)) {
            Some(it) => {
                (it.this_turn, it.this_round) =
                    (it.this_turn.saturating_add(count), it.this_round.saturating_add(count))
            }
            None => all.push(Deeds { seat, deed, this_turn: count, this_round: count, last_round: 0 }),
        }
        self.follow_lines();
    }

    /// Their last turn takes in the turns of others that followed it.
    pub fn lately(&self, seat: Seat, deed: Deed, is_this_turn: bool) -> i64 {
        match self.ledger.deeds.iter().find(|it| (it.seat, it.deed) == (seat, deed)) {
            Some(it) if is_this_turn => it.this_turn,
            Some(it) if self.ledger.in_turn >> seat.0 & 1 == 1 => it.last_round,
            Some(it) => it.this_round - it.this_turn,
            None => 0,
        }
    }

    pub(super) fn begin_round_of(&mut self, seat: Seat) {
        self.ledger.in_turn |= 1 << seat.0;
        for deeds in &mut self.ledger.deeds {
            deeds.this_turn = 0;
            if deeds.seat == seat {
                deeds.last_round = std::mem::take(&mut deeds.this_round);
            }
        }
    }
}
