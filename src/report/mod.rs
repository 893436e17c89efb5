//! Matches, rules and measurements as text, JSON, CSV and HTML. Text carries colour codes, which the terminal layer strips
//! where they are not wanted.

mod board;
mod chart;
mod diff;
pub mod explanation;
pub mod judgement;
mod layout;
mod numbers;
pub mod odds;
mod page;
pub mod rates;
mod release_notes;
mod scripts;
pub mod study;
mod svg;
mod template;
mod things;
mod transcript;
pub mod tuning;
mod why;

pub use board::{board, choice_list, match_json, state_json};
pub use diff::{Difference, Verb, diff, differences};
pub use layout::{ACCENT, BOLD, DIM, columns, paint, table, wrap};
pub use numbers::{numbers_json, numbers_text};
pub use page::Page;
pub use release_notes::release_notes;
pub use scripts::{script_json, script_text};
pub use template::{Format, render};
pub use things::{describe, list_json, list_text, options_text, show_json, show_text, summary};
pub use transcript::{Markup, round_transcript, transcript, verdict};
pub use why::{why_each_moment, why_item, why_last, why_value};
