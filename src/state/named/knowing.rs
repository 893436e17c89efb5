//! Who knows each named card. Nobody may know more than they could have worked out at the table.

use crate::ruleset::Visibility;
use crate::state::{CardId, Pile, Seat, State};

impl State {
    pub fn knows_card(&self, viewer: Seat, id: CardId) -> bool {
        self.card(id).known_by >> viewer.0 & 1 == 1
    }

    /// The seats that see a pile's cards, as a bit set.
    pub(super) fn seers(&self, pile: Pile) -> u64 {
        let zone = &self.rules.zones[pile.zone];
        match zone.seen_by {
            Visibility::Nobody => 0,
            Visibility::Owner if !zone.shared => 1 << pile.seat.0,
            Visibility::Owner | Visibility::All => u64::MAX,
        }
    }

    /// Shows cards to one fighter or, for none, to all.
    pub fn show_cards(&mut self, shown: &[CardId], viewer: Option<Seat>) {
        self.show_to(shown, viewer.map_or(u64::MAX, |viewer| 1 << viewer.0));
    }

    /// The same for all that a pile holds, counted or named.
    pub fn show_pile(&mut self, pile: Pile, viewer: Option<Seat>) {
        self.show_cards(&self.stack(pile).iter().collect::<Vec<_>>(), viewer);
        let (index, counted) = (self.pile_index(pile), *self.cards(pile));
        for seat in self.fighters().filter(|&seat| viewer.is_none_or(|viewer| viewer == seat)) {
            if !self.can_see(seat, pile) {
                self.remembered.retain(|(at, _)| *at != (seat, index));
                counted.suits().for_each(|(suit, count)| self.remember(seat, pile, suit, count));
            }
        }
    }

    pub(super) fn show_to(&mut self, shown: &[CardId], viewers: u64) {
        for &id in shown {
            let learners = viewers & !self.card(id).known_by;
            if learners != 0 {
                self.mistake_for_its_twin(id, learners, shown);
                self.copies_mut().cards[id.0].known_by |= learners;
            }
        }
    }

    /// One who knew of a Jab in a hand, and is shown a Jab from it, cannot tell that there are two.
    fn mistake_for_its_twin(&mut self, id: CardId, mut learners: u64, shown: &[CardId]) {
        let middle = self.card(id).pile.map_or(&[][..], |pile| &self.stack(pile).middle);
        let face = &self.card(id).face;
        let alike = &middle[middle.partition_point(|&it| self.card(it).face < *face)..];
        let alike = &alike[..alike.partition_point(|&it| self.card(it).face == *face)];
        let is_a_twin = |it: &CardId| self.card(*it).known_by & learners != 0 && !shown.contains(it);
        let twins: Vec<CardId> = alike.iter().copied().filter(|it| alike.contains(&id) && is_a_twin(it)).collect();
        for twin in twins {
            let known_by = &mut self.copies_mut().cards[twin.0].known_by;
            (*known_by, learners) = (*known_by & !learners, learners & !*known_by);
        }
    }

    /// A card is leaving a pile's middle, and only the `witnesses` see which. To the others it may be any.
    pub(in crate::state) fn lose_track(&mut self, pile: Pile, witnesses: u64) {
        let (index, middle) = (self.pile_index(pile), &self.stack(pile).middle);
        let forgotten: Vec<CardId> =
            middle.iter().copied().filter(|&id| self.card(id).known_by & !witnesses != 0).collect();
        forgotten.into_iter().for_each(|id| self.copies_mut().cards[id.0].known_by &= witnesses);
        self.remembered.retain(|((viewer, at), _)| *at != index || witnesses >> viewer.0 & 1 == 1);
    }

    /// The same for a counted card, whose own sort is remembered apart.
    pub(in crate::state) fn lose_track_of_named(&mut self, from: Pile, to: Pile) {
        let remembered = std::mem::take(&mut self.remembered);
        self.lose_track(from, self.seers(from) | self.seers(to));
        self.remembered = remembered;
    }
}
