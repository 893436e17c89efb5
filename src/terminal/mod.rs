//! The prompt at a terminal or on a pipe, and the console that every command writes to.

mod console;
mod editor;
mod front_end;
mod pipe;
mod repl;
mod run;
mod shelf;

pub use console::{Console, catch_ctrl_c};
pub use run::run;
