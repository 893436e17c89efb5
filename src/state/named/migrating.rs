//! Carrying the named cards of a position over to other rules.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::ruleset::{Holder, ThingId};
use crate::state::copies::{Card, Face};
use crate::state::{CardId, Depth, Pile, Seat, State};
use crate::text::Problem;

impl State {
    /// Lays out the cards as `old` has them, with more or fewer of any whose count has changed. Gives
    /// `orphan` of a card or a zone that is gone while it is in use.
    pub(in crate::state) fn take_named_cards_from(
        &mut self,
        old: &State,
        orphan: impl Fn(ThingId) -> Problem,
    ) -> Result<(), Problem> {
        let (rules, was) = (self.rules.clone(), &old.rules);
        let counterpart = |thing: ThingId| {
            let found = rules.at_path(was.kind_name(thing), &was.path(thing));
            found.filter(|&it| rules.is_card(it) == was.is_card(thing))
        };
        let moved = |pile: Pile| {
            let def = &was.zones[pile.zone];
            let zone =
                counterpart(def.thing).map(|it| rules[it].index).filter(|&it| rules.zones[it].shared == def.shared);
            zone.map(|zone| pile.beside(zone)).ok_or_else(|| orphan(def.thing))
        };
        let value = |&(value, number): &(usize, i64)| {
            let value = rules[counterpart(was.values[value].thing)?].index;
            (rules.values[value].holder == Holder::Item).then_some((value, number))
        };
        self.copies = Rc::default();
        for pile in old.all_piles() {
            let stack = old.stack(pile);
            let top = stack.top.iter().rev().map(|id| (id, Depth::Top));
            let rest = stack.middle.iter().map(|id| (id, Depth::Middle));
            for (&id, depth) in top.chain(rest).chain(stack.bottom.iter().map(|id| (id, Depth::Bottom))) {
                let Card { face, home, known_by, .. } = old.card(id);
                let Some(thing) = counterpart(face.thing) else {
                    if old.is_at_rest(id) { continue } else { return Err(orphan(face.thing)) }
                };
                let values = itertools::sorted(face.values.iter().filter_map(value)).collect();
                let face = Face { thing, owner: face.owner, values };
                let id = self.enrol(Card { face, home: moved(*home)?, pile: None, known_by: *known_by });
                self.lay(id, moved(pile)?, depth);
            }
        }

        let mut surplus = BTreeMap::<(Seat, ThingId), u16>::new();
        for (owner, stock) in old.starting_stock() {
            counterpart(stock.card).into_iter().for_each(|it| *surplus.entry((owner, it)).or_default() += stock.count);
        }
        for (owner, stock) in self.starting_stock() {
            let had = surplus.entry((owner, stock.card)).or_default();
            (*had..stock.count).for_each(|_| self.stock_up(owner, &stock));
            *had = had.saturating_sub(stock.count);
        }
        for ((owner, thing), count) in surplus {
            (0..count).try_for_each(|_| self.take_out(owner, thing))?;
        }
        self.refit_for_cards_in_play();
        Ok(())
    }

    /// Whether it is in its deck, or waits to be shuffled back into it.
    fn is_at_rest(&self, id: CardId) -> bool {
        let Card { home, pile, .. } = self.card(id);
        pile.is_some_and(|pile| pile.zone == home.zone || self.rules.zones[home.zone].refills_from == Some(pile.zone))
    }

    fn take_out(&mut self, owner: Seat, thing: ThingId) -> Result<(), Problem> {
        let is_one = |&id: &CardId| (self.card(id).face.owner, self.card(id).face.thing) == (owner, thing);
        let spare = (0..self.copies.cards.len()).map(CardId).filter(is_one).find(|&id| self.is_at_rest(id));
        let Some((id, pile)) = spare.and_then(|id| Some((id, self.card(id).pile?))) else {
            return Err(Problem::new(format!("too many {} cards are in play to take any out", self.rules.name(thing))));
        };
        self.lift(id, pile, self.seers(pile));
        Ok(())
    }
}
