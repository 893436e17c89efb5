//! Bringing named cards into a match.

use crate::ruleset::{Stock, ThingId, Visibility};
use crate::state::copies::{Card, Face};
use crate::state::{CardId, Depth, Pile, Seat, State};

impl State {
    /// Scripts can add cards only while the match has fewer.
    pub const MOST_NAMED_CARDS: usize = 10_000;

    /// What the rules give each owner, the table last.
    pub(super) fn starting_stock(&self) -> Vec<(Seat, Stock)> {
        let own = self
            .fighters()
            .flat_map(|seat| self.rules.stock_of(self.seats[seat.0].thing).iter().map(move |&stock| (seat, stock)));
        let shared = self.rules.decks.shared.iter().filter(|_| !self.seats.is_empty());
        own.chain(shared.map(|&stock| (self.table(), stock))).collect()
    }

    pub(in crate::state) fn lay_out_named_cards(&mut self) {
        if self.rules.named_cards().is_empty() && !self.has_named_cards() {
            return;
        }
        let earlier = std::mem::take(&mut self.copies);
        for (owner, stock) in self.starting_stock() {
            (0..stock.count).for_each(|_| self.stock_up(owner, &stock));
        }
        // A script may still hold a card that was made in play, so its id stays good.
        for card in earlier.cards.iter().skip(self.copies.cards.len()) {
            self.enrol(Card { pile: None, ..card.clone() });
        }
        self.refit_for_cards_in_play();
    }

    pub(in crate::state) fn deal_own_cards(&mut self, seat: Seat) {
        for (_, stock) in self.starting_stock().into_iter().filter(|(owner, _)| *owner == seat) {
            (0..stock.count).for_each(|_| self.stock_up(seat, &stock));
        }
        self.refit_for_cards_in_play();
    }

    pub(super) fn refit_for_cards_in_play(&mut self) {
        for seat in self.fighters() {
            let had_any = self.known(seat).iter().any(|&thing| self.rules.is_card(thing));
            if had_any || self.cards_in_play(seat).next().is_some() {
                self.refit(seat);
            }
        }
    }

    /// The rules say where each card starts, so all know one that is not shuffled into a deck.
    pub(super) fn stock_up(&mut self, owner: Seat, stock: &Stock) {
        let seat = if owner == self.table() { Seat(0) } else { owner };
        let is_shuffled = self.rules.zones[stock.starts_in].seen_by == Visibility::Nobody;
        let id = self.enrol(Card {
            face: Face { thing: stock.card, owner, values: Vec::new() },
            home: self.one_name_for(Pile { seat, zone: stock.home }),
            pile: None,
            known_by: if is_shuffled { 0 } else { u64::MAX },
        });
        self.lay(id, Pile { seat, zone: stock.starts_in }, Depth::Middle);
    }

    /// Makes a new copy of a card in full view, unless the match has too many.
    pub fn add_card(&mut self, thing: ThingId, pile: Pile, depth: Depth) -> Option<CardId> {
        (self.copies.cards.len() < Self::MOST_NAMED_CARDS).then_some(())?;
        let zone = &self.rules.zones[pile.zone];
        let home = if zone.seen_by == Visibility::Nobody { pile } else { pile.beside(self.rules.decks.usual_home) };
        let face = Face { thing, owner: if zone.shared { self.table() } else { pile.seat }, values: Vec::new() };
        let id = self.enrol(Card { face, home: self.one_name_for(home), pile: None, known_by: u64::MAX });
        self.lay(id, pile, depth);
        self.refit_for([pile; 2]);
        Some(id)
    }

    pub(super) fn enrol(&mut self, card: Card) -> CardId {
        let (piles, copies) = (self.piles.len(), self.copies_mut());
        copies.stacks.resize_with(piles, Default::default);
        copies.cards.push(card);
        CardId(copies.cards.len() - 1)
    }
}
