//! This machine, as the prompt's host.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::disk::{Disk, exists};
use super::lock::LockedFile;
use super::threads::trainer;
use crate::learning::Trainer;
use crate::packs;
use crate::prompt::{Host, OwnedFile};
use crate::text::Problem;

impl Host for Disk {
    fn lock(&self, path: &Path) -> Result<Rc<dyn OwnedFile>, Problem> {
        Ok(Rc::new(LockedFile::take(path)?))
    }

    fn trainer(&self) -> Trainer {
        trainer(None)
    }

    fn fresh_seed(&self) -> u64 {
        rand::random_range(0..1_000_000)
    }

    fn is_same_file(&self, one: &Path, other: &Path) -> bool {
        same_file::is_same_file(one, other).unwrap_or(false)
    }

    fn home_folder(&self) -> Option<PathBuf> {
        dirs::home_dir()
    }

    fn lasting_name(&self, name: &str) -> String {
        let is_built_in =
            packs::system_names().contains(&name) || (packs::pack_names().contains(&name) && !packs::gives_way(name));
        let path = std::path::absolute(name).ok().filter(|path| !is_built_in && exists(path));
        path.map_or_else(|| name.to_owned(), |path| path.display().to_string())
    }
}
