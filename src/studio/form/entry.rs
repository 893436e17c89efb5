//! One thing in a pack's text, whether it is written as a block or as a row of a table.

use crate::editing::name_in;
use crate::syntax::{Block, Item, Table, row_span};
use crate::text::{Key, Span};

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verb {
    Declare,
    Change,
    Remove,
}

#[derive(Clone, Copy)]
pub enum Entry<'a> {
    Block(Verb, &'a Block),
    Row(&'a Table, &'a [Span]),
}

impl<'a> Entry<'a> {
    pub fn all_in(items: &'a [Item]) -> Vec<Self> {
        let is_a_ruler = |row: &[Span]| {
            row.iter().all(|cell| !cell.text().is_empty() && cell.text().trim_matches(['-', ':']).is_empty())
        };
        let entries = |item: &'a Item| match item {
            Item::Declare(block) => vec![Self::Block(Verb::Declare, block)],
            Item::Change(block) => vec![Self::Block(Verb::Change, block)],
            Item::Remove(block) => vec![Self::Block(Verb::Remove, block)],
            Item::Table(table) => {
                table.rows.iter().skip(1).filter(|row| !is_a_ruler(row)).map(|row| Self::Row(table, row)).collect()
            }
            _ => Vec::new(),
        };
        items.iter().flat_map(entries).collect()
    }

    /// `path` counts entries at each level, so it stays the same as fields come and go.
    pub fn at(items: &'a [Item], path: &[usize]) -> Option<Self> {
        let (first, rest) = path.split_first()?;
        let entry = *Self::all_in(items).get(*first)?;
        if rest.is_empty() { Some(entry) } else { Self::at(entry.items(), rest) }
    }

    pub fn items(self) -> &'a [Item] {
        if let Self::Block(_, block) = self { &block.items } else { &[] }
    }

    pub fn verb(self) -> Verb {
        if let Self::Block(verb, _) = self { verb } else { Verb::Declare }
    }

    pub fn kind(self) -> &'a str {
        match self {
            Self::Block(_, block) => block.kind.text(),
            Self::Row(table, _) => table.kind.text(),
        }
    }

    pub fn name(self) -> Span {
        match self {
            Self::Block(_, block) => block.name.clone(),
            Self::Row(table, row) => name_in(table, row).unwrap_or_else(|| row[0].slice(0..0)),
        }
    }

    pub fn whole(self) -> Span {
        match self {
            Self::Block(_, block) => block.whole.clone(),
            Self::Row(_, row) => row_span(row),
        }
    }

    /// The name and value of each field that is written. A row has its name among them.
    pub fn fields(self) -> Vec<(Span, &'a Span)> {
        let field = |item: &'a Item| if let Item::Field(it) = item { Some((it.name.clone(), &it.value)) } else { None };
        match self {
            Self::Block(_, block) => block.items.iter().filter_map(field).collect(),
            Self::Row(table, row) => table.rows[0].iter().map(Span::unquoted).zip(row).collect(),
        }
    }

    pub fn values(self, field: &str) -> Vec<&'a Span> {
        let key = Key::of(field);
        self.fields().into_iter().filter(|(name, _)| key.is(name.text())).map(|(_, value)| value).collect()
    }
}
