//! Breaking paragraphs into lines, at the largest size at which they fit.

use super::font::{Family, Widths};

const LINE_HEIGHT: f32 = 1.2;
const PARAGRAPH_GAP: f32 = 0.3;
/// A longer word may be broken. In ems.
const LONGEST_WORD: f32 = 12.0;
/// How much smaller each size that is tried is than the last.
const STEP: f32 = 0.96;

#[derive(Clone, Default)]
pub struct Paragraph {
    /// Its first words, which are bold.
    pub lead: String,
    pub rest: String,
    pub is_small_print: bool,
}

impl Paragraph {
    pub fn new(lead: &str, rest: &str) -> Self {
        Self { lead: lead.to_owned(), rest: rest.to_owned(), is_small_print: false }
    }
}

struct Word {
    text: String,
    width: f32,
    /// The width of the space before it. The rest of a broken word has none.
    space: f32,
    is_bold: bool,
}

/// Paragraphs that have been measured, each with its share of the size.
pub struct Block(Vec<(Vec<Word>, f32)>);

#[derive(Default)]
pub struct Line {
    pub lead: String,
    pub rest: String,
    pub size: f32,
    /// From the top of the block.
    pub baseline: f32,
}

pub struct Fitted {
    pub lines: Vec<Line>,
    pub size: f32,
    pub height: f32,
}

impl Block {
    pub fn new<'a>(paragraphs: impl IntoIterator<Item = &'a Paragraph>, family: Family) -> Self {
        let (bold, plain) = (Widths::of(family, true), Widths::of(family, false));
        let measured = paragraphs.into_iter().map(|it| {
            let words = words(&it.lead, &bold, true).into_iter().chain(words(&it.rest, &plain, false));
            (words.collect::<Vec<_>>(), if it.is_small_print { 0.72 } else { 1.0 })
        });
        Self(measured.filter(|(words, _)| !words.is_empty()).collect())
    }

    /// Nothing is ever cut: the size goes down for as long as it must.
    pub fn fit(&self, width: f32, height: f32, largest: f32) -> Fitted {
        let widest = self.0.iter().flat_map(|(words, _)| words).map(|word| word.width).fold(0.0, f32::max);
        let area: f32 =
            self.0.iter().flat_map(|(words, scale)| words.iter().map(move |it| it.width * scale * scale)).sum();
        let mut size = largest.min(width / widest).min((width * height / area).sqrt());
        loop {
            let fitted = self.wrapped(width, size);
            if fitted.height <= height || size < f32::EPSILON {
                return fitted;
            }
            size *= STEP;
        }
    }

    fn wrapped(&self, width: f32, full_size: f32) -> Fitted {
        let (mut lines, mut height) = (Vec::<Line>::new(), 0.0);
        for (words, scale) in &self.0 {
            let (size, mut used) = (full_size * scale, f32::INFINITY);
            height += if lines.is_empty() { 0.0 } else { PARAGRAPH_GAP * full_size };
            for word in words {
                used += (word.space + word.width) * size;
                let starts_a_line = used > width;
                if starts_a_line {
                    lines.push(Line { size, baseline: height + 0.94 * size, ..Line::default() });
                    (used, height) = (word.width * size, height + LINE_HEIGHT * size);
                }
                if let Some(line) = lines.last_mut() {
                    let run = if word.is_bold { &mut line.lead } else { &mut line.rest };
                    run.extend((word.space > 0.0 && !starts_a_line).then_some(' '));
                    run.push_str(&word.text);
                }
            }
        }
        Fitted { lines, size: full_size, height }
    }
}

fn words(text: &str, widths: &Widths, is_bold: bool) -> Vec<Word> {
    let mut words = Vec::new();
    for whole in text.split_whitespace() {
        let mut word = Word { text: String::new(), width: 0.0, space: widths.letter(' '), is_bold };
        for letter in whole.chars() {
            if word.width > LONGEST_WORD {
                words.push(std::mem::replace(&mut word, Word { text: String::new(), width: 0.0, space: 0.0, is_bold }));
            }
            word.text.push(letter);
            word.width += widths.letter(letter);
        }
        words.push(word);
    }
    words
}
