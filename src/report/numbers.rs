//! A ruleset's numbers, with their addresses.

use itertools::Itertools;
use serde_json::{Value, json};

use super::layout::{BOLD, DIM, columns, paint, wrap};
use super::things::short_origin;
use crate::ruleset::{Number, Ruleset};
use crate::text::Span;

/// A heading for each thing or script file, and a line for each of its numbers.
pub fn numbers_text(rules: &Ruleset, numbers: &[&Number]) -> String {
    if numbers.is_empty() {
        return wrap("", "There are no numbers there.");
    }
    let title = |number: &&&Number| match number.thing {
        Some(thing) => rules.title(std::iter::successors(Some(thing), |&it| rules[it].owner).last().unwrap_or(thing)),
        None => number.literal.span.source.name.clone(),
    };
    let row = |number: &&Number| {
        let span = &number.literal.span;
        let shared = number.is_default().then(|| "by default".to_owned());
        let notes =
            if number.is_in_a_script() { excerpt(span) } else { number.bounds().into_iter().chain(shared).join(", ") };
        [number.address.clone(), paint(BOLD, number.literal.value), notes, short_origin(span)]
    };
    let groups = numbers.iter().chunk_by(title);
    let group = |(title, numbers): (String, Vec<_>)| wrap("", &paint(BOLD, title)) + columns("  ", &numbers).as_str();
    groups.into_iter().map(|(title, numbers)| (title, numbers.map(row).collect())).map(group).join("\n")
}

/// The words of code just before and after a number, which are all that says what it is for.
fn excerpt(span: &Span) -> String {
    const BEFORE: usize = 24;
    const AFTER: usize = 8;
    let text = &span.source.text;
    let before: String = words(text[..span.start].chars().rev(), BEFORE).chars().rev().collect();
    let after = words(text[span.end..].chars(), AFTER);
    paint(DIM, format!("{before}{}{after}", span.text()).split_whitespace().join(" "))
}

/// Up to so many letters of a line, less a word that would be cut.
fn words(letters: impl Iterator<Item = char>, most: usize) -> String {
    let near: String = letters.take_while(|&letter| letter != '\n').take(most + 1).collect();
    let is_cut = near.chars().count() > most;
    near.trim_end_matches(|letter: char| is_cut && (letter.is_alphanumeric() || letter == '_')).to_owned()
}

pub fn numbers_json(rules: &Ruleset, numbers: &[&Number]) -> Value {
    let entry = |number: &&Number| {
        json!({
            "address": number.address,
            "value": number.literal.value,
            "min": number.literal.min,
            "max": number.literal.max,
            "kind": number.thing.map(|id| rules.kind_name(id)),
            "thing": number.thing.map(|id| rules.path(id)),
            "default": number.is_default(),
            "origin": number.literal.span.to_string(),
        })
    };
    numbers.iter().map(entry).collect()
}
