//! The command line. Results go to stdout and diagnostics to stderr; the exit code is 0 for
//! success, 1 for a fault in the user's files or values, and 2 for wrong usage.

mod browse;
mod common;
mod format;
mod import;
mod lsp;
mod measure;
mod new;
mod numbers;
mod odds;
mod packs;
mod play;
mod program;
mod sheet;
mod shell;
mod verify;

#[cfg(test)]
pub use program::definition;
pub use program::run;
