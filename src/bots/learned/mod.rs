//! The `learned` bot at play: what it sees, the network that scores its options, and how it answers.
//! `crate::learning` trains it.

mod answer;
mod features;
mod leaning;
mod network;
mod options;
mod policy;
mod position;
mod trace;

pub use answer::{Thinker, appraise};
pub use features::Feature;
pub use leaning::{Leaning, Pace};
pub use network::{ACTOR, HIDDEN, Table, critic_weight};
pub use policy::{Policy, reward};
#[cfg(test)]
pub use position::impression;
pub use trace::{Step, Trace};
