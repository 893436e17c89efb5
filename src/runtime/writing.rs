//! Changing a value: the events around it, its line in the log, its origin and whose doing it is.

use super::change::{Doing, ValueChange};
use super::halt::ScriptResult;
use super::handles::{ActionId, Table};
use super::host::Cx;
use super::observers::Reading;
use super::world::World;
use crate::record::{MoveUse, Subject};
use crate::ruleset::Holder;
use crate::script::Value;
use crate::state::{CardId, Item, Seat};

/// Whoever a value is reached through.
#[derive(Clone, Copy)]
pub enum Owner {
    Seat(Seat),
    Item(Item),
    Card(CardId),
    Action(ActionId),
}

impl Cx<'_> {
    #[inline]
    fn read(&self, owner: Owner, value: usize) -> i64 {
        let world = self.world();
        match owner {
            Owner::Seat(seat) => world.position.state.value(seat, value),
            Owner::Item(item) => world.position.state.item_value(item, value),
            Owner::Card(card) => world.position.state.card_value(card, value),
            Owner::Action(id) => world.scratch[id].value(&world.position.state.rules, value),
        }
    }

    fn store(&self, owner: Owner, value: usize, number: i64) -> ScriptResult<()> {
        match owner {
            Owner::Seat(seat) => self.write()?.position.state.set_value(seat, value, number),
            Owner::Item(item) => {
                self.host.meter.burn(self.state().belongings().stock.len())?;
                self.write()?.position.state.set_item_value(item, value, number);
            }
            Owner::Card(card) => {
                self.host.meter.burn(self.pile_of(card).map_or(0, |pile| self.state().stack(pile).len()))?;
                self.write()?.position.state.set_card_value(card, value, number);
            }
            Owner::Action(id) => {
                let rules = self.rules();
                self.action_mut(id)?.set_value(&rules, value, number);
            }
        }
        Ok(())
    }

    fn handle(&self, owner: Owner) -> Value {
        match owner {
            Owner::Seat(seat) if seat == self.state().table() => Table.into(),
            Owner::Seat(seat) => seat.into(),
            Owner::Item(item) => item.into(),
            Owner::Card(card) => card.into(),
            Owner::Action(id) => id.into(),
        }
    }

    /// Raises `NAME_change`, which may amend or cancel the amount, stores, then raises `NAME_changed`.
    /// `cause` is the action whose doing it is, if the script says so.
    pub fn write_value(&self, owner: Owner, value: usize, number: i64, cause: Option<ActionId>) -> ScriptResult<()> {
        self.change_value(owner, value, number, cause.map_or(Doing::Script, Doing::Action))
    }

    pub(super) fn change_value(&self, owner: Owner, value: usize, number: i64, doing: Doing) -> ScriptResult<()> {
        let (rules, cause) = (self.rules(), if let Doing::Action(id) = doing { Some(id) } else { None });
        let watched = match owner {
            Owner::Seat(seat) if rules.terms.follows_play && self.world().activity.is_in_a_fight() => {
                Some(ValueChange { seat, value, doing })
            }
            _ => None,
        };
        let mut before = self.read(owner, value);
        let (event, asked) = (rules.change_event(value), number.saturating_sub(before));
        let last_read = self.world().observers.last_read();
        let (mut amount, mut amendments) = (asked, Vec::new());
        if asked != 0 && rules.events[event].is_heard {
            let raised = self.raise(event, &[&self.handle(owner), &asked.into()])?;
            (amount, amendments) =
                (raised.amount.filter(|_| raised.cancelled.is_none()).unwrap_or(0), raised.amendments);
            before = self.read(owner, value);
        }
        if let Some(change) = watched.filter(|_| amount != 0) {
            amount = self.before_change(change, amount, &mut amendments)?;
            before = self.read(owner, value);
        }
        let mut after = before;
        if amount != 0 {
            self.store(owner, value, before.saturating_add(amount))?;
            after = self.read(owner, value);
        }

        self.if_tracing(|| {
            let subject = match owner {
                Owner::Seat(seat) => Subject::Seat(self.state().keeper(seat, value)),
                Owner::Item(item) => Subject::Item(item),
                Owner::Card(card) => Subject::Item(self.state().as_item(card)),
                Owner::Action(id) => self.subject(id),
            };
            let fed_by = self.source_of(asked, cause, last_read).filter(|(reader, _)| *reader != subject);
            self.record(subject, value, [before, after], [vec![self.contribution(asked)], amendments].concat(), fed_by);
        });
        if after == before {
            return Ok(());
        }
        if let Owner::Seat(seat) = owner {
            if after < before && self.world().observers.counts_as_damage(value) {
                self.world_mut().credit_damage(seat, before.abs_diff(after), cause);
            }
            let def = &rules.values[value];
            if def.is_headline || doing == Doing::Line {
                let keeper = self.state().keeper(seat, value);
                self.tell(|| format!("{}: {} {before} → {after}", self.state().name(keeper), rules.name(def.thing)))?;
            }
        }
        watched.map_or(Ok(()), |change| self.on_falling(change, [before, after]))?;
        if rules.events[event + 1].is_heard {
            self.raise(event + 1, &[&self.handle(owner), &after.saturating_sub(before).into()])?;
        }
        watched.map_or(Ok(()), |change| self.after_change(change, after.saturating_sub(before)))
    }

    /// The action's value that gave an amount: one of the same size, of the action that caused it or
    /// else the one read last.
    fn source_of(&self, amount: i64, cause: Option<ActionId>, last_read: Option<Reading>) -> Option<(Subject, usize)> {
        let (rules, turn) = (self.rules(), self.state().turn);
        let is_as_large = |number: i64| number.unsigned_abs() == amount.unsigned_abs();
        let read = last_read.filter(|read| is_as_large(read.number) && cause.is_none_or(|cause| cause == read.action));
        read.map(|read| (Subject::Action { turn, index: read.action.0, part: read.part }, read.value)).or_else(|| {
            let mut numbers = rules.values_of(Holder::Action).filter(|&value| !rules.values[value].is_flag);
            let cause = cause?;
            Some((self.subject(cause), numbers.find(|&value| is_as_large(self.action(cause).value(&rules, value)))?))
        })
    }

    /// Reads an action's value, and remembers it as the likely source of the next change.
    #[inline]
    pub fn read_action_value(&self, id: ActionId, value: usize) -> i64 {
        let world = &mut **self.world_mut();
        let action = &world.scratch[id];
        let number = action.value(&world.position.state.rules, value);
        if !world.activity.is_looking() {
            world.observers.note_reading(Reading { action: id, part: action.part, value, number });
        }
        number
    }
}

