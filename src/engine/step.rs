//! What the engine asks of the scripts in one step.

use rhai::Dynamic;

use super::Setup;
use super::events::blame;
use super::host::{Cx, Halt, Res};
use crate::ruleset::CoreEvent;
use crate::state::Outcome;
use crate::text::Span;

pub const MOST_TURNS: u32 = 10_000;

/// Plays step after step, for as long as nothing outside needs to know that one has ended.
pub fn steps(cx: Cx, setup: &Setup, is_unbroken: bool) -> Res<()> {
    loop {
        step(cx, setup)?;
        let mut world = cx.world();
        let is_watched = world.journal.is_some() || world.supposing.is_some();
        let state = &mut world.position.state;
        if !is_unbroken || is_watched || state.outcome.is_some() || state.turn == MOST_TURNS {
            return Ok(());
        }
        state.turn += 1;
        world.clear_step();
        cx.host.meter.refill();
    }
}

fn step(cx: Cx, setup: &Setup) -> Res<()> {
    let is_first = cx.state().turn == 0;
    match if is_first { open(cx, setup) } else { cx.call("next_turn", &mut []).map(drop) } {
        Ok(()) => cx.audit(),
        Err(Halt::StepEnds) => {
            cx.host.meter.refill();
            cx.audit()
        }
        Err(halt) => Err(blame_replacement(cx, halt)),
    }
}

fn open(cx: Cx, setup: &Setup) -> Res<()> {
    cx.world().is_joining = true;
    let fighters = cx.state().fighters();
    for seat in fighters {
        let is_member = setup.carry.member(cx.state().name(seat)).is_some();
        cx.announce(if is_member { CoreEvent::Rejoin } else { CoreEvent::Join }, || [Dynamic::from(seat)])?;
    }
    cx.world().is_joining = false;
    let Some(errand) = &setup.errand else { return cx.call("set_up", &mut []).map(drop) };
    cx.world().is_errand = true;
    let done = cx.run_errand(errand);
    if matches!(done, Ok(()) | Err(Halt::StepEnds)) {
        cx.world().position.state.outcome = Some(Outcome { winner: None, ending: String::new() });
    }
    done
}

/// A replacement is called like any function, so only the place of a fault shows whose it is.
fn blame_replacement(cx: Cx, halt: Halt) -> Halt {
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
