//! What the engine asks of the scripts in one step.

use super::loaded::Game;
use crate::record::Setup;
use crate::ruleset::CoreEvent;
use crate::runtime::{Cx, Halt, ScriptResult, blame};
use crate::state::Outcome;
use crate::text::Span;

pub fn step(cx: &Cx, game: &Game, setup: &Setup) -> ScriptResult<()> {
    let is_first = cx.state().turn == 0;
    match if is_first { open(cx, game, setup) } else { cx.call(game.next_turn, |_| {}).map(drop) } {
        Ok(()) => cx.audit(),
        Err(Halt::StepEnds) => {
            cx.host.meter.refill(cx.host.meter.budget());
            cx.audit()
        }
        Err(halt) => Err(blame_replacement(cx, halt)),
    }
}

fn open(cx: &Cx, game: &Game, setup: &Setup) -> ScriptResult<()> {
    cx.world_mut().activity.set_joining(true);
    let fighters = cx.state().fighters();
    for seat in fighters {
        let is_member = setup.carry.member(cx.state().name(seat)).is_some();
        cx.announce(if is_member { CoreEvent::Rejoin } else { CoreEvent::Join }, &[&seat.into()])?;
    }
    cx.world_mut().activity.set_joining(false);
    let Some(task) = &setup.task else { return cx.call(game.set_up, |_| {}).map(drop) };
    let done = cx.run_task(task);
    if matches!(done, Ok(()) | Err(Halt::StepEnds)) {
        cx.world_mut().position.state.outcome = Some(Outcome { winner: None, ending: String::new() });
    }
    done
}

/// A replacement is called like any function, so only the place of a fault shows whose it is.
fn blame_replacement(cx: &Cx, halt: Halt) -> Halt {
    let rules = cx.rules();
    let Halt::Fault(fault) = &halt else { return halt };
    let place = fault.problem.labels.first().map(|(span, _)| span);
    let mut replacements = rules.handlers.iter().filter(|handler| handler.phase.is_some());
    let holds = |script: &Span| {
        place.is_none_or(|it| it.source == script.source && (script.start..=script.end).contains(&it.start))
    };
    match replacements.rfind(|handler| holds(&handler.script)) {
        Some(handler) => blame(halt, &rules, handler),
        None => halt,
    }
}
