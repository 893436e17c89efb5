//! What the prompt shows, as the page takes it.

use serde::Serialize;

use crate::prompt::Output;
use crate::text::{Problem, Problems, printable};

/// In bytes. More would make the page slow.
const LONGEST_TEXT: usize = 512 << 10;

#[derive(Serialize)]
#[serde(tag = "sort", rename_all = "lowercase")]
pub enum Shown {
    /// With ANSI colour codes.
    Text {
        text: String,
    },
    Problems {
        text: String,
        has_errors: bool,
        in_brief: Vec<String>,
    },
    Clear,
}

impl Shown {
    fn text(text: &str) -> Self {
        let cut = text.floor_char_boundary(text.len().saturating_sub(LONGEST_TEXT));
        let gap = if cut > 0 { "(The start of this is too long to show.)\n" } else { "" };
        Self::Text { text: [gap, &text[cut..]].concat() }
    }

    pub fn problems(problems: &Problems) -> Self {
        let brief = |it: &Problem| it.in_place(it.labels.first().map(|(_, label)| label.as_str()));
        let in_brief = problems.iter().map(|it| printable(&brief(it))).collect();
        Self::Problems { text: problems.render(true), has_errors: problems.has_errors(), in_brief }
    }

    pub fn unless_empty(problems: &Problems) -> Option<Self> {
        (!problems.is_empty()).then(|| Self::problems(problems))
    }

    pub fn all(outputs: Vec<Output>) -> Vec<Self> {
        let shown = |output: Output| match output {
            Output::Text(text) => (!text.is_empty()).then(|| Self::text(&text)),
            Output::Json(json) => Some(Self::text(&format!("{json}\n"))),
            Output::Problems(problems) => Self::unless_empty(&problems),
            Output::ClearScreen => Some(Self::Clear),
        };
        outputs.into_iter().filter_map(shown).collect()
    }
}
