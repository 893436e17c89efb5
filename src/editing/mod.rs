//! What an editor asks about text as it is typed, for the language server and the studio alike.

mod analysis;
mod complete;
mod enclosing;

pub use analysis::Analysis;
pub use complete::{Icon, Word, Words};
pub use enclosing::{enclosing, name_in, touches};
