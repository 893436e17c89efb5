//! Shapes, pictures and words as SVG. Lengths are in tenths of a millimetre.

use std::rc::Rc;

use quick_xml::escape::escape;

use super::design::Colour;
use super::font::Family;
use super::pictures::Art;
use super::text::{Block, Paragraph};
use crate::text::printable;

pub const POINT: f32 = 3.528;
pub const CARD: Area = Area { x: 0.0, y: 0.0, width: 630.0, height: 880.0 };
/// How far colour runs on past the cut.
pub const BLEED: f32 = 30.0;

#[derive(Clone, Copy)]
pub struct Area {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Area {
    pub fn grown(self, by: f32) -> Self {
        Self { x: self.x - by, y: self.y - by, width: self.width + 2.0 * by, height: self.height + 2.0 * by }
    }

    /// Cuts a strip off the top, and a gap after it.
    pub fn take(&mut self, height: f32, gap: f32) -> Self {
        let strip = Self { height, ..*self };
        (self.y, self.height) = (self.y + height + gap, self.height - height - gap);
        strip
    }

    pub fn view_box(self) -> String {
        format!("{} {} {} {}", self.x, self.y, self.width, self.height)
    }

    fn attributes(self) -> String {
        let Self { x, y, width, height } = self;
        format!(r#"x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}""#)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    TopLeft,
    Left,
    Centre,
}

/// One side of a card.
pub struct Canvas {
    pub family: Family,
    pub pictures: Vec<Rc<Art>>,
    /// All its words, as plain text.
    pub words: String,
    shapes: String,
}

impl Canvas {
    pub fn new(family: Family) -> Self {
        Self { family, pictures: Vec::new(), words: String::new(), shapes: String::new() }
    }

    pub fn group(&self, id: &str) -> String {
        let family = self.family.name();
        format!("<g id=\"{id}\" font-family=\"'Card {family}', {family}\">\n{}</g>\n", self.shapes)
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.shapes == other.shapes && (self.words.is_empty() || self.family == other.family)
    }

    pub fn fill(&mut self, area: Area, colour: Colour) {
        self.shapes += &format!("<rect {} fill=\"{colour}\"/>\n", area.attributes());
    }

    pub fn frame(&mut self, area: Area, colour: Colour) {
        let place = area.attributes();
        self.shapes += &format!("<rect {place} rx=\"10\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"3\"/>\n");
    }

    /// `path` is drawn in a square of 100.
    pub fn outline(&mut self, path: &str, Area { x, y, width, .. }: Area, colour: Colour) {
        let place = format!("translate({x:.1} {y:.1}) scale({:.3})", width / 100.0);
        self.shapes += &format!("<path d=\"{path}\" transform=\"{place}\" fill=\"{colour}\"/>\n");
    }

    pub fn picture(&mut self, art: &Rc<Art>, area: Area) {
        self.pictures.push(art.clone());
        self.shapes += &format!("<use href=\"#picture-{}\" {}/>\n", art.id, area.attributes());
    }

    pub fn label(&mut self, words: Paragraph, area: Area, points: f32, align: Align, colour: Colour) {
        self.text(&Block::new([&words], self.family), area, points, align, colour);
    }

    /// Gives the size at which it fitted, in points.
    pub fn text(&mut self, block: &Block, area: Area, points: f32, align: Align, colour: Colour) -> f32 {
        let fitted = block.fit(area.width, area.height, points * POINT);
        let top = area.y + if align == Align::TopLeft { 0.0 } else { (area.height - fitted.height) / 2.0 };
        let (x, anchor) =
            if align == Align::Centre { (area.x + area.width / 2.0, "middle") } else { (area.x, "start") };
        for line in &fitted.lines {
            // XML has no way to write the last two of these.
            let [lead, rest] =
                [&line.lead, &line.rest].map(|it| printable(it).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"));
            self.words += &format!("{lead}{rest}\n");
            let lead =
                if lead.is_empty() { lead } else { format!("<tspan font-weight=\"bold\">{}</tspan>", escape(&lead)) };
            let (y, size, rest) = (top + line.baseline, line.size, escape(&rest));
            self.shapes += &format!(
                "<text x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"{size:.2}\" text-anchor=\"{anchor}\" fill=\"{colour}\">{lead}{rest}</text>\n"
            );
        }
        fitted.size / POINT
    }
}
