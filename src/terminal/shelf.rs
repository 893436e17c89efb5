//! Where unsaved house rules are stored: one file for each set, in the data folder.

use std::path::PathBuf;

use crate::files::{self, Disk, LockedFile};
use crate::packs::{Storage, is_hidden, stem};
use crate::prompt::{OwnedFile, Unsaved};
use crate::text::Problem;

pub struct Shelf {
    folder: PathBuf,
    entries: Vec<Entry>,
}

struct Entry {
    rules: Unsaved,
    path: PathBuf,
    /// What this prompt wrote is locked, so that another does not take it for abandoned.
    lock: Option<LockedFile>,
}

impl Shelf {
    pub fn open() -> Option<Self> {
        let folder = files::data_folder("unsaved")?;
        let abandoned = |path: PathBuf| {
            let text = LockedFile::take(&path).ok()?.read().ok()??;
            Some(Entry { rules: Unsaved::from_json(&text)?, path, lock: None })
        };
        let paths = Disk.files_in(&folder).into_iter().filter(|path| !is_hidden(&stem(path)));
        Some(Self { entries: paths.filter_map(abandoned).collect(), folder })
    }

    pub fn contents(&self) -> impl Iterator<Item = Unsaved> {
        self.entries.iter().map(|entry| entry.rules.clone())
    }

    /// Makes the shelf hold just these. Nothing is removed until all of them are written.
    pub fn store(&mut self, aside: &[Unsaved], in_play: Option<&Unsaved>) -> Result<(), Problem> {
        let is_in_play = |entry: &Entry| entry.lock.is_some() && Some(&entry.rules) == in_play;
        self.entries.retain(|entry| entry.lock.is_none() || files::exists(&entry.path));
        for rules in aside {
            if !self.entries.iter().any(|entry| entry.rules == *rules) {
                self.add(rules)?;
            }
        }
        if let Some(rules) = in_play.filter(|_| !self.entries.iter().any(is_in_play)) {
            self.add(rules)?;
        }
        let unwanted = self.entries.extract_if(.., |entry| !is_in_play(entry) && !aside.contains(&entry.rules));
        unwanted.filter(|entry| files::exists(&entry.path)).try_for_each(|entry| files::remove(&entry.path))
    }

    fn add(&mut self, rules: &Unsaved) -> Result<(), Problem> {
        let path = self.folder.join(format!("{}.json", files::unique_name()));
        let file = LockedFile::take(&path)?;
        file.write(rules.to_json().as_bytes())?;
        self.entries.push(Entry { rules: rules.clone(), path, lock: Some(file) });
        Ok(())
    }
}
