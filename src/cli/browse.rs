//! `list` and `show`.

use clap::Args;
use itertools::Itertools;

use super::common::{CliResult, open};
use crate::import;
use crate::prompt::RuleOptions;
use crate::report;
use crate::ruleset::{Ruleset, ThingId};
use crate::terminal::Console;
use crate::text::{Problem, Problems};

#[derive(Args)]
pub struct List {
    #[command(flatten)]
    among: Among,
    /// Give a table for a spreadsheet, which `import` reads back
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// For the table, only what is declared inside things of this kind, or `none`
    #[arg(long, value_name = "KIND", requires = "csv")]
    inside: Option<String>,
}

#[derive(Args)]
struct Among {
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
        let session = open(&self.among.system, &self.among.rules, console)?;
        let rules = &session.game().rules;
        let kind = rules.require_kind(&self.among.kind)?;
        if self.csv {
            let mut warnings = Problems::default();
            console.print(&import::to_csv(rules, &self.rows(rules, kind)?, &mut warnings)?);
            console.report(&warnings);
        } else if self.among.json {
            console.json(&report::list_json(rules, kind));
        } else {
            console.print(&report::list_text(rules, kind));
        }
        Ok(true)
    }

    /// What belongs to fighters comes first, and so decides the table.
    fn rows(&self, rules: &Ruleset, kind: usize) -> Result<Vec<ThingId>, Problem> {
        let owner_kind = |name: &str| (name != "none").then(|| rules.require_kind(name)).transpose();
        let wanted = self.inside.as_deref().map(owner_kind).transpose()?;
        let owner = |id: ThingId| rules[id].owner.map(|owner| rules[owner].kind);
        let things = rules.of_kind(kind).iter().copied().filter(|&id| wanted.is_none_or(|it| it == owner(id)));
        Ok(things.sorted_by_key(|&id| owner(id) != rules.kind("fighter")).collect())
    }
}

#[derive(Args)]
pub struct Show {
    #[command(flatten)]
    among: Among,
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
