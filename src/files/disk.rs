//! Finding and reading files.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;
use walkdir::{DirEntry, WalkDir};

use crate::packs::{self, Library, Listing, Storage, Stream};
use crate::ruleset::Recipe;
use crate::text::{Problem, Problems};

pub struct Disk;

/// The systems and packs that are built in or on this machine.
pub const LIBRARY: Library = Library(&Disk);

impl Storage for Disk {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Stream>> {
        Ok(Box::new(std::fs::File::open(as_stored(path))?))
    }

    fn exists(&self, path: &Path) -> bool {
        as_stored(path).exists()
    }

    fn is_folder(&self, path: &Path) -> bool {
        as_stored(path).is_dir()
    }

    fn files_in(&self, folder: &Path) -> Vec<PathBuf> {
        let entries = WalkDir::new(as_stored(folder)).min_depth(1).max_depth(1).sort_by_file_name();
        entries.into_iter().flatten().map(DirEntry::into_path).collect()
    }

    fn walk(&self, folder: &Path) -> Listing {
        let root = as_stored(folder);
        let order = |entry: &DirEntry| (entry.file_type().is_dir(), entry.file_name().to_owned());
        let is_shown = |entry: &DirEntry| !packs::is_hidden(&entry.file_name().to_string_lossy());
        let entries = WalkDir::new(&root).min_depth(1).sort_by_key(order).into_iter().filter_entry(is_shown);
        Box::new(entries.map(move |entry| {
            let entry = entry.map_err(|error| Problem::new(format!("cannot read {}: {error}", root.display())))?;
            let path = entry.path();
            if entry.path_is_symlink() && !stays_inside(path, &root) {
                return Err(Problem::new(format!("{} is a link that leaves the pack", path.display())));
            }
            Ok(path.strip_prefix(&root).unwrap_or(path).to_owned())
        }))
    }

    fn library_folder(&self) -> Option<PathBuf> {
        data_folder("packs")
    }
}

fn stays_inside(link: &Path, root: &Path) -> bool {
    matches!((link.canonicalize(), root.canonicalize()), (Ok(target), Ok(root)) if target.starts_with(&root))
}

/// The path as the disk spells it. A name from macOS may hold its accents as separate marks.
pub(super) fn as_stored(path: &Path) -> PathBuf {
    let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { return path.into() };
    if path.as_os_str().is_ascii() || path.exists() {
        return path.into();
    }
    let (folder, composed) = (as_stored(folder), |name: &OsStr| name.to_string_lossy().nfc().collect::<String>());
    let stored = Path::new(".").join(&folder).read_dir().into_iter().flatten().flatten().map(|it| it.file_name());
    folder.join(stored.filter(|it| composed(it) == composed(name)).min().unwrap_or_else(|| name.into()))
}

pub fn read_text(path: &Path) -> Result<String, Problem> {
    Disk.read_text(path)
}

pub fn exists(path: &Path) -> bool {
    Disk.exists(path)
}

pub fn recipe(system: &str, packs: &[String], settings: &[String]) -> Result<Recipe, Problems> {
    LIBRARY.recipe(system, packs, settings)
}

/// A folder for Kumite's own files, inside `$KUMITE_HOME` or the user's data folder. It is made if need be.
pub fn data_folder(name: &str) -> Option<PathBuf> {
    let home = std::env::var_os("KUMITE_HOME").map(PathBuf::from).or_else(|| Some(dirs::data_dir()?.join("kumite")))?;
    let folder = home.join(name);
    std::fs::create_dir_all(&folder).ok().map(|()| folder)
}
