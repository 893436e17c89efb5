//! Where the cards are.

use super::{Pile, Seat, State};
use crate::ruleset::{Cards, Cost, Visibility};

impl State {
    pub(super) fn pile_index(&self, pile: Pile) -> usize {
        let seat = if self.rules.zones[pile.zone].shared { self.table() } else { pile.seat };
        seat.0 * self.rules.zones.len() + pile.zone
    }

    /// Its counted cards, less any that have a place in its order.
    pub fn cards(&self, pile: Pile) -> &Cards {
        &self.piles[self.pile_index(pile)]
    }

    pub(super) fn cards_mut(&mut self, pile: Pile) -> &mut Cards {
        let index = self.pile_index(pile);
        &mut self.piles[index]
    }

    /// Each distinct pile of a zone.
    pub fn piles_of(&self, zone: usize) -> impl Iterator<Item = Pile> + use<> {
        let count = if self.rules.zones[zone].shared { 1 } else { self.seats.len() };
        (0..count).map(move |seat| Pile { seat: Seat(seat), zone })
    }

    pub fn all_piles(&self) -> impl Iterator<Item = Pile> {
        (0..self.rules.zones.len()).flat_map(|zone| self.piles_of(zone))
    }

    pub fn can_see(&self, viewer: Seat, pile: Pile) -> bool {
        let zone = &self.rules.zones[pile.zone];
        zone.seen_by == Visibility::All || (zone.seen_by == Visibility::Owner && (zone.shared || pile.seat == viewer))
    }

    /// The pile that a fighter pays costs from.
    pub fn paying_pile(&self, seat: Seat) -> Option<Pile> {
        self.rules.zones.iter().position(|zone| zone.pays).map(|zone| Pile { seat, zone })
    }

    /// Moves up to `count` cards of a suit, counted ones before named, and returns how many moved.
    #[inline]
    pub fn move_cards(&mut self, from: Pile, to: Pile, suit: usize, count: u16) -> u16 {
        let moved = self.move_counted(from, to, suit, count);
        if self.has_named_cards() { moved + self.move_named_of_suit(from, to, suit, count - moved) } else { moved }
    }

    fn move_counted(&mut self, from: Pile, to: Pile, suit: usize, count: u16) -> u16 {
        let moved = self.cards_mut(from).take(suit, count);
        self.cards_mut(to).add(suit, moved);
        self.remember_move(from, to, suit, moved);
        if self.has_named_cards() && moved > 0 {
            self.lose_track_of_named(from, to);
        }
        moved
    }

    /// Nobody keeps count of a whole pile that is shuffled away.
    pub fn move_all(&mut self, from: Pile, to: Pile) {
        let (cards, emptied) = (std::mem::take(self.cards_mut(from)), self.pile_index(from));
        cards.suits().for_each(|(suit, count)| self.cards_mut(to).add(suit, count));
        self.remembered.retain(|((_, pile), _)| *pile != emptied);
        self.shuffle_into(from, to);
    }

    #[inline]
    pub fn refill_if_empty(&mut self, pile: Pile) {
        if let (0, Some(spent)) = (self.size(pile), self.rules.zones[pile.zone].refills_from) {
            self.move_all(pile.beside(spent), pile);
        }
    }

    pub(super) fn send_cards_home(&mut self) {
        self.piles.fill(Cards::default());
        self.remembered.clear();
        for zone in 0..self.rules.zones.len() {
            self.piles_of(zone).for_each(|pile| *self.cards_mut(pile) = self.rules.zones[zone].stock);
        }
        self.lay_out_named_cards();
    }

    /// Makes a pile hold just these counted cards, by trading with the other piles, so that none is made
    /// or lost. On failure, returns the suit of which there are too few.
    pub fn arrange(&mut self, pile: Pile, wanted: &Cost) -> Result<(), usize> {
        let def = &self.rules.zones[pile.zone];
        let mut others: Vec<Pile> =
            self.all_piles().filter(|&it| self.pile_index(it) != self.pile_index(pile)).collect();
        let stock = def.draws_from.map(|zone| pile.beside(zone)).or(others.first().copied()).unwrap_or(pile);
        others.sort_by_key(|&other| {
            (self.pile_index(other) != self.pile_index(stock), !self.rules.zones[other.zone].shared)
        });
        self.clear_named(pile);
        self.move_all(pile, stock);
        for (suit, mut missing) in wanted.iter() {
            for &other in &others {
                let taken = self.move_counted(other, pile, suit, missing);
                missing -= taken;
                // Another fighter's hand keeps its size.
                for _ in (0..taken).filter(|_| self.rules.zones[other.zone].pays).collect::<Vec<_>>() {
                    let spare = self.cards(stock).each().find(|&spare| wanted.iter().all(|(suit, _)| suit != spare));
                    spare.map(|spare| self.move_cards(stock, other, spare, 1));
                }
            }
            self.remembered.clear();
            if missing > 0 {
                return Err(suit);
            }
        }
        Ok(())
    }
}
