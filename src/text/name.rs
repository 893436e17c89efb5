//! How names are compared, suggested and shown.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::decompose_canonical;

/// A name with its letter case and spacing taken out, so that `sub zero` equals `Sub-Zero`.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key(String);

impl Key {
    pub fn of(name: &str) -> Self {
        if name.is_ascii() {
            // A tenth of loading is spent here otherwise.
            let mut key = String::with_capacity(name.len());
            let letters =
                name.char_indices().filter(|&(at, it)| it.is_ascii_alphanumeric() || !is_spacing(name, at, it));
            letters.for_each(|(_, letter)| key.push(letter.to_ascii_lowercase()));
            Self(key)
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

    pub fn unaccented(&self) -> Self {
        if self.0.is_ascii() {
            return self.clone();
        }
        Self(self.0.chars().filter(|letter| !ACCENTS.contains(letter)).map(unaccented).collect())
    }

    /// Those of `all` that have this name or, if none has, that have it but for accents.
    pub fn pick<T, S: AsRef<str>>(&self, all: impl IntoIterator<Item = (T, S)>) -> Vec<T> {
        let (plain, mut exact, mut alike) = (self.unaccented(), Vec::new(), Vec::new());
        for (item, name) in all {
            match Self::of(name.as_ref()) {
                key if key == *self => exact.push(item),
                key if key.unaccented() == plain => alike.push(item),
                _ => {}
            }
        }
        if exact.is_empty() { alike } else { exact }
    }

    /// The places of the names that fit best: as a whole, by their start, or anywhere inside.
    pub fn pick_by_part<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Vec<usize> {
        let plain = self.unaccented();
        let fit = |name: &str| {
            let key = Self::of(name);
            let bare = key.unaccented();
            let (starts, bare_starts) = (key.0.starts_with(&self.0), bare.0.starts_with(&plain.0));
            let fits =
                [key == *self, bare == plain, starts, bare_starts, key.0.contains(&self.0), bare.0.contains(&plain.0)];
            fits.iter().position(|&fits| fits)
        };
        let fitting = names.into_iter().enumerate().filter_map(|(at, name)| Some((at, fit(name)?)));
        fitting.min_set_by_key(|&(_, fit)| fit).into_iter().map(|(at, _)| at).collect()
    }
}

/// Unicode's combining accents. The marks of scripts such as Devanagari and kana are not among them.
const ACCENTS: std::ops::RangeInclusive<char> = '\u{300}'..='\u{36f}';

/// A small letter as it is typed on a keyboard that has no accents.
pub fn unaccented(letter: char) -> char {
    let (mut base, mut has_only_accents) = (None, true);
    decompose_canonical(letter, |part| match base {
        None => base = Some(part),
        Some(_) => has_only_accents &= ACCENTS.contains(&part),
    });
    match base.filter(|_| has_only_accents).unwrap_or(letter) {
        'ø' => 'o',
        'ł' => 'l',
        'đ' => 'd',
        'ı' => 'i',
        plain => plain,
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
        // An older save may name a fighter with one, where its rules now have the replacement mark.
        _ if reorders_text(letter) => char::REPLACEMENT_CHARACTER,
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
    listed_up_to(24, items, last_joint)
}

/// `a, b and 3 more`
pub fn listed_up_to<S: AsRef<str>>(most: usize, items: impl IntoIterator<Item = S>, last_joint: &str) -> String {
    let items: Vec<S> = items.into_iter().collect();
    let joined = |items: &[S]| items.iter().map(AsRef::as_ref).join(", ");
    match items.as_slice() {
        all if all.len() > most => format!("{} {last_joint} {} more", joined(&all[..most]), all.len() - most),
        [rest @ .., last] if !rest.is_empty() => format!("{} {last_joint} {}", joined(rest), last.as_ref()),
        all => joined(all),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The text with anything that could steer a terminal replaced.
pub fn printable(text: &str) -> String {
    text.chars().map(|letter| if is_unprintable(letter) { '\u{fffd}' } else { letter }).collect()
}

pub(super) fn is_unprintable(letter: char) -> bool {
    (letter.is_control() && letter != '\n' && letter != '\t') || reorders_text(letter)
}

/// The embeddings, overrides and isolates of bidirectional text, which can make a line read as another.
pub(super) fn reorders_text(letter: char) -> bool {
    matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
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
    fn accents_count_only_where_they_tell_names_apart() {
        let names = ["Raúl", "Rene", "René", "Zoé", "Zoë", "Søren Łuk", "İpek", "ガイ"];
        let pick = |typed: &str| Key::of(typed).pick(names.map(|name| (name, name)));
        assert_eq!(pick("raul"), ["Raúl"]);
        assert_eq!((pick("rene"), pick("RENE\u{301}")), (vec!["Rene"], vec!["René"]));
        assert_eq!(pick("zoe"), ["Zoé", "Zoë"]);
        assert_eq!((pick("soren luk"), pick("ipek")), (vec!["Søren Łuk"], vec!["İpek"]));
        assert!(pick("カイ").is_empty());
    }

    #[test]
    fn only_close_words_are_suggested() {
        assert_eq!(nearest("Stunn", ["Setup", "Stun"]), Some("Stun"));
        assert_eq!(nearest("Banana", ["Setup", "Stun"]), None);
    }
}
