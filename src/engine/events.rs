//! Raising events. The first argument is the subject, and decides who hears, in this order:
//!
//! 1. for an action, its keywords as written, then the handlers of the thing played;
//! 2. the fighter (an action's actor): their own handlers, then their keywords;
//! 3. if the subject is the fighter, the things that they know;
//! 4. their statuses and the match's, in the order gained;
//! 5. values, then rules, in the order loaded.

use std::rc::Rc;

use itertools::Itertools;
use rhai::{Dynamic, ImmutableString};
use smallvec::SmallVec;

use super::Step;
use super::action::ActionId;
use super::api::value_to_script;
use super::host::{Cause, Cx, Fault, Halt, Res};
use super::world::World;
use crate::ruleset::{CoreEvent, Listener, Ruleset, ThingId};
use crate::state::{Item, Seat};
use crate::text::{Problem, listed};

const DEEPEST_EVENTS: usize = 128;

/// An event that handlers are hearing.
#[derive(Debug, Clone, Default)]
pub struct Raising {
    pub listener: Option<Listener>,
    /// The reason, once a handler has cancelled it.
    pub cancelled: Option<ImmutableString>,
    /// Its last argument, if that is a number that handlers may amend.
    pub amount: Option<i64>,
    /// Who amended or cancelled it, if a journal is kept.
    pub amendments: Vec<Step>,
}

type Listeners = SmallVec<[Listener; 4]>;

impl Cx<'_> {
    /// Raises an event of the core, whose arguments are only built if some handler could hear it.
    pub fn announce<const N: usize>(&self, event: CoreEvent, arguments: impl FnOnce() -> [Dynamic; N]) -> Res<Raising> {
        let place = self.state().rules.core_event(event);
        if self.is_heard(event) { self.raise(place, &arguments()) } else { Ok(Raising::default()) }
    }

    pub fn is_heard(&self, event: CoreEvent) -> bool {
        let rules = &self.state().rules;
        rules.events[rules.core_event(event)].is_heard
    }

    pub fn raise(&self, event: usize, arguments: &[Dynamic]) -> Res<Raising> {
        let rules = self.rules();
        let def = &rules.events[event];
        if def.gives.len() != arguments.len() {
            return Err(Problem::new(format!("`{}` is raised with ({})", def.name, def.gives.join(", "))).into());
        }
        let mut listeners = Listeners::new();
        if def.is_heard {
            visit_listeners(&self.world(), &rules, event, arguments.first(), |listener| listeners.push(listener));
        }
        self.hear(&rules, &listeners, arguments).map(|(raising, _)| raising)
    }

    /// Runs one thing's own handler for an event, and returns what that returns.
    pub fn consult(&self, thing: ThingId, event: CoreEvent, arguments: &[Dynamic]) -> Res<Dynamic> {
        let rules = self.rules();
        let event = rules.core_event(event);
        let own = rules[thing].listeners.iter().find(|listener| listener.event == event);
        self.hear(&rules, own.map_or(&[], std::slice::from_ref), arguments).map(|(_, returned)| returned)
    }

    fn hear(&self, rules: &Rc<Ruleset>, listeners: &[Listener], arguments: &[Dynamic]) -> Res<(Raising, Dynamic)> {
        let mut raising =
            Raising { amount: arguments.last().and_then(|last| last.as_int().ok()), ..Raising::default() };
        let mut returned = Dynamic::UNIT;
        for listener in listeners {
            let handler = &rules.handlers[listener.handler];
            let mut given = Vec::with_capacity(handler.parameters.len());
            given.extend_from_slice(arguments);
            if let (Some(last), Some(amount)) = (given.last_mut(), raising.amount) {
                *last = amount.into();
            }
            let blanks = listener.through.iter().flat_map(|used| &used.arguments);
            given.extend(blanks.map(|blank| blank.as_ref().map_or(Dynamic::UNIT, value_to_script)));
            given.extend(handler.wants_source.then(|| Dynamic::from(listener.source)));

            raising.listener = Some(listener.clone());
            self.enter(rules, raising)?;
            let result = self.call(&handler.function, &mut given);
            raising = self.world().raising.pop().unwrap_or_default();
            returned = result.map_err(|halt| blame(halt, rules, handler))?;
            if raising.cancelled.is_some() {
                break;
            }
        }
        Ok((raising, returned))
    }

    fn enter(&self, rules: &Ruleset, raising: Raising) -> Res<()> {
        let mut world = self.world();
        if world.raising.len() < DEEPEST_EVENTS {
            world.raising.push(raising);
            return Ok(());
        }
        let circling = world.raising[DEEPEST_EVENTS / 2..].iter().filter_map(|it| it.listener.as_ref());
        let handlers = circling.map(|it| it.handler).unique().sorted().map(|at| &rules.handlers[at]).collect_vec();
        let names = listed(handlers.iter().map(|handler| rules.title(handler.owner)).unique(), "and");
        let message = if handlers.len() == 1 { "triggers itself" } else { "trigger each other" };
        let problem = Problem::new(format!("{names} {message} without end"))
            .help(format!("events may nest {DEEPEST_EVENTS} deep"));
        let problem =
            handlers.iter().fold(problem, |problem, handler| problem.at(&handler.heading, "runs again and again"));
        Err(Halt::Fault(Box::new(Fault { problem, is_blamed: true, cause: Cause::Mistake })))
    }
}

/// Names the innermost handler in a fault, and points at it if nothing else has a place.
pub(super) fn blame(mut halt: Halt, rules: &Ruleset, handler: &crate::ruleset::Handler) -> Halt {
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

fn visit_listeners(
    world: &World,
    rules: &Ruleset,
    event: usize,
    subject: Option<&Dynamic>,
    mut visit: impl FnMut(Listener),
) {
    let (state, def) = (&world.position.state, &rules.events[event]);
    let carried = |thing: ThingId| rules[thing].listeners.iter().filter(move |it| it.event == event).cloned();
    let mut fighter = None;
    if let Some(action) = subject.and_then(|it| it.read_lock::<ActionId>()) {
        let action = &world.actions[action.0];
        for used in action.current_uses().filter(|_| def.has_keywords) {
            rules.listeners_of(action.thing, used, Some(event)).for_each(&mut visit);
        }
        carried(action.thing).take_while(|it| it.through.is_none()).for_each(&mut visit);
        fighter = Some((action.actor, false));
    } else if let Some(seat) = subject.and_then(|it| it.read_lock::<Seat>()) {
        fighter = Some((*seat, true));
    } else if let Some(item) = subject.and_then(|it| it.read_lock::<Item>()) {
        carried(item.thing).for_each(&mut visit);
        fighter = Some((item.seat, false));
    } else if let Some(thing) = subject.and_then(|it| it.read_lock::<ThingId>()) {
        carried(*thing).for_each(&mut visit);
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
