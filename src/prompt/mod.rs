//! The logic of the prompt: a place to play, and to try house rules. A line goes in, and output and
//! requests come out. Files and fresh seeds come from a [`Host`].

mod autosave;
mod buttons;
mod campaign;
mod commands;
mod complete;
mod design;
mod dispatch;
mod file_names;
mod help;
mod host;
mod house_rules;
mod import;
mod inspect;
mod line;
mod measuring;
mod numbers;
mod odds;
mod options;
mod output;
mod play;
mod position;
mod reload;
mod restore;
mod saves;
mod sheet;
mod start;
mod state;
mod unsaved;
mod watch;

pub use autosave::Autosave;
pub use buttons::Sight;
#[cfg(test)]
pub use commands::GROUPS;
pub use commands::{Command, RULE_WORDS};
pub use complete::Vocabulary;
pub use design::Design;
pub use host::{Host, OwnedFile};
pub use import::ImportOptions;
pub use line::{Line, is_unfinished};
pub use options::{MatchOptions, RuleOptions};
pub use output::{Output, Request};
pub use sheet::SheetFile;
pub use state::{CommandResult, Prompt};
pub use unsaved::Unsaved;

#[cfg(test)]
mod tests;
