//! A match as people play it: with players, house rules, undo, and a file that holds it all.

mod between_matches;
mod campaign;
mod export;
mod players;
mod rulebook;
mod save;
mod timeline;

pub use campaign::Campaign;
pub use export::{declarations, loose_declarations, pack_over};
pub use players::{Player, sides};
pub use rulebook::{HouseRule, Rulebook};
pub use timeline::{Act, Bookmark, Moment, Session};
