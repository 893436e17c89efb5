//! Starting a match and a turn, and leaving the fight.

use std::rc::Rc;

use super::parts::Ledger;
use super::{Seat, Seated, State};
use crate::ruleset::{Cards, Ruleset};

impl State {
    pub fn new(rules: Rc<Ruleset>, seats: Rc<[Seated]>) -> Self {
        let mut state = Self { rules, seats, ..Self::default() };
        let holders = state.seats.len() + 1;
        state.numbers = vec![0; holders * state.rules.values.len()];
        state.piles = vec![Cards::default(); holders * state.rules.zones.len()];
        state.reset(|_| true);
        state
    }

    /// Clears statuses, sends every card home and restarts the values that `restarts` picks.
    pub fn reset(&mut self, restarts: impl Fn(usize) -> bool) {
        self.held.clear();
        self.converted.clear();
        self.ledger = Ledger::default();
        self.belongings.stock.retain(|(_, value, _)| !restarts(*value));
        self.out = 0;
        self.send_cards_home();
        self.refresh_bonuses();
        self.restart_values(restarts);
        self.follow_lines();
    }

    /// One who is out no longer modifies their foes' values.
    pub fn set_out(&mut self, seat: Seat, out: bool) {
        if self.is_out(seat) != out {
            self.out ^= 1 << seat.0;
            self.refresh_bonuses();
        }
    }

    pub fn begin_turn(&mut self, seat: Seat) {
        self.active = Some(seat);
        self.converted.clear();
        self.count_down(seat);
        if self.has_ledger() {
            self.count_down_lines(seat);
        }
    }
}
