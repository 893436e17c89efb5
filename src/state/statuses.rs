//! Statuses and their durations.

use super::{Held, Seat, State};

impl State {
    /// Who bears the status when it is reached through this fighter.
    pub fn bearer(&self, seat: Seat, status: usize) -> Seat {
        if self.rules.statuses[status].shared { self.table() } else { seat }
    }

    pub fn held(&self) -> &[Held] {
        &self.held
    }

    pub fn stacks(&self, seat: Seat, status: usize) -> i64 {
        let bearer = self.bearer(seat, status);
        let theirs = self.held.iter().filter(|held| held.status == status && held.bearer == bearer);
        theirs.fold(0, |sum, held| sum.saturating_add(held.stacks))
    }

    /// The statuses on a fighter and on the match, each once, in the order gained.
    pub fn statuses(&self, seat: Seat) -> impl Iterator<Item = usize> {
        let applies = move |held: &Held| held.bearer == seat || held.bearer == self.table();
        let firsts = self.held.iter().enumerate().filter(move |(at, held)| {
            applies(held) && !self.held[..*at].iter().any(|earlier| applies(earlier) && earlier.status == held.status)
        });
        firsts.map(|(_, held)| held.status)
    }

    pub fn gain(&mut self, gained: Held) {
        let stacks = self.rules.statuses[gained.status].stacks;
        let same = |held: &&mut Held| {
            (held.bearer, held.status) == (gained.bearer, gained.status)
                && (!stacks || (held.turns, held.clock) == (gained.turns, gained.clock))
        };
        match self.held.iter_mut().find(same) {
            Some(held) if stacks => held.stacks = held.stacks.saturating_add(gained.stacks),
            // No number of turns is for ever, which is the longest.
            Some(held) if gained.turns.is_some_and(|turns| held.turns.is_none_or(|left| left > turns)) => {}
            Some(held) => *held = Held { stacks: 1, ..gained },
            None => self.held.push(Held { stacks: if stacks { gained.stacks } else { 1 }, ..gained }),
        }
        self.refresh_bonuses();
    }

    /// Takes off up to `count` stacks, oldest first.
    pub fn lose(&mut self, seat: Seat, status: usize, mut count: i64) {
        let bearer = self.bearer(seat, status);
        for held in self.held.iter_mut().filter(|held| held.status == status && held.bearer == bearer) {
            let lost = held.stacks.min(count);
            held.stacks -= lost;
            count -= lost;
        }
        self.held.retain(|held| held.stacks > 0);
        self.refresh_bonuses();
    }

    /// Whose turns a holding is timed by. One who is out has no turns, so those of the bearer stand in,
    /// or for the match's own status those of the next fighter who is not out.
    fn clock_of(&self, held: &Held) -> Seat {
        if !self.is_out(held.clock) {
            held.clock
        } else if held.bearer == self.table() {
            self.others(held.clock).find(|&other| !self.is_out(other)).unwrap_or(held.clock)
        } else if self.is_out(held.bearer) {
            held.clock
        } else {
            held.bearer
        }
    }

    pub(super) fn count_down(&mut self, seat: Seat) {
        for at in 0..self.held.len() {
            if self.clock_of(&self.held[at]) == seat {
                self.held[at].turns = self.held[at].turns.map(|turns| turns.saturating_sub(1));
            }
        }
    }

    /// Removes and returns one holding that runs out as this fighter's turn ends.
    pub fn expire_one(&mut self, seat: Seat) -> Option<Held> {
        let is_up = |held: &Held| held.turns == Some(0) && (held.clock == seat || self.clock_of(held) == seat);
        let expired = self.held.remove(self.held.iter().position(is_up)?);
        self.refresh_bonuses();
        Some(expired)
    }
}
