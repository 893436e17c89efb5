//! The players that are not people.

mod bot;
mod expert;
mod inline;
pub mod learned;
mod lookahead;
mod name;
mod play;
mod proof;
mod prospects;
mod search;

pub use bot::Bot;
pub use inline::{Players, think};
pub use lookahead::{Horizon, Lookahead, Opening};
pub use name::{Aim, BotName, Lesson, TRAINING_MATCHES};
