//! Cards. Each is drawn once, as SVG, and that one drawing goes on a page to cut out or into an image.

mod canvas;
mod design;
mod drawing;
mod face;
mod font;
#[cfg(feature = "terminal")]
mod images;
mod page;
mod pictures;
mod piles;
pub mod preview;
mod set;
#[cfg(feature = "terminal")]
mod tabletop;
mod text;

pub use design::check;
#[cfg(target_family = "wasm")]
pub use font::hand_in_fonts;
#[cfg(feature = "terminal")]
pub use images::{File, png_files};
pub use page::{Paper, Printing, page};
pub use piles::{deck_piles, fighter_piles};
pub use set::CardSet;
#[cfg(feature = "terminal")]
pub use tabletop::tabletop_files;
