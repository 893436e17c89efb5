//! Which named cards are where.

use std::rc::Rc;

use crate::ruleset::{CardSort, Cards, ThingId};
use crate::state::copies::{Card, Copies, Stack};
use crate::state::{CardId, Item, Pile, Seat, State};

static EMPTY: Stack = Stack { top: Vec::new(), middle: Vec::new(), bottom: Vec::new() };

impl State {
    #[inline]
    pub fn has_named_cards(&self) -> bool {
        !self.copies.cards.is_empty()
    }

    pub fn card(&self, id: CardId) -> &Card {
        &self.copies.cards[id.0]
    }

    #[inline]
    pub fn stack(&self, pile: Pile) -> &Stack {
        if self.has_named_cards() { &self.copies.stacks[self.pile_index(pile)] } else { &EMPTY }
    }

    pub(in crate::state) fn copies_mut(&mut self) -> &mut Copies {
        Rc::make_mut(&mut self.copies)
    }

    pub(super) fn stack_mut(&mut self, pile: Pile) -> &mut Stack {
        let index = self.pile_index(pile);
        &mut self.copies_mut().stacks[index]
    }

    pub fn is_in(&self, id: CardId, pile: Pile) -> bool {
        self.card(id).pile == Some(self.one_name_for(pile))
    }

    /// How many cards a pile holds, counted or named.
    #[inline]
    pub fn size(&self, pile: Pile) -> u32 {
        self.cards(pile).size() + self.stack(pile).len() as u32
    }

    pub fn suit_of(&self, id: CardId) -> Option<usize> {
        self.rules.card_def(self.card(id).face.thing).suit
    }

    /// How many cards of each suit a pile holds, with the named cards that have one.
    #[inline]
    pub fn suits_in(&self, pile: Pile) -> Cards {
        let mut cards = *self.cards(pile);
        if self.has_named_cards() {
            self.stack(pile).iter().filter_map(|id| self.suit_of(id)).for_each(|suit| cards.add(suit, 1));
        }
        cards
    }

    pub fn of_sort(&self, pile: Pile, sort: CardSort) -> impl Iterator<Item = CardId> {
        self.stack(pile).iter().filter(move |&id| self.rules.is_of_sort(self.card(id).face.thing, sort))
    }

    /// The copy of a suit that is missed least.
    pub(super) fn cheapest(&self, pile: Pile, suit: usize) -> Option<CardId> {
        self.of_sort(pile, CardSort::Suit(suit)).min_by_key(|&id| self.rules.worth_played(self.card(id).face.thing))
    }

    /// The cards that are in play for a fighter: in a zone of theirs, or in one that all share.
    pub fn cards_in_play(&self, seat: Seat) -> impl Iterator<Item = CardId> {
        let zones = (0..self.rules.zones.len()).filter(|&zone| self.rules.zones[zone].in_play);
        let cards = zones.flat_map(move |zone| self.stack(Pile { seat, zone }).iter());
        cards.filter(|&id| self.rules.is_card(self.card(id).face.thing))
    }

    /// A card that a fighter holds as an item is their first copy of it in play.
    #[inline]
    pub fn copy_in_play(&self, item: Item) -> Option<CardId> {
        self.rules.is_card(item.thing).then_some(())?;
        self.cards_in_play(item.seat).find(|&id| self.card(id).face.thing == item.thing)
    }

    /// A card as the fighter whose pile it is in holds it.
    pub fn as_item(&self, id: CardId) -> Item {
        let card = self.card(id);
        Item { seat: card.pile.unwrap_or(card.home).seat, thing: card.face.thing }
    }

    /// The cards that a fighter might come to hold: their own first, then the others in the match.
    pub fn cards_for(&self, seat: Seat) -> impl Iterator<Item = ThingId> {
        let faces = self.copies.cards.iter().filter(|card| card.pile.is_some()).map(|card| &card.face);
        let faces = faces.filter(|face| self.rules.is_card(face.thing));
        let own = faces.clone().filter(move |face| face.owner == seat);
        itertools::Itertools::unique(own.chain(faces).map(|face| face.thing))
    }

    /// Each copy has its own of the values that are `of: item`.
    pub fn card_value(&self, id: CardId, value: usize) -> i64 {
        let (face, def) = (&self.card(id).face, &self.rules.values[value]);
        let set = face.values.iter().find(|it| it.0 == value).map(|it| it.1);
        let start = || def.start.map(|start| start.resolve(|other| self.card_value(id, other)));
        set.or_else(|| def.written_on(&self.rules[face.thing])).or_else(start).unwrap_or(0)
    }

    pub fn set_card_value(&mut self, id: CardId, value: usize, number: i64) {
        let number = self.rules.values[value].clamp(number, |other| self.card_value(id, other));
        self.copies_mut().cards[id.0].face.values.retain(|it| it.0 != value);
        if self.card_value(id, value) != number {
            let values = &mut self.copies_mut().cards[id.0].face.values;
            values.insert(values.partition_point(|it| it.0 < value), (value, number));
        }
        self.card(id).pile.into_iter().for_each(|pile| self.sort_middle(pile));
    }

    pub(super) fn sort_middle(&mut self, pile: Pile) {
        let (index, Copies { cards, stacks }) = (self.pile_index(pile), self.copies_mut());
        stacks[index].middle.sort_by_key(|id| (&cards[id.0].face, cards[id.0].home, cards[id.0].known_by));
    }
}
