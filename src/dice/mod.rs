//! Dice expressions, their exact odds, and the one source of chance.

mod chance;
mod distribution;
mod effort;
mod expression;
mod literals;
mod mixing;
mod pool;

pub use chance::{Chance, Face};
pub use distribution::{Distribution, Probability};
pub use expression::Dice;
pub use literals::dice_literals;
pub use mixing::{BotChance, fingerprint, mix};
pub use pool::binomials;
