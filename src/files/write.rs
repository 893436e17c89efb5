//! Writing whole files and folders.

use std::path::{Path, PathBuf};

use super::disk::read_text;
use super::lock::{LockedFile, draft_of};
use crate::prompt::OwnedFile;
use crate::text::Problem;

pub fn write_text(path: &Path, text: &str) -> Result<(), Problem> {
    write_bytes(path, text.as_bytes())
}

/// A failure leaves what was there.
pub fn write_bytes(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    LockedFile::take(path)?.write(bytes)
}

/// Makes a file hold this text, with any folders above it, unless it does already.
pub fn write_copy(path: &Path, text: &str) -> Result<(), Problem> {
    // If the folder cannot be made, the writing says so.
    let _ = path.parent().map(std::fs::create_dir_all);
    if read_text(path).is_ok_and(|old| old == text) { Ok(()) } else { write_text(path, text) }
}

/// Writes a file in a folder, which is made if need be.
pub fn write_into(folder: &Path, name: &str, bytes: &[u8]) -> Result<(), Problem> {
    std::fs::create_dir_all(folder)
        .map_err(|error| Problem::new(format!("cannot write {}: {error}", folder.display())))?;
    write_bytes(&folder.join(name), bytes)
}

/// Makes a new folder of files, all of it or none.
pub fn write_folder(folder: &Path, files: &[(PathBuf, String)]) -> Result<(), Problem> {
    if folder.exists() {
        return Err(Problem::new(format!("{} exists", folder.display())).help("choose another name"));
    }
    let draft = draft_of(folder);
    let clear_draft = || drop(std::fs::remove_dir_all(&draft));
    let write = |(name, text): &(PathBuf, String)| {
        let path = draft.join(name);
        path.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| std::fs::write(&path, text))
    };
    clear_draft();
    files.iter().try_for_each(write).and_then(|()| std::fs::rename(&draft, folder)).map_err(|error| {
        clear_draft();
        Problem::new(format!("cannot write {}: {error}", folder.display()))
    })
}

pub fn remove(path: &Path) -> Result<(), Problem> {
    std::fs::remove_file(path).map_err(|error| Problem::new(format!("cannot remove {}: {error}", path.display())))
}
