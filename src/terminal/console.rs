//! Where text goes. Colour is dropped for pipes and for NO_COLOR.

use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;

use crate::report::wrap;
use crate::script;
use crate::text::{Problem, Problems, printable};

/// Why stdout could not be written, the first time that it could not.
static FAILURE: OnceLock<String> = OnceLock::new();

#[derive(Debug, Clone, Copy, Default)]
pub struct Console {
    /// Set when stdout is kept for a result.
    pub speaks_on_stderr: bool,
}

impl Console {
    /// Writes text that is already laid out.
    pub fn print(&self, text: &str) {
        if self.speaks_on_stderr {
            // There is nowhere left to report a failure.
            let _ = write!(anstream::stderr(), "{text}");
        } else {
            Self::note(write!(anstream::stdout(), "{text}"));
        }
    }

    /// Writes a sentence, which may hold the user's own words.
    pub fn say(&self, sentence: &str) {
        self.print(&wrap("", &printable(sentence)));
    }

    /// A program reads it from stdout, but a person who asks for it must not spoil a result there.
    pub fn json(&self, json: &serde_json::Value) {
        if self.speaks_on_stderr && io::stdin().is_terminal() {
            self.print(&format!("{json}\n"));
        } else {
            Self::note(writeln!(io::stdout(), "{json}"));
        }
    }

    /// Writes a remark that is not a result.
    pub fn aside(&self, sentence: &str) {
        Self { speaks_on_stderr: true }.say(sentence);
    }

    pub fn report(&self, problems: &Problems) {
        Self { speaks_on_stderr: true }.print(&problems.render(true));
    }

    pub fn has_colour(&self) -> bool {
        use anstream::{AutoStream, ColorChoice};
        let choice =
            if self.speaks_on_stderr { AutoStream::choice(&io::stderr()) } else { AutoStream::choice(&io::stdout()) };
        choice != ColorChoice::Never
    }

    /// Empties the terminal's screen and its scrollback.
    pub fn clear(&self) {
        const CLEAR: &[u8] = b"\x1b[H\x1b[2J\x1b[3J";
        if io::stdout().is_terminal() {
            Self::note(io::stdout().write_all(CLEAR));
        } else if io::stderr().is_terminal() {
            let _ = io::stderr().write_all(CLEAR);
        }
    }

    /// Takes the result of a write to stdout. A reader that has gone away is no error.
    pub fn note(written: io::Result<()>) {
        match written.and_then(|()| io::stdout().flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => drop(FAILURE.set(error.to_string())),
            _ => {}
        }
    }

    pub fn has_failed() -> bool {
        FAILURE.get().is_some()
    }

    /// It is an error if anything that was meant for stdout has been lost.
    pub fn check() -> Result<(), Problem> {
        FAILURE.get().map_or(Ok(()), |error| Err(Problem::new(format!("cannot write to standard output: {error}"))))
    }
}

/// Makes Ctrl-C stop whatever is running, and not the program.
pub fn catch_ctrl_c() {
    // Without the handler it would end the program, which is the worst that can happen.
    let _ = ctrlc::set_handler(script::interrupt);
}
