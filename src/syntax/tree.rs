//! The parsed form of a `.kata` file.

use crate::text::{Key, Span};

#[derive(Debug, Clone)]
pub enum Item {
    /// `fighter "Name" { ... }`
    Declare(Block),
    /// `change fighter "Name" { ... }`
    Change(Block),
    /// `remove fighter "Name"`, whose block is empty.
    Remove(Block),
    /// `set option = value`
    Set(Field),
    Field(Field),
    Table(Table),
    Handler(Handler),
    Comment(Span),
}

#[derive(Debug, Clone)]
pub struct Block {
    pub kind: Span,
    pub name: Span,
    pub items: Vec<Item>,
    pub whole: Span,
}

/// `name: value`
#[derive(Debug, Clone)]
pub struct Field {
    pub name: Span,
    pub value: Span,
    pub whole: Span,
}

/// Rows of cells. The first row names the fields.
#[derive(Debug, Clone)]
pub struct Table {
    pub kind: Span,
    pub rows: Vec<Vec<Span>>,
    pub comments: Vec<Span>,
    pub whole: Span,
}

/// `on event(me) { rhai }`, or `replace phase(me) { rhai }`.
#[derive(Debug, Clone)]
pub struct Handler {
    pub replaces: bool,
    pub event: Span,
    pub parameters: Vec<Span>,
    pub script: Span,
    pub whole: Span,
}

impl Item {
    /// All of the item's text.
    pub fn whole(&self) -> &Span {
        match self {
            Self::Declare(block) | Self::Change(block) | Self::Remove(block) => &block.whole,
            Self::Set(field) | Self::Field(field) => &field.whole,
            Self::Table(table) => &table.whole,
            Self::Handler(handler) => &handler.whole,
            Self::Comment(span) => span,
        }
    }
}

impl Handler {
    pub fn takes_the_place_of(&self, other: &Self) -> bool {
        self.replaces == other.replaces && Key::of(self.event.text()).is(other.event.text())
    }
}

impl Block {
    /// The value of the first field with this name.
    pub fn field(&self, name: &str) -> Option<&Span> {
        self.fields(name).next()
    }

    pub fn fields(&self, name: &str) -> impl Iterator<Item = &Span> + use<'_> {
        let name = Key::of(name);
        self.items.iter().filter_map(move |item| match item {
            Item::Field(field) if name.is(field.name.text()) => Some(&field.value),
            _ => None,
        })
    }
}

/// Where a table's first row has `name`.
pub fn name_column(header: &[Span]) -> Option<usize> {
    header.iter().position(|title| Key::of(title.unquoted().text()).as_str() == "name")
}

/// From a row's first cell to its last.
pub fn row_span(row: &[Span]) -> Span {
    Span { end: row[row.len() - 1].end, ..row[0].clone() }
}
