//! An address for every number in a ruleset, such as `technique.jax.take_down.cost.g`, and
//! the rules with one of them replaced.

mod in_scripts;
mod in_values;
mod list;
mod number;
mod search;

pub use list::Numbers;
pub use number::Number;
