//! The script interface: each function and property that a script can use, and the check that it
//! uses only those.

mod actions;
mod api;
mod arguments;
mod cards;
mod choices;
mod fighters;
mod flow;
mod install;
mod lint;
mod named_cards;
mod pools;
mod properties;
mod questions;
mod sheets;
mod things;
mod words;

pub use api::Native;
pub use flow::usual_name;
pub use install::install;
pub use lint::check_scripts;
pub use questions::questions;
