//! Where text goes. Colour is dropped for pipes and for NO_COLOR.

use std::io::Write;

use crate::report::wrap;
use crate::text::{Problems, printable};

#[derive(Debug, Clone, Copy, Default)]
pub struct Console {
    /// Set when stdout is kept for JSON.
    pub speaks_on_stderr: bool,
}

impl Console {
    /// Writes text that is already laid out. A reader that has gone away is no error.
    pub fn print(&self, text: &str) {
        let _ = if self.speaks_on_stderr {
            write!(anstream::stderr(), "{text}")
        } else {
            write!(anstream::stdout(), "{text}")
        };
    }

    /// Writes a sentence, which may hold the user's own words.
    pub fn say(&self, sentence: &str) {
        self.print(&wrap("", &printable(sentence)));
    }

    pub fn json(&self, json: &serde_json::Value) {
        let _ = writeln!(std::io::stdout(), "{json}");
    }

    /// Writes a remark that is not a result.
    pub fn aside(&self, sentence: &str) {
        Self { speaks_on_stderr: true }.say(sentence);
    }

    pub fn report(&self, problems: &Problems) {
        let _ = write!(anstream::stderr(), "{}", problems.render(true));
    }

    pub fn has_colour(&self) -> bool {
        anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never
    }

    /// Empties a terminal's screen and its scrollback.
    pub fn clear(&self) {
        let _ = write!(std::io::stdout(), "\x1b[H\x1b[2J\x1b[3J");
    }
}
