//! Measuring a game.

pub mod hand;
