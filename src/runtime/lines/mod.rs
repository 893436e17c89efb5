//! Carrying out the lines of `rule` fields. The engine and the system's `terms` say when each moment
//! comes; a game with no line for a moment pays one test of a bit for it.

mod occasion;

mod cards;
mod changes;
mod effects;
mod hearing;
mod menus;
mod moves;
mod paying;

pub(super) use menus::Refusal;
