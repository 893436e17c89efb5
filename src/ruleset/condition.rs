//! Tests of keywords, such as `Low or Ranged` and `not High and not Low`.

use std::rc::Rc;

use super::{Ruleset, ThingId, Use};
use crate::text::{Key, Problem, Span};

#[derive(Debug, PartialEq, Eq)]
pub struct Condition {
    pub text: String,
    /// Holds if, in any one group, every keyword is present or absent as it says.
    groups: Vec<Vec<(ThingId, bool)>>,
}

impl Condition {
    pub fn read(written: &Span, rules: &Ruleset) -> Result<Self, Problem> {
        let text = written.text().to_owned();
        if matches!(Key::of(&text).as_str(), "any" | "anything") {
            return Ok(Self { text, groups: vec![Vec::new()] });
        }
        let kind = rules.require_kind("keyword")?;
        let term = |term: &Span| match split_at_word(term, "not").as_slice() {
            [before, name] if before.text().is_empty() => Ok((rules.require_at(kind, name)?, false)),
            _ => Ok((rules.require_at(kind, term)?, true)),
        };
        let group = |group: &Span| split_at_word(group, "and").iter().map(term).collect();
        let groups = split_at_word(written, "or").iter().map(group).collect::<Result<_, Problem>>()?;
        Ok(Self { text, groups })
    }

    pub fn holds_for(&self, uses: &[Rc<Use>]) -> bool {
        self.holds(|keyword| uses.iter().any(|used| used.keyword == keyword))
    }

    pub fn holds(&self, has: impl Fn(ThingId) -> bool) -> bool {
        self.groups.iter().any(|group| group.iter().all(|&(keyword, wanted)| has(keyword) == wanted))
    }
}

/// The trimmed pieces of `text` between occurrences of a whole word.
pub(super) fn split_at_word(text: &Span, word: &str) -> Vec<Span> {
    let (mut pieces, mut piece_start, mut at) = (Vec::new(), 0, 0);
    for next in text.text().split_inclusive(char::is_whitespace) {
        if next.trim().eq_ignore_ascii_case(word) {
            pieces.push(text.slice(piece_start..at).trimmed());
            piece_start = at + next.len();
        }
        at += next.len();
    }
    pieces.push(text.slice(piece_start..at).trimmed());
    pieces
}
