//! A system's own checks of what is written for it, such as the rules for building a character.

use std::rc::Rc;

use rhai::Dynamic;

use super::Game;
use super::host::Halt;
use super::world::{Position, World};
use crate::ruleset::{CoreEvent, Layer, Ruleset, ThingId};
use crate::state::State;
use crate::text::{Problem, Problems, Source};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Weight {
    /// A broken rule.
    Fault,
    /// Legal, but probably not meant.
    Doubt,
    /// Working that `show` displays.
    Remark,
}

#[derive(Debug, Clone)]
pub struct Finding {
    pub thing: ThingId,
    pub weight: Weight,
    pub text: String,
    pub field: Option<String>,
}

impl Finding {
    pub fn problem(&self, rules: &Ruleset) -> Problem {
        let written = self.field.as_ref().and_then(|field| rules.entries(self.thing, field).first());
        let name = &rules[self.thing].name;
        // A default is written in the system, which is not where the author can mend it.
        let place =
            written.map(|entry| &entry.origin).filter(|origin| !rules.is_default(self.thing, origin)).unwrap_or(name);
        // If a later layer has changed the thing, that is what its author is looking at.
        let origins = rules[self.thing].fields.iter().flatten().map(|entry| &entry.origin);
        let given = origins.filter(|origin| !rules.is_default(self.thing, origin));
        let place = given.chain([place]).max_by_key(|origin| rules.layer_of(origin)).unwrap_or(place);
        let problem = Problem::new(format!("{}: {}", rules.title(self.thing), self.text)).at(place, "here");
        if self.weight == Weight::Fault {
            return problem;
        }
        let outermost = rules.title(rules[self.thing].owner.unwrap_or(self.thing));
        problem.help(format!("if it is meant, put `quiet: yes` inside {outermost}")).warning()
    }
}

impl Game {
    /// Raises `inspect` for each of these things and everything inside them.
    pub fn inspect(&self, things: impl IntoIterator<Item = ThingId>) -> Result<Vec<Finding>, Problem> {
        let rules = &self.rules;
        let mut world = World::at(Position::new(State::new(rules.clone(), Rc::new([])), 0));
        let mut waiting: Vec<ThingId> = things.into_iter().collect();
        waiting.reverse();
        while let Some(thing) = waiting.pop() {
            waiting.extend(rules[thing].children.iter().rev());
            let raised = self
                .run(&mut world, |cx| cx.looking(None, || cx.announce(CoreEvent::Inspect, || [Dynamic::from(thing)])));
            if let Err(Halt::Fault(fault)) = raised {
                return Err(fault.problem.note(format!("while inspecting {}", rules.title(thing))));
            }
        }
        Ok(world.findings)
    }

    pub fn inspect_all(&self) -> Result<Vec<Finding>, Problem> {
        self.inspect(self.rules.ids().filter(|&id| self.rules[id].owner.is_none() && self.rules.is_content(id)))
    }

    /// What would be wrong with the things that some declarations add or add to.
    pub(super) fn faults_in(rules: &Ruleset, text: &str) -> Vec<String> {
        let trial = Source::new("the declaration", text);
        let faults = Self::load(&rules.recipe.with(Layer::loose("trial", vec![trial.clone()]))).and_then(|game| {
            let rules = &game.rules;
            let is_touched = |&id: &ThingId| {
                rules[id].name.source == trial || rules[id].fields.iter().flatten().any(|it| it.origin.source == trial)
            };
            let roots = rules
                .ids()
                .filter(is_touched)
                .filter_map(|id| std::iter::successors(Some(id), |&it| rules[it].owner).last());
            let findings = game.inspect(itertools::Itertools::unique(roots))?;
            let faults = findings.iter().filter(|finding| finding.weight == Weight::Fault);
            Ok(faults.map(|fault| format!("{}: {}", rules.name(fault.thing), fault.text)).collect())
        });
        faults.unwrap_or_else(|problems: Problems| {
            problems.iter().filter(|it| !it.is_warning).map(|it| it.message.clone()).collect()
        })
    }
}
