//! What the prompt needs from the program that it runs in.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::learning::Trainer;
use crate::packs::Storage;
use crate::text::Problem;

pub trait Host: Storage {
    /// Becomes the one writer of a file, which need not exist, until the result is dropped.
    fn lock(&self, path: &Path) -> Result<Rc<dyn OwnedFile>, Problem>;

    fn trainer(&self) -> Trainer {
        Trainer::default()
    }

    /// A seed that is short enough to type again.
    fn fresh_seed(&self) -> u64;

    /// What `~` stands for.
    fn home_folder(&self) -> Option<PathBuf>;

    /// A name for a system or a pack that finds it from any folder.
    fn lasting_name(&self, name: &str) -> String;

    fn is_same_file(&self, one: &Path, other: &Path) -> bool {
        one == other
    }

    fn write_text(&self, path: &Path, text: &str) -> Result<(), Problem> {
        self.lock(path)?.write(text.as_bytes())
    }
}

/// A file that no other Kumite may write.
pub trait OwnedFile {
    fn is_at(&self, path: &Path) -> bool;

    /// None if there is no such file.
    fn read(&self) -> Result<Option<String>, Problem>;

    /// A failure leaves what was there.
    fn write(&self, bytes: &[u8]) -> Result<(), Problem>;
}
