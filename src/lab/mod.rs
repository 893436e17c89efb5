//! Measuring a game: many matches between bots, and the odds of a hand or a move.

mod figures;
pub mod hand;
mod interval;
mod measure;
pub mod outlook;
mod plan;
mod study;
mod totals;

pub use figures::{Figures, Standing, Verdict};
pub use interval::{Estimate, FEWEST_TO_JUDGE};
pub use measure::Measure;
pub use plan::{Field, Plan};
pub use study::{Failure, Shift, Study, Variant, Workers};
