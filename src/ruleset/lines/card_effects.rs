//! Counting, drawing, discarding and moving cards.

use super::line::{Carriage, Effect, Toll};
use super::operands::{Amount, Who};
use super::reader::Reader;
use crate::ruleset::{CardSort, Depth, Visibility};

/// Whose zone, and which.
type Place = (Who, usize);

impl Reader<'_> {
    pub fn card_effect(&mut self, who: Who) -> Option<Effect> {
        if self.eat("draw*") {
            let (count, ()) = self.so_many(|it| it.need("[card*]"))?;
            let zone = self.hand()?;
            return match self.rules.zones[zone].draws_from {
                Some(_) => Some(Effect::Draw { who, zone, count }),
                None => self.refuse("there is nowhere to draw from", "give the hand's zone a `draws from`"),
            };
        }
        if let Some(effect) = self.special_card_effect(who) {
            return Some(effect);
        }
        if self.eat("discard*") {
            let (count, mut carriage, from) = self.some_cards(who, false)?;
            let from = from.or_else(|| Some((who, self.hand()?)))?;
            let to = (from.0, self.discard_pile(from.1)?);
            carriage.at_random |= self.eat("at random");
            return Some(Effect::MoveCards { from, to, count, carriage });
        }
        if self.eat("steal*") {
            let ((count, carriage, from), hand) = (self.some_cards(Who::Foe, true)?, self.hand()?);
            let from = from.or_else(|| Some((self.object("from")?, hand))).unwrap_or((Who::Foe, hand));
            let carriage = Carriage { at_random: true, ..carriage };
            return Some(Effect::MoveCards { from, to: (who, hand), count, carriage });
        }
        let shuffles = self.one_of(&[("move*|put*|return*|take*", false), ("shuffle*", true)])?;
        let (count, carriage, from) = self.some_cards(who, true)?;
        let from = from?;
        let (to, depth) = self.destination(who).or_else(|| Some(((who, self.hand()?), Depth::Middle)))?;
        if from == to && depth == Depth::Middle {
            return self.refuse("these cards would go nowhere", "say where they go, as in `to your deck`");
        }
        let carriage = Carriage { at_random: carriage.at_random || self.eat("at random"), depth, shuffles, ..carriage };
        Some(Effect::MoveCards { from, to, count, carriage })
    }

    /// How many, which, and from where if that is said.
    fn some_cards(&mut self, usual: Who, must_say_cards: bool) -> Option<(Amount, Carriage, Option<Place>)> {
        if let Some(whole) = self.attempt(|it| it.sees("your|their|the").then(|| it.place_of_cards("", usual))?) {
            return Some((Amount::ALL, Carriage::PLAIN, Some(whole)));
        }
        let noun = |it: &mut Self| {
            let at_random = it.eat("random");
            let sort = it.cards_of_a_sort().or((!must_say_cards).then_some(CardSort::Any))?;
            Some(Carriage { sort, at_random, ..Carriage::PLAIN })
        };
        let (count, mut carriage) = match self.attempt(Self::top_cards) {
            Some(count) => (count, Carriage { at_random: true, ..Carriage::PLAIN }),
            None if self.eat("all [your|their]") => (Amount::ALL, noun(self)?),
            None => self.so_many(noun)?,
        };
        self.eat("of their|your choice");
        carriage.at_random |= self.eat("at random");
        let from = self.attempt(|it| {
            it.need("from|of [the]").and_then(|()| it.need("top of")).and_then(|()| it.place_of_cards("", usual))
        });
        carriage.at_random |= from.is_some();
        Some((count, carriage, from.or_else(|| self.place_of_cards("from|of", usual))))
    }

    /// `cards`, `Kick`, `Throw cards`, `Jab`
    pub(super) fn cards_of_a_sort(&mut self) -> Option<CardSort> {
        let sort = self.sort();
        if self.eat("card*") { sort.or(Some(CardSort::Any)) } else { sort }
    }

    /// `to your hand`, `on top of the deck`, `at the bottom of their deck`
    pub(super) fn destination(&mut self, usual: Who) -> Option<(Place, Depth)> {
        let ends = [("on|onto|to [the] top of", Depth::Top), ("at|on|to the bottom of", Depth::Bottom)];
        self.attempt(|it| {
            let depth = it.one_of(&ends).or_else(|| it.eat("to|into|onto|in").then_some(Depth::Middle))?;
            Some((it.place_of_cards("", usual)?, depth))
        })
    }

    /// `2 cards`, as a price.
    pub fn discard_toll(&mut self) -> Option<Toll> {
        let (count, ()) = self.naming("cards", |it| it.so_many(|it| it.need("card*")))?;
        self.in_any_cards(count)
    }

    pub fn in_any_cards(&mut self, count: Amount) -> Option<Toll> {
        let from = self.hand()?;
        Some(Toll::Discard { from, to: self.discard_pile(from)?, count })
    }

    /// `cards`, `Kick cards in the foe's discard`
    pub fn cards_held(&mut self, who: Who) -> Option<Amount> {
        self.attempt(|it| {
            let sort = it.sort();
            let is_of_cards = it.eat("card*");
            let place = it.place_of_cards("in", who);
            // `for each Venom` counts a status, though a keyword has the same name.
            (is_of_cards || (sort.is_some() && place.is_some())).then_some(())?;
            let (who, zone) = place.or_else(|| Some((who, it.hand()?)))?;
            it.needs.cards = true;
            Some(Amount::Cards { who, zone, sort: sort.unwrap_or(CardSort::Any) })
        })
    }

    pub(super) fn place_of_cards(&mut self, preposition: &'static str, usual: Who) -> Option<Place> {
        let rules = self.rules;
        self.attempt(|it| {
            it.need(preposition)?;
            let who = it.whose().filter(|&who| who != Who::Them || usual == Who::You).unwrap_or(usual);
            it.eat("[the] [whole]");
            let zone = it.name(&["zone"], |name| rules.find("zone", name))?;
            it.eat("pile");
            Some((who, rules[zone].index))
        })
    }

    /// A suit or, in a game that has named cards, one of those or a keyword.
    fn sort(&mut self) -> Option<CardSort> {
        let rules = self.rules;
        let suit = |name: &str| rules.find("suit", name).map(|suit| CardSort::Suit(rules[suit].index));
        let Some(kind) = rules.card_kind().filter(|_| !rules.named_cards().is_empty()) else {
            return self.name(&["suit"], suit);
        };
        let keyword = |name: &str| rules.find("keyword", name).map(CardSort::Keyword);
        let card = |name: &str| rules.matching(kind, name).first().copied().map(CardSort::Card);
        self.name(&["suit", "keyword", "card"], |name| suit(name).or_else(|| keyword(name)).or_else(|| card(name)))
    }

    /// The zone that pays, or else the first that is a fighter's secret.
    pub(super) fn hand(&mut self) -> Option<usize> {
        let zones = &self.rules.zones;
        let secret = || zones.iter().position(|zone| !zone.shared && zone.seen_by == Visibility::Owner);
        let hand = zones.iter().position(|zone| zone.pays).or_else(secret);
        hand.or_else(|| self.refuse("this game has no hand of cards", "a hand is a `zone` that `pays`"))
    }

    pub(super) fn discard_pile(&mut self, from: usize) -> Option<usize> {
        let zones = &self.rules.zones;
        let pile = zones[from].discards_to.or_else(|| zones.iter().find_map(|zone| zone.discards_to));
        pile.or_else(|| self.refuse("there is nowhere to discard to", "give the zone a `discards to`"))
    }
}
