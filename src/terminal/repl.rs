//! A prompt, joined to the console and to the stores that it writes to.

use super::console::Console;
use super::shelf::Shelf;
use crate::measuring;
use crate::prompt::{Output, Prompt, Request};

pub struct Repl<'a> {
    pub prompt: &'a mut Prompt,
    pub console: Console,
    /// A piped run has none.
    pub shelf: Option<Shelf>,
    pub is_done: bool,
}

impl Repl<'_> {
    /// Its output waits for [`Repl::save_and_show`].
    pub fn enter(&mut self, entry: &str) {
        match self.prompt.enter(entry) {
            Some(Request::Experiment(line)) => {
                self.save_and_show();
                self.prompt.attempt(|prompt| measuring::run_line(&line, prompt, &self.console).map(drop));
            }
            Some(Request::Quit) => self.is_done = true,
            None => {}
        }
    }

    /// Saving comes first, so that a crash can lose nothing that has been seen.
    pub fn save_and_show(&mut self) {
        self.prompt.save_progress();
        if let Some(shelf) = &mut self.shelf {
            let stored = shelf.store(&self.prompt.unsaved.aside, self.prompt.unsaved_in_play().as_ref());
            stored.unwrap_or_else(|problem| self.prompt.fail(&problem.into()));
        }
        for output in self.prompt.take_output() {
            match output {
                Output::Text(text) => self.console.print(&text),
                Output::Json(json) => self.console.json(&json),
                Output::Problems(problems) => self.console.report(&problems),
                Output::ClearScreen => self.console.clear(),
            }
        }
    }
}