impl World {
    /// With no cause given, it goes to the status that is at work, or else to the action aimed at the victim.
    fn credit_damage(&mut self, victim: Seat, damage: u64, cause: Option<ActionId>) {
        let (state, scratch) = (&self.position.state, &self.scratch);
        let guess = || {
            if let Some(line) = scratch.line().filter(|line| !state.rules.is_a(line.source, "status")) {
                return Some((line.bearer, line.source)).filter(|it| it.0 != victim);
            }
            let heard = || scratch.events().last().and_then(|event| Some(event.listener.as_ref()?.source));
            let source = scratch.line().map(|line| line.source).or_else(heard);
            let status = source.filter(|&source| state.rules.statuses.iter().any(|status| status.thing == source));
            let read = self.observers.last_read().map(|read| &scratch[read.action]);
            let mut actions = read.into_iter().chain(scratch.actions().iter().rev());
            status.map(|status| (state.foe(victim), status)).or_else(|| {
                actions.find(|it| it.target == victim && it.actor != victim).map(|action| (action.actor, action.thing))
            })
        };
        let credited =
            cause.map_or_else(guess, |id| Some((scratch[id].actor, scratch[id].thing)).filter(|it| it.0 != victim));
        if let Some((stats, (seat, thing))) = self.observers.stats().zip(credited) {
            stats.moves.push(MoveUse { seat, thing, uses: 0, damage });
        }
    }
}
