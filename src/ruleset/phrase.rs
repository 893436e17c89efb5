//! The written shapes of keywords, such as `Draw {n} Card[s]`, and how text is matched to them.

use std::ops::Range;

use super::Type;
use super::schema::Kind;
use crate::text::{Folded, Key, Problem, Span, identifier, unaccented};

const MOST_BLANKS: usize = 8;
const MOST_OPTIONAL_PARTS: usize = 6;
/// Blanks side by side can split a line in very many ways.
const MOST_TRIES: usize = 20_000;
const SEPARATORS: &[char] = &['(', ')', ','];

/// The marks that a blank of each type cannot hold.
type Stops = fn(&Type) -> &'static [char];

/// A `{blank}` in a keyword's phrases. Handlers see it as a variable.
#[derive(Debug, Clone)]
pub struct Blank {
    pub name: String,
    pub holds: Type,
}

#[derive(Debug, Clone)]
enum Piece {
    Letters(Vec<char>),
    Number(usize),
    /// Words up to any of these marks.
    Words(usize, &'static [char]),
}

/// One way to write a keyword, with each optional part either in or out.
#[derive(Debug, Clone)]
pub struct Phrase {
    pub text: String,
    pieces: Vec<Piece>,
}

/// How a keyword or a command is written.
#[derive(Debug, Clone, Default)]
pub struct KeywordDef {
    pub blanks: Vec<Blank>,
    pub phrases: Vec<Phrase>,
    /// The keyword's handlers, as places in the ruleset's.
    pub handlers: Vec<usize>,
}

/// Where a phrase ends, and the bytes that fill each of its blanks.
#[derive(Debug, Clone)]
pub struct Fit {
    pub end: usize,
    pub blanks: Vec<(usize, Range<usize>)>,
}

impl Phrase {
    /// Reads every variant of a phrase, and adds the blanks that are new to `blanks`.
    pub fn read(written: &Span, blanks: &mut Vec<Blank>, kinds: &[Kind]) -> Result<Vec<Self>, Problem> {
        let stops: Stops = |holds| if *holds == Type::Dice { &[] } else { SEPARATORS };
        let variants = Self::variants(written, blanks, kinds, stops)?;
        if !variants.iter().all(|it| it.pieces.iter().any(|piece| matches!(piece, Piece::Letters(_)))) {
            return Err(Problem::new("a phrase needs a word of its own").at(written, "in this phrase"));
        }
        Ok(variants)
    }

    /// As [`Phrase::read`], for the shape of a whole line. It needs no word of its own, its text can
    /// hold commas, and its keywords brackets too.
    pub fn read_line(written: &Span, blanks: &mut Vec<Blank>, kinds: &[Kind]) -> Result<Vec<Self>, Problem> {
        Self::variants(written, blanks, kinds, |holds| match holds {
            Type::Keywords | Type::Dice => &[],
            Type::Text => &['(', ')'],
            _ => SEPARATORS,
        })
    }

    fn variants(written: &Span, blanks: &mut Vec<Blank>, kinds: &[Kind], stops: Stops) -> Result<Vec<Self>, Problem> {
        let fault = |message: String| Problem::new(message).at(written, "in this phrase");
        let text = written.text();
        if text.matches('{').count() > MOST_BLANKS || text.matches('[').count() > MOST_OPTIONAL_PARTS {
            return Err(fault(format!(
                "a phrase has at most {MOST_BLANKS} blanks and {MOST_OPTIONAL_PARTS} optional parts"
            )));
        }
        let mut slots = Vec::new();
        for (open, _) in text.match_indices('{') {
            let close = open + text[open..].find('}').ok_or_else(|| fault("a blank is never closed".into()))?;
            let blank = read_blank(&written.slice(open + 1..close).trimmed(), kinds)?;
            // `Use {suit} as {suit}` has the blanks `suit` and `suit2`.
            let repeats = text[..open].matches(&text[open..=close]).count();
            let name = if repeats == 0 { blank.name } else { format!("{}{}", blank.name, repeats + 1) };
            slots.push(blanks.iter().position(|known| known.name == name).unwrap_or_else(|| {
                blanks.push(Blank { name, holds: blank.holds });
                blanks.len() - 1
            }));
        }
        Ok((0..1 << text.matches('[').count()).map(|kept| Self::variant(text, kept, &slots, blanks, stops)).collect())
    }

