//! How names are compared, suggested and shown.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

/// A name with its letter case and spacing taken out, so that `sub zero` equals `Sub-Zero`.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key(String);

impl Key {
    pub fn of(name: &str) -> Self {
        if name.is_ascii() {
            Self(Folded::letters(name).map(|it| it.letter).collect())
        } else {
            let composed: String = name.nfc().collect();
            Self(Folded::letters(&composed).map(|it| it.letter).collect())
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is(&self, name: &str) -> bool {
        self.0.chars().eq(Folded::letters(name).map(|it| it.letter))
    }
}

/// One letter of a [`Key`], with the bytes of the written text that it came from.
#[derive(Debug, Clone, Copy)]
pub struct Folded {
    pub letter: char,
    pub start: usize,
    pub end: usize,
}

impl Folded {
    pub fn letters(text: &str) -> impl Iterator<Item = Folded> {
        text.char_indices().filter(|&(at, letter)| !is_spacing(text, at, letter)).flat_map(|(start, written)| {
            let end = start + written.len_utf8();
            straightened(written).to_lowercase().map(move |letter| Folded { letter, start, end })
        })
    }
}

/// An apostrophe, and a hyphen inside a word, count as spacing; the one in `Size -1` is a sign.
fn is_spacing(text: &str, at: usize, letter: char) -> bool {
    match letter {
        '-' => text[..at].ends_with(char::is_alphanumeric) && text[at + 1..].starts_with(char::is_alphabetic),
        _ => matches!(letter, '_' | '\'' | '’' | '‘') || letter.is_whitespace(),
    }
}

fn straightened(letter: char) -> char {
    match letter {
        '−' | '–' => '-',
        '×' => 'x',
        _ => letter,
    }
}

/// The candidate that `word` is most likely a slip for, if any is close.
pub fn nearest<S: AsRef<str>>(word: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    const LONGEST_COMPARED: usize = 80;
    let word = Key::of(word).0;
    let length = word.chars().count();
    if length > LONGEST_COMPARED {
        return None;
    }
    let distance = |candidate: &str| {
        let candidate = Key::of(candidate).0;
        let edits = strsim::osa_distance(&word, &candidate);
        let close = edits <= (length + 1) / 3
            || (length >= 3 && candidate.starts_with(&word))
            || (length >= 5 && candidate.contains(&word));
        close.then_some((edits, !candidate.starts_with(&word)))
    };
    let scored = candidates.into_iter().filter_map(|it| Some((distance(it.as_ref())?, it)));
    scored.min_by_key(|(edits, _)| *edits).map(|(_, candidate)| candidate)
}

/// The name as scripts spell it: `Hand Size` is `hand_size`.
pub fn identifier(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).join("_").to_lowercase()
}

/// `a, b or c`, cut short when the list is long.
pub fn listed<S: AsRef<str>>(items: impl IntoIterator<Item = S>, last_joint: &str) -> String {
    const MOST: usize = 24;
    let items: Vec<S> = items.into_iter().collect();
    let joined = |items: &[S]| items.iter().map(AsRef::as_ref).join(", ");
    match items.as_slice() {
        all if all.len() > MOST => format!("{} {last_joint} {} more", joined(&all[..MOST]), all.len() - MOST),
        [rest @ .., last] if !rest.is_empty() => format!("{} {last_joint} {}", joined(rest), last.as_ref()),
        all => joined(all),
    }
}

/// The text with anything that could steer a terminal replaced.
pub fn printable(text: &str) -> String {
    text.chars().map(|letter| if is_unprintable(letter) { '\u{fffd}' } else { letter }).collect()
}

pub(super) fn is_unprintable(letter: char) -> bool {
    letter.is_control() && letter != '\n' && letter != '\t'
}

/// The text inside one pair of straight or curly quotes, or all of it if it is not quoted.
pub fn unquoted(text: &str) -> &str {
    const QUOTES: [char; 4] = ['"', '“', '”', '„'];
    let inner = text.strip_prefix(QUOTES).and_then(|rest| rest.strip_suffix(QUOTES));
    inner.filter(|inner| !inner.contains(QUOTES)).unwrap_or(text)
}

/// The word as a shell needs it.
pub fn for_a_shell(word: &str) -> String {
    // shlex would quote the `=` of a setting and the comma between bots, which need none here.
    let is_plain = word.chars().all(|letter| letter.is_alphanumeric() || "-_+=,./:".contains(letter));
    shlex::try_quote(word).ok().filter(|_| !is_plain).map_or_else(|| word.to_owned(), String::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_ignore_case_spacing_and_composition() {
        assert_eq!(Key::of("Sub-Zero"), Key::of("sub  zero"));
        assert_eq!(Key::of("finish_at"), Key::of("Finish At"));
        assert_eq!(Key::of("E\u{301}lan’s"), Key::of("élan's"));
        assert_ne!(Key::of("Size -1"), Key::of("Size 1"));
    }

    #[test]
    fn only_close_words_are_suggested() {
        assert_eq!(nearest("Stunn", ["Setup", "Stun"]), Some("Stun"));
        assert_eq!(nearest("Banana", ["Setup", "Stun"]), None);
    }
}
