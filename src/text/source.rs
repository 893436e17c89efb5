//! A file's text, and places in it.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::name::{is_unprintable, printable, reorders_text, unquoted};

/// Named text, with the byte-order mark, line endings and accents made uniform.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Stored")]
pub struct Source {
    pub name: String,
    pub text: String,
    /// Where the first control character stood. The text holds a replacement mark there.
    #[serde(skip)]
    first_control: Option<usize>,
    #[serde(skip)]
    line_ends: Vec<usize>,
    /// For text that was put together from several places, the last of them.
    #[serde(skip)]
    composed_at: Option<Span>,
}

#[derive(Deserialize)]
struct Stored {
    name: String,
    text: String,
}

impl From<Stored> for Source {
    /// Older saves may hold marks that reorder text, and must still open.
    fn from(stored: Stored) -> Self {
        Self::cleaned(&stored.name, &stored.text.replace(reorders_text, "\u{fffd}"))
    }
}

impl Source {
    pub fn new(name: &str, text: &str) -> Arc<Self> {
        Arc::new(Self::cleaned(name, text))
    }

    fn cleaned(name: &str, text: &str) -> Self {
        let mut text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        if !text.is_ascii() {
            text = text.nfc().collect();
        }
        let first_control = text.find(is_unprintable);
        if first_control.is_some() {
            text = printable(&text);
        }
        let line_ends = text.match_indices('\n').map(|(at, _)| at).collect();
        Self { name: printable(name), text, first_control, line_ends, composed_at: None }
    }

    /// Text that is in no file as it stands. Whatever tells of it points at `place`.
    pub fn composed_at(place: &Span, text: &str) -> Span {
        Arc::new(Self { composed_at: Some(place.in_a_file().clone()), ..Self::cleaned(&place.source.name, text) })
            .whole()
    }

    /// The part of its name that follows the name of a `.zip`, if it was read from one.
    pub fn path_in_archive(&self) -> Option<&str> {
        self.name.to_ascii_lowercase().rfind(".zip/").map(|at| &self.name[at + ".zip/".len()..])
    }

    pub(super) fn first_control(self: &Arc<Self>) -> Option<Span> {
        self.first_control.map(|at| self.span(at..at + char::REPLACEMENT_CHARACTER.len_utf8()))
    }

    pub fn span(self: &Arc<Self>, range: Range<usize>) -> Span {
        Span { source: self.clone(), start: range.start, end: range.end }
    }

    pub fn whole(self: &Arc<Self>) -> Span {
        self.span(0..self.text.len())
    }
}

/// A stretch of a source. It displays as `file:line`.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub source: Arc<Source>,
    pub start: usize,
    pub end: usize,
}

impl Span {
    /// Text that is in no file, such as a command-line argument.
    pub fn loose(name: &str, text: &str) -> Self {
        Source::new(name, text).whole()
    }

    pub fn text(&self) -> &str {
        &self.source.text[self.start..self.end]
    }

    /// Itself or, if its text was composed, the place that stands for it.
    pub fn in_a_file(&self) -> &Self {
        self.source.composed_at.as_ref().unwrap_or(self)
    }

    pub fn line(&self) -> usize {
        let place = self.in_a_file();
        place.source.line_ends.partition_point(|&end| end < place.start) + 1
    }

    /// A part of this span, by bytes counted from its start.
    pub fn slice(&self, range: Range<usize>) -> Self {
        self.source.span(self.start + range.start..self.start + range.end)
    }

    pub fn trimmed(&self) -> Self {
        let text = self.text();
        let start = text.len() - text.trim_start().len();
        self.slice(start..start + text.trim().len())
    }

    pub fn unquoted(&self) -> Self {
        let (text, inner) = (self.text(), unquoted(self.text()));
        let start = if inner.len() == text.len() { 0 } else { text.chars().next().map_or(0, char::len_utf8) };
        self.slice(start..start + inner.len()).trimmed()
    }

    /// The trimmed, non-empty pieces between separators that stand outside quotes.
    pub fn split(&self, separator: char) -> Vec<Self> {
        let (mut pieces, mut start, mut quoted) = (Vec::new(), 0, false);
        for (at, letter) in self.text().char_indices().chain([(self.text().len(), separator)]) {
            quoted ^= matches!(letter, '"' | '“' | '”' | '„');
            if letter == separator && (!quoted || at == self.text().len()) {
                pieces.push(self.slice(start..at).trimmed());
                start = at + letter.len_utf8();
            }
        }
        pieces.retain(|piece| piece.start < piece.end);
        pieces
    }

    /// The trimmed text before and after the first `separator`.
    pub fn split_once(&self, separator: &str) -> Option<(Self, Self)> {
        let at = self.text().find(separator)?;
        let after = self.slice(at + separator.len()..self.text().len());
        Some((self.slice(0..at).trimmed(), after.trimmed()))
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.source.name, self.line())
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} at {self}", self.text())
    }
}
