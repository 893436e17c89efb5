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

fn inside(used: &Use) -> impl Iterator<Item = &Rc<Use>> {
    used.arguments.iter().flatten().flat_map(|argument| match argument {
        ruleset::Value::Keywords { uses, .. } => uses.as_slice(),
        _ => &[],
    })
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
fn phrase(rules: &Ruleset, keyword: ThingId) -> String {
    rules.usage(keyword).first().map(|usage| usage.replace(['[', ']'], "")).unwrap_or_default()
}
