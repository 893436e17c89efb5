//! A loaded game, and a match of it that goes on one answer at a time.

mod inspect;
mod listing;
mod load;
mod loaded;
mod play;
mod rule_change;
mod seats;
mod step;
mod why_not;

pub use loaded::Game;
pub use play::Match;
pub use rule_change::When;
