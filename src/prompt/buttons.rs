//! The prompt as a front end with buttons and an editor drives it. There the files are the truth: a change to them
//! takes hold at once, and `undo` leaves it alone.

use std::path::Path;
use std::rc::Rc;

use super::commands::Command;
use super::host::Host;
use super::line::Line;
use super::reload::read_again;
use super::state::{CommandResult, Prompt};
use super::watch::{Watch, bundled};
use crate::game::Game;
use crate::record::Answer;
use crate::session::{Act, Rulebook, Session};
use crate::state::Seat;
use crate::text::{Problem, Problems};

/// What may be put on the screen.
pub struct Sight {
    /// Whose eyes it is seen through. With none, nothing is hidden.
    pub viewer: Option<Seat>,
    /// Who must sit down before anything of theirs is shown.
    pub next_player: Option<Seat>,
    pub shows_choice: bool,
}

impl Prompt {
    /// Goes on from where a session was left.
    pub fn resume(session: Session, host: Rc<dyn Host>) -> Self {
        let mut prompt = Self::new(session, host);
        (prompt.is_interactive, prompt.watch) = (true, Watch::default());
        if prompt.session.fight().is_ok() {
            prompt.moments_told = prompt.session.history().len();
            prompt.attempt(Self::show_position);
        }
        prompt
    }

    pub fn sight(&self) -> Sight {
        let table = self.session.fight().ok().map(|fight| fight.state().table());
        Sight {
            viewer: if self.is_handing_over { table } else { self.viewer() },
            next_player: self.viewer().filter(|_| self.is_handing_over),
            shows_choice: !self.is_handing_over && !self.waits_for_bot(),
        }
    }

    pub fn campaign_file(&self) -> Option<&Path> {
        self.autosave.as_ref().filter(|it| it.is_campaign).map(|it| it.path.as_path())
    }

    /// Runs one of the prompt's own commands, whatever a move or a system's command may be named.
    pub fn command(&mut self, name: &str, words: Vec<String>) -> CommandResult {
        let command = Command::named(name).ok_or_else(|| Problem::not_found("command", name))?;
        (command.run)(self, &Line::of_words([vec![name.to_owned()], words].concat()))
    }

    pub fn pick(&mut self, answer: &Answer) -> CommandResult {
        let choice = self.session.fight()?.pending().filter(|choice| answer.suits(choice.shape, choice.options.len()));
        let said = choice.map(|choice| choice.say(answer)).ok_or_else(|| Problem::new("that is not on offer"))?;
        self.answer(&said)
    }

    /// What a bot would answer.
    pub fn advice(&self, bot: Option<&str>) -> Result<Option<Answer>, Problems> {
        self.require_own_choice()?;
        let said = self.session.hint(bot, &self.trainer)?;
        Ok(self.session.fight()?.pending().and_then(|choice| choice.read(&said).ok()))
    }

    /// The session before the last thing that a person did in the match.
    pub fn before_last_move(&self) -> Result<Session, Problem> {
        let mut earlier = self.session.clone();
        while earlier.undo(None)?.iter().all(|moment| moment.act == Act::Rules) {}
        Ok(earlier)
    }

    pub fn take_back(&mut self) -> CommandResult {
        let mut earlier = self.before_last_move()?;
        if earlier.rulebook() != self.session.rulebook() {
            earlier.set_rules(self.session.rulebook().clone())?;
        }
        self.moments_told = earlier.history().len();
        self.session = earlier;
        self.out.say("Took back the last move.");
        if self.session.fight().is_ok() { self.show_position() } else { Ok(()) }
    }

    /// The rules in play as their files now have them, with the pack `own` if there is such a file. A match keeps the
    /// built-in rules that it began with, unless they are to be renewed too.
    pub fn rulebook_from_files(&self, own: &str, renews_built_in: bool) -> Result<Rulebook, Problems> {
        let (mut rulebook, library) = (self.session.rulebook().clone(), self.library());
        for layer in bundled(self.session.rulebook()) {
            let is_a_file = self.host.exists(layer.name.as_ref());
            match (is_a_file || renews_built_in).then(|| read_again(layer, library)) {
                Some(Ok(now)) => library.add_pack(&mut rulebook.base, &now)?,
                Some(Err(problems)) if is_a_file => return Err(problems),
                _ => {}
            }
        }
        if self.host.exists(own.as_ref()) {
            library.add_pack(&mut rulebook.base, &library.at(own.as_ref())?.layer)?;
        }
        Ok(rulebook)
    }

    /// Moves to other rules, and leaves the match if it cannot go on under them.
    pub fn follow(&mut self, rulebook: Rulebook) -> CommandResult {
        self.watch = Watch::default();
        if rulebook == *self.session.rulebook() {
            return Ok(());
        }
        match self.change_rules(rulebook.clone(), "The rules have changed.") {
            Err(_) if self.session.to_decide().is_some() && Game::load(&rulebook.recipe()).is_ok() => {
                self.session.abandon();
                self.change_rules(rulebook, "The match cannot go on with this change, and is over.")
            }
            outcome => outcome,
        }
    }
}
