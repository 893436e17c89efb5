//! Kumite plays tabletop fighting games from rule files.
//!
//! This crate is the `kumite` program. Its interfaces are the command line, the `.kata` language
//! and the functions that scripts can call; `docs/architecture.md` maps the source.

mod check;
mod cli;
mod dice;
mod engine;
mod files;
mod import;
mod lab;
mod lsp;
mod repl;
mod report;
mod ruleset;
mod scenario;
mod script;
mod session;
mod sheet;
mod state;
mod syntax;
mod text;

#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;
#[cfg(test)]
mod conformance;
#[cfg(feature = "fuzz")]
#[doc(hidden)]
pub mod fuzz;

pub use cli::run;
pub use script::CountingAllocator;
