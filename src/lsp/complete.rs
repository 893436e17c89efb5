//! Completions as an editor takes them.

use lsp_types::{CompletionItem, CompletionItemKind as Kind, CompletionTextEdit, Documentation, Range, TextEdit};

use super::document::Document;
use crate::editing::{Analysis, Icon, Word, Words};

pub fn completions(analysis: &Analysis, document: &Document, offset: usize) -> Vec<CompletionItem> {
    let (begun, words) = Words::of(analysis).at(&document.source.text, document.is_script(), offset);
    let range = Range::new(document.position(offset - begun.len()), document.position(offset));
    let item = |Word { text, icon, about }: Word| CompletionItem {
        text_edit: Some(CompletionTextEdit::Edit(TextEdit::new(range, text.clone()))),
        documentation: (!about.is_empty()).then_some(Documentation::String(about)),
        kind: Some(kind(icon)),
        label: text,
        ..CompletionItem::default()
    };
    words.into_iter().map(item).collect()
}

fn kind(icon: Icon) -> Kind {
    match icon {
        Icon::Class => Kind::CLASS,
        Icon::Constant => Kind::CONSTANT,
        Icon::Enum => Kind::ENUM_MEMBER,
        Icon::Event => Kind::EVENT,
        Icon::Field => Kind::FIELD,
        Icon::Function => Kind::FUNCTION,
        Icon::Keyword => Kind::KEYWORD,
        Icon::Module => Kind::MODULE,
        Icon::Property => Kind::PROPERTY,
        Icon::Unit => Kind::UNIT,
        Icon::Value => Kind::VALUE,
    }
}
