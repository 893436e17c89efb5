//! `.kata` text to a tree of spans. Nothing here knows what a kind or a field means.

mod format;
mod parse;
mod tree;

pub use format::format;
pub use parse::{find, is_unfinished, parse};
pub use tree::{Block, Field, Handler, Item, Table, name_column, row_span};
