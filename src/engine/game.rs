//! A ruleset with its scripts compiled and checked, ready to play.

use std::rc::Rc;

use rhai::{Dynamic, Engine, ScriptFuncDef};

use super::api::{Api, Native, Overload};
use super::host::{Cx, Halt, Host, Res};
use super::link::{self, Linked};
use super::lint;
use super::world::{Position, Prepared, World};
use crate::ruleset::{CoreEvent, Kit, Recipe, Role, Ruleset, ThingId};
use crate::script::{Form, Part, Program, sandbox};
use crate::state::State;
use crate::text::{Problem, Problems, identifier};

pub struct Game {
    pub rules: Rc<Ruleset>,
    /// The script interface.
    pub natives: Vec<Native>,
    engine: Engine,
    host: Rc<Host>,
    /// What linking needs.
    functions: Vec<Rc<ScriptFuncDef>>,
    overloads: Vec<(String, Overload)>,
}

impl Game {
    /// Loads and checks everything. Warnings are kept in the ruleset.
    pub fn load(recipe: &Recipe) -> Result<Rc<Self>, Problems> {
        let mut problems = Problems::default();
        let game = Ruleset::load(recipe, &mut problems).and_then(|rules| Self::compile(rules, &mut problems));
        problems.sort();
        match game {
            Some(mut game) if !problems.has_errors() => {
                Rc::make_mut(&mut game.rules).warnings = problems;
                Ok(Rc::new(game))
            }
            _ => Err(problems),
        }
    }

    fn compile(rules: Ruleset, problems: &mut Problems) -> Option<Self> {
        let host = Rc::new(Host::new(World::at(Position::new(State::default(), 0))));
        let mut engine = sandbox(host.meter.clone());
        let api = Api::install(&mut engine, &host, &rules);
        host.meter.refill();
        let mut syntax = Problems::default();
        let mut program = Program::compile(&mut engine, &parts(&rules), &mut syntax);
        // A file that does not compile defines nothing, so every call into it would look wrong.
        if syntax.iter().all(|problem| problem.labels.iter().all(|(span, _)| !span.source.name.ends_with(".rhai"))) {
            lint::check(&rules, &api, &engine, &program, problems);
            replace_phases(&rules, &mut program, problems);
        }
        problems.extend(syntax);
        let (Api { natives, overloads, .. }, functions) = (api, program.functions());
        host.map.replace(program.install(&mut engine).into());
        link::register(&mut engine, host.clone());
        let mut game = Self { rules: Rc::new(rules), natives, engine, host, functions, overloads };
        (!problems.has_errors() && problems.keep(game.prepare()).is_some()).then_some(game)
    }

    /// Lets scripts work out the keywords that a rule file need not state.
    fn prepare(&mut self) -> Result<(), Problem> {
        let rules = &self.rules;
        let mut world = World::at(Position::new(State::new(rules.clone(), Rc::new([])), 0));
        let mut derived = Vec::new();
        for thing in rules.ids().filter(|&id| rules.is_content(id)) {
            world.prepared = Some(Prepared { thing, uses: Vec::new(), summary: None });
            let prepared = self
                .run(&mut world, |cx| cx.looking(None, || cx.announce(CoreEvent::Prepare, || [Dynamic::from(thing)])));
            if let Err(Halt::Fault(fault)) = prepared {
                return Err(fault.problem.note(format!("while preparing {}", rules.title(thing))));
            }
            derived.extend(world.prepared.take());
        }
        drop(world);
        self.host.names.forget_kits();
        let rules = Rc::make_mut(&mut self.rules);
        for Prepared { thing, uses, summary } in derived {
            rules.add_uses(thing, uses);
            summary.into_iter().for_each(|summary| rules.summarise(thing, summary));
        }
        Ok(())
    }

    /// Runs one step over `world`, on a full tank.
    pub(super) fn run<T>(&self, world: &mut World, step: impl FnOnce(Cx) -> Res<T>) -> Res<T> {
        if world.is_hurried {
            self.host.linked.get_or_init(|| Linked::new(&self.rules, &self.functions, &self.overloads));
        }
        std::mem::swap(world, &mut self.host.world.borrow_mut());
        self.host.meter.refill();
        let result = step(Cx { host: &self.host, engine: &self.engine, level: 0, position: rhai::Position::NONE });
        std::mem::swap(world, &mut self.host.world.borrow_mut());
        result
    }

    pub fn kit(&self, thing: ThingId) -> Rc<Kit> {
        self.host.names.kit(&self.rules, thing)
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        self.host.break_cycle();
    }
}

fn parts(rules: &Ruleset) -> Vec<Part> {
    let files = rules.recipe.layers.iter().flat_map(|layer| {
        layer.scripts.iter().map(|source| {
            let stem = source.name.rsplit(['/', '\\']).next().unwrap_or_default().trim_end_matches(".rhai");
            let form = if layer.role == Role::System { Form::Library } else { Form::Module(identifier(stem)) };
            Part { script: source.whole(), form }
        })
    });
    let handlers = rules.handlers.iter().map(|handler| Part {
        script: handler.script.clone(),
        form: Form::Function { name: handler.function.clone(), parameters: handler.parameters.clone() },
    });
    files.chain(handlers).collect()
}

/// The name that a phase's earlier meaning keeps once `function` has replaced it.
pub(super) fn usual_name(function: &str) -> String {
    format!("before_{function}")
}

/// Puts each replacement in its phase's place, so that an untouched phase costs nothing.
fn replace_phases(rules: &Ruleset, program: &mut Program, problems: &mut Problems) {
    for handler in rules.handlers.iter().filter(|handler| rules.in_play(handler.owner) == Ok(true)) {
        if let Some(phase) = handler.phase {
            let (name, arguments) = (identifier(rules.name(phase)), handler.parameters.len());
            program.alias(&name, &usual_name(&handler.function), arguments);
            program.alias(&handler.function, &name, arguments);
        }
    }
    for &phase in rules.all("phase") {
        let (name, gives) = (identifier(rules.name(phase)), rules.gives(phase));
        if !program.defines(&name, gives.len()) {
            let problem = Problem::new(format!("no script defines `fn {name}({})`", gives.join(", ")));
            problems.push(
                problem
                    .at(&rules[phase].name, "this phase needs it")
                    .help("define it in one of the system's .rhai files"),
            );
        }
    }
}
