//! `like:`, `add ability:` and `remove ability:` are written as fields are. Where a kind has a
//! field of that very name, they are that field.

use rustc_hash::FxHashSet;

use super::draft::Verb;
use crate::syntax::{Item, name_column};
use crate::text::{Key, Span};

/// Each kind with each field that has been declared for it.
#[derive(Default)]
pub struct OwnFields(FxHashSet<(Key, Key)>);

impl OwnFields {
    /// Notes a layer's fields before it is merged, since a kind may be declared after its things.
    pub fn note(&mut self, items: &[Item]) {
        let is = |kind: &Span, name: &str| Key::of(kind.text()).as_str() == name;
        for item in items {
            let (Item::Declare(kind) | Item::Change(kind)) = item else { continue };
            let names = |item: &Item| match item {
                Item::Declare(field) if is(&field.kind, "field") => vec![field.name.clone()],
                Item::Table(table) if is(&table.kind, "field") => {
                    let column = table.rows.iter().find_map(|row| name_column(row));
                    table.rows.iter().filter_map(|row| Some(row.get(column?)?.unquoted())).collect()
                }
                _ => Vec::new(),
            };
            if is(&kind.kind, "kind") {
                let fields = kind.items.iter().flat_map(names);
                self.0.extend(fields.map(|field| (Key::of(kind.name.text()), Key::of(field.text()))));
            }
        }
    }

    fn has(&self, kind: &Span, field: &Span) -> bool {
        [kind.text(), "anything"].iter().any(|kind| self.0.contains(&(Key::of(kind), Key::of(field.text()))))
    }

    pub fn is_like(&self, kind: &Span, field: &Span) -> bool {
        field.text().eq_ignore_ascii_case("like") && !self.has(kind, field)
    }

    /// What a line does, and the field that it does it to.
    pub fn verb(&self, kind: &Span, field: &Span) -> (Verb, Span) {
        match Verb::of(field.text()) {
            (verb, rest) if verb != Verb::Set && !self.has(kind, field) => {
                (verb, field.slice(field.text().len() - rest.len()..field.text().len()))
            }
            _ => (Verb::Set, field.clone()),
        }
    }
}
