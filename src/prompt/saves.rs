//! `save` and `load`, and keeping the open file up to date.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::autosave::Autosave;
use super::host::OwnedFile;
use super::line::{FORCE, Line, without_force};
use super::state::{CommandResult, Prompt};
use super::watch::Watch;
use crate::session::Session;
use crate::text::Problem;

impl Prompt {
    /// Brings the open save or campaign up to date. A front end calls this before it shows any
    /// output, so that whatever has been seen is safe from a crash.
    pub fn save_progress(&mut self) {
        match self.autosave.as_mut().map(|autosave| autosave.update(&self.session)) {
            Some(Ok(true)) => self.unsaved.mark_saved(self.session.rulebook()),
            Some(Err(problem)) => self.fail(&problem.into()),
            Some(Ok(false)) | None => {}
        }
    }

    /// As [`super::Host::lock`], for a file that this prompt may have open already.
    pub(super) fn lock(&self, path: &Path) -> Result<Rc<dyn OwnedFile>, Problem> {
        let open = self.autosave.as_ref().map(|autosave| autosave.file.clone()).filter(|file| file.is_at(path));
        open.map_or_else(|| self.host.lock(path), Ok)
    }

    pub(super) fn save(&mut self, line: &Line) -> CommandResult {
        let (name, is_forced) = without_force(&line.words)?;
        let path = PathBuf::from(&name);
        let mut save = Autosave::of_match(&path, self.lock(&path)?)?;
        let is_its_own = self.autosave.as_ref().is_some_and(|autosave| autosave.is_save_at(&path));
        let seen = match &self.autosave {
            Some(autosave) if is_its_own => autosave.text.as_ref(),
            _ => self.saves_seen.iter().find(|(seen, _)| save.file.is_at(seen)).map(|(_, text)| text),
        };
        if !is_forced && seen.zip(save.text.as_ref()).is_some_and(|(seen, found)| seen != found) {
            let problem = Problem::new(format!("{name} has been saved from somewhere else since it was used here"));
            return Err(problem.help(format!("choose another name, or add {FORCE} to replace it")).into());
        }
        save.write(&self.session)?;
        self.saves_seen.retain(|(seen, _)| !save.file.is_at(seen));
        self.saves_seen.extend(save.text.clone().map(|text| (path, text)));
        if is_its_own {
            self.autosave = Some(save);
        }
        self.unsaved.mark_saved(self.session.rulebook());
        self.out.say(&format!("Saved to {name}."));
        Ok(())
    }

    pub(super) fn load(&mut self, line: &Line) -> CommandResult {
        self.save_progress();
        let (name, path) = (line.name(), PathBuf::from(line.name()));
        let text = match self.autosave.as_ref().filter(|autosave| autosave.file.is_at(&path)) {
            Some(autosave) => autosave.file.read()?.unwrap_or_default(),
            None => self.host.read_text(&path)?,
        };
        self.switch_to(Session::from_save(&name, &text)?);
        self.saves_seen.insert(0, (path, text));
        // A save stands by its own rules, whatever has become of the files that they came from.
        self.watch = Watch::default();
        self.unsaved.mark_saved(self.session.rulebook());
        self.moments_told = self.session.history().len();
        self.out.say(&format!("Loaded {name}, and verified its {} decisions.", self.session.fight()?.decisions()));
        self.show_position()
    }
}
