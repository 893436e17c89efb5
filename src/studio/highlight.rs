//! Which stretches of a file are coloured, and as what.

use std::sync::Arc;

use rhai::Token;

use super::units::Units;
use crate::syntax::{self, Item};
use crate::text::{Problems, Source, Span};

/// From, to, and the sort of thing.
pub type Mark = (u32, u32, &'static str);

pub fn marks(source: &Arc<Source>, is_script: bool) -> Vec<Mark> {
    let mut found = Vec::new();
    match is_script {
        true => in_script(&source.whole(), &mut found),
        false => in_items(&syntax::parse(source, &mut Problems::default()), &mut found),
    }
    let units = Units::of(&source.text);
    found.retain(|(span, _)| span.start < span.end);
    found.iter().map(|(span, sort)| (units.at(span.start), units.at(span.end), *sort)).collect()
}

fn in_items(items: &[Item], found: &mut Vec<(Span, &'static str)>) {
    for item in items {
        let up_to = |last: &Span| Span { end: last.end, ..item.whole().clone() };
        let before = |next: &Span| Span { end: next.start, ..item.whole().clone() };
        match item {
            Item::Declare(block) | Item::Change(block) | Item::Remove(block) => {
                found.extend([(up_to(&block.kind), "keyword"), (block.name.clone(), "name")]);
                in_items(&block.items, found);
            }
            Item::Set(field) => found.extend([(before(&field.name), "keyword"), (field.name.clone(), "field")]),
            Item::Field(field) => found.push((field.name.clone(), "field")),
            Item::Table(table) => {
                found.push((up_to(&table.kind), "keyword"));
                found.extend(table.rows.iter().take(1).flatten().map(|title| (title.clone(), "field")));
                let name = table.rows.first().and_then(|header| syntax::name_column(header));
                found.extend(table.rows.iter().skip(1).filter_map(|row| Some((row.get(name?)?.clone(), "name"))));
                found.extend(table.comments.iter().map(|comment| (comment.clone(), "comment")));
            }
            Item::Handler(handler) => {
                found.extend([(before(&handler.event), "keyword"), (handler.event.clone(), "name")]);
                in_script(&handler.script, found);
            }
            Item::Comment(comment) => found.push((comment.clone(), "comment")),
        }
    }
}

/// rhai's own reader gives no lengths and stops at a mistake, so this looks only for comments, strings and words.
fn in_script(script: &Span, found: &mut Vec<(Span, &'static str)>) {
    let (text, mut at) = (script.text(), 0);
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let until = |is_end: &dyn Fn(char) -> bool| rest.find(is_end).unwrap_or(rest.len());
        let (length, sort) = match first {
            '/' if rest.starts_with("//") => (until(&|it| it == '\n'), Some("comment")),
            '"' | '`' => (rest[1..].find([first, '\n']).map_or(rest.len(), |end| end + 2), Some("string")),
            '0'..='9' => (until(&|it| !is_in_word(it)), Some("number")),
            _ if is_in_word(first) => {
                let length = until(&|it| !is_in_word(it));
                (length, Token::lookup_symbol_from_syntax(&rest[..length]).map(|_| "keyword"))
            }
            _ => (first.len_utf8(), None),
        };
        found.extend(sort.map(|sort| (script.slice(at..at + length), sort)));
        at += length;
    }
}
