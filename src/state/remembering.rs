//! Cards that a fighter saw go where they cannot see.

use super::{Pile, Seat, State};
use crate::ruleset::{Cards, Visibility};

impl State {
    /// What a pile that `viewer` cannot see must hold, at the least.
    pub fn remembered(&self, viewer: Seat, pile: Pile) -> Option<&Cards> {
        let place = (viewer, self.pile_index(pile));
        self.remembered.iter().find(|(at, _)| *at == place).map(|(_, cards)| cards)
    }

    #[inline]
    pub(super) fn remember_move(&mut self, from: Pile, to: Pile, suit: usize, count: u16) {
        let zones = &self.rules.zones;
        let may_hide = zones[from.zone].seen_by != Visibility::Nobody && zones[to.zone].seen_by != Visibility::All;
        if may_hide || !self.remembered.is_empty() {
            self.fighters().for_each(|viewer| self.remember_as(viewer, [from, to], suit, count));
        }
    }

    pub(super) fn remember(&mut self, viewer: Seat, pile: Pile, suit: usize, count: u16) {
        let goal = (viewer, self.pile_index(pile));
        let at = self.remembered.iter().position(|(at, _)| *at == goal).unwrap_or(self.remembered.len());
        self.remembered.extend((at == self.remembered.len()).then(|| (goal, Cards::default())));
        self.remembered[at].1.add(suit, count);
    }

    fn remember_as(&mut self, viewer: Seat, [from, to]: [Pile; 2], suit: usize, count: u16) {
        let source = (viewer, self.pile_index(from));
        match (self.can_see(viewer, from), self.can_see(viewer, to)) {
            (true, true) => {}
            (true, false) => self.remember(viewer, to, suit, count),
            (false, is_seen) => self.remembered.retain_mut(|(at, cards)| {
                // A card that leaves unseen may have been any of them.
                for (held, _) in { *cards }.suits().filter(|&(held, _)| *at == source && (held == suit || !is_seen)) {
                    cards.take(held, count);
                }
                cards.size() > 0
            }),
        }
    }
}
