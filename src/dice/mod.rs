//! Dice expressions, and the one source of chance.

mod chance;
mod expression;

pub use chance::{Chance, Face};
pub use expression::Dice;
