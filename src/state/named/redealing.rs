//! Dealing again the named cards that one fighter does not know.

use itertools::Itertools;

use crate::dice::Chance;
use crate::state::{CardId, Seat, State};

impl State {
    /// The copies that `viewer` does not know, in an order that follows from what they can see.
    fn unknown_to(&self, viewer: Seat) -> Vec<CardId> {
        let in_order = |pile| {
            let stack = self.stack(pile);
            let middle = stack.middle.iter().sorted_by_key(|&&id| (self.card(id).home, self.card(id).known_by));
            stack.top.iter().chain(middle).chain(&stack.bottom).copied()
        };
        self.all_piles().flat_map(in_order).filter(|&id| !self.knows_card(viewer, id)).collect()
    }

    /// Pools the unknown faces by deck, sorts each pool, and deals it back onto the same pieces of card.
    pub(in crate::state) fn redeal_named(&mut self, viewer: Seat, chance: &mut Chance) {
        let named = self.unknown_to(viewer).into_iter().filter(|&id| self.rules.is_card(self.card(id).face.thing));
        let places = named.map(|id| (self.card(id).home, id)).sorted_by_key(|(home, _)| *home).collect_vec();
        for deck in places.chunk_by(|one, next| one.0 == next.0) {
            let cards = &mut self.copies_mut().cards;
            let mut pool = deck.iter().map(|(_, id)| cards[id.0].face.clone()).sorted().collect_vec();
            for (_, id) in deck {
                cards[id.0].face = pool.swap_remove(chance.below(pool.len() as u32) as usize);
            }
        }
        self.all_piles().collect_vec().into_iter().for_each(|pile| self.sort_middle(pile));
        if places.iter().any(|(_, id)| self.card(*id).pile.is_some_and(|it| self.rules.zones[it.zone].in_play)) {
            self.refit_for_cards_in_play();
        }
    }

    /// Counts the unknown plain cards that have a place in an order among the rest of their piles.
    pub(in crate::state) fn loosen_counted(&mut self, viewer: Seat) -> Vec<CardId> {
        let mut plain = self.unknown_to(viewer);
        plain.retain(|&id| !self.rules.is_card(self.card(id).face.thing));
        for &id in &plain {
            self.card(id)
                .pile
                .zip(self.suit_of(id))
                .into_iter()
                .for_each(|(pile, suit)| self.cards_mut(pile).add(suit, 1));
        }
        plain
    }

    /// Draws a suit for each of those places again.
    pub(in crate::state) fn settle_counted(&mut self, places: &[CardId], chance: &mut Chance) {
        for &id in places {
            let Some(pile) = self.card(id).pile else { continue };
            if let Some(suit) = self.cards(pile).suit_at(chance.below(self.cards(pile).size())) {
                self.cards_mut(pile).take(suit, 1);
                self.copies_mut().cards[id.0].face.thing = self.rules.all("suit")[suit];
            }
        }
    }
}
