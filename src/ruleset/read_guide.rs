//! Reading the system's header for its [`Guide`], with a guess for whatever it leaves out.

use super::guide::Guide;
use super::{Bound, Entry, Holder, Ruleset, Shown, ThingId, Value, ValueDef};
use crate::text::{Problem, Problems};

impl Ruleset {
    pub(super) fn read_guide(&self, problems: &mut Problems) -> Guide {
        let Some(system) = self.system() else { return Guide::default() };
        let handler = |name: &str| {
            let event = self.newer_event(name)?;
            self[system].listeners.iter().find(|listener| listener.event == event).cloned()
        };
        let field = |name: &str| self.core_field(system, name);
        let default_bot = field("default bot").map_or("greedy".into(), |entry| self.show(&entry.value));
        Guide {
            health: field("health").map_or_else(|| self.first_bar(), |entry| problems.keep(self.health_named(entry))),
            looks_ahead: field("looks ahead").and_then(|entry| self.show(&entry.value).parse().ok()),
            default_bot: self.find("bot", &default_bot),
            starter: field("starter").and_then(|entry| self.find("fighter", &self.show(&entry.value))),
            evaluate: handler("evaluate"),
            keep: handler("keep"),
        }
    }

    pub fn starter(&self) -> Option<ThingId> {
        self.guide.starter.or(self.all("fighter").first().copied())
    }

    fn health_named(&self, entry: &Entry) -> Result<usize, Problem> {
        let named = |def: &ValueDef| matches!(entry.value, Value::Thing(thing) if thing == def.thing);
        self.values.iter().position(|def| named(def) && def.holder == Holder::Fighter && !def.is_flag).ok_or_else(
            || Problem::new("`health` must be a number that each fighter has").at(&entry.origin, "this is not one"),
        )
    }

    /// A fighter's first bar that is not declared to start at 0.
    fn first_bar(&self) -> Option<usize> {
        let is_a_bar = |def: &ValueDef| def.holder == Holder::Fighter && def.shown == Shown::Bar;
        self.values.iter().position(|def| is_a_bar(def) && !matches!(def.start, Some(Bound::Number(..=0))))
    }
}
