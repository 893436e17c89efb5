//! What comes out of the prompt.

use super::line::Line;
use crate::report::wrap;
use crate::text::{Problems, printable};

/// Something to show.
pub enum Output {
    /// Laid out, and coloured with ANSI codes.
    Text(String),
    Json(serde_json::Value),
    Problems(Problems),
    /// Hides all that has been shown from the next player.
    ClearScreen,
}

/// Something that only the front end can do. It must be done before the next line is entered.
pub enum Request {
    /// A command that plays many matches, which needs threads and a way to show progress.
    Experiment(Line),
    Quit,
}

/// Output that has not been shown yet.
#[derive(Default)]
pub struct Outbox(pub Vec<Output>);

impl Outbox {
    pub fn print(&mut self, text: &str) {
        self.0.push(Output::Text(text.to_owned()));
    }

    /// Adds a sentence, which may hold the user's own words.
    pub fn say(&mut self, sentence: &str) {
        self.print(&wrap("", &printable(sentence)));
    }

    pub fn json(&mut self, json: serde_json::Value) {
        self.0.push(Output::Json(json));
    }

    pub fn report(&mut self, problems: &Problems) {
        self.0.push(Output::Problems(problems.clone()));
    }

    pub fn clear_screen(&mut self) {
        self.0.push(Output::ClearScreen);
    }
}
