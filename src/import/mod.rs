//! Turns a spreadsheet's table, or text pasted from a rulebook, into declarations.

mod declarations;
mod notation;
mod pasted;
mod sheet;
mod statement;
mod table;

use std::sync::Arc;

use crate::ruleset::Ruleset;
use crate::text::{Problem, Problems, Source, Span};
use notation::Notations;
use sheet::Sheet;

const NEEDS_A_HEADER: &str = "a CSV table needs a row that names its columns, such as `fighter,name,cost,effect`";

pub struct Imported {
    pub declarations: String,
    /// What was read, so that a misspelt owner stands out.
    pub summary: String,
}

/// Text with a header row is a table, whose rows may be given a `kind`. Any other is pasted.
pub fn read(rules: &Ruleset, source: &Arc<Source>, kind: Option<&str>) -> Result<Imported, Problems> {
    source.refuse_control_characters()?;
    if let Some(sheet) = Sheet::read(source, |cell| table::names_things(rules, cell)) {
        return table::read(rules, &sheet, kind);
    }
    let no_header = Problem::new(format!("{} has no header row", source.name)).help(NEEDS_A_HEADER);
    if kind.is_some() {
        return Err(no_header.note("`--kind` is only for tables").into());
    }
    let notations = Notations::compile(rules)?;
    if notations.lines.is_empty() {
        return Err(no_header.note(format!("{} declares no notation for pasted text", rules.system_name())).into());
    }
    pasted::read(&notations, source)
}

/// Where the text stands in the line, or the whole line if reading has changed it.
fn place_of(line: &Span, text: &str) -> Span {
    line.text().find(text).map_or_else(|| line.clone(), |at| line.slice(at..at + text.len()))
}

/// A problem with text that was made from the user's, shown in the user's own.
fn relocated(problem: Problem, place: impl Fn(&Span) -> Span) -> Problem {
    Problem { labels: problem.labels.into_iter().map(|(span, label)| (place(&span), label)).collect(), ..problem }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace(['"', '“', '”', '„'], "'"))
}

/// Quotes a value that a field or a table would otherwise cut short.
fn protected(value: &str) -> String {
    if value.contains(['|', '{', '}', '"', '“', '”', '„']) || value.contains("//") {
        quoted(value)
    } else {
        value.to_owned()
    }
}
