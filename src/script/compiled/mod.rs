//! Turns the tree that rhai parsed into Rust closures, with variables numbered and calls looked up.
//!
//! rhai defines what a script means, and this must mean exactly the same. Two rules keep it so:
//!
//! 1. A function with any form that is not known here is declined whole, and rhai runs it.
//! 2. Each operation is done here only for the usual types, and only when it succeeds. For anything
//!    else [`fallback`] has rhai do that one operation, so odd cases and errors are rhai's own.
//!
//! Operations, depth and sizes are counted as rhai counts them, or a little below.
//! `conformance::compiled` holds the two together.

mod arrays;
mod calls;
mod chain;
mod compiler;
mod expressions;
mod fallback;
mod follow;
mod library;
mod loops;
mod operators;
mod overloads;
mod size;
mod statements;
mod switch;

pub(super) use compiler::compile;
