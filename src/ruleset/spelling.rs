//! What an unknown keyword was probably meant to be.

use itertools::Itertools;

use super::Ruleset;
use crate::text::{Key, Problem, Problems, Span, nearest};

impl Ruleset {
    /// `in_a_blank` it may only be a wrong way to cut up the line, so no time is spent on it.
    pub(super) fn unknown_keyword(&self, written: &Span, in_a_blank: bool) -> Problem {
        let respelt = (!in_a_blank).then(|| self.respelt(written.text())).flatten();
        let guess = respelt.or_else(|| self.nearest_phrase(written.text()));
        Problem::not_found("keyword", written.text())
            .at(written, guess.map_or("no such keyword".into(), |it| format!("did you mean `{it}`?")))
            .help(format!("`kumite list {} keyword` shows every keyword", self.system_name()))
    }

    /// The same words with each slip mended, if they then make sense. This keeps what is in the blanks.
    fn respelt(&self, written: &str) -> Option<String> {
        let phrases = self.keywords.iter().flat_map(|def| &def.phrases).map(|phrase| phrase.text.as_str());
        let all = phrases.chain(self.names("keyword")).chain(self.names("suit")).flat_map(str::split_whitespace);
        let known = all.filter(|word| !word.contains('{')).unique().collect_vec();
        let words = written.split_whitespace().filter(|word| word.contains(char::is_alphanumeric)).map(|word| {
            let key = Key::of(word);
            let is_sound = word.contains(|it: char| it.is_ascii_digit()) || known.iter().any(|it| key.is(it));
            if is_sound { word } else { nearest(word, known.iter().copied()).unwrap_or(word) }
        });
        let (mended, mut problems) = (words.collect_vec().join(" "), Problems::default());
        let is_read = !self.find_keywords(&Span::loose("", &mended), true, &mut problems).is_empty();
        (is_read && problems.is_empty()).then_some(mended)
    }

    fn nearest_phrase(&self, written: &str) -> Option<String> {
        let digits: String = written.chars().filter(char::is_ascii_digit).collect();
        let number = if digits.is_empty() { "1" } else { &digits };
        let phrases = self.keywords.iter().flat_map(|def| &def.phrases);
        nearest(written, phrases.map(|phrase| phrase.text.replace("{n}", number)))
    }
}
