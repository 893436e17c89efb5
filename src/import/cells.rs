//! The cells of a workbook's sheets, as text.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::Cursor;

use calamine::{Data, DataRef, Ods, Reader, Sheet, SheetType, Sheets, Xls, XlsError, XlsOptions, Xlsx};
use itertools::Itertools;

use super::unpacked::{self, Archive, MOST_BYTES, MOST_CELLS};
use crate::text::Problem;

const MOST_ROWS: u32 = 100_000;
const MOST_COLUMNS: u32 = 256;
/// How an `.xls` file starts, and a newer workbook that has a password.
const COMPOUND_FILE: [u8; 4] = [0xd0, 0xcf, 0x11, 0xe0];

pub struct Workbook<'a> {
    name: &'a str,
    reader: Sheets<Cursor<&'a [u8]>>,
}

/// The filled cells of one sheet, by row and column from 0.
#[derive(Default)]
struct Cells {
    filled: BTreeMap<(u32, u32), String>,
    bytes: u64,
}

impl<'a> Workbook<'a> {
    pub fn open(name: &'a str, bytes: &'a [u8]) -> Result<Self, Problem> {
        let file = Cursor::new(bytes);
        let too_large = || {
            Problem::new(format!("{name} is too large to import"))
                .help(format!(
                    "a workbook holds at most {} MiB unpacked, and spans {MOST_CELLS} cells",
                    MOST_BYTES >> 20
                ))
                .note("copy the table into a new workbook, or save it as CSV")
        };
        if bytes.starts_with(&COMPOUND_FILE) {
            let mut options = XlsOptions::default();
            options.max_cells = MOST_CELLS as usize;
            return match Xls::new_with_options(file, options) {
                Ok(reader) => Ok(Self { name, reader: Sheets::Xls(reader) }),
                Err(XlsError::CellLimitExceeded { .. }) => Err(too_large()),
                Err(error) => Err(unreadable(name, error)),
            };
        }
        let mut archive = Archive::new(file.clone()).map_err(|error| unreadable(name, error))?;
        if !unpacked::is_small(&mut archive).map_err(|error| unreadable(name, error))? {
            return Err(too_large());
        }
        let reader = match archive.by_name("content.xml").map(unpacked::has_short_runs) {
            Ok(Ok(true)) => Sheets::Ods(Ods::new(file).map_err(|error| unreadable(name, error))?),
            Ok(Ok(false)) => return Err(too_large()),
            Ok(Err(error)) => return Err(unreadable(name, error)),
            Err(_) => Sheets::Xlsx(Xlsx::new(file).map_err(|error| unreadable(name, error))?),
        };
        Ok(Self { name, reader })
    }

    /// The sheets that have cells, which charts do not.
    pub fn sheets(&self) -> Vec<Sheet> {
        self.reader.sheets_metadata().iter().filter(|it| it.typ == SheetType::WorkSheet).cloned().collect()
    }

    /// A sheet as CSV, in which each row is the line of the same number.
    pub fn csv(&mut self, sheet: &str) -> Result<String, Problem> {
        let (name, mut cells) = (self.name, Cells::default());
        let refuse =
            |reason: String| Problem::new(format!("the sheet \"{sheet}\" of {name} is too large")).help(reason);
        // An `.xlsx` sheet is read cell by cell, so that one far from the rest costs nothing.
        if let Sheets::Xlsx(reader) = &mut self.reader {
            let mut reader = reader.worksheet_cells_reader(sheet).map_err(|error| unreadable(name, error))?;
            while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(|error| unreadable(name, error))? {
                if cell.formula.is_some() && cell.value == DataRef::Empty {
                    return Err(Problem::new(format!(
                        "the formula in {} of the sheet \"{sheet}\" has no result",
                        place(cell.pos)
                    ))
                    .help(format!("open {name} in a spreadsheet program and save it, to work the formulas out")));
                }
                cells.add(cell.pos, &cell.value.into()).map_err(refuse)?;
            }
        } else {
            let range = self.reader.worksheet_range(sheet).map_err(|error| unreadable(name, error))?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                cells.add((top + row as u32, left + column as u32), value).map_err(refuse)?;
            }
        }
        Ok(cells.csv())
    }
}

impl Cells {
    fn add(&mut self, (row, column): (u32, u32), value: &Data) -> Result<(), String> {
        let text = match value {
            Data::DateTime(date) if date.is_datetime() => {
                let (year, month, day, ..) = date.to_ymd_hms_milli();
                format!("{year}-{month:02}-{day:02}")
            }
            // A spreadsheet shows 15 digits, and so hides that a sum came to 2.9999999999999996.
            Data::Float(number) => format!("{number:.14e}").parse().unwrap_or(*number).to_string(),
            other => other.to_string(),
        };
        self.bytes += text.len() as u64;
        let text = text.split_whitespace().join(" ");
        if self.bytes > MOST_BYTES {
            return Err(format!("a sheet holds at most {} MiB of text", MOST_BYTES >> 20));
        }
        if !text.is_empty() && (row >= MOST_ROWS || column >= MOST_COLUMNS) {
            let place = place((row, column));
            return Err(format!("a sheet has at most {MOST_ROWS} rows of {MOST_COLUMNS} cells, and {place} is filled"));
        }
        self.filled.extend((!text.is_empty()).then_some(((row, column), text)));
        Ok(())
    }

    /// A row stops at its last filled cell, so the text is no larger than it must be.
    fn csv(&self) -> String {
        let (mut csv, mut at) = (String::new(), (0, 0));
        for (&(row, column), text) in &self.filled {
            let skipped = if row == at.0 { column - at.1 } else { column };
            csv.extend(["\n".repeat((row - at.0) as usize), ",".repeat(skipped as usize)]);
            csv += &if text.contains([',', ';', '"']) {
                format!("\"{}\"", text.replace('"', "\"\""))
            } else {
                text.clone()
            };
            at = (row, column);
        }
        csv
    }
}

/// A cell as a spreadsheet names it: `C7`.
fn place((row, column): (u32, u32)) -> String {
    let digits = std::iter::successors(Some(column), |rest| (rest / 26).checked_sub(1));
    let letters = digits.map(|rest| char::from(b'A' + (rest % 26) as u8)).collect_vec();
    format!("{}{}", letters.iter().rev().format(""), u64::from(row) + 1)
}

fn unreadable(name: &str, error: impl Display) -> Problem {
    Problem::new(format!("{name} cannot be read as a workbook"))
        .help("it may be damaged or have a password; open it, and save the table again or as CSV")
        .note(error.to_string())
}
