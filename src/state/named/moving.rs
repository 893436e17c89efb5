//! Drawing, placing and shuffling named cards.

use crate::state::copies::{Card, Face, Stack};
use crate::state::{CardId, Depth, Pile, Seat, State};

impl State {
    /// Those who can see either pile see which card it is.
    pub fn move_card(&mut self, id: CardId, to: Pile, depth: Depth) {
        let Some(from) = self.card(id).pile else { return };
        self.lift(id, from, self.seers(from) | self.seers(to));
        self.lay(id, to, depth);
        self.refit_for([from, to]);
    }

    /// Takes a card out of its pile, and leaves it in none.
    pub(super) fn lift(&mut self, id: CardId, from: Pile, witnesses: u64) {
        self.show_to(&[id], witnesses);
        if self.middle_size(from) > 1 && self.stack(from).middle.contains(&id) {
            self.lose_track(from, witnesses);
        }
        let Stack { top, middle, bottom } = self.stack_mut(from);
        [top, middle, bottom].into_iter().for_each(|cards| cards.retain(|&it| it != id));
        self.copies_mut().cards[id.0].pile = None;
    }

    pub(super) fn lay(&mut self, id: CardId, to: Pile, depth: Depth) {
        let (to, seers) = (self.one_name_for(to), self.seers(to));
        let card = &mut self.copies_mut().cards[id.0];
        (card.pile, card.known_by) = (Some(to), card.known_by | seers);
        match depth {
            Depth::Top => self.stack_mut(to).top.insert(0, id),
            Depth::Bottom => self.stack_mut(to).bottom.push(id),
            Depth::Middle if self.rules.is_card(self.card(id).face.thing) => {
                let at = self.stack(to).middle.partition_point(|&it| self.card(it).face <= self.card(id).face);
                self.stack_mut(to).middle.insert(at, id);
            }
            Depth::Middle => self.count_again(id, to),
        }
    }

    /// A shared pile is reached through any fighter, and is kept as reached through the first.
    pub(super) fn one_name_for(&self, pile: Pile) -> Pile {
        if self.rules.zones[pile.zone].shared { Pile { seat: Seat(0), ..pile } } else { pile }
    }

    pub(super) fn refit_for(&mut self, piles: [Pile; 2]) {
        let zones = &self.rules.zones;
        let reaches =
            |pile: &Pile, seat: Seat| zones[pile.zone].in_play && (zones[pile.zone].shared || pile.seat == seat);
        let seats: Vec<Seat> = self.fighters().filter(|&seat| piles.iter().any(|it| reaches(it, seat))).collect();
        seats.into_iter().for_each(|seat| self.refit(seat));
    }

    #[inline]
    fn middle_size(&self, pile: Pile) -> u32 {
        self.cards(pile).size() + self.stack(pile).middle.len() as u32
    }

    /// Moves a pile's next card, if it has one. `pick` gives a number below its bound, and is called
    /// only for a card from the middle.
    #[inline]
    pub fn draw_card(&mut self, from: Pile, to: Pile, pick: impl FnOnce(u32) -> u32) -> bool {
        let (stack, size) = (self.stack(from), self.middle_size(from));
        if let Some(&fixed) = stack.top.first().or(stack.bottom.first().filter(|_| size == 0)) {
            self.move_card(fixed, to, Depth::Middle);
            return true;
        }
        if size > 0 {
            let place = pick(size);
            match self.cards(from).suit_at(place) {
                Some(suit) => _ = self.move_cards(from, to, suit, 1),
                None => self.move_card(self.named_at(from, place), to, Depth::Middle),
            }
        }
        size > 0
    }

    /// The counted cards come first in a middle.
    fn named_at(&self, pile: Pile, place: u32) -> CardId {
        self.stack(pile).middle[(place - self.cards(pile).size()) as usize]
    }

    /// Settles which cards are uppermost, as far as the pile goes, and gives them. Nobody sees them for it.
    pub fn settle_top(&mut self, pile: Pile, count: usize, mut pick: impl FnMut(u32) -> u32) -> Vec<CardId> {
        while self.stack(pile).top.len() < count && self.middle_size(pile) > 0 {
            let place = pick(self.middle_size(pile));
            let id = match self.cards(pile).suit_at(place) {
                Some(suit) => self.single_out(pile, suit, self.seers(pile)),
                None => self.named_at(pile, place),
            };
            self.lift(id, pile, self.seers(pile));
            self.lay(id, pile, Depth::Top);
            self.stack_mut(pile).top.rotate_left(1);
        }
        self.stack(pile).iter().take(count).collect()
    }

    /// Puts every card in the middle. It takes no chance, since the middle has no order.
    pub fn shuffle(&mut self, pile: Pile) {
        self.shuffle_into(pile, pile);
        let index = self.pile_index(pile);
        self.remembered.retain(|((_, at), _)| *at != index);
    }

    /// The same, but for a card that a fighter has found in it, which is left on top.
    pub fn shuffle_but_for(&mut self, pile: Pile, found: Option<CardId>, finder: Seat) {
        self.shuffle(pile);
        if let Some(id) = found {
            self.lift(id, pile, self.seers(pile) | 1 << finder.0);
            self.lay(id, pile, Depth::Top);
        }
    }

    pub(in crate::state) fn shuffle_into(&mut self, from: Pile, to: Pile) {
        if self.has_named_cards() {
            for id in std::mem::take(self.stack_mut(from)).iter() {
                self.copies_mut().cards[id.0].known_by = 0;
                self.lay(id, to, Depth::Middle);
            }
            self.refit_for([from, to]);
        }
    }

    /// Moves up to `count` named cards of a suit, and returns how many moved.
    pub(in crate::state) fn move_named_of_suit(&mut self, from: Pile, to: Pile, suit: usize, count: u16) -> u16 {
        let move_one = |_| self.cheapest(from, suit).map(|id| self.move_card(id, to, Depth::Middle));
        (0..count).map_while(move_one).count() as u16
    }

    /// Makes a counted card a copy, so that it can have a place in an order. It is left in no pile.
    pub(super) fn single_out(&mut self, pile: Pile, suit: usize, witnesses: u64) -> CardId {
        self.cards_mut(pile).take(suit, 1);
        self.lose_track(pile, witnesses);
        let face = Face { thing: self.rules.all("suit")[suit], owner: self.table(), values: Vec::new() };
        let spare = self.copies.cards.iter().position(|card| card.pile.is_none() && card.face == face);
        let card = Card { face, home: self.one_name_for(pile), pile: None, known_by: witnesses };
        match spare {
            Some(at) => {
                self.copies_mut().cards[at] = card;
                CardId(at)
            }
            None => self.enrol(card),
        }
    }

    fn count_again(&mut self, id: CardId, pile: Pile) {
        let Some(suit) = self.suit_of(id) else { return };
        self.copies_mut().cards[id.0].pile = None;
        self.cards_mut(pile).add(suit, 1);
        for viewer in self.fighters() {
            if self.knows_card(viewer, id) && !self.can_see(viewer, pile) {
                self.remember(viewer, pile, suit, 1);
            }
        }
    }

    /// Moves one counted card to a place in another pile's order, if there is one to move.
    pub fn place_counted(&mut self, from: Pile, to: Pile, suit: usize, depth: Depth) {
        if self.cards(from).count(suit) > 0 {
            let id = self.single_out(from, suit, self.seers(from) | self.seers(to));
            self.lay(id, to, depth);
        }
    }
}
