//! Play outside a fight. An errand is a match of one step, so it gets choices, dice, undo and
//! replay from the same machinery.

use rhai::Dynamic;
use serde::{Deserialize, Serialize};

use super::Edit;
use super::api::value_to_script;
use super::events::blame;
use super::host::{Cx, Res, fail};
use crate::ruleset::{CoreEvent, ThingId, Value};
use crate::state::Seat;
use crate::text::Span;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Errand {
    /// Only seats the fighters.
    Gather,
    Command(String),
    Give(String),
    Run(String),
}

impl Cx<'_> {
    pub fn run_errand(&self, errand: &Errand) -> Res<()> {
        match errand {
            Errand::Gather => Ok(()),
            Errand::Command(line) => self.obey(&Span::loose("command", line)),
            Errand::Give(facts) => self.apply(&Edit::Give(Span::loose("give", facts))),
            Errand::Run(script) => self.apply(&Edit::Run(Span::loose("eval", script), Seat(0))),
        }
    }

    /// Runs a declared command. The fighters that it names reach its script as fighters, not things.
    pub fn obey(&self, line: &Span) -> Res<()> {
        let rules = self.rules();
        let order = rules.read_command(line)?;
        let seated = |thing: &ThingId| match self.state().seats.iter().position(|seated| seated.thing == *thing) {
            Some(seat) => Ok(Dynamic::from(Seat(seat))),
            None if rules.is_a(*thing, "fighter") => fail(format!("{} is not in this match", rules.name(*thing))),
            None => Ok(Dynamic::from(*thing)),
        };
        let argument = |value: &Option<Value>| match value {
            Some(Value::Thing(thing)) => seated(thing),
            Some(Value::Things(things)) => things.iter().map(seated).collect::<Res<_>>().map(Dynamic::from_array),
            other => Ok(other.as_ref().map_or(Dynamic::UNIT, value_to_script)),
        };
        let mut arguments = order.arguments.iter().map(argument).collect::<Res<Vec<_>>>()?;
        let run = Some(rules.core_event(CoreEvent::Run));
        let Some(handler) =
            rules.handlers.iter().find(|handler| handler.owner == order.command && handler.event == run)
        else {
            return fail(format!("{} has no `on run()`", rules.title(order.command)));
        };
        arguments.extend(handler.wants_source.then(|| Dynamic::from(order.command)));
        self.call(&handler.function, &mut arguments).map(drop).map_err(|halt| blame(halt, &rules, handler))
    }
}
