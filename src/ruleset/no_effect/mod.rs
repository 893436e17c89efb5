//! Finds what is written where it has no effect, for `check` to warn of. It goes by what the rules
//! declare, and where they declare nothing it takes a thing to work.

mod lines;
mod reach;
mod requirement;
mod warnings;
