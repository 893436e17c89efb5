//! `numbers`.

use clap::Args;

use super::common::{CliResult, open};
use crate::prompt::RuleOptions;
use crate::report;
use crate::ruleset::Numbers;
use crate::terminal::Console;

#[derive(Args)]
pub struct ListNumbers {
    /// A built-in system, such as arena, or the path of your own
    system: String,
    /// Only those of one thing, such as a fighter, or with this in their address
    thing: Vec<String>,
    #[command(flatten)]
    rules: RuleOptions,
    /// Give the result as JSON
    #[arg(long)]
    json: bool,
}

impl ListNumbers {
    pub fn run(self, console: Console) -> CliResult {
        let session = open(&self.system, &self.rules, console)?;
        let rules = &session.game().rules;
        let numbers = Numbers::of(rules);
        let found = numbers.of_subject(&self.thing)?;
        if self.json {
            console.json(&report::numbers_json(rules, &found));
        } else {
            console.print(&report::numbers_text(rules, &found));
        }
        Ok(true)
    }
}
