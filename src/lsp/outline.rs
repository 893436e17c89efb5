//! A document's structure: its symbols, its tidy form, and what encloses a place in it.

use lsp_types::{DocumentSymbol, SymbolKind, TextEdit};

use super::document::Document;
use crate::syntax::{self, Block, Item, Table, name_column, row_span};
use crate::text::{Problems, Span};

pub fn items(document: &Document) -> Vec<Item> {
    if document.is_script() { Vec::new() } else { syntax::parse(&document.source, &mut Problems::default()) }
}

/// None for a file that does not parse, which is left as it is.
pub fn formatting(document: &Document) -> Option<Vec<TextEdit>> {
    let mut problems = Problems::default();
    let tidy = syntax::format(&syntax::parse(&document.source, &mut problems), 0);
    let edit = (tidy != document.source.text).then(|| TextEdit::new(document.range(&document.source.whole()), tidy));
    (problems.is_empty() && !document.is_script()).then(|| edit.into_iter().collect())
}

pub fn symbols(document: &Document, items: &[Item]) -> Vec<DocumentSymbol> {
    #[allow(deprecated, reason = "the protocol's struct has a field that must be named")]
    let symbol = |name: &Span, detail: String, kind: SymbolKind, whole: &Span, inside: &[Item]| DocumentSymbol {
        name: name.text().to_owned(),
        detail: Some(detail),
        kind,
        tags: None,
        deprecated: None,
        range: document.range(whole),
        selection_range: document.range(name),
        children: Some(symbols(document, inside)),
    };
    let block = |verb: &str, it: &Block| {
        symbol(&it.name, format!("{verb}{}", it.kind.text()), SymbolKind::OBJECT, &it.whole, &it.items)
    };
    let all = items.iter().flat_map(|item| match item {
        Item::Declare(it) => vec![block("", it)],
        Item::Change(it) => vec![block("change ", it)],
        Item::Remove(it) => vec![block("remove ", it)],
        Item::Set(it) => {
            vec![symbol(&it.name, format!("set to {}", it.value.text()), SymbolKind::CONSTANT, &it.whole, &[])]
        }
        Item::Handler(it) => {
            vec![symbol(
                &it.event,
                if it.replaces { "replace" } else { "on" }.into(),
                SymbolKind::EVENT,
                &it.whole,
                &[],
            )]
        }
        Item::Table(table) => {
            let names = table.rows.iter().skip(1).filter_map(|row| Some((name_in(table, row)?, row_span(row))));
            names.map(|(name, row)| symbol(&name, table.kind.text().into(), SymbolKind::OBJECT, &row, &[])).collect()
        }
        Item::Field(_) | Item::Comment(_) => Vec::new(),
    });
    all.filter(|symbol| !symbol.name.trim_matches(['-', ':']).is_empty()).collect()
}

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
