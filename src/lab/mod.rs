//! Measuring a game: many matches between bots, and the odds of a hand or a move.

pub mod explain;
mod figures;
pub mod hand;
mod interval;
pub mod judge;
mod measure;
pub mod outlook;
mod plan;
mod rewrite;
pub mod series;
mod study;
mod totals;
pub mod tune;

pub use figures::{Figures, Standing, Verdict};
pub use interval::{Estimate, FEWEST_TO_JUDGE};
pub use measure::Measure;
pub use plan::{Field, Plan};
pub use study::{Failure, Shift, Study, Variant};
