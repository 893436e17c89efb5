//! Turns a spreadsheet's table into declarations.

use std::cmp::Reverse;

use itertools::Itertools;

use super::sheet::{Row, Sheet};
use super::{Imported, place_of, protected, quoted, relocated};
use crate::ruleset::{Ruleset, ThingId, Type};
use crate::text::{Key, Problem, Problems, Span, listed};

/// What the header says of each column.
struct Layout {
    kind: usize,
    name: usize,
    /// The column that names each row's owner, and the owner's kind.
    owner: Option<(usize, usize)>,
    /// Each other column, and its place among the kind's fields.
    fields: Vec<(usize, usize)>,
}

/// Whether a cell heads a column of names, which marks its row as the header.
pub fn names_things(rules: &Ruleset, cell: &str) -> bool {
    Key::of(cell).as_str() == "name" || rules.kind(cell).is_some_and(|kind| is_content(rules, kind))
}

/// The columns tell what kind the rows are, unless `kind` does.
pub fn read(rules: &Ruleset, sheet: &Sheet, kind: Option<&str>) -> Result<Imported, Problems> {
    if sheet.rows.is_empty() {
        return Err(Problem::new("the table has no rows").at(&sheet.header.line, "only a header").into());
    }
    let layout = Layout::of(rules, &sheet.header, kind.map(|kind| rules.require_kind(kind)).transpose()?)?;
    let mut problems = Problems::default();
    let mut seen = rustc_hash::FxHashMap::default();
    for row in &sheet.rows {
        layout.check(rules, &sheet.header, row, &mut problems);
        if let Some(first) = seen.insert((Key::of(layout.owner_of(row)), Key::of(row.cell(layout.name))), row) {
            let problem = Problem::new(format!("\"{}\" is in the table twice", row.cell(layout.name)));
            problems.push(problem.at(&row.line, "again here").at(&first.line, "first here"));
        }
    }
    let (old, new): (Vec<&Row>, Vec<&Row>) = sheet.rows.iter().partition(|row| layout.existing(rules, row).is_some());
    let owners_of = |rows: &[&Row]| {
        rows.iter().map(|row| layout.owner_of(row).to_owned()).unique_by(|it| Key::of(it)).collect_vec()
    };
    let rows_of = |owner: &str| new.iter().copied().filter(|row| Key::of(owner).is(layout.owner_of(row))).collect_vec();
    let declared = owners_of(&new).into_iter().map(|owner| layout.declare(rules, &owner, &rows_of(&owner)));

    let whose = layout.owner.map(|_| format!(" for {}", listed(owners_of(&sheet.rows.iter().collect_vec()), "and")));
    let mut summary = format!(
        "Read {} rows of the kind {}{}.",
        sheet.rows.len(),
        rules.kinds[layout.kind].name,
        whose.unwrap_or_default()
    );
    if !old.is_empty() {
        summary += &format!(
            "\nThe pack changes {}, already in the game.",
            listed(old.iter().map(|row| row.cell(layout.name)), "and")
        );
    }
    let declarations = declared.chain(old.iter().filter_map(|row| layout.change(rules, row))).join("\n");
    problems.or(Imported { declarations, summary })
}

fn is_content(rules: &Ruleset, kind: usize) -> bool {
    !rules.is_core_kind(kind) || Some(kind) == rules.kind("fighter")
}

impl Layout {
    /// The kind for which the fewest columns are left unexplained, and the first such.
    fn of(rules: &Ruleset, header: &Row, wanted: Option<usize>) -> Result<Self, Problems> {
        let kinds =
            (0..rules.kinds.len()).filter(|&kind| wanted.map_or(is_content(rules, kind), |wanted| wanted == kind));
        let best =
            kinds.filter_map(|kind| Self::as_kind(rules, header, kind)).min_by_key(|it| it.strays(header).count());
        let layout = best.ok_or_else(|| {
            Problem::new("these columns fit no kind")
                .at(&header.line, "the header")
                .help("what belongs to a fighter needs a `fighter` column")
        })?;
        if let Some(twice) =
            header.cells.iter().filter(|cell| !cell.is_empty()).duplicates_by(|cell| Key::of(cell)).next()
        {
            return Err(Problem::new(format!("two columns are named `{twice}`"))
                .at(&place_of(&header.line, twice), "here")
                .into());
        }
        let strays = layout.strays(header).map(|at| place_of(&header.line, header.cell(at))).collect_vec();
        let fitting = |kind: usize| {
            strays.iter().filter(|it| rules.kinds[kind].fields.iter().any(|def| def.key.is(it.text()))).count()
        };
        let meant = (0..rules.kinds.len())
            .filter(|&kind| is_content(rules, kind) && fitting(kind) > 0)
            .min_by_key(|&kind| Reverse(fitting(kind)));
        if let Some(kind) = meant.filter(|_| !header.cells.iter().any(|cell| Key::of(cell).as_str() == "name")) {
            let advice = format!("head the column that names each {} with `name`", rules.kinds[kind].name);
            return Err(Problem::new("this table has no `name` column")
                .at(&header.line, "the header")
                .help(advice)
                .into());
        }
        let mut problems = Problems::default();
        for stray in &strays {
            problems.push(Problem::unknown_at(
                "column",
                stray,
                rules.kinds[layout.kind].fields.iter().map(|it| &it.name),
            ));
        }
        problems.or(layout)
    }

