//! Dealing again what one fighter cannot see.

use itertools::Itertools;

use super::{Pile, Seat, State};
use crate::dice::Chance;
use crate::ruleset::Cards;

impl State {
    pub fn has_same_cards(&self, other: &State) -> bool {
        self.piles == other.piles && self.copies == other.copies
    }

    pub fn hides_cards(&self) -> bool {
        self.all_piles().any(|pile| self.size(pile) > 0 && self.fighters().any(|it| !self.can_see(it, pile)))
    }

    /// Shuffles the cards that `viewer` neither sees nor remembers among the places where they could be.
    /// The result depends only on what the viewer knows, and on `chance`.
    ///
    /// Everyone knows which deck a card came from, as if by its back, so each deck is shuffled apart.
    pub fn redeal(&mut self, viewer: Seat, chance: &mut Chance) {
        if self.has_named_cards() {
            self.redeal_named(viewer, chance);
        }
        let rules = self.rules.clone();
        let hidden = self.all_piles().filter(|&pile| !self.can_see(viewer, pile)).collect_vec();
        let known = hidden.iter().filter_map(|&pile| Some((pile, *self.remembered(viewer, pile)?))).collect_vec();
        for (pile, cards) in &known {
            cards.suits().for_each(|(suit, count)| _ = self.cards_mut(*pile).take(suit, count));
        }
        let ordered = if self.has_named_cards() { self.loosen_counted(viewer) } else { Vec::new() };
        for deck in rules.zones.iter().filter(|zone| zone.stock.size() > 0) {
            let is_its = |(suit, _): &(usize, u16)| deck.stock.count(*suit) > 0;
            let holders = hidden.iter().copied().filter(|&pile| self.cards(pile).suits().any(|it| is_its(&it)));
            let holders = holders.collect_vec();
            // Fighters' own decks stay apart, unless some of their cards lie in a shared place.
            let is_mingled = deck.shared || holders.iter().any(|pile| rules.zones[pile.zone].shared);
            for seat in self.fighters().take(if is_mingled { 1 } else { usize::MAX }) {
                let piles = holders.iter().copied().filter(|pile| is_mingled || pile.seat == seat);
                self.shuffle_among(piles, &deck.stock, chance);
            }
        }
        self.settle_counted(&ordered, chance);
        for (pile, cards) in &known {
            cards.suits().for_each(|(suit, count)| self.cards_mut(*pile).add(suit, count));
        }
        // What the others remember was true of the cards as they lay.
        self.remembered.retain(|((seat, _), _)| *seat == viewer);
    }

    fn shuffle_among(&mut self, piles: impl Iterator<Item = Pile>, deck: &Cards, chance: &mut Chance) {
        let (mut pool, mut owed) = (Cards::default(), Vec::new());
        for pile in piles {
            let before = pool.size();
            deck.suits().for_each(|(suit, _)| pool.add(suit, self.cards_mut(pile).take(suit, u16::MAX)));
            owed.push((pile, pool.size() - before));
        }
        // The largest pile takes what is left, which spares most of the draws.
        owed.sort_by_key(|(_, count)| *count);
        let Some((largest, _)) = owed.pop() else { return };
        for pile in owed.into_iter().flat_map(|(pile, count)| std::iter::repeat_n(pile, count as usize)) {
            if let Some(suit) = pool.suit_at(chance.below(pool.size())) {
                self.cards_mut(pile).add(suit, pool.take(suit, 1));
            }
        }
        pool.suits().for_each(|(suit, count)| self.cards_mut(largest).add(suit, count));
    }
}
