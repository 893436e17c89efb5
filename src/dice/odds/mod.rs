//! Exact odds, counted without listing the rolls.

mod answer;
mod die;
mod distribution;
mod effort;
mod plain;
mod pool;
mod tail;
#[cfg(test)]
mod tests;
mod weighted;

pub use answer::{Figure, Odds, Spread, can_be_zero, typical};
pub use die::Probability;
pub use plain::binomials;
