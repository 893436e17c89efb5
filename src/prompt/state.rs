//! What the prompt remembers from one line to the next.

use std::path::PathBuf;
use std::rc::Rc;

use super::autosave::Autosave;
use super::host::Host;
use super::output::{Outbox, Output, Request};
use super::unsaved::{Unsaved, UnsavedRules};
use super::watch::Watch;
use crate::dice::Face;
use crate::learning::Trainer;
use crate::packs::{self, Library};
use crate::script;
use crate::session::{Rulebook, Session};
use crate::state::Seat;
use crate::text::Problems;

pub type CommandResult = Result<(), Problems>;

pub struct Prompt {
    pub session: Session,
    /// The open campaign's file, or where the match is saved as it goes.
    pub autosave: Option<Autosave>,
    pub unsaved: UnsavedRules,
    /// Whether people are typing, and not a file.
    pub is_interactive: bool,
    /// Whether one person plays every side, so that nothing is hidden.
    pub is_solo: bool,
    pub(super) host: Rc<dyn Host>,
    pub(super) trainer: Trainer,
    pub(super) out: Outbox,
    pub(super) request: Option<Request>,
    /// Each save as it was when it was last loaded or written here, the latest first.
    pub(super) saves_seen: Vec<(PathBuf, String)>,
    /// Dice forced while nothing was in progress, for the next match or command.
    pub(super) next_dice: Vec<Face>,
    /// Whether the system is only the first built-in one, which nobody has asked for yet.
    pub(super) has_default_system: bool,
    /// How many moments have had their log shown.
    pub(super) moments_told: usize,
    /// Whose hidden cards are on the screen.
    pub(super) viewer: Option<Seat>,
    /// Whether the screen is blank while the keyboard goes to the next person.
    pub(super) is_handing_over: bool,
    pub(super) asks_how_to_pay: bool,
    /// Whether people are to roll the dice of the next match or command.
    pub(super) asks_for_dice: bool,
    /// Whether the bots' play was cut short by a mistake, such as a face that the die does not have.
    pub(super) is_stalled: bool,
    pub(super) watch: Watch,
    /// What `tune` last proposed, each as the text of a house rule.
    pub(super) fixes: Vec<String>,
    has_failed: bool,
}

impl Prompt {
    pub fn new(session: Session, host: Rc<dyn Host>) -> Self {
        Self {
            watch: Watch::of(session.rulebook()),
            asks_for_dice: session.fight().is_ok_and(|fight| fight.chance().is_by_hand),
            is_stalled: false,
            is_solo: false,
            session,
            autosave: None,
            unsaved: UnsavedRules::default(),
            is_interactive: false,
            trainer: host.trainer(),
            host,
            out: Outbox::default(),
            request: None,
            saves_seen: Vec::new(),
            next_dice: Vec::new(),
            has_default_system: false,
            moments_told: 0,
            viewer: None,
            is_handing_over: false,
            asks_how_to_pay: false,
            fixes: Vec::new(),
            has_failed: false,
        }
    }

    /// A prompt at which no system has been chosen.
    pub fn blank(host: Rc<dyn Host>) -> Result<Self, Problems> {
        let first = packs::system_names().first().copied().unwrap_or_default();
        let session = Session::open(Rulebook::new(Library(&*host).recipe(first, &[], &[])?))?;
        Ok(Self { has_default_system: true, ..Self::new(session, host) })
    }

    /// What there is to show since this was last called.
    pub fn take_output(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.out.0)
    }

    /// Whether any line has failed.
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// The house rules in play, unless they are safe in a file.
    pub fn unsaved_in_play(&self) -> Option<Unsaved> {
        self.unsaved.in_rulebook(self.session.rulebook(), &*self.host)
    }

    /// Does some work, and reports what goes wrong. Nothing that goes wrong ends the prompt.
    pub fn attempt(&mut self, work: impl FnOnce(&mut Self) -> CommandResult) {
        script::take_interrupt();
        if let Err(problems) = work(self) {
            self.show_new_log();
            if script::take_interrupt() {
                self.out.say("Stopped. The match is kept: `state` shows it, and Enter plays on.");
            } else {
                self.fail(&problems);
            }
        }
    }

    pub fn fail(&mut self, problems: &Problems) {
        self.out.report(problems);
        self.has_failed = true;
    }

    pub(super) fn library(&self) -> Library<'_> {
        Library(&*self.host)
    }

    /// Puts another session in the place of this one, and sets aside house rules that it lacks.
    pub(super) fn switch_to(&mut self, session: Session) {
        if session.campaign().is_none() {
            self.save_progress();
            self.autosave = None;
        }
        let old = std::mem::replace(&mut self.session, session);
        (self.has_default_system, self.moments_told, self.viewer, self.is_handing_over) = (false, 0, None, false);
        if !self.session.rulebook().house.starts_with(&old.rulebook().house)
            && let Some(unsaved) = self.unsaved.in_rulebook(old.rulebook(), &*self.host)
        {
            self.unsaved.aside.push(unsaved);
            let system = old.rulebook().system();
            self.out.say(&format!("Your house rules for {system} are set aside; `restore` brings them back."));
        }
    }
}
