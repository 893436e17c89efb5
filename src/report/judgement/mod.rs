//! What `judge` found: for a terminal, a program and a browser.

mod json;
mod page;
mod text;
mod words;

use crate::lab::judge::Judgement;
use crate::record::Setup;

pub struct Report<'a> {
    pub judgement: &'a Judgement,
    /// What to type to repeat it.
    pub command: String,
    /// What to type to watch a match with these bots.
    pub replay: &'a dyn Fn(&Setup, &[String]) -> String,
}
