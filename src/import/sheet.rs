//! CSV as spreadsheets save it: with commas, semicolons or tabs, titles and empty rows.

use std::sync::Arc;

use itertools::Itertools;

use crate::text::{Source, Span};

pub struct Row {
    pub cells: Vec<String>,
    pub line: Span,
}

pub struct Sheet {
    pub header: Row,
    pub rows: Vec<Row>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }
}

impl Sheet {
    /// The header is the first row of several cells of which one `names_things`. The separator is
    /// the one that finds the widest header.
    pub fn read(source: &Arc<Source>, names_things: impl Fn(&str) -> bool) -> Option<Self> {
        let with = |separator: u8| {
            let mut rows = rows(source, separator).into_iter().filter(|row| row.filled() > 0);
            let header = rows.find(|row| row.filled() > 1 && row.cells.iter().any(|cell| names_things(cell)))?;
            // A sheet that is made for printing repeats its header.
            Some(Self { rows: rows.filter(|row| row.cells != header.cells).collect(), header })
        };
        [b'\t', b';', b','].into_iter().filter_map(with).max_by_key(|sheet| sheet.header.filled())
    }
}

fn rows(source: &Arc<Source>, separator: u8) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(source.text.as_bytes());
    let (mut rows, mut record, mut start) = (Vec::new(), csv::StringRecord::new(), 0);
    // The text is in memory and is UTF-8, and rows may differ in length, so reading cannot fail.
    while reader.read_record(&mut record).unwrap_or(false) {
        let end = reader.position().byte() as usize;
        let cells = record.iter().map(|cell| cell.split_whitespace().join(" ")).collect();
        rows.push(Row { cells, line: source.span(std::mem::replace(&mut start, end)..end).trimmed() });
    }
    rows
}
