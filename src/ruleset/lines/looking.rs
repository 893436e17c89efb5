//! Looking at, revealing, searching and shuffling cards, making new ones, and moving the card that a rule is on.

use super::line::{CardEffect, Carriage, Effect};
use super::operands::{Amount, Who};
use super::reader::Reader;
use crate::ruleset::{CardSort, Depth, Ruleset, ThingId, Visibility};

impl Ruleset {
    fn all_effects(&self) -> impl Iterator<Item = &Effect> {
        self.ids().flat_map(|id| self[id].all_lines()).flat_map(|line| line.all_effects())
    }

    /// The cards of which some rule makes new copies.
    pub(in crate::ruleset) fn cards_added(&self) -> impl Iterator<Item = ThingId> {
        self.all_effects().filter_map(|effect| match effect {
            Effect::Cards(_, CardEffect::Create { card, .. }) => Some(*card),
            _ => None,
        })
    }

    pub(in crate::ruleset) fn lines_put_cards_in_play(&self) -> bool {
        self.all_effects().any(|effect| match *effect {
            Effect::MoveCards { to: (_, zone), .. }
            | Effect::Cards(_, CardEffect::Create { zone, .. } | CardEffect::MoveThis { zone, .. }) => {
                self.zones[zone].in_play
            }
            _ => false,
        })
    }
}

impl Reader<'_> {
    pub(super) fn special_card_effect(&mut self, who: Who) -> Option<Effect> {
        self.attempt(|it| it.showing(who))
            .or_else(|| self.attempt(|it| it.searching(who)))
            .or_else(|| self.attempt(|it| it.adding(who)))
            .or_else(|| self.attempt(|it| it.moving_this(who)))
            .or_else(|| {
                self.attempt(|it| {
                    let (whose, zone) = it.place_of_cards("shuffle*", who)?;
                    (!it.sees("into|in|to")).then_some(Effect::Cards(whose, CardEffect::Shuffle(zone)))
                })
            })
    }

    /// `look at the foe's hand`, `reveal the top card of your deck`, `look at the top 3 cards of your deck and take 1`
    fn showing(&mut self, who: Who) -> Option<Effect> {
        let viewer = self.one_of(&[("look* at", Some(who)), ("reveal*", None)])?;
        let top = self.attempt(|it| it.top_cards().filter(|_| it.eat("of")));
        let (whose, zone) = self.place_of_cards("", who)?;
        let def = &self.rules.zones[zone];
        let is_own = def.seen_by == Visibility::Owner && viewer == Some(whose);
        if def.seen_by == Visibility::All || is_own {
            return self
                .refuse("these cards can be seen already", "name a zone that is hidden, such as the foe's hand");
        }
        let taking = |it: &mut Self| {
            it.need("and take*|keep*")?;
            let (count, ()) = it.naming("taken", |it| it.so_many(|it| it.need("[card*]")))?;
            it.eat("of them");
            (it.is_done() || it.sees(",|and|then|if")).then_some((count, it.hand()?))
        };
        let take = top.as_ref().and_then(|_| self.attempt(taking));
        Some(Effect::Cards(whose, CardEffect::Show { zone, top, viewer, taker: who, take }))
    }

    /// `the top card`, `the top 3 cards`
    pub(super) fn top_cards(&mut self) -> Option<Amount> {
        self.need("the top")?;
        if self.eat("card") { Some(Amount::Number(1)) } else { Some(self.so_many(|it| it.need("card*"))?.0) }
    }

    /// `search your deck for a Throw`, `search the foe's hand for a card and discard it`
    fn searching(&mut self, who: Who) -> Option<Effect> {
        let from = self.place_of_cards("search|searches", who)?;
        self.need("for")?;
        let (count, sort) = self.so_many(Self::cards_of_a_sort)?;
        let to = match self.eat("and discard* it|them") {
            true => (from.0, self.discard_pile(from.1)?),
            false => (who, self.hand()?),
        };
        self.eat("and put*|add* it|them in|into|to your|their hand");
        match sort {
            CardSort::Suit(_) => {
                Some(Effect::MoveCards { from, to, count, carriage: Carriage { sort, ..Carriage::PLAIN } })
            }
            _ if self.rules.named_cards().is_empty() => {
                self.refuse("this game has no named cards to choose among", "name a suit, as in `for 1 Kick card`")
            }
            _ => Some(Effect::Cards(from.0, CardEffect::Search { zone: from.1, sort, count, searcher: who, to })),
        }
    }

    /// `add 2 Wounds to the foe's deck`
    fn adding(&mut self, who: Who) -> Option<Effect> {
        let (rules, kind) = (self.rules, self.rules.card_kind().filter(|_| !self.rules.named_cards().is_empty())?);
        self.need("add*|create*")?;
        let owner = rules[self.owner].owner.unwrap_or(self.owner);
        let find = |name: &str| {
            let named = rules.matching(kind, name);
            named.iter().copied().min_by_key(|&card| (rules[card].owner != Some(owner), rules[card].owner.is_some()))
        };
        let (count, card) = self.so_many(|it| it.name(&["card"], find).filter(|_| it.eat("[card*]")))?;
        let ((whose, zone), depth) = self.destination(who)?;
        Some(Effect::Cards(whose, CardEffect::Create { card, count, zone, depth }))
    }

    /// `discard this`, `return this to your hand`
    fn moving_this(&mut self, who: Who) -> Option<Effect> {
        let is_a_discard = self.one_of(&[("discard*", true), ("move*|put*|return*", false)])?;
        self.this().then_some(())?;
        if !self.rules.is_card(self.owner) && !self.rules.is_a(self.owner, "keyword") {
            return self.refuse("this is not a named card, so it is in no zone", "for a status, write `lose this`");
        }
        let ((whose, zone), depth) = match is_a_discard {
            true => ((who, self.hand().and_then(|hand| self.discard_pile(hand))?), Depth::Middle),
            false => self.destination(who)?,
        };
        Some(Effect::Cards(whose, CardEffect::MoveThis { zone, depth }))
    }
}
