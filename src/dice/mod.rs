//! Dice expressions, their exact odds, and the one source of chance.

mod bounds;
mod chance;
mod expression;
mod keeping;
mod literals;
mod mixing;
mod odds;
mod parse;
mod roll;
mod rolling;
mod term;

pub use chance::{Chance, Die, Face};
pub use expression::Dice;
pub use keeping::Aim;
pub use literals::dice_literals;
pub use mixing::{BotChance, fingerprint, mix};
pub use odds::{Figure, Odds, Probability, Spread, binomials};
pub use roll::Roll;
