//! A system's own checks of what is written for it, such as the rules for building a character.

use super::loaded::Game;
use crate::record::Finding;
use crate::ruleset::{CoreEvent, ThingId};
use crate::text::Problem;

impl Game {
    /// Raises `inspect` for each of these things and everything inside them.
    pub fn inspect(&self, things: impl IntoIterator<Item = ThingId>) -> Result<Vec<Finding>, Problem> {
        let all: Vec<ThingId> = things.into_iter().flat_map(|thing| self.rules.family(thing)).collect();
        Ok(self.raise_for_each(&all, CoreEvent::Inspect, "inspecting", |_, _| {})?.findings)
    }

    pub fn inspect_all(&self) -> Result<Vec<Finding>, Problem> {
        self.inspect(self.rules.ids().filter(|&id| self.rules[id].owner.is_none() && self.rules.is_content(id)))
    }
}
