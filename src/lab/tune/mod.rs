//! Looking for the fewest, smallest changes to numbers that bring fighters into a band of win rates.
//!
//! A search steps toward the goals with bots that are held still: a survey shows roughly what many steps do, and a
//! race chooses each one. The answer is then checked on seeds that the search never saw, with bots that have learned
//! the changed rules.

mod beliefs;
mod bout;
mod budget;
mod dials;
mod drafts;
mod goal;
mod outcome;
mod race;
mod regression;
mod results;
mod scoring;
mod search;
mod survey;
mod tuner;
mod work;

pub use goal::{Aims, Band, Goal, Quantity};
pub use outcome::{Check, Edit, Fix, Line, Tuning};
pub use tuner::Tuner;
