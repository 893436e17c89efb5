//! Doing what was typed: edits at a decision, and tasks outside a fight.

use super::events::blame;
use super::halt::{ScriptResult, fail};
use super::handles::script_value;
use super::host::Cx;
use super::world::World;
use crate::dice::Chance;
use crate::record::{Edit, Fact, Task};
use crate::ruleset::{self, CoreEvent, Holder, ThingId};
use crate::script::Value;
use crate::state::Seat;
use crate::text::{Span, identifier};

impl Cx<'_> {
    pub fn apply(&self, edit: &Edit) -> ScriptResult<()> {
        match edit {
            Edit::Give(facts) => self.announce_edits(self.impose(facts)?)?,
            Edit::Given(facts) => drop(self.impose(facts)?),
            Edit::Run(script, me) => {
                let result = self.editing(|| self.evaluate(script, *me))?;
                if !result.is_unit() {
                    self.say(false, &result, &[])?;
                }
            }
            Edit::Command(line) => self.editing(|| self.obey(line))?,
            Edit::Force(faces) => self.world_mut().position.chance.force(faces),
            Edit::Reseed(seed) => {
                let chance = &mut self.world_mut().position.chance;
                chance.is_by_hand = std::mem::replace(chance, Chance::new(*seed)).is_by_hand;
            }
            Edit::RollByHand(is_by_hand) => self.world_mut().position.chance.is_by_hand = *is_by_hand,
            Edit::Join(arrival) => self.arrive(arrival)?,
        }
        Ok(())
    }

    /// Gives each value of a fighter that it has set, with what that was before.
    fn impose(&self, facts: &Span) -> ScriptResult<Vec<(Seat, usize, i64)>> {
        let (rules, mut edited) = (self.rules(), Vec::new());
        for written in facts.split(',') {
            let World { position, activity, .. } = &mut **self.world_mut();
            let fact = Fact::read(&position.state, &written)?;
            if activity.is_task() {
                fact.require_lasting(&position.state)?;
            }
            let own = fact.value().filter(|&(_, value)| rules.values[value].holder == Holder::Fighter);
            edited.extend(own.map(|(seat, value)| (seat, value, position.state.value(seat, value))));
            fact.impose(&mut position.state)?;
        }
        Ok(edited)
    }

    /// This comes once all are set, so that fighters who are felled together fall together.
    fn announce_edits(&self, edited: Vec<(Seat, usize, i64)>) -> ScriptResult<()> {
        let rules = self.rules();
        let Some(event) = rules.newer_event("edited") else { return Ok(()) };
        edited.into_iter().try_for_each(|(seat, value, before)| {
            self.raise(event, &[&seat.into(), &rules.values[value].thing.into(), &before.into()]).map(drop)
        })
    }

    fn editing<T>(&self, work: impl FnOnce() -> ScriptResult<T>) -> ScriptResult<T> {
        let was_editing = self.world().activity.is_editing();
        self.world_mut().activity.set_editing(true);
        let result = work();
        self.world_mut().activity.set_editing(was_editing);
        result
    }

    pub fn run_task(&self, task: &Task) -> ScriptResult<()> {
        self.world_mut().activity.begin_task();
        match task {
            Task::SeatFighters => Ok(()),
            Task::Command(line) => self.obey(&Span::loose("command", line)),
            Task::Give(facts) => self.apply(&Edit::Give(Span::loose("give", facts))),
            Task::Run(script) => self.apply(&Edit::Run(Span::loose("eval", script), Seat(0))),
        }
    }

    /// Runs a line of rhai in which each fighter is a variable, and so are `me` and `foe`.
    pub fn evaluate(&self, script: &Span, me: Seat) -> ScriptResult<Value> {
        let variables: Vec<(String, Value)> = {
            let state = self.state();
            let named = state.fighters().map(|seat| (identifier(state.name(seat)), seat));
            let roles = (me != state.table()).then(|| [("me".to_owned(), me), ("foe".to_owned(), state.foe(me))]);
            named.chain(roles.into_iter().flatten()).map(|(name, seat)| (name, seat.into())).collect()
        };
        let scripts = self.host.scripts()?;
        scripts.evaluate(script, &variables, |result| self.settle(&scripts, result))?
    }

    /// Runs a declared command. The fighters that it names reach its script as fighters, not things.
    fn obey(&self, line: &Span) -> ScriptResult<()> {
        let rules = self.rules();
        let order = rules.read_command(line)?;
        let seated = |thing: &ThingId| match self.state().seats.iter().position(|seated| seated.thing == *thing) {
            Some(seat) => Ok(Value::from(Seat(seat))),
            None if rules.is_a(*thing, "fighter") => fail(format!("{} is not in this match", rules.name(*thing))),
            None => Ok(Value::from(*thing)),
        };
        let argument = |value: &Option<ruleset::Value>| match value {
            Some(ruleset::Value::Thing(thing)) => seated(thing),
            Some(ruleset::Value::Things(things)) => {
                things.iter().map(seated).collect::<ScriptResult<Vec<_>>>().map(Value::array)
            }
            other => Ok(other.as_ref().map_or(Value::Unit, script_value)),
        };
        let mut arguments = order.arguments.iter().map(argument).collect::<ScriptResult<Vec<_>>>()?;
        let run = Some(rules.core_event(CoreEvent::Run));
        let Some(at) = rules.handlers.iter().position(|handler| handler.owner == order.command && handler.event == run)
        else {
            return fail(format!("{} has no `on run()`", rules.title(order.command)));
        };
        arguments.extend(rules.handlers[at].wants_source.then(|| order.command.into()));
        let give =
            |parameters: &mut [Value]| parameters.iter_mut().zip(arguments).for_each(|(it, given)| it.set(given));
        self.call_handler(at, give).map(drop).map_err(|halt| blame(halt, &rules, &rules.handlers[at]))
    }
}
