//! Where packs are read from: the disk, or whatever a front end has in its place.

use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use crate::text::{Problem, decode};

const LARGEST_FILE: u64 = 64 << 20;

pub trait Stream: Read + Seek {}

impl<T: Read + Seek> Stream for T {}

/// Paths inside a folder, found one at a time so that a huge folder can be refused early.
pub type Listing = Box<dyn Iterator<Item = Result<PathBuf, Problem>>>;

pub trait Storage {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Stream>>;

    fn exists(&self, path: &Path) -> bool;

    fn is_folder(&self, path: &Path) -> bool;

    /// What is directly in a folder, in order of name.
    fn files_in(&self, folder: &Path) -> Vec<PathBuf>;

    /// All that is under a folder and not hidden, relative to it: at each level the files, then the
    /// folders. A link that leads out of it is an error.
    fn walk(&self, folder: &Path) -> Listing;

    /// The folder of installed packs.
    fn library_folder(&self) -> Option<PathBuf>;

    fn read_bytes(&self, path: &Path) -> Result<Vec<u8>, Problem> {
        read_all(path, self.open(path).map_err(|error| unreadable(path, &error))?)
    }

    fn read_text(&self, path: &Path) -> Result<String, Problem> {
        text_of(path, &self.read_bytes(path)?)
    }
}

pub fn read_all(path: &Path, file: impl Read) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    file.take(LARGEST_FILE + 1).read_to_end(&mut bytes).map_err(|error| unreadable(path, &error))?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(Problem::new(format!("{} is larger than {} MiB", path.display(), LARGEST_FILE >> 20)));
    }
    Ok(bytes)
}

pub fn text_of(path: &Path, bytes: &[u8]) -> Result<String, Problem> {
    decode(bytes).ok_or_else(|| {
        Problem::new(format!("{} is not UTF-8 text", path.display()))
            .help("open it in a text editor and save it as plain text with the encoding UTF-8")
    })
}

pub fn unreadable(path: &Path, error: &io::Error) -> Problem {
    match error.kind() {
        io::ErrorKind::NotFound => Problem::new(format!("there is no file {}", path.display())),
        _ => Problem::new(format!("cannot read {}: {error}", path.display())),
    }
}
