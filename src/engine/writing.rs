//! Changing a value: the events around it, its line in the log and its origin.

use rhai::Dynamic;

use super::action::{Action, ActionId};
use super::api::Table;
use super::host::{Cx, Res};
use super::{Step, Subject};
use crate::ruleset::{Holder, Shown};
use crate::state::{Item, Seat};

/// Whoever a value is reached through.
#[derive(Clone, Copy)]
pub enum Owner {
    Seat(Seat),
    Item(Item),
    Action(ActionId),
}

impl Cx<'_> {
    fn read(&self, owner: Owner, value: usize) -> i64 {
        match owner {
            Owner::Seat(seat) => self.state().value(seat, value),
            Owner::Item(item) => self.state().item_value(item, value),
            Owner::Action(id) => self.action(id).value(&self.state().rules, value),
        }
    }

    fn store(&self, owner: Owner, value: usize, number: i64) -> Res<()> {
        match owner {
            Owner::Seat(seat) => self.write()?.position.state.set_value(seat, value, number),
            Owner::Item(item) => {
                self.host.meter.burn(self.state().belongings().stock.len())?;
                self.write()?.position.state.set_item_value(item, value, number);
            }
            Owner::Action(id) => {
                let rules = self.rules();
                self.action_mut(id)?.set_value(&rules, value, number);
            }
        }
        Ok(())
    }

    fn handle(&self, owner: Owner) -> Dynamic {
        match owner {
            Owner::Seat(seat) if seat == self.state().table() => Dynamic::from(Table),
            Owner::Seat(seat) => Dynamic::from(seat),
            Owner::Item(item) => Dynamic::from(item),
            Owner::Action(id) => Dynamic::from(id),
        }
    }

    /// Raises `NAME_change`, which may amend or cancel the amount, stores, then raises `NAME_changed`.
    pub fn write_value(&self, owner: Owner, value: usize, number: i64) -> Res<()> {
        let rules = self.rules();
        let (event, asked) = (rules.change_event(value), number.saturating_sub(self.read(owner, value)));
        let last_read = self.world().journal.as_ref().map(|journal| journal.last_read);
        let (mut amount, mut amendments) = (asked, Vec::new());
        if asked != 0 && rules.events[event].is_heard {
            let raised = self.raise(event, &[self.handle(owner), asked.into()])?;
            (amount, amendments) =
                (raised.amount.filter(|_| raised.cancelled.is_none()).unwrap_or(0), raised.amendments);
        }
        let before = self.read(owner, value);
        if amount != 0 {
            self.store(owner, value, before.saturating_add(amount))?;
        }
        let after = self.read(owner, value);

        if let (Owner::Seat(victim), true) = (owner, after < before) {
            self.world().note_fall(victim, value, before.abs_diff(after));
        }
        if let Some(last_read) = last_read {
            let subject = match owner {
                Owner::Seat(seat) => Subject::Seat(self.state().keeper(seat, value)),
                Owner::Item(item) => Subject::Item(item),
                Owner::Action(id) => self.subject(id),
            };
            let fed_by =
                last_read.filter(|&(reader, _, read)| reader != subject && read.unsigned_abs() == asked.unsigned_abs());
            let steps = [vec![self.step(asked)], amendments].concat();
            self.record(subject, value, [before, after], steps, fed_by.map(|(reader, value, _)| (reader, value)));
            let def = &rules.values[value];
            if let (Subject::Seat(keeper), Shown::Bar, true) = (subject, def.shown, after != before) {
                self.tell(|| format!("{}: {} {before} → {after}", self.state().name(keeper), rules.name(def.thing)))?;
            }
        }
        if after != before && rules.events[event + 1].is_heard {
            self.raise(event + 1, &[self.handle(owner), after.saturating_sub(before).into()])?;
        }
        Ok(())
    }

    /// Reads an action's value, and remembers it as the likely source of the next change.
    pub fn read_action_value(&self, id: ActionId, value: usize) -> i64 {
        let number = self.read(Owner::Action(id), value);
        self.world().tally.iter_mut().for_each(|tally| tally.note_reading(Some(id)));
        if self.world().journal.is_some() {
            let subject = self.subject(id);
            self.world().journal().into_iter().for_each(|journal| journal.last_read = Some((subject, value, number)));
        }
        number
    }

    /// Starts the story of each number in a copied action.
    pub fn record_copy(&self, copy: ActionId, original: &Action) {
        let rules = self.rules();
        for value in rules
            .values_of(Holder::Action)
            .filter(|&value| !rules.values[value].is_flag && self.world().journal.is_some())
        {
            let number = original.value(&rules, value);
            let step = Step { cause: format!("as {} had it", original.name(&rules)), ..self.step(number) };
            self.record(self.subject(copy), value, [0, number], vec![step], None);
        }
    }
}
