//! A document's structure: its symbols and its tidy form.

use lsp_types::{DocumentSymbol, SymbolKind, TextEdit};

use super::document::Document;
use crate::editing::name_in;
use crate::syntax::{self, Block, Item, row_span};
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
