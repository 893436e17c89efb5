//! A table as spreadsheets save it: with commas, semicolons or tabs, titles and empty rows.

use std::sync::Arc;

use itertools::Itertools;

use crate::text::{Problem, Problems, Source, Span, from_cell};

pub struct Row {
    pub cells: Vec<String>,
    pub line: Span,
}

pub struct Grid {
    pub header: Row,
    pub rows: Vec<Row>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// The columns in which it has something.
    pub fn filled(&self) -> impl Iterator<Item = usize> {
        self.cells.iter().positions(|cell| !cell.is_empty())
    }
}

impl Grid {
    /// The header is the first row of several cells of which one `names_things`. The separator is
    /// the one that finds the widest header.
    pub fn read(source: &Arc<Source>, names_things: impl Fn(&str) -> bool) -> Option<Self> {
        let with = |separator: u8| {
            let mut rows = rows(source, separator).filter(|row| row.filled().next().is_some());
            let header =
                rows.find(|row| row.filled().count() > 1 && row.cells.iter().any(|cell| names_things(cell)))?;
            Some((header, rows))
        };
        let readings = [b'\t', b';', b','].into_iter().filter_map(with);
        let (header, rows) = readings.max_by_key(|(header, _)| header.filled().count())?;
        // A sheet that is made for printing repeats its header.
        Some(Self { rows: rows.filter(|row| row.cells != header.cells).collect(), header })
    }

    /// A separator inside a cell pushes the later cells along. If the last was empty, only the count shows it.
    pub fn warn_of_spare_cells(&self, problems: &mut Problems) {
        let width = self.header.cells.len();
        let long = self.rows.iter().filter(|row| row.cells.len() > width && row.filled().all(|column| column < width));
        let long = long.collect_vec();
        let is_habit = long.len() == self.rows.len() && long.len() > 1;
        for row in long.iter().take(if is_habit { 1 } else { long.len() }) {
            let which = if is_habit { "every row" } else { "this row" };
            problems.push(
                Problem::new(format!("{which} has more cells than the header's {width}"))
                    .at(&row.line, "its cells may be in the wrong columns")
                    .help("a separator inside a cell needs quotes around the cell")
                    .warning(),
            );
        }
    }
}

fn rows(source: &Arc<Source>, separator: u8) -> impl Iterator<Item = Row> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(source.text.as_bytes());
    let (mut record, mut start) = (csv::StringRecord::new(), 0);
    std::iter::from_fn(move || {
        // The text is in memory and is UTF-8, and rows may differ in length, so reading cannot fail.
        reader.read_record(&mut record).ok().filter(|&is_read| is_read)?;
        let end = reader.position().byte() as usize;
        let cells = record.iter().map(|cell| from_cell(cell).split_whitespace().join(" ")).collect();
        Some(Row { cells, line: source.span(std::mem::replace(&mut start, end)..end).trimmed() })
    })
}
