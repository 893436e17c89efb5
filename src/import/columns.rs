//! What a table's header says: the kind of its rows, and the meaning of each column.

use std::cmp::Reverse;

use itertools::Itertools;

use super::grid::Row;
use super::output::place_of;
use crate::ruleset::Ruleset;
use crate::text::{Key, Problem, Problems, Span, listed, nearest};

pub const NEEDS_A_HEADER: &str = "a table needs a row that names its columns, such as `fighter,name,cost,effect`";

/// Headings that are never taken for a slip, however like a field's name they are.
const NOTES: [&str; 6] = ["note", "notes", "comment", "comments", "remark", "remarks"];
/// What lists of cards call the field `count`.
const COUNTS: [&str; 5] = ["quantity", "qty", "copies", "amount", "number"];

pub struct Columns {
    pub kind: usize,
    pub name: usize,
    /// The column that names each row's owner, and the owner's kind.
    pub owner: Option<(usize, usize)>,
    /// Each other column that is read, and its place among the kind's fields.
    pub fields: Vec<(usize, usize)>,
}

/// Whether a cell heads a column of names, which marks its row as the header.
pub fn names_things(rules: &Ruleset, cell: &str) -> bool {
    Key::of(cell).as_str() == "name" || rules.kind(cell).is_some_and(|kind| usual_kinds(rules).contains(&kind))
}

/// The kinds that a table is taken for without being told, in order of preference.
fn usual_kinds(rules: &Ruleset) -> impl Iterator<Item = usize> {
    let declared = (0..rules.kinds.len()).filter(|&kind| !rules.is_core_kind(kind));
    rules.kind("fighter").into_iter().chain(declared).chain(named_cards(rules)).chain(rules.kind("suit"))
}

/// The kind of named cards, in a game that has some or has given them fields.
fn named_cards(rules: &Ruleset) -> Option<usize> {
    let is_meant = |&kind: &usize| {
        let declared = rules.find("kind", "card").into_iter().flat_map(|it| &rules[it].children);
        !rules.of_kind(kind).is_empty() || declared.into_iter().any(|&field| rules[field].layer > 0)
    };
    rules.card_kind().filter(is_meant)
}

impl Columns {
    /// Reads the header as the kind that leaves the fewest columns unexplained, and the first such.
    pub fn of(rules: &Ruleset, header: &Row, wanted: Option<usize>, problems: &mut Problems) -> Result<Self, Problem> {
        let kinds = wanted.map_or_else(|| usual_kinds(rules).collect(), |kind| vec![kind]);
        let readings = kinds.into_iter().filter_map(|kind| Self::as_kind(rules, header, kind));
        let readings =
            readings.filter(|it| wanted.is_some() || Some(it.kind) != rules.kind("suit") || it.suits(rules, header));
        let columns = readings.min_by_key(|it| it.unread(header).count()).ok_or_else(|| {
            Problem::new("these columns fit no kind")
                .at(&header.line, "the header")
                .help("what belongs to a fighter needs a `fighter` column")
        })?;
        let place = |column: usize| place_of(&header.line, header.cell(column));
        let read = header.filled().filter(|&it| columns.is_read(it)).map(|it| Key::of(header.cell(it))).collect_vec();
        if let Some(twice) = columns.unread(header).find(|&it| read.contains(&Key::of(header.cell(it)))) {
            return Err(
                Problem::new(format!("two columns are named `{}`", header.cell(twice))).at(&place(twice), "here")
            );
        }
        let unread = columns.unread(header).map(place).collect_vec();
        require_names(rules, header, &unread)?;
        unread.iter().for_each(|heading| problems.push(columns.judge(rules, heading)));
        Ok(columns)
    }

    fn as_kind(rules: &Ruleset, header: &Row, kind: usize) -> Option<Self> {
        let def = &rules.kinds[kind];
        let column = |key: &Key| key.pick(header.cells.iter().enumerate()).first().copied();
        let name = column(&Key::of("name")).or_else(|| column(&def.key))?;
        let owner = def.inside.iter().find_map(|key| Some((column(key)?, rules.kind(key.as_str())?)));
        let is_free = |key: &Key| def.fields.iter().all(|field| field.key != *key);
        let quantity = || COUNTS.map(Key::of).iter().filter(|key| is_free(key)).find_map(column);
        let fields = def.fields.iter().enumerate().filter_map(|(at, field)| {
            Some((column(&field.key).or_else(|| field.key.is("count").then(quantity)?)?, at))
        });
        (owner.is_some() || def.may_stand_alone).then(|| Self { kind, name, owner, fields: fields.collect() })
    }

    /// A count alone does not make a table one of suits.
    fn suits(&self, rules: &Ruleset, header: &Row) -> bool {
        let is_letter = |&(_, field): &(usize, usize)| rules.kinds[self.kind].fields[field].key.is("letter");
        self.fields.iter().any(is_letter) || rules.kinds[self.kind].key.is(header.cell(self.name))
    }

    pub fn is_read(&self, column: usize) -> bool {
        column == self.name || self.owner.iter().chain(&self.fields).any(|(at, _)| *at == column)
    }

    fn unread(&self, header: &Row) -> impl Iterator<Item = usize> {
        header.filled().filter(|&column| !self.is_read(column))
    }

    /// A column of the author's own is left out. One that seems meant for the game is an error.
    fn judge(&self, rules: &Ruleset, heading: &Span) -> Problem {
        let (def, key) = (&rules.kinds[self.kind], Key::of(heading.text()));
        let fields = || def.fields.iter().map(|field| field.name.as_str());
        let holds_inside = |kind: &usize| rules.kinds[*kind].inside.contains(&def.key);
        let inner = usual_kinds(rules).filter(holds_inside).flat_map(|kind| &rules.kinds[kind].fields);
        // With a misspelt owner, the rows of what belongs to fighters would pass for fighters.
        let near = fields().chain(inner.map(|field| field.name.as_str())).chain(def.inside.iter().map(Key::as_str));
        // So would `Effect text` or `Cost (cards)` for a column that the game does not need.
        let words = heading.text().split(|letter: char| !letter.is_alphanumeric());
        let absent = def.fields.iter().enumerate().filter(|(at, _)| self.fields.iter().all(|(_, it)| it != at));
        let is_mentioned = absent.cartesian_product(words.collect_vec()).any(|((_, field), word)| field.key.is(word));
        let is_meant = is_mentioned || nearest(heading.text(), near).is_some();
        if is_meant && !NOTES.contains(&key.as_str()) {
            return Problem::unknown_at("column", heading, fields()).note("take out a column that is not for the game");
        }
        Problem::new(format!("the column `{}` is left out", heading.text()))
            .at(heading, format!("a {} has no such field", def.name))
            .help(format!("to keep it, head it {}", listed(fields(), "or")))
            .warning()
    }
}

/// Without `name`, a column of owners would pass for the names, and the rest for the author's own.
fn require_names(rules: &Ruleset, header: &Row, unread: &[Span]) -> Result<(), Problem> {
    let fitting = |kind: usize| {
        unread.iter().filter(|it| rules.kinds[kind].fields.iter().any(|def| def.key.is(it.text()))).count()
    };
    let meant = usual_kinds(rules).filter(|&kind| fitting(kind) > 0).min_by_key(|&kind| Reverse(fitting(kind)));
    match meant.filter(|_| !header.cells.iter().any(|cell| Key::of(cell).as_str() == "name")) {
        Some(kind) => Err(Problem::new("this table has no `name` column")
            .at(&header.line, "the header")
            .help(format!("head the column that names each {} with `name`", rules.kinds[kind].name))),
        None => Ok(()),
    }
}
