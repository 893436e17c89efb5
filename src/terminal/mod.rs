//! The prompt at a terminal or on a pipe, and the console that every command writes to.

mod console;
mod editor;
mod experiment;
mod explain;
mod inquiry;
mod judge;
mod pipe;
mod repeat;
mod repl;
mod run;
mod run_options;
mod shelf;
mod trials;
mod tune;
mod typed;

pub use console::{Console, catch_ctrl_c};
pub use experiment::{Compare, Experiment, Sim, Sweep};
pub use explain::Explain;
pub use inquiry::Inquiry;
pub use judge::Judge;
pub use run::run;
pub use tune::Tune;