    fn as_kind(rules: &Ruleset, header: &Row, kind: usize) -> Option<Self> {
        let def = &rules.kinds[kind];
        let column = |key: &Key| header.cells.iter().position(|cell| key.is(cell));
        let name = column(&Key::of("name")).or_else(|| column(&def.key))?;
        let owner = def.inside.iter().find_map(|key| Some((column(key)?, rules.kind(key.as_str())?)));
        let fields = def.fields.iter().enumerate().filter_map(|(at, field)| Some((column(&field.key)?, at)));
        (owner.is_some() || def.inside.is_empty()).then(|| Self { kind, name, owner, fields: fields.collect() })
    }

    fn is_read(&self, column: usize) -> bool {
        column == self.name || self.owner.iter().chain(&self.fields).any(|(at, _)| *at == column)
    }

    fn strays(&self, row: &Row) -> impl Iterator<Item = usize> {
        (0..row.cells.len()).filter(|&column| !self.is_read(column) && !row.cell(column).is_empty())
    }

    fn owner_of<'a>(&self, row: &'a Row) -> &'a str {
        self.owner.map_or("", |(column, _)| row.cell(column))
    }

    fn check(&self, rules: &Ruleset, header: &Row, row: &Row, problems: &mut Problems) {
        let defs = &rules.kinds[self.kind].fields;
        let required = self.fields.iter().filter(|(_, field)| defs[*field].required && defs[*field].default.is_none());
        for column in required
            .chain(&self.owner)
            .map(|(column, _)| *column)
            .chain([self.name])
            .filter(|&it| row.cell(it).is_empty())
        {
            problems.push(Problem::new(format!("this row has no {}", header.cell(column))).at(&row.line, "fill it in"));
        }
        for cell in self.strays(row).map(|column| row.cell(column)) {
            problems.push(
                Problem::new(format!("`{cell}` is in no column"))
                    .at(&place_of(&row.line, cell), "a separator inside a cell needs quotes"),
            );
        }
        for &(column, field) in self.fields.iter().filter(|(column, _)| !row.cell(*column).is_empty()) {
            let (def, cell) = (&defs[field], row.cell(column));
            // Names may be of things that the table itself brings, and are checked when it is loaded.
            if let (false, Err(found)) =
                (matches!(def.holds, Type::Thing(_)), rules.read(&def.holds, &Span::loose("", cell), Some(&def.key)))
            {
                problems.extend(found.map(|problem| relocated(problem, |_| place_of(&row.line, cell))));
            }
        }
    }

    fn existing(&self, rules: &Ruleset, row: &Row) -> Option<ThingId> {
        let is_theirs = |&id: &ThingId| rules[id].owner.is_none_or(|owner| rules.answers_to(owner, self.owner_of(row)));
        rules.matching(self.kind, row.cell(self.name)).into_iter().find(is_theirs)
    }

    /// A row for something that exists changes the fields that it fills in.
    fn change(&self, rules: &Ruleset, row: &Row) -> Option<String> {
        let filled = self.fields.iter().filter(|(column, _)| !row.cell(*column).is_empty());
        let line = |&(column, field): &(usize, usize)| {
            format!("{}: {}\n", rules.kinds[self.kind].fields[field].name, protected(row.cell(column)))
        };
        Some(format!("change {} {{\n{}}}\n", rules.title(self.existing(rules, row)?), filled.map(line).join("")))
    }

    fn declare(&self, rules: &Ruleset, owner: &str, rows: &[&Row]) -> String {
        let def = &rules.kinds[self.kind];
        let columns = || [self.name].into_iter().chain(self.fields.iter().map(|(column, _)| *column));
        let header = ["name"]
            .into_iter()
            .chain(self.fields.iter().map(|(_, field)| def.fields[*field].name.as_str()))
            .join(" | ");
        let lines = rows.iter().map(|row| columns().map(|column| protected(row.cell(column))).join(" | ")).join("\n");
        let table = format!("table {} {{\n{header}\n{lines}\n}}\n", def.name);
        let Some((_, kind)) = self.owner else { return table };
        let verb = if rules.matching(kind, owner).is_empty() { "" } else { "change " };
        format!("{verb}{} {} {{\n{table}}}\n", rules.kinds[kind].name, quoted(owner))
    }
}
