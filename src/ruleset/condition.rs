//! Tests of keywords, such as `Low or Ranged` and `not High and not Low`.

use super::ThingId;
use crate::text::Span;

#[derive(Debug, PartialEq, Eq)]
pub struct Condition {
    pub text: String,
    /// Holds if, in any one group, every keyword is present or absent as it says.
    pub(super) groups: Vec<Vec<(ThingId, bool)>>,
}

impl Condition {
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
