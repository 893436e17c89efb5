//! The field `rule`: sentences such as `when you are hit, gain 1 Meter`, read into [`Line`]s.
//!
//! The names in a sentence are the game's own and may be several words long, so no fixed grammar
//! can cut it up. A [`reader::Reader`] tries each wording in turn, and what it hoped for at the
//! furthest word that it reached is both the advice in an error and the words for completion.

mod line;
mod operands;
mod terms;

mod reader;
mod said;

mod amounts;
mod card_effects;
mod conditions;
mod effects;
mod history;
mod looking;
mod nouns;
mod sentence;
mod standing;
mod timing;
mod triggers;

mod assemble;
mod load;
mod read_terms;
mod worth;

pub use line::{
    Adjustment, CardEffect, Carriage, Change, Effect, Lasting, Limit, Line, Moment, Part, Period, Toll, worth_of_lines,
};
pub use operands::{Amount, Deed, Filter, Tally, Term, Test, Who, Whose};
pub use terms::{Cue, Terms};
