//! Plain data about a match: how it begins, where it stands, what is asked and what has happened.
//! Nothing here runs a script.

mod choice;
mod edit;
mod fact;
mod finding;
mod journal;
mod listed;
mod position;
mod real_die;
mod rerolls;
mod setup;
mod stats;

pub use choice::{Alternative, Answer, Choice, Shape};
pub use edit::{Arrival, Edit, Task};
pub use fact::Fact;
pub use finding::{Finding, Severity};
pub use journal::{Change, Contribution, Journal, Line, RecordedAnswer, Subject};
pub use position::{Entries, Entry, Position};
pub use real_die::RealDie;
pub use setup::Setup;
pub use stats::{MatchStats, MoveUse, Offer, QuestionUse};
