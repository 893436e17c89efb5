//! Raising events. The first argument is the subject, and decides who hears, in this order:
//!
//! 1. for an action, its keywords as written, then the handlers of the thing played;
//! 2. the fighter (an action's actor): their own handlers, then their keywords;
//! 3. if the subject is the fighter, the things that they know;
//! 4. their statuses and the match's, in the order gained;
//! 5. values, then rules, in the order loaded;
//! 6. the lines of `rule` fields, except that at the start of a turn they come first.

use itertools::Itertools;
use smallvec::SmallVec;

use super::halt::{Cause, Fault, Halt, ScriptResult};
use super::handles::{ActionId, Handle, script_value};
use super::host::Cx;
use super::scratch::EventFrame;
use super::world::World;
use crate::ruleset::{CoreEvent, Handler, Listener, Ruleset, ThingId};
use crate::script::Value;
use crate::state::{CardId, Item, Seat};
use crate::text::{Problem, listed};

const DEEPEST_EVENTS: usize = 128;

impl Cx<'_> {
    /// Raises an event of the core.
    #[inline]
    pub fn announce(&self, event: CoreEvent, arguments: &[&Value]) -> ScriptResult<EventFrame> {
        let event = self.state().rules.core_event(event);
        self.raise(event, arguments)
    }

    #[inline]
    pub fn is_heard(&self, event: CoreEvent) -> bool {
        let rules = &self.state().rules;
        rules.events[rules.core_event(event)].is_heard
    }

    /// Gives the event as its handlers left it.
    #[inline]
    pub fn raise(&self, event: usize, arguments: &[&Value]) -> ScriptResult<EventFrame> {
        let (is_for_nobody, has_lines) = {
            let def = &self.state().rules.events[event];
            (!def.is_heard && def.gives.len() == arguments.len(), def.has_lines)
        };
        match (is_for_nobody, has_lines) {
            (true, _) => Ok(unheard(arguments)),
            (_, false) => self.find_and_hear(event, arguments),
            (_, true) => self.raise_with_lines(event, arguments, || self.find_and_hear(event, arguments)),
        }
    }

    fn find_and_hear(&self, event: usize, arguments: &[&Value]) -> ScriptResult<EventFrame> {
        let mut listeners = SmallVec::<[Listener; 4]>::new();
        {
            let world = self.world();
            let def = &world.position.state.rules.events[event];
            if def.gives.len() != arguments.len() {
                return Err(Problem::new(format!("`{}` is raised with ({})", def.name, def.gives.join(", "))).into());
            }
            visit_listeners(&world, event, arguments.first().copied(), |listener| listeners.push(listener));
        }
        if listeners.is_empty() {
            Ok(unheard(arguments))
        } else {
            self.hear(&listeners, arguments).map(|(event, _)| event)
        }
    }

    /// Runs one thing's own handler for an event, and returns what that returns.
    pub fn consult(&self, thing: ThingId, event: CoreEvent, arguments: &[&Value]) -> ScriptResult<Value> {
        let rules = self.rules();
        let event = rules.core_event(event);
        match rules[thing].listeners.iter().find(|listener| listener.event == event) {
            Some(own) => self.hear(std::slice::from_ref(own), arguments).map(|(_, returned)| returned),
            None => Ok(Value::Unit),
        }
    }

    /// The number that a handler gives for a fighter. It may only look.
    pub fn rate(&self, listener: &Listener, viewer: Seat, arguments: &[&Value]) -> ScriptResult<i64> {
        let (_, returned) = self.looking(Some(viewer), || self.hear(std::slice::from_ref(listener), arguments))?;
        returned.as_int().ok_or_else(|| {
            let heading = &self.state().rules.handlers[listener.handler].heading.clone();
            Problem::new(format!("`on {}` must give a number", heading.text())).at(heading, "it gave none").into()
        })
    }

    fn hear(&self, listeners: &[Listener], arguments: &[&Value]) -> ScriptResult<(EventFrame, Value)> {
        let rules = self.rules();
        if self.world().scratch.events().len() >= DEEPEST_EVENTS {
            return Err(without_end(&rules, self.world().scratch.events()));
        }
        self.world_mut().scratch.enter_event(unheard(arguments));
        let mut returned = Ok(Value::Unit);
        for listener in listeners {
            let amount = match self.world_mut().scratch.event_mut() {
                Some(event) if event.cancelled.is_none() && returned.is_ok() => {
                    event.listener = Some(listener.clone());
                    event.amount
                }
                _ => break,
            };
            returned = self.run_handler(&rules, listener, arguments, amount);
        }
        let event = self.world_mut().scratch.leave_event();
        Ok((event, returned?))
    }

    /// It is given the event's arguments, then its keyword's blanks, then its source if it wants that.
    #[inline]
    fn run_handler(
        &self,
        rules: &Ruleset,
        listener: &Listener,
        arguments: &[&Value],
        amount: Option<i64>,
    ) -> ScriptResult<Value> {
        let handler = &rules.handlers[listener.handler];
        let give = |parameters: &mut [Value]| {
            let (given, rest) = parameters.split_at_mut(arguments.len());
            given.iter_mut().zip(arguments).for_each(|(parameter, &argument)| parameter.set(argument.clone()));
            if let (Some(last), Some(amount)) = (given.last_mut(), amount) {
                last.set(amount.into());
            }
            let blanks = listener.through.as_ref().map_or(&[][..], |used| &used.arguments);
            for (parameter, blank) in rest.iter_mut().zip(blanks) {
                parameter.set(blank.as_ref().map_or(Value::Unit, script_value));
            }
            if handler.wants_source {
                rest[handler.parameters.len() - 1 - arguments.len()].set(listener.source.into());
            }
        };
        self.call_handler(listener.handler, give).map_err(|halt| blame(halt, rules, handler))
    }
}

