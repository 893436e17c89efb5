//! Cards as PNG images.

use itertools::Itertools;
use resvg::tiny_skia::{Pixmap, PixmapPaint, Transform};
use resvg::usvg::{self, Font, FontData, FontFamily, FontKey, FontResolver};

use super::canvas::{Area, BLEED, CARD, Canvas};
use super::font::{Family, Widths};
use super::set::CardSet;
use crate::text::{Problem, Problems, identifier, listed};

const DOTS_PER_INCH: f32 = 300.0;
/// In the tenths of a millimetre that cards are drawn in.
const INCH: f32 = 254.0;

pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// One for each different card, and for each back.
pub fn png_files(set: &CardSet, warnings: &mut Problems) -> Result<Vec<File>, Problem> {
    warn_of_missing_letters(set, warnings);
    let area = if set.has_bleed { CARD.grown(BLEED) } else { CARD };
    let size = [area.width, area.height].map(|length| (length * DOTS_PER_INCH / INCH).round() as u32);
    let fronts = set.cards.iter().enumerate().map(|(at, card)| {
        let name: String = identifier(&card.name).replace('_', "-").chars().take(40).collect();
        let copies = if card.copies > 1 { format!("-x{}", card.copies) } else { String::new() };
        let back = if set.backs.len() > 1 { format!("-back-{}", card.back + 1) } else { String::new() };
        (format!("{:03}-{name}{copies}{back}.png", at + 1), &card.front)
    });
    let backs = set.backs.iter().enumerate().map(|(at, back)| (format!("back-{}.png", at + 1), back));
    fronts.chain(backs).map(|(name, side)| Ok(File { name, bytes: tiled(&[side], area, size, [1, 1])? })).collect()
}

/// One image of these sides in rows, each `width` by `height` pixels.
pub fn tiled(
    sides: &[&Canvas],
    area: Area,
    [width, height]: [u32; 2],
    [columns, rows]: [u32; 2],
) -> Result<Vec<u8>, Problem> {
    let blank = |width, height| Pixmap::new(width, height).ok_or_else(|| failure("it has no size"));
    let mut whole = blank(width * columns, height * rows)?;
    whole.fill(resvg::tiny_skia::Color::BLACK);
    for (at, side) in (0..).zip(sides) {
        let mut tile = blank(width, height)?;
        resvg::render(&tree(side, area, width, height)?, Transform::identity(), &mut tile.as_mut());
        let (x, y) = ((at % columns * width) as i32, (at / columns * height) as i32);
        whole.draw_pixmap(x, y, tile.as_ref(), &PixmapPaint::default(), Transform::identity(), None);
    }
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, whole.width(), whole.height());
    let per_metre = (width as f32 / area.width * 10_000.0).round() as u32;
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: per_metre, yppu: per_metre, unit: png::Unit::Meter }));
    let mut writer = encoder.write_header().map_err(failure)?;
    writer.write_image_data(whole.data()).and_then(|()| writer.finish()).map_err(failure)?;
    Ok(bytes)
}

fn tree(side: &Canvas, area: Area, width: u32, height: u32) -> Result<usvg::Tree, Problem> {
    let pictures: String = side.pictures.iter().unique_by(|art| art.id).map(|art| art.symbol()).collect();
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="{}"
            preserveAspectRatio="none" style="font-kerning: none">{pictures}{}</svg>"#,
        area.view_box(),
        side.group("card"),
    );
    let mut resolvers = usvg::Resolvers { font: &BuiltInFonts, ..usvg::Resolvers::default() };
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    usvg::Tree::from_str(&svg, &usvg::Options::default(), &resolvers).map_err(failure)
}

fn failure(reason: impl std::fmt::Display) -> Problem {
    Problem::new(format!("cannot draw a card: {reason}"))
}

/// A browser borrows such letters from the machine's fonts. An image has only ours.
pub fn warn_of_missing_letters(set: &CardSet, warnings: &mut Problems) {
    let lacking = set.cards.iter().filter(|card| {
        let widths = Widths::of(card.front.family, false);
        card.front.words.chars().any(|letter| !letter.is_whitespace() && !widths.has(letter))
    });
    let names = lacking.map(|card| card.name.as_str()).unique().collect_vec();
    if !names.is_empty() {
        let problem =
            Problem::new(format!("the font lacks some letters on {}, which show as boxes", listed(names, "and")));
        warnings.push(problem.help("a page of cards shows them, with the browser's own fonts").warning());
    }
}

struct BuiltInFonts;

impl FontResolver for BuiltInFonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        Some(FontKey(2 * u64::from(font.families().contains(&FontFamily::Serif)) + u64::from(font.weight() > 500)))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, FontKey(key): FontKey) -> Option<FontData> {
        Some(FontData::new(if key < 2 { Family::Sans } else { Family::Serif }.file(key % 2 == 1), 0))
    }
}
