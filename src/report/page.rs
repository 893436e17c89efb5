//! A report as one page that needs no other file: conclusions first, and then the sections behind them.

use minijinja::value::Serde;
use minijinja::{Value, context};
use serde::Serialize;

use super::{Format, render};
use crate::ruleset::Ruleset;
use crate::text::Problem;

#[derive(Default, Serialize)]
pub struct Section {
    pub title: String,
    pub lines: Vec<String>,
    /// Something to type or to paste.
    pub code: Option<String>,
    /// SVG from [`super::chart`], which escapes its labels.
    pub chart: Option<String>,
    pub caption: &'static str,
    /// The first row is the header.
    pub table: Vec<Vec<String>>,
}

pub struct Page<'a> {
    pub rules: &'a Ruleset,
    pub subject: &'a str,
    pub opening: String,
    pub conclusions: Vec<String>,
    pub sections: Vec<Section>,
    pub command: &'a str,
}

impl Section {
    pub fn titled(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    pub fn with_table<const N: usize>(self, header: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> Self {
        Self { table: [header.map(str::to_owned)].into_iter().chain(rows).map(Vec::from).collect(), ..self }
    }
}

impl Page<'_> {
    pub fn html(self) -> Result<String, Problem> {
        let Self { rules, subject, opening, conclusions, sections, command } = self;
        let sections = Value::from(Serde(sections));
        render("sections", Format::Html, context! { opening, conclusions, sections, ..frame(rules, subject, command) })
    }
}

/// What `report.html` needs, around any report.
pub fn frame(rules: &Ruleset, subject: &str, command: &str) -> Value {
    let title = rules.system().and_then(|system| rules.text(system, "title")).unwrap_or(rules.system_name());
    context! { title, subject, command, version => env!("CARGO_PKG_VERSION") }
}
