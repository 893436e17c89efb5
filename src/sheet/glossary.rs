//! The keywords that some things use, and what they mean.

use std::rc::Rc;

use itertools::Itertools;
use minijinja::{Value, context};

use super::wording::Wording;
use crate::ruleset::{self, Ruleset, ThingId, Use};
use crate::text::Key;

/// The keywords on these things: written, derived, implied, or inside another's blank.
pub fn keywords_of(rules: &Ruleset, things: impl IntoIterator<Item = ThingId>) -> Vec<ThingId> {
    let uses = things.into_iter().flat_map(|id| rules[id].uses.iter());
    uses.flat_map(|used| [used].into_iter().chain(inside(used))).map(|used| used.keyword).unique().collect()
}

/// Those that a reader meets: in a printed field, in italics, or as part of what one of those means.
pub fn keywords_on_paper(wording: &Wording, things: impl IntoIterator<Item = ThingId>) -> Vec<ThingId> {
    let rules = wording.rules;
    let met = |id: ThingId| {
        let entries = wording.fields(rules[id].kind).flat_map(|field| &rules[id].fields[field]);
        let written = entries.flat_map(|entry| uses_in(&entry.value));
        let all = written.chain(rules[id].uses.iter().filter(|used| used.derived_at.is_some())).collect_vec();
        let is_printed = |used: &Use| wording.is_printed(used.keyword, true);
        let is_brought = |used: &Use| all.iter().any(|it| !it.implied && it.span == used.span && is_printed(it));
        let seen = all.iter().copied().filter(|used| !used.implied || is_brought(used));
        seen.flat_map(|used| [used].into_iter().chain(inside(used))).filter(|used| is_printed(used)).collect_vec()
    };
    things.into_iter().flat_map(met).map(|used| used.keyword).unique().collect()
}

/// Each of those with what it means. A phrase with words for blanks is given as it is first written.
pub fn meanings(wording: &Wording, things: &[ThingId]) -> impl Iterator<Item = (String, String)> {
    let rules = wording.rules;
    let has_words = |used: &Use| used.arguments.iter().flatten().any(|it| !matches!(it, ruleset::Value::Number(_)));
    let heading = move |id: ThingId| {
        let uses = things.iter().flat_map(|&thing| rules[thing].uses.iter()).filter(|used| used.keyword == id);
        let mut written = uses.filter(|used| !used.implied && used.derived_at.is_none() && has_words(used));
        written.next().map_or_else(|| phrase(rules, id), |used| used.span.text().to_owned())
    };
    keywords_on_paper(wording, things.iter().copied()).into_iter().map(move |id| (heading(id), wording.text(id)))
}

fn uses_in(value: &ruleset::Value) -> &[Rc<Use>] {
    if let ruleset::Value::Keywords { uses, .. } = value { uses } else { &[] }
}

fn inside(used: &Use) -> impl Iterator<Item = &Rc<Use>> {
    used.arguments.iter().flatten().flat_map(uses_in)
}

/// In the order of the alphabet. Keywords that are explained in the same words share an entry.
pub fn entries(wording: &Wording, keywords: impl IntoIterator<Item = ThingId>) -> Vec<Value> {
    let rules = wording.rules;
    let opens_with_a_blank = |id: ThingId| rules.text(id, "phrase").is_some_and(|phrase| phrase.starts_with('{'));
    let headword = |&id: &ThingId| if opens_with_a_blank(id) { rules.name(id).to_owned() } else { phrase(rules, id) };
    let sorted = keywords.into_iter().sorted_by_cached_key(|id| Key::of(&headword(id)));
    let phrased = sorted.map(|id| (phrase(rules, id), id, wording.text(id)));
    let explained = phrased.filter(|(.., text)| !text.is_empty()).collect_vec();
    let entry = |text: &String| {
        let alike = explained.iter().filter(|(.., other)| other == text);
        context! { labels => alike.map(|(phrase, id, _)| wording.label_as(*id, phrase)).collect_vec(), text }
    };
    explained.iter().map(|(.., text)| text).unique().map(entry).collect()
}

/// A keyword as it is written in full, with its blanks in capitals: `Draw N Cards`.
pub fn phrase(rules: &Ruleset, keyword: ThingId) -> String {
    rules.usage(keyword).first().map(|usage| usage.replace(['[', ']'], "")).unwrap_or_default()
}
