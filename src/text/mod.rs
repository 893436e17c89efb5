//! Names, source text and the problems found in it. Every other module builds on these.

mod cell;
mod decode;
mod literal;
mod name;
mod problem;
mod source;

pub use cell::{from_cell, to_cell};
pub use decode::{Decoder, decode};
pub use literal::Literal;
pub use name::{
    Folded, Key, capitalised, for_a_shell, identifier, listed, listed_up_to, nearest, printable, unaccented, unquoted,
};
pub use problem::{Problem, Problems, find_named};
pub use source::{Source, Span};
