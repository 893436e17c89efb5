//! Reading and writing whole text files.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::session::Session;
use crate::text::Problem;

const LARGEST_FILE: u64 = 64 << 20;

pub(super) fn unreadable(path: &Path, error: &io::Error) -> Problem {
    match error.kind() {
        io::ErrorKind::InvalidData => Problem::new(format!("{} is not UTF-8 text", path.display()))
            .help("open it in a text editor and save it as plain text with the encoding UTF-8"),
        io::ErrorKind::NotFound => Problem::new(format!("there is no file {}", path.display())),
        _ => Problem::new(format!("cannot read {}: {error}", path.display())),
    }
}

pub fn read_text(path: &Path) -> Result<String, Problem> {
    let mut text = String::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(LARGEST_FILE + 1).read_to_string(&mut text))
        .map_err(|error| unreadable(path, &error))?;
    if text.len() as u64 > LARGEST_FILE {
        return Err(Problem::new(format!("{} is larger than {} MiB", path.display(), LARGEST_FILE >> 20)));
    }
    Ok(text)
}

pub fn write_text(path: &Path, text: &str) -> Result<(), Problem> {
    write_bytes(path, text.as_bytes())
}

/// Writes beside the file and then renames, so that a failure leaves what was there.
pub fn write_bytes(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    let written = atomic_write_file::AtomicWriteFile::open(path).and_then(|mut file| {
        file.write_all(bytes)?;
        file.commit()
    });
    written.map_err(|error| Problem::new(format!("cannot write {}: {error}", path.display())))
}

/// Makes a file hold this text, with any folders above it, unless it does already.
pub fn write_copy(path: &Path, text: &str) -> Result<(), Problem> {
    // If the folder cannot be made, the writing says so.
    let _ = path.parent().map(std::fs::create_dir_all);
    if read_text(path).is_ok_and(|old| old == text) { Ok(()) } else { write_text(path, text) }
}

/// A slip of the keyboard must not put a save over a file of another sort.
pub fn write_save(path: &Path, session: &Session) -> Result<(), Problem> {
    let is_save = |text: String| text.trim().is_empty() || text.contains(&format!("\"{}\":", Session::SAVE_MARK));
    if exists(path) && !read_text(path).is_ok_and(is_save) {
        return Err(Problem::new(format!("{} exists and is not a save", path.display())).help("choose another name"));
    }
    write_text(path, &session.to_save()?)
}

/// Nor may it put a page or a table over rules or a save.
pub fn refuse_own_sorts(path: &Path, what: &str, endings: &str) -> Result<(), Problem> {
    match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        own @ ("kata" | "rhai" | "zip" | "json") => {
            Err(Problem::new(format!("{what} does not belong in a .{own} file"))
                .help(format!("give a name that ends in {endings}")))
        }
        _ => Ok(()),
    }
}

/// Makes a new folder of files, all of it or none.
pub fn write_folder(folder: &Path, files: &[(PathBuf, String)]) -> Result<(), Problem> {
    if folder.exists() {
        return Err(Problem::new(format!("{} exists", folder.display())).help("choose another name"));
    }
    let unfinished = folder.with_file_name(format!(".kumite-{}", unique_name()));
    let write = |(name, text): &(PathBuf, String)| {
        let path = unfinished.join(name);
        path.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| std::fs::write(&path, text))
    };
    files.iter().try_for_each(write).and_then(|()| std::fs::rename(&unfinished, folder)).map_err(|error| {
        let _ = std::fs::remove_dir_all(&unfinished);
        Problem::new(format!("cannot write {}: {error}", folder.display()))
    })
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn remove(path: &Path) -> Result<(), Problem> {
    std::fs::remove_file(path).map_err(|error| Problem::new(format!("cannot remove {}: {error}", path.display())))
}

/// The files directly in a folder, in order of name.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).min_depth(1).max_depth(1).sort_by_file_name();
    entries.into_iter().flatten().map(walkdir::DirEntry::into_path).collect()
}

/// A file name that sorts after those made earlier.
pub fn unique_name() -> String {
    let now = std::time::SystemTime::now().duration_since(std::time::UNIX_EPOCH).unwrap_or_default();
    format!("{}-{}", now.as_micros(), std::process::id())
}

/// A folder for Kumite's own files, inside `$KUMITE_HOME` or the user's data folder. It is made if need be.
pub fn data_folder(name: &str) -> Option<PathBuf> {
    let home = std::env::var_os("KUMITE_HOME").map(PathBuf::from).or_else(|| Some(dirs::data_dir()?.join("kumite")))?;
    let folder = home.join(name);
    std::fs::create_dir_all(&folder).ok().map(|()| folder)
}

/// The clock that scripts are timed by.
pub fn now() -> std::time::Instant {
    std::time::Instant::now()
}
