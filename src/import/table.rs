//! Turns a table's rows into declarations.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::columns::Columns;
use super::deck_list::{deck_advice, deck_heading, deck_name};
use super::export;
use super::grid::{Grid, Row};
use super::output::{Imported, Lines, loaded, place_of, protected, quoted, relocated};
use crate::ruleset::{Ruleset, ThingId, Type};
use crate::text::{Key, Problem, Problems, Span, listed};

struct Table<'a> {
    rules: &'a Ruleset,
    header: &'a Row,
    columns: Columns,
    /// The deck for named cards whose rows give them no owner.
    deck: Option<String>,
}

/// The columns tell what kind the rows are, unless `kind` does.
pub fn read(rules: &Ruleset, grid: &Grid, kind: Option<&str>) -> Result<Imported, Problems> {
    if grid.rows.is_empty() {
        return Err(Problem::new("the table has no rows").at(&grid.header.line, "only a header").into());
    }
    let (kind, mut problems) = (kind.map(|kind| rules.require_kind(kind)).transpose()?, Problems::default());
    let columns = Columns::of(rules, &grid.header, kind, &mut problems)?;
    let is_a_deck = Some(columns.kind) == rules.card_kind() && columns.owner.is_none();
    let deck = is_a_deck.then(|| deck_name(&grid.header.line.source));
    let table = Table { rules, header: &grid.header, columns, deck };
    if !problems.has_errors() {
        table.check(&grid.rows, &mut problems);
        grid.warn_of_spare_cells(&mut problems);
    }
    let declarations = (!problems.has_errors()).then(|| loaded(rules, &table.lines(&grid.rows)));
    match declarations.and_then(|loaded| problems.keep(loaded)) {
        Some(declarations) => Ok(Imported { declarations, summary: table.summary(&grid.rows), warnings: problems }),
        None => Err(problems),
    }
}

