//! Importing from a workbook: which sheet holds the table.

use calamine::SheetVisible;
use itertools::Itertools;

use super::cells::Workbook;
use super::columns::{NEEDS_A_HEADER, names_things};
use super::grid::Grid;
use super::output::Imported;
use super::table;
use crate::ruleset::Ruleset;
use crate::text::{Problem, Problems, Source, find_named, listed};

pub const WORKBOOK_EXTENSIONS: [&str; 4] = ["xlsx", "xlsm", "xls", "ods"];

/// Reads the `sheet` with this name or number, or else the first in sight that holds a table.
pub fn read_workbook(
    rules: &Ruleset,
    file: &str,
    bytes: &[u8],
    sheet: Option<&str>,
    kind: Option<&str>,
) -> Result<Imported, Problems> {
    let mut workbook = Workbook::open(file, bytes)?;
    let sheets = workbook.sheets();
    let visible = sheets.iter().filter(|it| it.visible == SheetVisible::Visible).map(|it| it.name.as_str());
    let visible = visible.collect_vec();
    let candidates = match sheet {
        Some(wanted) => {
            let named = find_named(wanted, sheets.iter().map(|it| (it.name.as_str(), &it.name)))?;
            let numbered = || visible.get(wanted.parse::<usize>().ok()?.checked_sub(1)?).copied();
            vec![named.or_else(numbered).ok_or_else(|| Problem::unknown("sheet", wanted, &visible))?]
        }
        None => visible.clone(),
    };
    for &name in &candidates {
        let source = Source::new(&format!("{file}[{name}]"), &workbook.csv(name)?);
        let Some(grid) = Grid::read(&source, |cell| names_things(rules, cell)) else { continue };
        let others = quoted(visible.iter().copied().filter(|&other| other != name));
        let advice = (sheet.is_none() && !others.is_empty()).then(|| format!("`--sheet NAME` reads {others} instead"));
        let with_row = |problem: Problem| match problem.labels.iter().find(|(span, _)| span.source == source) {
            Some((span, _)) => {
                let row = format!("this is row {} of the sheet \"{name}\"", span.line());
                problem.note([row].into_iter().chain(advice.clone()).join("; "))
            }
            None => problem,
        };
        source.refuse_control_characters().map_err(with_row)?;
        let imported = table::read(rules, &grid, kind).map_err(|problems| problems.map(with_row))?;
        let news = advice.iter().map(|advice| format!("\nThat is the sheet \"{name}\"; {advice}.")).join("");
        let summary = imported.summary + news.as_str();
        return Ok(Imported { summary, warnings: imported.warnings.map(with_row), ..imported });
    }
    Err(Problem::new(format!("{file} has no header row in the sheet {}", quoted(candidates)))
        .help(NEEDS_A_HEADER)
        .into())
}

fn quoted<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    listed(names.into_iter().map(|name| format!("\"{name}\"")), "or")
}
