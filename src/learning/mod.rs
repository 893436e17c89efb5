//! Teaching a policy to play, by letting it play.
//!
//! Matches are played in batches, with one update after each, so threads make no difference.

mod course;
mod gradient;
mod hunt;
mod league;
mod lessons;
mod practice;
mod trainer;
mod workers;

pub use league::duel;
pub use trainer::{Cache, Trainer};
pub use workers::{Peers, Share, Workers, gather, play_all, rounds};
