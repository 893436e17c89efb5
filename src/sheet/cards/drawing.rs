//! Where everything goes on a card.

use std::rc::Rc;

use itertools::Itertools;

use super::canvas::{Align, Area, BLEED, CARD, Canvas, POINT};
use super::design::{Colour, Design};
use super::face::Face;
use super::pictures::Art;
use super::text::{Block, Paragraph};
use crate::ruleset::Cost;

const BAND: f32 = 140.0;
const HEADING: Area = Area { x: 40.0, y: 32.0, width: 550.0, height: 100.0 };
const BODY: Area = Area { x: 40.0, y: BAND + 18.0, width: 550.0, height: 658.0 };
const FOOTER: Area = Area { x: 40.0, y: 824.0, width: 550.0, height: 26.0 };
const GAP: f32 = 16.0;
const SYMBOL: f32 = 68.0;
/// A dearer cost has a number before each suit's symbol.
const MOST_SYMBOLS: u32 = 7;
const MOST_REMINDERS: usize = 12;
const FIGURES_IN_A_ROW: usize = 4;
/// Sizes of the rules text, in points. Below the second, the picture and the reminders give way to it.
const LARGEST: f32 = 11.0;
const COMFORTABLE: f32 = 7.0;

/// What costs are drawn with.
pub struct Symbol {
    pub letter: String,
    pub outline: &'static str,
    pub colour: Colour,
}

/// Gives the size of its rules text too, in points.
pub fn front(face: &Face, design: &Design, suits: &[Symbol], has_bleed: bool) -> (Canvas, f32) {
    let (mut canvas, mut body) = (Canvas::new(design.family), BODY);
    cover(&mut canvas, design.paper, design.background.as_ref(), has_bleed);
    heading(&mut canvas, face, design, suits);
    if face.cost.size() > 0 {
        cost(&mut canvas, &face.cost, suits, body.take(SYMBOL, GAP), design.ink);
    }
    let in_a_row = face.figures.len().div_ceil(face.figures.len().div_ceil(FIGURES_IN_A_ROW).max(1));
    let rows = face.figures.chunks(in_a_row.max(1)).collect_vec();
    let figures_height = rows.len() as f32 * (86.0 + GAP);

    let rules = Block::new(&face.paragraphs, design.family);
    let is_comfortable = |block: &Block, height: f32| {
        height > 0.0 && block.fit(BODY.width, height, LARGEST * POINT).size >= COMFORTABLE * POINT
    };
    let emblem = face.suit.filter(|_| face.is_a_suit);
    if design.picture.is_some() || emblem.is_some() {
        let room = body.height - figures_height - GAP;
        let tallest = (design.picture_height as f32 * 10.0).min(room);
        let mut heights = [1.0, 0.85, 0.7, 0.55].into_iter().map(|share| share * tallest);
        let area =
            body.take(heights.find(|height| is_comfortable(&rules, room - height)).unwrap_or(0.4 * tallest), GAP);
        match (&design.picture, emblem) {
            (Some(art), _) => canvas.picture(art, area),
            (None, Some(suit)) => {
                let square = Area { x: (CARD.width - area.height) / 2.0, width: area.height, ..area };
                symbol(&mut canvas, &suits[suit], square, suits[suit].colour);
            }
            (None, None) => {}
        }
    }
    rows.iter().for_each(|row| figures(&mut canvas, row, body.take(86.0, GAP), design));

    let most = if design.has_reminders { face.reminders.len().min(MOST_REMINDERS) } else { 0 };
    let with_reminders =
        |count: usize| Block::new(face.paragraphs.iter().chain(&face.reminders[..count]), design.family);
    let block = (1..=most).rev().map(with_reminders).find(|block| is_comfortable(block, body.height)).unwrap_or(rules);
    let size = canvas.text(&block, body, LARGEST, Align::TopLeft, design.ink);
    let footer = Paragraph::new("", design.footer.as_ref().unwrap_or(&face.footer));
    canvas.label(footer, FOOTER, 5.5, Align::Centre, design.ink);
    (canvas, size)
}

