//! The interface for other programs. It is kept small, because all of it is promised to last.

use std::fmt;
use std::rc::Rc;

use crate::learning::Trainer;
use crate::record::Setup;
use crate::session::{self, Rulebook, Session};
use crate::text::{Problem, Problems};
use crate::{files, report, script};

/// A system with its packs, loaded and checked. It belongs to the thread that loaded it.
pub struct Rules(Session, Rc<Trainer>);

/// A match in progress. A clone is a snapshot, which goes its own way.
#[derive(Clone)]
pub struct Match(Session, Rc<Trainer>);

/// What a match is waiting to be told.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Question {
    /// Who is asked.
    pub fighter: String,
    /// Their side, from 0.
    pub side: usize,
    /// What they are asked.
    pub prompt: String,
    /// What they can pick. It is empty when the answer is a number or free text.
    pub options: Vec<String>,
    /// The sort of answer that is wanted, in words.
    pub wanted: String,
}

/// How a match ended.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The name of the winning side, or none for a draw.
    pub winner: Option<String>,
    /// The name of one of the system's endings.
    pub ending: String,
}

/// A mistake in rules or in an answer. It displays as the program shows it, at its place in the file.
#[derive(Debug, Clone)]
pub struct Error(Problems);

impl Rules {
    /// Loads a system and packs, each by built-in name or by path, and settings written `option=value`.
    pub fn load(system: &str, packs: &[&str], settings: &[&str]) -> Result<Self, Error> {
        script::set_clock(files::now);
        let loaded = files::recipe(system, &owned(packs), &owned(settings)).map(Rulebook::new).and_then(Session::open);
        loaded.map(|session| Self(session, files::trainer(None).into())).map_err(Error)
    }

    /// The names of the fighters.
    pub fn fighters(&self) -> Vec<&str> {
        self.0.game().rules.names("fighter").collect()
    }

    /// Plays a new match up to its first question. A side is a fighter, or a team written `A+B`. The
    /// same seed and the same answers give the same match.
    pub fn start(&self, sides: &[&str], seed: u64) -> Result<Match, Error> {
        let sides = session::sides(&self.0.game().rules, &owned(sides));
        let started = self.0.start(Setup { sides, seed, ..Setup::default() }, Vec::new());
        started.map(|session| Match(session, self.1.clone())).map_err(Error)
    }
}

impl Match {
    /// None once the match is over.
    pub fn question(&self) -> Option<Question> {
        let fight = self.0.fight().ok()?;
        fight.pending().map(|choice| Question {
            fighter: fight.state().name(choice.seat).to_owned(),
            side: fight.state().side(choice.seat),
            prompt: choice.prompt.clone(),
            options: choice.options.iter().map(|option| option.label.clone()).collect(),
            wanted: choice.wanted(),
        })
    }

    /// Answers as at the prompt: by name, by number from 1, or `pass` for the default. On an error
    /// the match is as it was.
    pub fn answer(&mut self, answer: &str) -> Result<(), Error> {
        self.0.say(answer, false).map_err(Error)
    }

    /// Has `greedy`, `search`, `learned`, `expert`, `random` or a bot of the system's own answer. A bot that
    /// learns is trained on first use, on every core, and kept in the user's data folder.
    pub fn answer_with_bot(&mut self, bot: &str) -> Result<(), Error> {
        self.0.auto(Some(bot), &self.1).map_err(Error)
    }

    /// Every line of the log so far.
    pub fn log(&self) -> Vec<&str> {
        self.0.log().map(|line| line.text.as_str()).collect()
    }

    /// The position as one fighter may see it, in the JSON of the prompt's `state --json`.
    pub fn state_json(&self, viewer: &str) -> Result<String, Error> {
        let seen = self.0.fight().and_then(|fight| {
            let (state, name) = (fight.state(), crate::text::Key::of(viewer));
            let unknown = || Problem::unknown("fighter", viewer, state.seats.iter().map(|seated| &seated.name));
            Ok(report::state_json(fight, Some(state.seat_named(&name).ok_or_else(unknown)?)).to_string())
        });
        seen.map_err(|problem| Error(problem.into()))
    }

    /// None until the match is over.
    pub fn outcome(&self) -> Option<Outcome> {
        let view = self.0.fight().ok()?.state().view(None);
        Some(Outcome { ending: view.ending?, winner: view.winner })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {}

fn owned(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.to_owned()).collect()
}
