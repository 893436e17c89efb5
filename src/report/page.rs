//! A report as one page: conclusions first, and then the sections behind them.

use minijinja::value::Serde;
use minijinja::{Value, context};
use serde::Serialize;

use super::chart::Chart;
use super::{Format, render, svg};
use crate::ruleset::Ruleset;
use crate::text::Problem;

#[derive(Serialize)]
pub struct Page {
    /// The game's.
    pub title: String,
    pub subject: String,
    pub opening: String,
    pub conclusions: Vec<String>,
    /// Whether all is as it should be, if that was asked and is known.
    pub is_good: Option<bool>,
    pub sections: Vec<Section>,
    /// What to type to repeat it.
    pub command: String,
}

#[derive(Default, Serialize)]
pub struct Section {
    pub title: String,
    pub lines: Vec<String>,
    /// Something to type or to paste.
    pub code: Option<String>,
    /// What a button could do in place of that.
    pub action: Option<Action>,
    pub chart: Option<Chart>,
    pub caption: String,
    /// The first row is the header.
    pub table: Vec<Vec<String>>,
    /// Whether the table is hidden until it is asked for.
    pub is_folded: bool,
    /// Whether a screen shows only its title until it is asked for. A file, which may be printed, shows it all.
    pub is_aside: bool,
}

#[derive(Serialize)]
#[serde(tag = "sort", rename_all = "lowercase")]
pub enum Action {
    /// Start a match with these words.
    Watch { words: Vec<String> },
    /// Take up the section's code as a fix, or look for another that keeps one of these parts as it is.
    Adopt { parts: Vec<String> },
}

impl Section {
    pub fn titled(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    pub fn aside(self) -> Self {
        Self { is_aside: true, ..self }
    }

    pub fn with_chart(self, chart: Option<Chart>, caption: impl Into<String>) -> Self {
        Self { chart, caption: caption.into(), ..self }
    }

    pub fn with_table<const N: usize>(self, header: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> Self {
        Self { table: [header.map(str::to_owned)].into_iter().chain(rows).map(Vec::from).collect(), ..self }
    }
}

impl Page {
    pub fn about(rules: &Ruleset, subject: &str, command: &str) -> Self {
        Self {
            title: rules.system_title().to_owned(),
            subject: subject.to_owned(),
            opening: String::new(),
            conclusions: Vec::new(),
            is_good: None,
            sections: Vec::new(),
            command: command.to_owned(),
        }
    }

    /// As a file that needs no other.
    pub fn html(&self) -> Result<String, Problem> {
        let drawings = self.sections.iter().map(|section| section.chart.as_ref().map(svg::draw).unwrap_or_default());
        let drawings: Vec<String> = drawings.collect();
        let version = env!("CARGO_PKG_VERSION");
        render("report", Format::Html, context! { drawings, version, ..Value::from(Serde(self)) })
    }
}
