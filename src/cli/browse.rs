//! `list` and `show`.

use clap::Args;

use super::common::{CliResult, open};
use crate::prompt::RuleOptions;
use crate::report;
use crate::terminal::Console;

#[derive(Args)]
pub struct List {
    /// A built-in system, such as arena, or the path of your own
    system: String,
    /// fighter, keyword, option, status, event, phase and so on; `kind` lists the kinds
    kind: String,
    #[command(flatten)]
    rules: RuleOptions,
    /// Give the result as JSON
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn run(self, console: Console) -> CliResult {
        let session = open(&self.system, &self.rules, console)?;
        let rules = &session.game().rules;
        let kind = rules.require_kind(&self.kind)?;
        if self.json {
            console.json(&report::list_json(rules, kind));
        } else {
            console.print(&report::list_text(rules, kind));
        }
        Ok(true)
    }
}

#[derive(Args)]
pub struct Show {
    #[command(flatten)]
    among: List,
    /// Its name, or OWNER/NAME
    #[arg(required = true)]
    name: Vec<String>,
    /// Show it as it is declared, with its handlers and the functions that they call
    #[arg(long)]
    script: bool,
}

impl Show {
    pub fn run(self, console: Console) -> CliResult {
        let session = open(&self.among.system, &self.among.rules, console)?;
        let rules = &session.game().rules;
        let thing = rules.require(&self.among.kind, &self.name.join(" "))?;
        match (self.script, self.among.json) {
            (true, true) => console.json(&report::script_json(session.game(), thing)),
            (true, false) => console.print(&report::script_text(session.game(), thing)),
            (false, true) => console.json(&report::show_json(rules, thing)),
            (false, false) => console.print(&report::show_text(session.game(), thing)?),
        }
        Ok(true)
    }
}
