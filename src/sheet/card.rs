//! Fitting a card's words on it. A page holds no script, so their size is worked out here.
//! Lengths are in millimetres, and follow `deck.css`.

use serde::Serialize;
use unicode_width::UnicodeWidthChar;

const WIDTH: f64 = 53.5;
/// What the margins and the gaps leave.
const HEIGHT: f64 = 75.0;
const COST_WIDTH: f64 = 6.5;
const POINT: f64 = 0.3528;
const LINE_HEIGHT: f64 = 1.22;
/// Any smaller, and the words would run into the letter in the corner.
const SMALLEST_EMBLEM: f64 = 10.0;
/// The size of the suit's words, in points, from the usual to the least that can be read.
const SIZES: [f64; 5] = [9.0, 8.0, 7.0, 6.0, 5.0];

pub struct Words<'a> {
    pub name: &'a str,
    pub about: &'a str,
    /// The text of each move that is listed.
    pub moves: Vec<String>,
    pub game: &'a str,
}

#[derive(Serialize)]
pub struct Sizes {
    emblem: f64,
    name: f64,
    about: f64,
    moves: f64,
}

impl Words<'_> {
    /// The largest sizes at which it all fits, or as an error the smallest.
    pub fn sizes(&self) -> Result<Sizes, Sizes> {
        let mut fitting = SIZES.into_iter().map(|about| self.at(about)).filter(|it| it.emblem >= SMALLEST_EMBLEM);
        fitting.next().ok_or_else(|| Sizes { emblem: SMALLEST_EMBLEM, ..self.at(SIZES[SIZES.len() - 1]) })
    }

    /// The emblem takes the room that the words leave.
    fn at(&self, about: f64) -> Sizes {
        let (name, moves) = (about + 6.0, about.min(7.0));
        let rows = self.moves.iter().map(|text| height(text, moves, WIDTH - COST_WIDTH) + 0.9).sum::<f64>();
        // The name is in bold capitals, spaced out, and may have a mark after it.
        let heading = height(&format!("{} H1", self.name.to_uppercase()), name, WIDTH / 1.15);
        let words = heading + height(self.about, about, WIDTH) + rows + height(self.game, 5.0, WIDTH);
        let largest = if self.moves.len() > 4 { 20.0 } else { 30.0 };
        Sizes { emblem: (HEIGHT - words).floor().min(largest), name, about, moves }
    }
}

/// The largest size at which a named card's paragraphs fit under its name and figures, or as an error the smallest.
pub fn text_size(name: &str, figures: usize, paragraphs: &[String], footer: &str) -> Result<f64, f64> {
    const FIGURES_IN_A_ROW: usize = 3;
    const ROW_OF_FIGURES: f64 = 14.0;
    let fixed = figures.div_ceil(FIGURES_IN_A_ROW) as f64 * ROW_OF_FIGURES + height(footer, 5.0, WIDTH);
    let fits = |&size: &f64| {
        let words = paragraphs.iter().map(|text| height(text, size, WIDTH / 1.05) + 1.5).sum::<f64>();
        fixed + height(&format!("{name} H1"), size + 3.0, WIDTH / 1.1) + words <= HEIGHT
    };
    [11.0].into_iter().chain(SIZES).find(fits).ok_or(SIZES[SIZES.len() - 1])
}

/// How tall some text is when it is wrapped to a width.
fn height(text: &str, points: f64, width: f64) -> f64 {
    let (room, mut lines, mut used) = (width / (points * POINT), 0.0, f64::INFINITY);
    for word in text.split_whitespace() {
        let length: f64 = word.chars().map(ems).sum();
        used += ems(' ') + length;
        if used > room {
            (lines, used) = (lines + (length / room).ceil(), length % room);
        }
    }
    lines * points * POINT * LINE_HEIGHT
}

/// About how wide a letter of Helvetica is, erring on the wide side.
fn ems(letter: char) -> f64 {
    match letter {
        ' ' | 'i' | 'j' | 'l' | 'f' | 't' | 'I' | '.' | ',' | ':' | ';' | '\'' => 0.3,
        'r' | '(' | ')' | '-' => 0.36,
        'm' | 'w' | 'M' | 'W' | '%' | '@' | '—' => 0.95,
        _ if letter.width() == Some(2) => 1.05,
        _ if letter.is_uppercase() => 0.75,
        _ if letter.is_ascii() => 0.57,
        _ => 0.65,
    }
}
