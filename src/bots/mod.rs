//! The players that are not people.

mod bot;
mod inline;
mod lookahead;
mod play;
mod prospects;
mod search;

pub use bot::Bot;
pub use lookahead::{Horizon, Lookahead, Opening};
