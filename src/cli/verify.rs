//! `check`, `test` and `fmt`.

use std::path::Path;

use clap::Args;

use super::Outcome;
use crate::files::{self, Bundle};
use crate::repl::{Console, RuleOptions};
use crate::ruleset::{Layer, Recipe, Role};
use crate::scenario::Suite;
use crate::syntax;
use crate::text::{Key, Problem, Problems, printable};

#[derive(Args)]
pub struct Targets {
    /// Packs or systems, by path or built-in name
    #[arg(required = true, value_name = "PATH")]
    targets: Vec<String>,
    #[command(flatten)]
    over: Over,
}

/// What packs are loaded over.
#[derive(Args)]
pub struct Over {
    /// The system for the packs, when it is not a built-in one
    #[arg(long, value_name = "PATH")]
    system: Option<String>,
    #[command(flatten)]
    rules: RuleOptions,
}

impl Targets {
    pub fn one(target: &str, over: Over) -> Self {
        Self { targets: vec![target.to_owned()], over }
    }

    pub fn check(&self, console: Console) -> Outcome {
        let mut problems = Problems::default();
        for target in &self.targets {
            let mut found = Problems::default();
            for suite in self.suites(target, &mut found) {
                let concerns = suite.concerns();
                found.extend(concerns.unwrap_or_else(|problems| problems));
            }
            if !found.has_errors() {
                console.say(&format!(
                    "{target}: {}",
                    if found.is_empty() { "no problems" } else { "no errors, but warnings" }
                ));
            }
            problems.extend(found);
        }
        console.report(&problems);
        Ok(!problems.has_errors())
    }

    pub fn test(&self, console: Console) -> Outcome {
        let (mut problems, mut passed, mut failed) = (Problems::default(), 0, 0);
        for suite in self.targets.iter().flat_map(|target| self.suites(target, &mut problems)).collect::<Vec<_>>() {
            for (name, result) in suite.run(&files::built_in_pack) {
                console.print(&format!("{} {}\n", if result.is_ok() { "ok    " } else { "FAILED" }, printable(name)));
                *if result.is_ok() { &mut passed } else { &mut failed } += 1;
                result.unwrap_or_else(|problems| console.report(&problems));
            }
        }
        console.report(&problems);
        console.say(&format!("{passed} passed, {failed} failed"));
        Ok(failed == 0 && !problems.has_errors())
    }

    /// Loads a target, and then each of its test files over it.
    fn suites(&self, target: &str, problems: &mut Problems) -> Vec<Suite> {
        let found = if let Some(packs) = loose_packs(target) { packs } else { vec![target.to_owned()] };
        let mut suites = Vec::new();
        for target in found {
            let Some((bundle, recipe)) = problems.keep(self.place(&target)) else { continue };
            let layer = recipe.layers.iter().rposition(|layer| *layer == bundle.layer).unwrap_or(0);
            let Some(own) = problems.keep(Suite::load(recipe.clone(), layer)) else { continue };
            suites.push(own);
            suites.extend(bundle.tests.iter().filter_map(|file| problems.keep(Suite::of_file(&recipe, file))));
        }
        suites
    }

    /// A target, and the rules that it is to be loaded with.
    pub fn place(&self, target: &str) -> Result<(Bundle, Recipe), Problems> {
        let mut bundle = Bundle::any(target)?;
        let RuleOptions { packs, settings } = &self.over.rules;
        if bundle.layer.role == Role::System {
            return Ok((bundle, files::recipe(target, packs, settings)?));
        }
        let header = bundle.layer.header();
        if header.is_none() && self.over.system.is_some() {
            bundle.layer.role = Role::Loose;
        }
        let system = match (&self.over.system, header.as_ref().and_then(|header| header.field("system"))) {
            (Some(path), _) => path.clone(),
            (None, Some(name)) => self.system_named(&name.unquoted())?,
            // Loading it over any system says what is wrong with its header.
            (None, None) => files::system_names().first().copied().unwrap_or_default().to_owned(),
        };
        let mut recipe = files::recipe(&system, packs, settings)?;
        files::add_pack(&mut recipe, &bundle.layer)?;
        Ok((bundle, recipe))
    }

    /// A system among the targets, or a built-in one. A pack's header never leads to a path.
    fn system_named(&self, name: &crate::text::Span) -> Result<String, Problem> {
        let key = Key::of(name.text());
        let is_it = |target: &&String| {
            let system = Bundle::any(target).ok().filter(|bundle| bundle.layer.role == Role::System);
            system.and_then(|system| system.layer.header()).is_some_and(|header| key.is(header.name.text()))
        };
        let built_in = || files::system_names().into_iter().find(|system| key.is(system)).map(str::to_owned);
        self.targets.iter().find(is_it).cloned().or_else(built_in).ok_or_else(|| {
            Problem::unknown_at("system", name, files::system_names())
                .note("for a system of your own, add `--system PATH`")
        })
    }
}

/// The files of a folder in which each is a pack by itself.
fn loose_packs(target: &str) -> Option<Vec<String>> {
    let layer = Bundle::any(target).ok()?.layer;
    let is_pack = |file: &std::sync::Arc<crate::text::Source>| Layer::loose("", vec![file.clone()]).header().is_some();
    (layer.rules.len() > 1 && layer.rules.iter().all(is_pack))
        .then(|| layer.rules.iter().map(|file| file.name.clone()).collect())
}

#[derive(Args)]
pub struct Format {
    /// Files or folders
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<String>,
    /// Change nothing, and fail if anything would change
    #[arg(long)]
    check: bool,
}

impl Format {
    pub fn run(self, console: Console) -> Outcome {
        let (mut problems, mut is_tidy) = (Problems::default(), true);
        for bundle in self.paths.iter().filter_map(|path| problems.keep(Bundle::at(path))).collect::<Vec<_>>() {
            if bundle.layer.name.to_lowercase().ends_with(".zip") {
                problems.push(Problem::new(format!(
                    "{} is an archive, which cannot be tidied in place",
                    bundle.layer.name
                )));
                continue;
            }
            for source in bundle.layer.rules.iter().chain(&bundle.tests) {
                let mut unread = Problems::default();
                let tidy = syntax::format(&syntax::parse(source, &mut unread), 0);
                if unread.is_empty() && tidy != source.text {
                    is_tidy = false;
                    if self.check || problems.keep(files::write_text(Path::new(&source.name), &tidy)).is_some() {
                        console.say(&format!("{} {}", if self.check { "would tidy" } else { "tidied" }, source.name));
                    }
                }
                problems.extend(unread);
            }
        }
        problems.or(is_tidy || !self.check)
    }
}