    /// The phrase with those optional parts whose bits are set in `kept`.
    fn variant(written: &str, mut kept: usize, slots: &[usize], blanks: &[Blank], stops: Stops) -> Self {
        let (mut text, mut pieces, mut letters) = (String::new(), Vec::new(), String::new());
        let (mut slots, mut keeping, mut rest) = (slots.iter(), true, written.chars());
        let flush = |letters: &mut String, pieces: &mut Vec<Piece>| {
            let folded: Vec<char> = Key::of(&std::mem::take(letters)).as_str().chars().collect();
            pieces.extend((!folded.is_empty()).then_some(Piece::Letters(folded)));
        };
        while let Some(letter) = rest.next() {
            match letter {
                '[' => (keeping, kept) = (kept & 1 == 1, kept >> 1),
                ']' => keeping = true,
                '{' => {
                    rest.find(|&letter| letter == '}');
                    let Some(&slot) = slots.next().filter(|_| keeping) else { continue };
                    flush(&mut letters, &mut pieces);
                    pieces.push(match &blanks[slot].holds {
                        Type::Number { .. } => Piece::Number(slot),
                        holds => Piece::Words(slot, stops(holds)),
                    });
                    text += &format!("{{{}}}", blanks[slot].name);
                }
                _ if keeping => {
                    letters.push(letter);
                    text.push(letter);
                }
                _ => {}
            }
        }
        flush(&mut letters, &mut pieces);
        Self { text: text.split_whitespace().collect::<Vec<_>>().join(" "), pieces }
    }

    /// The phrase as it is typed without accents.
    pub fn unaccented(&self) -> Self {
        let plain = |piece: &Piece| match piece {
            Piece::Letters(letters) => Piece::Letters(letters.iter().copied().map(unaccented).collect()),
            blank => blank.clone(),
        };
        Self { text: self.text.clone(), pieces: self.pieces.iter().map(plain).collect() }
    }

    /// Whether it is one blank and nothing else.
    pub fn is_bare(&self) -> bool {
        matches!(self.pieces.as_slice(), [Piece::Words(..)])
    }

    /// Every way in which the phrase fits `letters` from `start`. Blanks are not yet read.
    pub fn fits(&self, letters: &[Folded], start: usize) -> Vec<Fit> {
        let mut fits = Vec::new();
        fit(&self.pieces, letters, start, &mut Vec::new(), &mut fits, &mut { MOST_TRIES });
        fits
    }
}

fn read_blank(inside: &Span, kinds: &[Kind]) -> Result<Blank, Problem> {
    let (name, holds) = inside.split_once(":").unwrap_or_else(|| (inside.clone(), inside.clone()));
    let is_letter = inside.text().len() == 1;
    let holds = if is_letter { Type::ANY_NUMBER } else { Type::read(&holds, kinds)? };
    Ok(Blank { name: identifier(name.text()), holds })
}

fn fit(
    pieces: &[Piece],
    letters: &[Folded],
    at: usize,
    blanks: &mut Vec<(usize, Range<usize>)>,
    fits: &mut Vec<Fit>,
    tries: &mut usize,
) {
    let Some(tries_left) = tries.checked_sub(1) else { return };
    *tries = tries_left;
    let Some((piece, later)) = pieces.split_first() else {
        if is_word_end(letters, at) {
            fits.push(Fit { end: at, blanks: blanks.clone() });
        }
        return;
    };
    let run = |accepts: &dyn Fn(char) -> bool| at + letters[at..].iter().take_while(|it| accepts(it.letter)).count();
    let mut fill = |slot: usize, end: usize| {
        blanks.push((slot, letters[at].start..letters[end - 1].end));
        fit(later, letters, end, blanks, fits, tries);
        blanks.pop();
    };
    match piece {
        Piece::Letters(wanted) => {
            if letters[at..].iter().map(|it| it.letter).take(wanted.len()).eq(wanted.iter().copied()) {
                fit(later, letters, at + wanted.len(), blanks, fits, tries);
            }
        }
        Piece::Number(slot) => {
            let mut ends = at + 1..=run(&|letter| letter.is_ascii_digit());
            if let Some(end) = ends.find(|&end| is_word_end(letters, end) || !letters[end].letter.is_ascii_digit()) {
                fill(*slot, end);
            }
        }
        Piece::Words(slot, stops) => {
            let ends = at + 1..=run(&|letter| !stops.contains(&letter));
            ends.filter(|&end| is_word_end(letters, end)).for_each(|end| fill(*slot, end));
        }
    }
}

pub fn is_word_end(letters: &[Folded], at: usize) -> bool {
    match (at.checked_sub(1).map(|before| letters[before]), letters.get(at)) {
        (Some(last), Some(next)) => {
            last.end < next.start || !last.letter.is_alphanumeric() || !next.letter.is_alphanumeric()
        }
        _ => true,
    }
}