impl Table<'_> {
    fn owner_name<'a>(&self, row: &'a Row) -> &'a str {
        self.columns.owner.map_or("", |(column, _)| row.cell(column))
    }

    fn check(&self, rows: &[Row], problems: &mut Problems) {
        let mut seen = FxHashMap::default();
        for row in rows {
            if problems.is_full() {
                return;
            }
            self.check_cells(row, problems);
            let name = row.cell(self.columns.name);
            if let Some(first) = seen.insert((Key::of(self.owner_name(row)), Key::of(name)), row) {
                let problem = Problem::new(format!("\"{name}\" is in the table twice"));
                problems.push(problem.at(&row.line, "again here").at(&first.line, "first here"));
            }
        }
    }

    fn check_cells(&self, row: &Row, problems: &mut Problems) {
        let Columns { kind, name, owner, fields } = &self.columns;
        let defs = &self.rules.kinds[*kind].fields;
        let required = fields.iter().filter(|(_, field)| defs[*field].required && defs[*field].default.is_none());
        for column in required.chain(owner).map(|(column, _)| *column).chain([*name]) {
            if row.cell(column).is_empty() {
                let problem = Problem::new(format!("this row has no {}", self.header.cell(column)));
                problems.push(problem.at(&row.line, "fill it in"));
            }
        }
        for cell in row.filled().filter(|&column| self.header.cell(column).is_empty()).map(|column| row.cell(column)) {
            problems.push(
                Problem::new(format!("`{cell}` is in no column"))
                    .at(&place_of(&row.line, cell), "nothing heads this")
                    .help("head a column of your own `notes`; in CSV, a separator inside a cell needs quotes"),
            );
        }
        for (cell, field) in self.given(row) {
            let def = &defs[field];
            // Names may be of things that the table itself brings, and are checked when it is loaded.
            if !matches!(def.holds, Type::Thing(_))
                && let Err(found) = self.rules.read(&def.holds, &Span::loose("", cell), Some(&def.key))
            {
                problems.extend(found.map(|problem| relocated(problem, |_| place_of(&row.line, cell))));
            }
        }
    }

    /// Each cell that the row fills in, with the place of its field.
    fn given<'a>(&self, row: &'a Row) -> impl Iterator<Item = (&'a str, usize)> {
        let cells = self.columns.fields.iter().map(|&(column, field)| (row.cell(column), field));
        cells.filter(|(cell, _)| !cell.is_empty())
    }

    fn existing_owner(&self, row: &Row) -> Option<ThingId> {
        self.rules.matching(self.columns.owner?.1, self.owner_name(row)).first().copied()
    }

    fn existing(&self, row: &Row) -> Option<ThingId> {
        let (rules, kind, name) = (self.rules, self.columns.kind, row.cell(self.columns.name));
        let found = match self.columns.owner {
            Some(_) => rules.matching_inside(self.existing_owner(row)?, kind, name),
            None => rules.matching(kind, name),
        };
        // Another deck may have a different card of the same name.
        let is_near =
            |id: ThingId| self.deck.as_ref().zip(rules[id].owner).is_none_or(|(deck, it)| rules.answers_to(it, deck));
        found.into_iter().find(|&id| rules.answers_to(id, name) && is_near(id))
    }

    /// New rows in a table for each owner, in the order first met, and then the changes.
    fn lines<'a>(&self, rows: &'a [Row]) -> Lines<'a> {
        let (mut owners, mut places, mut changes) = (Vec::<Vec<&Row>>::new(), FxHashMap::default(), Vec::new());
        for row in rows {
            if let Some(old) = self.existing(row) {
                changes.extend(self.altered(old, row).next().map(|_| self.change(old, row)));
                continue;
            }
            let at = *places.entry(Key::of(self.owner_name(row))).or_insert(owners.len());
            owners.resize_with(places.len(), Vec::new);
            owners[at].push(row);
        }
        let blocks = owners.iter().map(|rows| self.declare(rows)).chain(changes);
        blocks.flat_map(|block| block.last().map(|it| (String::new(), it.1)).into_iter().chain(block)).skip(1).collect()
    }

    /// The cells that differ from what an export of the thing would hold.
    fn altered<'a>(&self, old: ThingId, row: &'a Row) -> impl Iterator<Item = (&'a str, usize)> {
        self.given(row).filter(move |&(cell, field)| cell != export::cell(self.rules, old, field))
    }

    /// A row for something that exists changes the fields that it fills in.
    fn change<'a>(&self, old: ThingId, row: &'a Row) -> Lines<'a> {
        let defs = &self.rules.kinds[self.columns.kind].fields;
        let fields = self.altered(old, row).map(|(cell, field)| format!("{}: {}", defs[field].name, protected(cell)));
        let lines = [format!("change {} {{", self.rules.title(old))].into_iter().chain(fields).chain(["}".into()]);
        lines.map(|text| (text, &row.line)).collect()
    }

    /// The rows of one owner.
    fn declare<'a>(&self, rows: &[&'a Row]) -> Lines<'a> {
        let (rules, Columns { kind, name, owner, fields }, first) = (self.rules, &self.columns, rows[0]);
        let def = &rules.kinds[*kind];
        let opening = owner.map(|(_, kind)| {
            let (verb, written) = (self.existing_owner(first).map_or("", |_| "change "), self.owner_name(first));
            format!("{verb}{} {} {{", rules.kinds[kind].name, quoted(written))
        });
        let opening = opening.or_else(|| self.deck.as_deref().map(|name| deck_heading(rules, name)));
        let header = ["name"].into_iter().chain(fields.iter().map(|(_, it)| def.fields[*it].name.as_str())).join(" | ");
        let columns = || [*name].into_iter().chain(fields.iter().map(|(column, _)| *column));
        let cells = rows.iter().map(|row| (columns().map(|it| protected(row.cell(it))).join(" | "), &row.line));
        let closing = std::iter::repeat_n(("}".to_owned(), &first.line), 1 + usize::from(opening.is_some()));
        let opening = opening.into_iter().chain([format!("table {} {{", def.name), header]);
        opening.map(|text| (text, &first.line)).chain(cells).chain(closing).collect()
    }

    fn summary(&self, rows: &[Row]) -> String {
        let owners = rows.iter().map(|row| self.owner_name(row)).unique_by(|name| Key::of(name));
        let whose = self.columns.owner.map(|_| format!(" for {}", listed(owners, "and"))).unwrap_or_default();
        let count = if rows.len() == 1 { "1 row".into() } else { format!("{} rows", rows.len()) };
        let mut summary = format!("Read {count} of the kind {}{whose}.", self.rules.kinds[self.columns.kind].name);
        let old = rows.iter().filter_map(|row| Some((self.existing(row)?, row))).collect_vec();
        if let Some(deck) = self.deck.as_deref().filter(|_| old.len() < rows.len()) {
            summary += &format!("\n{}", deck_advice(deck));
        }
        let changed = old.iter().filter(|(id, row)| self.altered(*id, row).next().is_some());
        let changed = changed.map(|(_, row)| row.cell(self.columns.name)).collect_vec();
        if !changed.is_empty() {
            summary += &format!("\nThe pack changes {}, already in the game.", listed(changed, "and"));
        } else if old.len() == rows.len() {
            summary += "\nThe game has all of it already, so nothing changes.";
        }
        summary
    }
}
