//! The fonts of cards. They are built in, so that words fit alike on every machine.

use skrifa::MetadataProvider;
use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;

/// A browser finds a letter that the font lacks in another, where it is no wider than this.
const WIDEST_LETTER: f32 = 1.25;

#[cfg(target_family = "wasm")]
static HANDED_IN: std::sync::OnceLock<[Vec<u8>; 4]> = std::sync::OnceLock::new();

/// They would be a third of the studio's engine, so it fetches them later: regular and bold, of each family in turn.
#[cfg(target_family = "wasm")]
pub fn hand_in_fonts(files: [Vec<u8>; 4]) {
    HANDED_IN.get_or_init(|| files);
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Family {
    #[default]
    Sans,
    Serif,
}

impl Family {
    pub fn name(self) -> &'static str {
        match self {
            Self::Sans => "sans-serif",
            Self::Serif => "serif",
        }
    }

    #[cfg(target_family = "wasm")]
    pub fn file(self, is_bold: bool) -> &'static [u8] {
        HANDED_IN.get().map_or(&[], |files| &files[2 * self as usize + usize::from(is_bold)])
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn file(self, is_bold: bool) -> &'static [u8] {
        match (self, is_bold) {
            (Self::Sans, false) => dejavu::sans_condensed::regular(),
            (Self::Sans, true) => dejavu::sans_condensed::bold(),
            (Self::Serif, false) => dejavu::serif_condensed::regular(),
            (Self::Serif, true) => dejavu::serif_condensed::bold(),
        }
    }
}

/// The widths of one font's letters, in ems.
pub struct Widths(Option<(Charmap<'static>, GlyphMetrics<'static>)>);

impl Widths {
    pub fn of(family: Family, is_bold: bool) -> Self {
        // Widths are scaled in fixed point, so a size of 1 would lose most of their digits.
        let font = skrifa::FontRef::new(family.file(is_bold)).ok();
        Self(font.map(|font| (font.charmap(), font.glyph_metrics(Size::new(1000.0), LocationRef::default()))))
    }

    fn known(&self, letter: char) -> Option<f32> {
        let (letters, metrics) = self.0.as_ref()?;
        Some(metrics.advance_width(letters.map(letter)?)? / 1000.0)
    }

    pub fn has(&self, letter: char) -> bool {
        self.known(letter).is_some()
    }

    pub fn letter(&self, letter: char) -> f32 {
        self.known(letter).unwrap_or(WIDEST_LETTER)
    }
}
