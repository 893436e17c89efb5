//! What `tune` found: for a terminal, a program and a browser.

mod forms;
mod page;
mod words;

use crate::lab::tune::{Fix, Tuning};

pub struct Report<'a> {
    pub tuning: &'a Tuning,
    /// The fix that was asked for.
    pub chosen: &'a Fix,
    /// What to type to repeat it.
    pub command: String,
}
