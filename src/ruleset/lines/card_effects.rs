//! Counting, drawing, discarding and moving cards.

use super::line::{Amount, Effect, Toll, Who};
use super::reader::Reader;
use crate::ruleset::Visibility;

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
        if self.eat("discard*") {
            let (count, suit, at_random) = self.some_cards(false)?;
            let from = self.place_of_cards("from", who).or_else(|| Some((who, self.hand()?)))?;
            let to = (from.0, self.discard_pile(from.1)?);
            return Some(Effect::MoveCards { from, to, count, suit, at_random: at_random || self.eat("at random") });
        }
        if self.eat("steal*") {
            let (count, suit, _) = self.some_cards(true)?;
            let hand = self.hand()?;
            let from = self.place_of_cards("from", Who::Foe).or_else(|| Some((self.object("from")?, hand)));
            let from = from.unwrap_or((Who::Foe, hand));
            return Some(Effect::MoveCards { from, to: (who, hand), count, suit, at_random: true });
        }
        self.need("move*|put*|return*|take*|shuffle*")?;
        let (count, suit, at_random) = self.some_cards(true)?;
        let from = self.place_of_cards("from|of", who)?;
        let to = self.place_of_cards("to|into|onto|in", who).or_else(|| Some((who, self.hand()?)))?;
        if from == to {
            return self.refuse("these cards would go nowhere", "say where they go, as in `to your deck`");
        }
        Some(Effect::MoveCards { from, to, count, suit, at_random: at_random || self.eat("at random") })
    }

    /// How many, of which suit, and whether at random.
    fn some_cards(&mut self, must_say_cards: bool) -> Option<(Amount, Option<usize>, bool)> {
        if self.eat("your|their [whole] hand") {
            return Some((Amount::ALL, None, false));
        }
        let noun = |it: &mut Self| {
            let (at_random, suit) = (it.eat("random"), it.suit());
            (it.eat("card*") || suit.is_some() || !must_say_cards).then_some((suit, at_random))
        };
        self.eat("the top");
        let (count, (suit, at_random)) =
            if self.eat("all [your|their]") { (Amount::ALL, noun(self)?) } else { self.so_many(noun)? };
        self.eat("of their|your choice");
        Some((count, suit, at_random || self.eat("at random")))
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
            let suit = it.suit();
            it.need("card*")?;
            let (who, zone) = it.place_of_cards("in", who).or_else(|| Some((who, it.hand()?)))?;
            it.needs.cards = true;
            Some(Amount::Cards { who, zone, suit })
        })
    }

    fn place_of_cards(&mut self, preposition: &'static str, usual: Who) -> Option<(Who, usize)> {
        let rules = self.rules;
        self.attempt(|it| {
            it.need(preposition)?;
            it.eat("the top of");
            let who = it.whose().filter(|&who| who != Who::Them || usual == Who::You).unwrap_or(usual);
            it.eat("the");
            let zone = it.name(&["zone"], |name| rules.find("zone", name))?;
            it.eat("pile");
            Some((who, rules[zone].index))
        })
    }

    fn suit(&mut self) -> Option<usize> {
        let rules = self.rules;
        self.name(&["suit"], |name| rules.find("suit", name)).map(|suit| rules[suit].index)
    }

    /// The zone that pays, or else the first that is a fighter's secret.
    fn hand(&mut self) -> Option<usize> {
        let zones = &self.rules.zones;
        let secret = || zones.iter().position(|zone| !zone.shared && zone.seen_by == Visibility::Owner);
        let hand = zones.iter().position(|zone| zone.pays).or_else(secret);
        hand.or_else(|| self.refuse("this game has no hand of cards", "a hand is a `zone` that `pays`"))
    }

    fn discard_pile(&mut self, from: usize) -> Option<usize> {
        let zones = &self.rules.zones;
        let pile = zones[from].discards_to.or_else(|| zones.iter().find_map(|zone| zone.discards_to));
        pile.or_else(|| self.refuse("there is nowhere to discard to", "give the zone a `discards to`"))
    }
}
