//! The program as people use it: through its command line, a pipe and a terminal.

#![allow(clippy::disallowed_methods, clippy::unwrap_used, reason = "tests set up files, and fail by panicking")]

mod bots;
mod campaigns;
mod cards;
mod command_line;
mod declarations;
mod dice;
mod docs;
mod embedding;
mod explain;
mod export;
mod game_master;
mod import;
mod judge;
mod lab;
mod layout;
mod learning;
mod lsp;
mod mistakes;
mod named_cards;
mod names;
mod numbers;
mod odds;
mod packs;
mod pictures;
mod pools;
mod prompt;
mod rule_lines;
mod sandbox;
mod saved_forms;
mod saves;
mod scripts;
mod sheets;
mod shell;
#[cfg(unix)]
mod terminal;
mod tune;
mod variations;
mod versions;
mod workbench;
mod workbooks;
#[cfg(unix)]
mod writing;
