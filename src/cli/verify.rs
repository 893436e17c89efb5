//! `check` and `test`.

use clap::Args;

use super::common::CliResult;
use crate::files::LIBRARY;
use crate::packs::check::{self, Base};
use crate::packs::{self, Bundle};
use crate::prompt::RuleOptions;
use crate::scenario::Suite;
use crate::terminal::Console;
use crate::text::{Problems, printable};

#[derive(Args)]
pub struct Targets {
    /// Packs or systems, by path or built-in name
    #[arg(required = true, value_name = "PATH")]
    targets: Vec<String>,
    #[command(flatten)]
    base: BaseOptions,
}

/// What packs are loaded over.
#[derive(Args)]
pub struct BaseOptions {
    /// The system for the packs, when it is not a built-in one
    #[arg(long, value_name = "PATH")]
    system: Option<String>,
    #[command(flatten)]
    rules: RuleOptions,
}

impl BaseOptions {
    pub fn with_candidates<'a>(&'a self, candidates: &'a [String]) -> Base<'a> {
        Base {
            library: LIBRARY,
            system: self.system.as_deref(),
            candidates,
            packs: &self.rules.packs,
            settings: &self.rules.settings,
        }
    }
}

impl Targets {
    pub fn check(&self, console: Console) -> CliResult {
        let mut problems = Problems::default();
        for target in &self.targets {
            let mut found = Problems::default();
            check::add_concerns(&self.suites(target, &mut found), &mut found);
            if !found.has_errors() {
                let verdict = if found.is_empty() { "no problems" } else { "no errors, but warnings" };
                console.say(&format!("{target}: {verdict}"));
            }
            problems.extend(found);
        }
        console.report(&problems);
        Ok(!problems.has_errors())
    }

    pub fn test(&self, console: Console) -> CliResult {
        let mut problems = Problems::default();
        let suites: Vec<Suite> = self.targets.iter().flat_map(|target| self.suites(target, &mut problems)).collect();
        Ok(run_tests(&suites, &problems, console))
    }

    fn suites(&self, target: &str, problems: &mut Problems) -> Vec<Suite> {
        let base = self.base.with_candidates(&self.targets);
        let bundles = problems.keep(LIBRARY.any(target)).map(check::separated).unwrap_or_default();
        let load = |bundle: Bundle| Some(problems.keep(base.place(bundle))?.suites(problems));
        bundles.into_iter().filter_map(load).flatten().collect()
    }
}

/// Returns whether all passed, and nothing failed to load.
pub fn run_tests(suites: &[Suite], of_loading: &Problems, console: Console) -> bool {
    let (mut passed, mut failed) = (0, 0);
    for (name, result) in suites.iter().flat_map(|suite| suite.run(&packs::built_in_pack)) {
        console.print(&format!("{} {}\n", if result.is_ok() { "ok    " } else { "FAILED" }, printable(name)));
        *if result.is_ok() { &mut passed } else { &mut failed } += 1;
        result.unwrap_or_else(|problems| console.report(&problems));
    }
    console.report(of_loading);
    console.say(&format!("{passed} passed, {failed} failed"));
    failed == 0 && !of_loading.has_errors()
}
