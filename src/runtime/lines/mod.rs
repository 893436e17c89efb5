//! Carrying out the lines of `rule` fields. The engine and the system's `terms` say when each moment
//! comes; a game with no line for a moment pays one test of a bit for it.

mod occasion;

mod cards;
mod changes;
mod choices;
mod effects;
mod hearing;
mod looking;
mod menus;
mod moves;
mod prices;

pub(super) use menus::Refusal;

pub use cards::card_count;
