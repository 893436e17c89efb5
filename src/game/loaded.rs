//! A ruleset with its scripts parsed and checked, ready to play.

use std::rc::Rc;

use crate::natives::Native;
use crate::record::Position;
use crate::ruleset::{CoreEvent, Kit, Ruleset, ThingId};
use crate::runtime::{Cx, Decider, Halt, Host, Nobody, Notes, Questions, ScriptResult, World};
use crate::script::{Budget, FunctionId, Interpreter};
use crate::state::State;
use crate::text::Problem;

pub struct Game {
    pub rules: Rc<Ruleset>,
    /// The script interface.
    pub natives: Vec<Native>,
    #[cfg_attr(not(test), expect(dead_code, reason = "the host calls them, but only this keeps them alive"))]
    pub scripts: Rc<Interpreter>,
    pub(super) host: Rc<Host>,
    pub(super) set_up: Option<FunctionId>,
    pub(super) next_turn: Option<FunctionId>,
}

impl Game {
    pub fn kit(&self, thing: ThingId) -> Rc<Kit> {
        self.host.names.kit(&self.rules, thing)
    }

    /// The same, with every named card that the fighter may draw among their moves.
    pub fn repertoire(&self, fighter: ThingId) -> Rc<Kit> {
        if self.rules.named_cards().is_empty() {
            self.kit(fighter)
        } else {
            Kit::with_cards(&self.rules, fighter).into()
        }
    }

    pub fn questions(&self) -> &Questions {
        self.host.names.questions()
    }

    /// Runs scripts over a copy of a position, with nobody to answer them.
    pub fn query<T>(&self, position: &Position, work: impl FnOnce(&Cx) -> ScriptResult<T>) -> (ScriptResult<T>, Notes) {
        let mut world = World::at(position.clone());
        (self.host.run(&mut world, &(Rc::new(Nobody) as Rc<dyn Decider>), work), world.notes)
    }

    /// Raises an event for each of these things, outside any match and on one budget. `between` sees
    /// the notes before each. `doing` says what this is, for an error.
    pub(super) fn raise_for_each(
        &self,
        things: &[ThingId],
        event: CoreEvent,
        doing: &str,
        mut between: impl FnMut(&mut Notes, ThingId),
    ) -> Result<Notes, Problem> {
        let state = State::new(self.rules.clone(), Rc::new([]));
        let mut world = World::at(Position { budget: Budget::for_things(things.len()), ..Position::new(state, 0) });
        let nobody: Rc<dyn Decider> = Rc::new(Nobody);
        for &thing in things {
            between(&mut world.notes, thing);
            let raise = |cx: &Cx| cx.looking(None, || cx.announce(event, &[&thing.into()]));
            if let Err(Halt::Fault(fault)) = self.host.run(&mut world, &nobody, raise) {
                return Err(fault.problem.note(format!("while {doing} {}", self.rules.title(thing))));
            }
        }
        Ok(world.notes)
    }
}
