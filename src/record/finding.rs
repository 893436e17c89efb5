//! What a system's own checks find in something that is written for it.

use crate::ruleset::{Ruleset, ThingId};
use crate::text::Problem;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Severity {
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
    pub severity: Severity,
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
        if self.severity == Severity::Fault {
            return problem;
        }
        let outermost = rules.title(rules[self.thing].owner.unwrap_or(self.thing));
        let problem = problem.help(format!("if it is meant, put `quiet: yes` inside {outermost}"));
        Problem { may_be_meant: true, ..problem.warning() }
    }
}
