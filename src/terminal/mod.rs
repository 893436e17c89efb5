//! The prompt at a terminal or on a pipe, and the console that every command writes to.

mod console;
mod editor;
mod experiment;
mod pipe;
mod repl;
mod run;
mod shelf;
mod trials;
mod workers;

pub use console::{Console, catch_ctrl_c};
pub use experiment::{Compare, Experiment, Sim, Sweep};
pub use run::run;