pub fn back(title: &str, design: &Design, has_bleed: bool) -> Canvas {
    let mut canvas = Canvas::new(design.family);
    cover(&mut canvas, design.back_colour, design.back.as_ref(), has_bleed);
    if design.back.is_none() {
        let ink = design.back_colour.contrast();
        // Well inside the edge, where a printer's drift of a millimetre does not show.
        canvas.frame(CARD.grown(-60.0), ink);
        canvas.label(Paragraph::new(title, ""), CARD.grown(-95.0), 20.0, Align::Centre, ink);
    }
    canvas
}

/// A picture is fitted to the cut. A larger copy beneath it fills the bleed.
fn cover(canvas: &mut Canvas, colour: Colour, art: Option<&Rc<Art>>, has_bleed: bool) {
    canvas.fill(CARD.grown(BLEED), colour);
    for area in has_bleed.then(|| CARD.grown(BLEED)).into_iter().chain([CARD]) {
        art.into_iter().for_each(|art| canvas.picture(art, area));
    }
}

fn heading(canvas: &mut Canvas, face: &Face, design: &Design, suits: &[Symbol]) {
    let (mut area, ink) = (HEADING, design.colour.contrast());
    canvas.fill(Area { height: BAND + BLEED, ..CARD.grown(BLEED) }, design.colour);
    // In the corner, where it shows in a fanned hand.
    if let Some(suit) = face.suit {
        symbol(canvas, &suits[suit], Area { y: area.y + 6.0, width: 86.0, height: 86.0, ..area }, ink);
        area = Area { x: area.x + 104.0, width: area.width - 104.0, ..area };
    }
    let name = if face.subtitle.is_empty() { area } else { area.take(68.0, 0.0) };
    canvas.label(Paragraph::new(&face.name, ""), name, 14.0, Align::Left, ink);
    canvas.label(Paragraph::new("", &face.subtitle), area, 7.0, Align::Left, ink);
}

fn symbol(canvas: &mut Canvas, suit: &Symbol, area: Area, colour: Colour) {
    canvas.outline(suit.outline, area, colour);
    let (letter, inside) = (Paragraph::new(&suit.letter, ""), area.grown(-0.18 * area.width));
    canvas.label(letter, inside, 0.5 * area.width / POINT, Align::Centre, colour.contrast());
}

fn cost(canvas: &mut Canvas, cost: &Cost, suits: &[Symbol], row: Area, ink: Colour) {
    let is_counted = cost.size() > MOST_SYMBOLS;
    let places = if is_counted { 2 * cost.iter().count() } else { cost.size() as usize };
    let step = (SYMBOL + 8.0).min(row.width / places as f32);
    let mut squares =
        (0..places).map(|at| Area { x: row.x + at as f32 * step, width: 0.9 * step, height: 0.9 * step, ..row });
    for (suit, count) in cost.iter() {
        if let Some(square) = is_counted.then(|| squares.next()).flatten() {
            canvas.label(Paragraph::new(&format!("{count}×"), ""), square, 12.0, Align::Centre, ink);
        }
        for square in squares.by_ref().take(if is_counted { 1 } else { count.into() }) {
            symbol(canvas, &suits[suit], square, suits[suit].colour);
        }
    }
}

fn figures(canvas: &mut Canvas, figures: &[(String, String)], row: Area, design: &Design) {
    let step = (row.width + GAP) / figures.len() as f32;
    for (at, (name, value)) in figures.iter().enumerate() {
        let tile = Area { x: row.x + at as f32 * step, width: step - GAP, ..row };
        let mut inside = tile.grown(-5.0);
        canvas.frame(tile, design.colour);
        canvas.label(Paragraph::new(value, ""), inside.take(50.0, 0.0), 12.0, Align::Centre, design.ink);
        canvas.label(Paragraph::new("", name), inside, 6.0, Align::Centre, design.ink);
    }
}
