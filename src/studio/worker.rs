//! One of the page's workers, as the prompt's host and as a place to play matches.

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::Deserialize;

use super::browser::{Browser, Message, Shelf};
use super::files::Files;
use crate::learning::{Peers, Trainer, Workers};
use crate::packs::{Listing, Storage, Stream};
use crate::prompt::{Host, OwnedFile};
use crate::script;
use crate::text::Problem;

#[derive(Clone, Copy)]
pub struct Worker {
    pub browser: &'static dyn Browser,
    /// None if it works by itself.
    pub team: Option<Team>,
}

/// The workers that make one measurement.
#[derive(Clone, Copy, Deserialize)]
pub struct Team {
    pub place: u64,
    pub count: u64,
    /// For a command that names none. All must draw the same.
    pub seed: u64,
}

impl Worker {
    pub fn files(self, shelf: Shelf) -> Files {
        Files { browser: self.browser, shelf }
    }

    pub fn project(self) -> Files {
        self.files(Shelf::Project)
    }

    /// All of a team would say the same, so only the first does.
    pub fn speaks(self) -> bool {
        self.team.is_none_or(|team| team.place == 0)
    }

    pub fn tell(self, message: &Message) {
        if self.speaks() {
            self.browser.ask(message, &[]);
        }
    }
}

impl Workers for Worker {
    fn peers(&self) -> Option<&dyn Peers> {
        self.team.map(|_| self as &dyn Peers)
    }

    fn begin(&self, task: &str, matches: u64) {
        self.tell(&Message::Begin { task, matches });
    }

    fn count_matches(&self, matches: u64) {
        self.tell(&Message::Played { matches });
    }
}

impl Peers for Worker {
    fn count(&self) -> u64 {
        self.team.map_or(1, |team| team.count)
    }

    fn claim(&self, matches: u64) -> Option<u64> {
        self.browser.claim(matches)
    }

    fn exchange(&self, own: &[u8]) -> Vec<Vec<u8>> {
        let exchanged = self.browser.exchange(own);
        if exchanged.is_to_stop {
            script::interrupt();
        }
        exchanged.others
    }
}

impl Host for Worker {
    fn lock(&self, path: &Path) -> Result<Rc<dyn OwnedFile>, Problem> {
        Ok(self.project().owned(path))
    }

    fn trainer(&self) -> Trainer {
        Trainer::new(Box::new(*self), Some(Box::new(self.files(Shelf::Policies))))
    }

    fn fresh_seed(&self) -> u64 {
        self.team.map_or_else(|| (self.browser.random() * 1e6) as u64, |team| team.seed)
    }

    fn home_folder(&self) -> Option<PathBuf> {
        None
    }

    fn lasting_name(&self, name: &str) -> String {
        name.to_owned()
    }
}

impl Storage for Worker {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Stream>> {
        self.project().open(path)
    }

    fn exists(&self, path: &Path) -> bool {
        self.project().exists(path)
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.project().is_folder(path)
    }

    fn files_in(&self, folder: &Path) -> Vec<PathBuf> {
        self.project().files_in(folder)
    }

    fn walk(&self, folder: &Path) -> Listing {
        self.project().walk(folder)
    }

    fn library_folder(&self) -> Option<PathBuf> {
        None
    }
}
