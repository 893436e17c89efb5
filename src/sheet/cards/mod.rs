//! Cards. Each is drawn once, as SVG, and that one drawing goes on a page to cut out or into an image.

mod canvas;
mod design;
mod drawing;
mod face;
mod font;
mod images;
mod page;
mod pictures;
mod piles;
mod set;
mod tabletop;
mod text;

pub use design::check;
pub use images::{File, png_files};
pub use page::{Paper, Printing, page};
pub use piles::{deck_piles, fighter_piles};
pub use set::CardSet;
pub use tabletop::tabletop_files;
