//! What a place in a file is inside.

use crate::syntax::{Block, Item, Table, name_column};
use crate::text::Span;

pub fn name_in(table: &Table, row: &[Span]) -> Option<Span> {
    row.get(name_column(table.rows.first()?)?).map(Span::unquoted)
}

pub fn touches(span: &Span, offset: usize) -> bool {
    (span.start..=span.end).contains(&offset)
}

/// The blocks around a place, outermost first, and the item of another sort that it is in.
pub fn enclosing(mut items: &[Item], offset: usize) -> (Vec<&Block>, Option<&Item>) {
    let mut blocks = Vec::new();
    loop {
        match items.iter().find(|item| touches(item.whole(), offset)) {
            Some(Item::Declare(block) | Item::Change(block) | Item::Remove(block)) => {
                blocks.push(block);
                items = &block.items;
            }
            other => return (blocks, other),
        }
    }
}
