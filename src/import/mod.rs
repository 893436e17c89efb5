//! Turns a spreadsheet's table, or text pasted from a rulebook, into declarations.

mod cells;
mod columns;
mod deck_list;
mod declarations;
mod export;
mod grid;
mod notation;
mod output;
mod pasted;
mod statement;
mod table;
mod unpacked;
mod workbook;

use std::sync::Arc;

pub use export::to_csv;
pub use output::Imported;
pub use workbook::{WORKBOOK_EXTENSIONS, read_workbook};

use crate::ruleset::Ruleset;
use crate::text::{Problem, Problems, Source};
use columns::{NEEDS_A_HEADER, names_things};
use grid::Grid;
use notation::Notations;

/// Text with a header row is a table, whose rows may be given a `kind`. Any other is a deck list, or is pasted.
pub fn read(rules: &Ruleset, source: &Arc<Source>, kind: Option<&str>) -> Result<Imported, Problems> {
    source.refuse_control_characters()?;
    if let Some(grid) = Grid::read(source, |cell| names_things(rules, cell)) {
        return table::read(rules, &grid, kind);
    }
    let no_header = Problem::new(format!("{} has no header row", source.name)).help(NEEDS_A_HEADER);
    if kind.is_some() {
        return Err(no_header.note("`--kind` is only for tables").into());
    }
    if deck_list::is_one(rules, source) {
        return deck_list::read(rules, source);
    }
    let notations = Notations::compile(rules)?;
    if notations.lines.is_empty() {
        return Err(no_header.note(format!("{} declares no notation for pasted text", rules.system_name())).into());
    }
    pasted::read(&notations, source)
}
