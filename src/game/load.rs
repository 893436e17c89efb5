//! Loading a game: its rules, then its scripts, then what the scripts work out beforehand.

use std::rc::Rc;

use super::loaded::Game;
use crate::natives::{self, usual_name};
use crate::record::Severity;
use crate::ruleset::{CoreEvent, Layer, Recipe, Role, Ruleset, ThingId};
use crate::runtime::{Host, Prepared};
use crate::script::{Budget, Form, Part, Program, sandbox};
use crate::text::{Problem, Problems, Source, identifier};

/// The names of these common modules were free in an earlier release, so a pack's own script may have one.
const NEWER_MODULES: [&str; 1] = ["guided_build"];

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
        let host = Rc::new(Host::new(&rules));
        let mut engine = sandbox(host.meter.clone());
        let api = natives::install(&mut engine, &host, &rules, Self::faults_in);
        host.meter.refill(Budget::for_things(0));
        let (mut syntax, parts) = (Problems::default(), parts(&rules));
        let mut program = Program::parse(&mut engine, &parts, &mut syntax);
        // A file that does not parse defines nothing, so every call into it would look wrong.
        let files = || rules.recipe.layers.iter().flat_map(|layer| &layer.scripts);
        if syntax.iter().flat_map(|problem| &problem.labels).all(|(span, _)| !files().any(|it| *it == span.source)) {
            natives::check_scripts(&rules, &api, &engine, &program, problems);
            replace_phases(&rules, &mut program, problems);
            check_givers(&rules, &program, problems);
        }
        problems.extend(syntax);
        host.names.set_questions(natives::questions(&rules, &program));
        let scripts = Rc::new(program.install(engine, api.natives, host.meter.clone()));
        host.connect(&rules, &scripts);
        let (set_up, next_turn) = (scripts.function("set_up", 0), scripts.function("next_turn", 0));
        let mut game = Self { rules: Rc::new(rules), natives: api.listed, scripts, host, set_up, next_turn };
        (!problems.has_errors() && problems.keep(game.prepare()).is_some()).then_some(game)
    }

    /// Lets scripts work out the keywords that a rule file need not state.
    fn prepare(&mut self) -> Result<(), Problem> {
        let content: Vec<ThingId> = self.rules.ids().filter(|&id| self.rules.is_content(id)).collect();
        let mut derived = Vec::new();
        let last = self.raise_for_each(&content, CoreEvent::Prepare, "preparing", |notes, thing| {
            derived.extend(notes.prepared.replace(Prepared { thing, uses: Vec::new(), summary: None }));
        })?;
        self.host.names.forget_kits();
        let rules = Rc::make_mut(&mut self.rules);
        for Prepared { thing, uses, summary } in derived.into_iter().chain(last.prepared) {
            rules.add_uses(thing, uses);
            summary.into_iter().for_each(|summary| rules.summarise(thing, summary));
        }
        Ok(())
    }

    /// What would be wrong with the things that some declarations add or add to.
    fn faults_in(rules: &Ruleset, text: &str) -> Vec<String> {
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
            let faults = findings.iter().filter(|finding| finding.severity == Severity::Fault);
            Ok(faults.map(|fault| format!("{}: {}", rules.name(fault.thing), fault.text)).collect())
        });
        faults.unwrap_or_else(|problems: Problems| {
            problems.iter().filter(|it| !it.is_warning).map(|it| it.message.clone()).collect()
        })
    }
}

pub(super) fn parts(rules: &Ruleset) -> Vec<Part> {
    let files = rules.recipe.layers.iter().flat_map(|layer| {
        layer.scripts.iter().map(|source| {
            let file = source.name.rsplit(['/', '\\']).next().unwrap_or_default();
            let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
            let (name, gives_way) = (identifier(stem), layer.role == Role::Core && NEWER_MODULES.contains(&stem));
            let form = if layer.role == Role::System { Form::Library } else { Form::Module { name, gives_way } };
            Part { script: source.whole(), form }
        })
    });
    let handlers = rules.handlers.iter().map(|handler| Part {
        script: handler.script.clone(),
        form: Form::Function { name: handler.function.clone(), parameters: handler.parameters.clone() },
    });
    files.chain(handlers).collect()
}

fn check_givers(rules: &Ruleset, program: &Program, problems: &mut Problems) {
    for (_, function) in rules.terms.givers.iter().filter(|(_, name)| !program.defines(&identifier(name.text()), 2)) {
        let problem = Problem::new(format!("no script defines `fn {}(me, stacks)`", identifier(function.text())));
        problems.push(problem.at(function, "the terms need it"));
    }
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