#[inline]
fn unheard(arguments: &[&Value]) -> EventFrame {
    EventFrame { amount: arguments.last().and_then(|last| last.as_int()), ..EventFrame::default() }
}

#[cold]
fn without_end(rules: &Ruleset, events: &[EventFrame]) -> Halt {
    let circling = events[DEEPEST_EVENTS / 2..].iter().filter_map(|it| it.listener.as_ref());
    let handlers = circling.map(|it| it.handler).unique().sorted().map(|at| &rules.handlers[at]).collect_vec();
    let names = listed(handlers.iter().map(|handler| rules.title(handler.owner)).unique(), "and");
    let message = if handlers.len() == 1 { "triggers itself" } else { "trigger each other" };
    let problem =
        Problem::new(format!("{names} {message} without end")).help(format!("events may nest {DEEPEST_EVENTS} deep"));
    let problem =
        handlers.iter().fold(problem, |problem, handler| problem.at(&handler.heading, "runs again and again"));
    Halt::Fault(Box::new(Fault { problem, is_blamed: true, cause: Cause::Mistake }))
}

/// Names the innermost handler in a fault, and points at it if nothing else has a place.
#[cold]
pub fn blame(mut halt: Halt, rules: &Ruleset, handler: &Handler) -> Halt {
    if let Halt::Fault(fault) = &mut halt
        && !std::mem::replace(&mut fault.is_blamed, true)
    {
        let mut problem = fault.problem.clone().note(format!("this happened in {}", rules.title(handler.owner)));
        if problem.labels.iter().all(|(span, _)| span.source != handler.heading.source) {
            problem = problem.at(&handler.heading, "while this ran");
        }
        fault.problem = problem;
    }
    halt
}

#[inline]
fn visit_listeners(world: &World, event: usize, subject: Option<&Value>, mut visit: impl FnMut(Listener)) {
    let (state, rules) = (&world.position.state, &*world.position.state.rules);
    let def = &rules.events[event];
    let carried = |thing: ThingId| rules[thing].listeners.iter().filter(move |it| it.event == event).cloned();
    let mut fighter = None;
    if let Some(action) = subject.and_then(ActionId::of) {
        let action = &world.scratch[action];
        for used in action.current_uses().filter(|_| def.has_keywords) {
            rules.listeners_of(action.thing, used, Some(event)).for_each(&mut visit);
        }
        carried(action.thing).take_while(|it| it.through.is_none()).for_each(&mut visit);
        fighter = Some((action.actor, false));
    } else if let Some(seat) = subject.and_then(Seat::of) {
        fighter = Some((seat, true));
    } else if let Some(item) = subject.and_then(Item::of) {
        carried(item.thing).for_each(&mut visit);
        fighter = Some((item.seat, false));
    } else if let Some(card) = subject.and_then(CardId::of) {
        carried(state.card(card).face.thing).for_each(&mut visit);
        fighter = Some((state.as_item(card).seat, false));
    } else if let Some(thing) = subject.and_then(ThingId::of) {
        carried(thing).for_each(&mut visit);
    }
    if let Some((seat, is_subject)) = fighter {
        let kit = &state.seats[seat.0].kit;
        kit.own_listeners[event].iter().cloned().for_each(&mut visit);
        if is_subject {
            kit.known_listeners[event].iter().cloned().for_each(&mut visit);
        }
        // A status hears of its own loss only, and is told apart, because by then it is not held.
        if event != rules.core_event(CoreEvent::StatusLost) {
            state.statuses(seat).for_each(|status| carried(rules.statuses[status].thing).for_each(&mut visit));
        }
    }
    def.everywhere.iter().cloned().for_each(visit);
}
