//! Kumite plays tabletop fighting games from rule files.
//!
//! This crate is the `kumite` program, and lets another program run a match:
//!
//! ```
//! let rules = kumite::Rules::load("arena", &["errata"], &["finish_at=5"])?;
//! let mut duel = rules.start(&["Baraka", "Goro"], 7)?;
//! while let Some(question) = duel.question() {
//!     if question.side == 0 { duel.answer("pass")? } else { duel.answer_with_bot("greedy")? }
//! }
//! assert_eq!(duel.outcome().and_then(|outcome| outcome.winner).as_deref(), Some("Goro"));
//! # Ok::<(), kumite::Error>(())
//! ```
//!
//! To run strangers' packs safely, install [`CountingAllocator`] and use a thread with a stack of
//! [`STACK_BYTES`]. `examples/duel.rs` does both, and `docs/architecture.md` maps the source.
#![warn(missing_docs)]
#![cfg_attr(
    not(feature = "terminal"),
    allow(dead_code, unused_imports, reason = "some of the rest is only for the program")
)]

mod bots;
mod dice;
mod editing;
mod game;
mod import;
mod lab;
mod learning;
mod measuring;
mod natives;
mod packs;
mod prompt;
mod record;
mod report;
mod ruleset;
mod runtime;
mod scenario;
mod script;
mod session;
mod sheet;
mod state;
#[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only WebAssembly has a way in"))]
mod studio;
mod syntax;
mod text;

#[cfg(feature = "terminal")]
mod cli;
#[cfg(feature = "terminal")]
mod embed;
#[cfg(feature = "terminal")]
mod files;
#[cfg(feature = "terminal")]
mod lsp;
#[cfg(feature = "terminal")]
mod terminal;

#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;
#[cfg(test)]
#[cfg(feature = "terminal")]
mod conformance;
#[cfg(feature = "fuzz")]
#[doc(hidden)]
pub mod fuzz;
#[cfg(test)]
#[cfg(feature = "terminal")]
mod reference;

#[cfg(feature = "terminal")]
pub use cli::run;
#[cfg(feature = "terminal")]
pub use embed::{Error, Match, Outcome, Question, Rules};
pub use script::{CountingAllocator, STACK_BYTES};
