//! Setting up a position by hand. No card is made or lost.

use crate::ruleset::ThingId;
use crate::state::{CardId, Depth, Pile, State};

impl State {
    /// Sends a pile's named cards back to their decks or, if this is their deck, to its discards.
    pub fn clear_named(&mut self, pile: Pile) {
        for id in self.stack(pile).iter().collect::<Vec<_>>() {
            let (home, def) = (self.card(id).home, &self.rules.zones[pile.zone]);
            let beside = def.refills_from.or(def.discards_to).into_iter().chain(0..self.rules.zones.len());
            let mut places = [home].into_iter().chain(beside.map(|zone| pile.beside(zone)));
            if let Some(place) = places.find(|&it| self.pile_index(it) != self.pile_index(pile)) {
                self.shift(id, place, Depth::Middle);
            }
        }
    }

    /// Brings a copy of each card to a pile, the first uppermost. On failure, returns the card of
    /// which there are too few.
    pub fn fetch_named(&mut self, pile: Pile, wanted: &[ThingId], depth: Depth) -> Result<(), ThingId> {
        let mut fetched = Vec::new();
        for &thing in wanted.iter().rev() {
            let copies = self.all_piles().flat_map(|from| self.stack(from).iter().map(move |id| (id, from)));
            let copies = copies.filter(|(id, _)| self.card(*id).face.thing == thing && !fetched.contains(id));
            let trouble = |&(id, from): &(CardId, Pile)| {
                let (card, is_fixed) = (self.card(id), !self.stack(from).middle.contains(&id));
                (card.face.owner != pile.seat, from != card.home, self.rules.zones[from.zone].pays, is_fixed)
            };
            let (id, from) = copies.min_by_key(trouble).ok_or(thing)?;
            self.shift(id, pile, depth);
            fetched.push(id);
            // Another fighter's hand keeps its size.
            if self.rules.zones[from.zone].pays && from.seat != pile.seat {
                let spares = &self.stack(self.card(id).home).middle;
                let spare = spares.iter().copied().find(|&it| !wanted.contains(&self.card(it).face.thing));
                spare.into_iter().for_each(|spare| self.shift(spare, from, Depth::Middle));
            }
        }
        Ok(())
    }

    /// As if it had always been there, so only those who can see the place know it.
    fn shift(&mut self, id: CardId, to: Pile, depth: Depth) {
        let Some(from) = self.card(id).pile else { return };
        self.lift(id, from, u64::MAX);
        self.copies_mut().cards[id.0].known_by = 0;
        self.lay(id, to, depth);
        self.refit_for([from, to]);
    }
}
