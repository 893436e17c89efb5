//! The prompt: a place to play, and a workshop for house rules.

mod campaign;
mod commands;
mod complete;
mod console;
mod editor;
mod experiment;
mod help;
mod inspect;
mod line;
mod odds;
mod play;
mod position;
mod shelf;
mod start;
mod trials;
mod watch;
mod workshop;

use std::io::{BufRead, IsTerminal};
use std::path::PathBuf;

#[cfg(test)]
pub use commands::GROUPS;
pub use console::Console;
pub use experiment::{Compare, Experiment, Sim, Sweep};
pub use start::{MatchOptions, RuleOptions};

use crate::report::{BOLD, columns, paint};
use crate::session::{Rulebook, Session};
use crate::state::Seat;
use crate::text::{Problem, Problems, identifier};
use crate::{files, script, syntax};

type Outcome = Result<(), Problems>;

pub struct Repl {
    pub session: Session,
    pub console: Console,
    /// Where the match is saved after every line.
    pub autosave: Option<PathBuf>,
    /// The open campaign's file, and what was last written there.
    campaign_file: Option<(PathBuf, String)>,
    /// Dice forced while nothing was in progress, for the next match or command.
    next_dice: Vec<u32>,
    is_interactive: bool,
    /// Whether the system is only the first built-in one, which nobody has asked for yet.
    is_tentative: bool,
    /// How many moments have had their log shown.
    moments_told: usize,
    /// Whose hidden cards are on the screen.
    viewer: Option<Seat>,
    /// Whether the screen is blank while the keyboard goes to the next person.
    is_handing_over: bool,
    pays_carefully: bool,
    watch: watch::Watch,
    shelf: shelf::Shelf,
    has_failed: bool,
    is_done: bool,
}

impl Repl {
    pub fn new(session: Session, console: Console) -> Self {
        let is_interactive = std::io::stdin().is_terminal();
        Self {
            watch: watch::Watch::of(session.rulebook()),
            shelf: shelf::Shelf::open(is_interactive),
            session,
            console,
            autosave: None,
            campaign_file: None,
            next_dice: Vec::new(),
            is_interactive,
            is_tentative: false,
            moments_told: 0,
            viewer: None,
            is_handing_over: false,
            pays_carefully: false,
            has_failed: false,
            is_done: false,
        }
    }

    /// A prompt at which no system has been chosen.
    pub fn blank(console: Console) -> Result<Self, Problems> {
        let first = files::system_names().first().copied().unwrap_or_default();
        let session = Session::open(Rulebook::new(files::recipe(first, &[], &[])?))?;
        Ok(Self { is_tentative: true, ..Self::new(session, console) })
    }

    /// Reads lines to the end. Returns whether all was well, which at a terminal it always is.
    pub fn run(&mut self) -> bool {
        if self.is_interactive {
            self.greet();
            catch_ctrl_c();
        }
        if self.session.fight().is_ok() {
            self.attempt(Self::play_on);
        }
        if self.is_interactive {
            self.attempt(editor::converse);
        } else {
            self.read_pipe();
        }
        self.is_interactive || !self.has_failed
    }

    fn greet(&self) {
        let rules = &self.session.game().rules;
        if self.session.fight().is_ok() {
            self.console.say("Pick a move by number or name. `help` lists the commands; `quit` leaves.");
        } else {
            let fighters: Vec<String> =
                rules.names("fighter").take(2).map(|name| identifier(name).replace('_', "-")).collect();
            let suggestions = [
                [format!("start {} {}", rules.system_name(), fighters.join(" ")), "play against a bot".into()],
                ["list fighter".into(), "see who else there is".into()],
                ["help rules".into(), "try a house rule".into()],
                ["help".into(), "see every command; Tab completes".into()],
            ];
            self.console.say(&format!("Kumite {}. To begin, type:", env!("CARGO_PKG_VERSION")));
            self.console.print(&columns("  ", &suggestions.map(|[line, about]| [paint(BOLD, line), about])));
            self.console.say(&format!("The systems are {}.", crate::text::listed(files::system_names(), "and")));
        }
        self.offer_shelved();
    }

    fn read_pipe(&mut self) {
        let mut entry = String::new();
        for line in std::io::stdin().lock().lines() {
            match line {
                Ok(line) => entry = entry + line.as_str() + "\n",
                Err(error) => {
                    self.attempt(|_| Err(Problem::new(format!("cannot read a line: {error}")).into()));
                    if error.kind() != std::io::ErrorKind::InvalidData {
                        break;
                    }
                }
            }
            if !is_unfinished(&entry) {
                self.enter(&std::mem::take(&mut entry));
            }
            if self.is_done {
                return;
            }
        }
        self.enter(&entry);
    }

    /// Does what one entry says. Nothing that goes wrong here ends the REPL.
    fn enter(&mut self, entry: &str) {
        if self.is_interactive || !entry.trim().is_empty() {
            self.attempt(|repl| repl.dispatch(&line::Line::new(entry)));
            self.attempt(Self::keep_safe);
        }
    }

    fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Outcome) {
        script::take_interrupt();
        if let Err(problems) = work(self) {
            self.tell_news();
            if script::take_interrupt() {
                self.console.say("Stopped. The match is kept: `state` shows it, and Enter plays on.");
            } else {
                self.console.report(&problems);
                self.has_failed = true;
            }
        }
    }

    fn keep_safe(&mut self) -> Outcome {
        if let Some(path) = self.autosave.clone().filter(|_| self.session.fight().is_ok()) {
            self.save_to(&path)?;
        }
        self.keep_campaign()?;
        Ok(self.shelf.mirror(self.session.rulebook())?)
    }

    /// Puts another session in the place of this one, and sets aside house rules that it lacks.
    fn switch_to(&mut self, session: Session) {
        let old = std::mem::replace(&mut self.session, session);
        (self.is_tentative, self.moments_told, self.viewer, self.is_handing_over) = (false, 0, None, false);
        self.campaign_file.take_if(|_| self.session.campaign().is_none());
        if !self.session.rulebook().house.starts_with(&old.rulebook().house) && self.shelf.set_aside(old.rulebook()) {
            self.console.say(&format!(
                "Your house rules for {} are set aside; `restore` brings them back.",
                old.rulebook().system()
            ));
        }
    }
}

/// Whether an entry stops inside braces. Past a size, waiting for more would only cost time.
fn is_unfinished(entry: &str) -> bool {
    const LONGEST_ENTRY: usize = 64 << 10;
    entry.len() < LONGEST_ENTRY && entry.contains('{') && syntax::is_unfinished(entry)
}

/// Makes Ctrl-C stop whatever is running, and not the program.
pub fn catch_ctrl_c() {
    // Without the handler it would end the program, which is the worst that can happen.
    let _ = ctrlc::set_handler(script::interrupt);
}
