//! What the page stores beside a project's files, so that it opens as it was left.

use serde::{Deserialize, Serialize};

use crate::prompt::Unsaved;
use crate::session::Rulebook;
use crate::text::Problem;

#[derive(Serialize, Deserialize)]
pub struct Kept {
    format: u32,
    /// The pack that the forms write to.
    pub own: String,
    /// The rules as they last loaded, which the files may be ahead of.
    pub rulebook: Rulebook,
    /// The match in progress, as a save.
    pub save: Option<String>,
    /// The file of the campaign that is open.
    pub campaign: Option<String>,
    /// The house rules for other systems, which `restore` brings back.
    #[serde(default)]
    pub aside: Vec<Unsaved>,
}

impl Kept {
    const FORMAT: u32 = 1;

    pub fn new(own: &str, rulebook: &Rulebook) -> Self {
        Self {
            format: Self::FORMAT,
            own: own.to_owned(),
            rulebook: rulebook.clone(),
            save: None,
            campaign: None,
            aside: Vec::new(),
        }
    }

    pub fn read(text: &str) -> Result<Self, Problem> {
        let kept = serde_json::from_str(text).ok().filter(|kept: &Self| kept.format == Self::FORMAT);
        kept.ok_or_else(|| Problem::new("this project is damaged, or is from a newer Kumite"))
    }

    pub fn to_text(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }
}
