//! The commands that play many matches. They take the same flags in a shell, at the prompt and in the studio.

mod experiment;
mod explain;
mod front_end;
mod inquiry;
mod judge;
mod repeat;
mod run_options;
mod trials;
mod tune;
mod typed;

pub use experiment::{Compare, Experiment, Sim, Sweep};
pub use explain::Explain;
pub use front_end::FrontEnd;
pub use inquiry::Inquiry;
pub use judge::Judge;
pub use tune::Tune;
pub use typed::run_line;
