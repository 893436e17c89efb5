//! A game that someone has open: its prompt, and the pack of their own that lies over it.

use std::path::Path;
use std::rc::Rc;

use serde_json::{Value, json};

use super::kept::Kept;
use super::worker::Worker;
use super::{board, overview};
use crate::dice::fingerprint;
use crate::editing::Analysis;
use crate::packs::{self, Library, Storage};
use crate::prompt::{CommandResult, Prompt};
use crate::ruleset::Role;
use crate::session::{Bookmark, Rulebook, Session};
use crate::text::{Problem, Problems};

pub struct Project {
    pub worker: Worker,
    pub prompt: Prompt,
    /// The file that the forms write to. It is made when first needed.
    pub own: String,
    /// The system that it is for. The console can move to another.
    system: String,
    pub analysis: Analysis,
    /// The moment that the last edit led to, and the session before it. A run of edits is one change of rules.
    edited: Option<(Bookmark, Session)>,
}

impl Project {
    pub fn new(worker: Worker, session: Session, own: Option<String>) -> Self {
        let system = session.rulebook().system().to_owned();
        let own = own.unwrap_or_else(|| own_pack_for(worker, &session));
        let game = session.game();
        let analysis = Analysis { rules: game.rules.clone(), game: Some(game.clone()), ..Analysis::default() };
        let prompt = Prompt::resume(session, Rc::new(worker));
        Self { worker, prompt, own, system, analysis, edited: None }
    }

    pub fn of_system(worker: Worker, system: &str) -> Result<Self, Problems> {
        Ok(Self::new(worker, Session::open(Rulebook::new(Library(&worker).recipe(system, &[], &[])?))?, None))
    }

    pub fn of_new_system(worker: Worker, title: &str, model: &str) -> Result<Self, Problems> {
        let (sources, folder) = (packs::new_system(title, model)?, worker.project().free_name(title, ""));
        sources
            .iter()
            .try_for_each(|(path, text)| worker.project().put(&Path::new(&folder).join(path), text.as_bytes()))?;
        Self::of_system(worker, &folder)
    }

    /// A match or a campaign that cannot be taken up is reported, and the rules are opened without it.
    pub fn resume(worker: Worker, kept: Kept) -> Result<Self, Problems> {
        let mut lost = Problems::default();
        let resumed = kept.save.and_then(|save| lost.keep(Session::from_save("the match in progress", &save)));
        let session = resumed.map_or_else(|| Session::open(kept.rulebook), Ok)?;
        let mut project = Self::new(worker, session, Some(kept.own));
        project.prompt.unsaved.aside = kept.aside;
        lost.keep(kept.campaign.map_or(Ok(()), |file| project.prompt.command("campaign", vec![file])));
        if !lost.is_empty() {
            project.prompt.fail(&lost);
        }
        Ok(project)
    }

    pub fn session(&self) -> &Session {
        &self.prompt.session
    }

    pub fn own_text(&self) -> Result<String, Problem> {
        if self.worker.exists(self.own.as_ref()) {
            return self.worker.read_text(self.own.as_ref());
        }
        let title = self.session().game().rules.system_title();
        Ok(self.session().pack_of(&format!("My {title}"), ""))
    }

    pub fn write_own(&self, text: &str) -> Result<(), Problem> {
        self.worker.project().put(self.own.as_ref(), text.as_bytes())
    }

    /// Makes the rules in play those of the files. If they do not load, all stays as it was.
    pub fn follow_files(&mut self, renews_built_in: bool) -> CommandResult {
        let (rulebook, present) =
            (self.prompt.rulebook_from_files(&self.own, renews_built_in)?, self.session().clone());
        if rulebook == *present.rulebook() {
            return self.prompt.follow(rulebook);
        }
        let before = self.edited.as_ref().filter(|(moment, _)| *moment == present.bookmark());
        let before = before.map_or(&present, |(_, before)| before).clone();
        self.prompt.session = before.clone();
        self.prompt.follow(rulebook).inspect_err(|_| self.prompt.session = present)?;
        self.edited = Some((self.session().bookmark(), before));
        Ok(())
    }

    /// Leaves any match for a new one, which is played by the newest rules.
    pub fn start(&mut self, words: Vec<String>) -> CommandResult {
        let before = self.prompt.session.clone();
        if before.to_decide().is_some() {
            self.prompt.session.abandon();
        }
        drop(self.follow_files(true));
        self.prompt.command("start", words).inspect_err(|_| self.prompt.session = before)
    }

    /// All that the page draws or stores.
    pub fn state(&mut self) -> Value {
        self.prompt.save_progress();
        if self.system != self.session().rulebook().system() {
            (self.system, self.own) =
                (self.session().rulebook().system().into(), own_pack_for(self.worker, self.session()));
        }
        let (session, mut kept) = (self.session(), Kept::new(&self.own, self.session().rulebook()));
        kept.campaign = self.prompt.campaign_file().map(|path| path.display().to_string());
        kept.aside.clone_from(&self.prompt.unsaved.aside);
        let is_a_match = session.fight().is_ok_and(|fight| fight.setup.task.is_none());
        kept.save = (is_a_match && kept.campaign.is_none()).then(|| session.to_save().ok()).flatten();
        json!({
            "game": overview::game(session),
            "board": board::board(&self.prompt),
            "own": self.own,
            "campaign": kept.campaign,
            "rules": fingerprint(&json!(kept.rulebook).to_string()).to_string(),
            "kept": kept.to_text(),
        })
    }
}

/// The last pack in use if it is one of the project's `.kata` files, or else a name that goes with the system.
fn own_pack_for(worker: Worker, session: &Session) -> String {
    let last = session.rulebook().layers(Role::Pack).last().map(|pack| Path::new(&pack.name));
    match last.filter(|path| packs::has_extension(path, "kata") && worker.exists(path)) {
        Some(path) => path.display().to_string(),
        None => format!("my-{}.kata", packs::file_stem_for(session.game().rules.system_name())),
    }
}
