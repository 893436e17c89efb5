//! Runs a ruleset's scripts over native state: what they can call, events, choices and replay.

mod action;
mod api;
mod asking;
mod bots;
mod choice;
mod edit;
mod errand;
mod events;
mod fact;
mod game;
mod host;
mod inspect;
mod journal;
mod lint;
mod menu;
mod names;
mod play;
mod setup;
mod step;
mod why_not;
mod world;
mod writing;

pub use api::Native;
pub use bots::Bot;
pub use choice::{Answer, Choice, Shape};
pub use edit::Edit;
pub use errand::Errand;
pub use fact::Fact;
pub use game::Game;
pub use inspect::{Finding, Weight};
pub use journal::{Change, Given, Journal, Line, Step, Subject};
pub use play::{Match, When};
pub use setup::Setup;
