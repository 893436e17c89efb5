//! Things that change hands, and the values that a fighter keeps for each thing.

use std::rc::Rc;

use super::parts::Belongings;
use super::{Item, Seat, State};
use crate::ruleset::{Bound, Kit, ThingId};

impl State {
    pub fn belongings(&self) -> &Belongings {
        &self.belongings
    }

    pub fn item_value(&self, item: Item, value: usize) -> i64 {
        if let Some(card) = self.copy_in_play(item) {
            return self.card_value(card, value);
        }
        let def = &self.rules.values[value];
        let set = self.belongings.stock.iter().find(|stock| (stock.0, stock.1) == (item, value)).map(|stock| stock.2);
        set.or_else(|| def.written_on(&self.rules[item.thing]))
            .or_else(|| self.item_bound(item, def.start))
            .unwrap_or(0)
    }

    pub fn item_bound(&self, item: Item, bound: Option<Bound>) -> Option<i64> {
        bound.map(|bound| bound.resolve(|other| self.item_value(item, other)))
    }

    pub fn set_item_value(&mut self, item: Item, value: usize, number: i64) {
        if let Some(card) = self.copy_in_play(item) {
            return self.set_card_value(card, value, number);
        }
        let number = self.rules.values[value].clamp(number, |other| self.item_value(item, other));
        self.belongings.stock.retain(|stock| (stock.0, stock.1) != (item, value));
        self.belongings.stock.push((item, value, number));
    }

    pub fn knows(&self, item: Item) -> bool {
        self.seats[item.seat.0].kit.known.contains(&item.thing)
    }

    /// Gives or takes a thing, with its moves, handlers and modifiers. Its values start afresh.
    pub fn set_known(&mut self, item: Item, known: bool) {
        if self.knows(item) != known {
            let Belongings { stock, traded } = &mut self.belongings;
            stock.retain(|stock| stock.0 != item);
            match traded.iter().position(|trade| trade.0 == item) {
                Some(undone) => drop(traded.remove(undone)),
                None => traded.push((item, known)),
            }
            self.refit(item.seat);
        }
    }

    /// Moves a thing and its values to a fighter, in place of any that they have.
    pub fn hand_over(&mut self, item: Item, to: Seat) {
        let values =
            self.rules.values_of(crate::ruleset::Holder::Item).map(|value| (value, self.item_value(item, value)));
        let (values, received) = (values.collect::<Vec<_>>(), Item { seat: to, ..item });
        self.set_known(item, false);
        self.set_known(received, true);
        values.into_iter().for_each(|(value, number)| self.set_item_value(received, value, number));
    }

    pub(super) fn refit(&mut self, seat: Seat) {
        let trades = self.belongings.traded.iter().filter(|(item, _)| item.seat == seat);
        let in_play = self.cards_in_play(seat).map(|id| (self.card(id).face.thing, true));
        let trades: Vec<(ThingId, bool)> = trades.map(|(item, gained)| (item.thing, *gained)).chain(in_play).collect();
        let seated = &mut Rc::make_mut(&mut self.seats)[seat.0];
        seated.kit = Kit::after_trades(&self.rules, seated.thing, &trades).into();
        self.refresh_bonuses();
    }
}
