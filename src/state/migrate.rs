//! Carries a position over to other rules, by name.

use std::rc::Rc;

use super::parts::Converter;
use super::{Held, Item, Pile, Seated, State};
use crate::ruleset::{Cards, Holder, Ruleset, ThingId};
use crate::text::Problem;

impl State {
    /// The same position under `rules`, unless they leave no place for something that is in play.
    pub fn migrate(&self, rules: Rc<Ruleset>, seats: Rc<[Seated]>) -> Result<State, Problem> {
        let old = &self.rules;
        let counterpart = |thing: ThingId| rules.find(old.kind_name(thing), old.name(thing)).map(|it| rules[it].index);
        let orphan = |thing: ThingId| {
            Problem::new(format!("the match in progress still needs {}", old.title(thing)))
                .help("make this change when it is out of play, or before the next `start`")
        };
        let mut new = State::new(rules.clone(), seats);
        (new.active, new.turn, new.out, new.outcome) = (self.active, self.turn, self.out, self.outcome.clone());

        new.passing = self.passing;

        for held in &self.held {
            let def = &old.statuses[held.status];
            let status = counterpart(def.thing).filter(|&status| rules.statuses[status].shared == def.shared);
            new.held.push(Held { status: status.ok_or_else(|| orphan(def.thing))?, ..*held });
        }
        let moved =
            |item: Item| Some(Item { thing: rules.at_path(old.kind_name(item.thing), &old.path(item.thing))?, ..item });
        for &(item, gained) in &self.belongings.traded {
            match moved(item) {
                Some(item) => new.set_known(item, gained),
                None if gained => return Err(orphan(item.thing)),
                None => {}
            }
        }
        for &(item, value, number) in &self.belongings.stock {
            let value =
                counterpart(old.values[value].thing).filter(|&value| rules.values[value].holder == Holder::Item);
            moved(item).zip(value).into_iter().for_each(|(item, value)| new.set_item_value(item, value, number));
        }
        new.piles.fill(Cards::default());
        new.take_named_cards_from(self, orphan)?;
        new.ledger = self.ledger.migrate(old, &rules);
        new.refresh_bonuses();

        // A value that play has not moved follows its new start; the others stay as they are.
        let untouched = State::new(old.clone(), self.seats.clone());
        for (value, def) in old.values.iter().enumerate().filter(|(_, def)| def.holder.is_seated()) {
            let Some(carried) = counterpart(def.thing).filter(|&it| rules.values[it].holder == def.holder) else {
                continue;
            };
            for seat in self
                .fighters()
                .chain([self.table()])
                .filter(|&seat| self.base(seat, value) != untouched.base(seat, value))
            {
                let cell = new.cell(seat, carried);
                new.numbers[cell] = self.base(seat, value);
            }
        }
        new.follow_lines();
        for &(seat, converter) in &self.converted {
            let status = match converter.status {
                Some(status) => counterpart(old.statuses[status as usize].thing).map(|status| Some(status as u32)),
                None => (self.seats[seat.0].kit.conversions.len() == new.seats[seat.0].kit.conversions.len())
                    .then_some(None),
            };
            new.converted.extend(status.map(|status| (seat, Converter { status, ..converter })));
        }

        for pile in self.all_piles() {
            let def = &old.zones[pile.zone];
            let zone = counterpart(def.thing).filter(|&zone| rules.zones[zone].shared == def.shared);
            for (suit, count) in self.cards(pile).suits() {
                let suit = old.all("suit")[suit];
                let pile = pile.beside(zone.ok_or_else(|| orphan(def.thing))?);
                new.cards_mut(pile).add(counterpart(suit).ok_or_else(|| orphan(suit))?, count);
            }
        }
        for (suit, &thing) in rules.all("suit").iter().enumerate() {
            let before = old.find("suit", rules.name(thing)).map_or(0, |it| old.home(old[it].index).0);
            new.restock(suit, before).map_err(|()| {
                Problem::new(format!("too many {} cards are in play to take any out", rules.name(thing)))
            })?;
        }
        Ok(new)
    }

    /// Adds or removes cards of a suit whose count has changed.
    fn restock(&mut self, suit: usize, before: u16) -> Result<(), ()> {
        let (count, zone) = self.rules.home(suit);
        for home in self.piles_of(zone) {
            self.cards_mut(home).add(suit, count.saturating_sub(before));
            let spent: Option<Pile> = self.rules.zones[zone].refills_from.map(|zone| home.beside(zone));
            let mut surplus = before.saturating_sub(count);
            for pile in [home].into_iter().chain(spent) {
                surplus -= self.cards_mut(pile).take(suit, surplus);
            }
            if surplus > 0 {
                return Err(());
            }
        }
        Ok(())
    }
}
