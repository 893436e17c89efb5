//! House rules that are in no file yet. A front end may store them, so that leaving loses none.

use serde::{Deserialize, Serialize};

use super::host::Host;
use crate::ruleset::Role;
use crate::session::{HouseRule, Rulebook};

/// A set of house rules, with what they were typed over.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Unsaved {
    format: u32,
    pub(super) system: String,
    pub(super) packs: Vec<String>,
    pub(super) rules: Vec<HouseRule>,
}

impl Unsaved {
    const FORMAT: u32 = 1;

    pub(super) fn of(rulebook: &Rulebook, host: &dyn Host) -> Self {
        Self {
            format: Self::FORMAT,
            system: host.lasting_name(rulebook.system()),
            packs: rulebook.layers(Role::Pack).map(|pack| host.lasting_name(&pack.name)).collect(),
            rules: rulebook.house.clone(),
        }
    }

    pub fn from_json(text: &str) -> Option<Self> {
        serde_json::from_str(text).ok().filter(|unsaved: &Self| unsaved.format == Self::FORMAT)
    }

    pub fn to_json(&self) -> String {
        format!("{:#}\n", serde_json::json!(self))
    }
}

#[derive(Default)]
pub struct UnsavedRules {
    /// Rules from earlier runs and other systems, oldest first.
    pub aside: Vec<Unsaved>,
    /// Sets of rules that are safe in a pack or a save.
    saved: Vec<Vec<HouseRule>>,
}

impl UnsavedRules {
    pub(super) fn mark_saved(&mut self, rulebook: &Rulebook) {
        if !self.saved.contains(&rulebook.house) {
            self.saved.push(rulebook.house.clone());
        }
    }

    /// The rulebook's house rules, unless they are safe.
    pub(super) fn in_rulebook(&self, rulebook: &Rulebook, host: &dyn Host) -> Option<Unsaved> {
        (!rulebook.house.is_empty() && !self.saved.contains(&rulebook.house)).then(|| Unsaved::of(rulebook, host))
    }
}
