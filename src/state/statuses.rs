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

    pub(super) fn count_down(&mut self, seat: Seat) {
        for held in self.held.iter_mut().filter(|held| held.clock == seat) {
            held.turns = held.turns.map(|turns| turns.saturating_sub(1));
        }
    }

    /// Removes and returns one holding that runs out as this fighter's turn ends.
    pub fn expire_one(&mut self, seat: Seat) -> Option<Held> {
        let expired = self.held.remove(self.held.iter().position(|held| held.clock == seat && held.turns == Some(0))?);
        self.refresh_bonuses();
        Some(expired)
    }
}
