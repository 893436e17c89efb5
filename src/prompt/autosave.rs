//! A save or a campaign file that is kept up to date with a session.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::host::OwnedFile;
use crate::session::{Bookmark, Session};
use crate::text::Problem;

pub struct Autosave {
    pub(super) file: Rc<dyn OwnedFile>,
    pub(super) path: PathBuf,
    pub(super) is_campaign: bool,
    /// What the file held when it was last read or written.
    pub(super) text: Option<String>,
    /// The moment that it holds.
    holds: Option<Bookmark>,
}

impl Autosave {
    /// A slip of the keyboard must not put a save over a file of another sort.
    pub fn of_match(path: &Path, file: Rc<dyn OwnedFile>) -> Result<Self, Problem> {
        let is_save = |text: &String| text.trim().is_empty() || text.contains(&format!("\"{}\":", Session::SAVE_MARK));
        let text = file.read().ok().filter(|text| text.as_ref().is_none_or(is_save)).ok_or_else(|| {
            Problem::new(format!("{} exists and is not a save", path.display())).help("choose another name")
        })?;
        Ok(Self { file, path: path.into(), is_campaign: false, text, holds: None })
    }

    /// `text` is what the session was opened from, or none if it is a new campaign.
    pub(super) fn of_campaign(path: &Path, file: Rc<dyn OwnedFile>, text: Option<String>, session: &Session) -> Self {
        Self { file, path: path.into(), is_campaign: true, holds: text.as_ref().map(|_| session.bookmark()), text }
    }

    /// Writes the session, unless the file holds it already. Returns whether the file now does.
    pub fn update(&mut self, session: &Session) -> Result<bool, Problem> {
        let now = Some(session.bookmark());
        if self.holds == now {
            return Ok(true);
        }
        // A command that is run after a match must not take its place.
        if !self.is_campaign && !session.fight().is_ok_and(|fight| fight.setup.task.is_none()) {
            return Ok(false);
        }
        self.write(session).map(|()| true)
    }

    pub(super) fn write(&mut self, session: &Session) -> Result<(), Problem> {
        // The lock stops only Kumite, and not a copy, a checkout or a shared folder's sync.
        if self.file.read()?.is_some_and(|found| Some(found) != self.text) {
            let advice = match self.is_campaign {
                true => "`campaign FILE` opens it as it is now, without what has been done here since it changed",
                false => "`save FILE` keeps this match under another name",
            };
            let message = format!("{} was changed by another program, so it is left alone", self.path.display());
            return Err(Problem::new(message).help(advice));
        }
        let text = if self.is_campaign { session.to_campaign_file()? } else { session.to_save()? };
        self.file.write(text.as_bytes())?;
        (self.text, self.holds) = (Some(text), Some(session.bookmark()));
        Ok(())
    }

    pub(super) fn is_save_at(&self, path: &Path) -> bool {
        !self.is_campaign && self.file.is_at(path)
    }
}
