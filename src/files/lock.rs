//! A file with one writer, which is replaced whole or not at all.
//!
//! The lock is the operating system's, on the file itself, so it ends with the process. A write goes to
//! a draft beside the file, which is locked before it is renamed into the file's place.

use std::cell::RefCell;
use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::disk::as_stored;
use crate::packs::{read_all, text_of, unreadable};
use crate::prompt::OwnedFile;
use crate::text::Problem;

pub struct LockedFile {
    /// As the user gave it.
    name: PathBuf,
    /// Where any links lead.
    target: PathBuf,
    /// None while there is no such file.
    lock: RefCell<Option<Handle>>,
}

impl LockedFile {
    /// The file need not exist yet. It is an error if another Kumite has it.
    pub fn take(path: &Path) -> Result<Self, Problem> {
        let file = Self { name: path.into(), target: behind_links(path), lock: RefCell::new(None) };
        file.renew_lock().map_err(|error| file.refusal("open", &error))?;
        Ok(file)
    }

    fn replace(&self, bytes: &[u8]) -> io::Result<()> {
        let path = draft_of(&self.target);
        let draft = new_draft(&path)?;
        let finish = |mut file: &File| {
            self.renew_lock()?;
            fs::metadata(&self.target).iter().try_for_each(|old| copy_access(old, file))?;
            file.write_all(bytes)?;
            file.sync_all()?;
            fs::rename(&path, &self.target)
        };
        finish(draft.as_file()).inspect_err(|_| drop(fs::remove_file(&path)))?;
        self.lock.replace(Some(draft));
        // The rename outlasts a power cut once its folder is synced. Windows has no need, and no way.
        let _ = File::open(path.with_file_name(".")).and_then(|it| it.sync_all());
        Ok(())
    }

    /// Locks whatever is at the path now, since another program may have put it there.
    fn renew_lock(&self) -> io::Result<()> {
        if !self.lock.borrow().as_ref().is_some_and(|lock| is_at(lock, &self.target)) {
            self.lock
                .replace(self.target.is_file().then(|| lock(File::open(&self.target)?, &self.target)).transpose()?);
        }
        Ok(())
    }

    fn refusal(&self, verb: &str, error: &io::Error) -> Problem {
        match error.kind() {
            ErrorKind::WouldBlock => Problem::new(format!("{} is in use by a running Kumite", self.name.display()))
                .help(
                    "two writers would erase each other's work; leave the prompt that has it, or choose another name",
                ),
            _ => Problem::new(format!("cannot {verb} {}: {error}", self.name.display())),
        }
    }
}

impl OwnedFile for LockedFile {
    fn is_at(&self, path: &Path) -> bool {
        self.lock.borrow().as_ref().is_some_and(|lock| is_at(lock, &as_stored(path))) || path == self.name
    }

    /// On Windows, only the lock's own handle may read it.
    fn read(&self) -> Result<Option<String>, Problem> {
        self.renew_lock().map_err(|error| self.refusal("read", &error))?;
        let lock = self.lock.borrow();
        let Some(mut file) = lock.as_ref().map(Handle::as_file) else { return Ok(None) };
        file.rewind().map_err(|error| unreadable(&self.name, &error))?;
        text_of(&self.name, &read_all(&self.name, file)?).map(Some)
    }

    fn write(&self, bytes: &[u8]) -> Result<(), Problem> {
        // A device or a pipe, such as /dev/stdout, must never be replaced by a file. Nor must a loop of links.
        let is_stream = fs::metadata(&self.name).is_ok_and(|it| !it.is_file()) || self.target.is_symlink();
        let written = if is_stream { fs::write(&self.name, bytes) } else { self.replace(bytes) };
        written.map_err(|error| self.refusal("write", &error))
    }
}

/// Always the same name, so that each write clears away what a killed one left.
pub(super) fn draft_of(path: &Path) -> PathBuf {
    path.with_file_name(OsString::from_iter([".".as_ref(), path.file_name().unwrap_or_default(), ".kumite".as_ref()]))
}

fn new_draft(path: &Path) -> io::Result<Handle> {
    if let Ok(left) = File::open(path) {
        let _nobody_is_writing = lock(left, path)?;
        fs::remove_file(path)?;
    }
    match File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Err(ErrorKind::WouldBlock.into()),
        created => lock(created?, path),
    }
}

/// Fails with `WouldBlock` if another has the file, or has just replaced it. A disk that has no locks,
/// as some network shares do not, is used without.
fn lock(file: File, path: &Path) -> io::Result<Handle> {
    let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    Some(Handle::from_file(file)?).filter(|it| !is_taken && is_at(it, path)).ok_or(ErrorKind::WouldBlock.into())
}

fn is_at(file: &Handle, path: &Path) -> bool {
    path.is_file() && Handle::from_path(path).is_ok_and(|found| found == *file)
}

/// Unlike `canonicalize`, this follows a link to a file that does not exist yet.
fn behind_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let next = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(as_stored(path)), next).take(MOST_LINKS).last().unwrap_or_default()
}

fn copy_access(old: &fs::Metadata, new: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away.
        let _ = fchown(new, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(new, None, Some(old.gid())));
    }
    new.set_permissions(old.permissions())
}
