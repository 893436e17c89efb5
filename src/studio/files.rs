//! The page's files, as a folder.

use std::io::{self, Cursor};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use itertools::Itertools;

use super::browser::{Browser, Message, Shelf};
use crate::learning::Cache;
use crate::packs::{self, Listing, Storage, Stream};
use crate::prompt::OwnedFile;
use crate::text::Problem;

#[derive(Clone, Copy)]
pub struct Files {
    pub browser: &'static dyn Browser,
    pub shelf: Shelf,
}

/// The name by which the page knows a path. None if it leads out of the folder.
pub fn plain_name(path: &Path) -> Option<String> {
    let parts = path.components().filter(|part| *part != Component::CurDir);
    let parts = parts.map(|part| if let Component::Normal(name) = part { name.to_str() } else { None });
    parts.collect::<Option<Vec<_>>>().map(|parts| parts.join("/"))
}

impl Files {
    pub fn names(&self) -> Vec<String> {
        let listed = self.browser.ask(&Message::List { shelf: self.shelf }, &[]);
        listed.and_then(|it| serde_json::from_slice(&it).ok()).unwrap_or_default()
    }

    /// The files under a folder, relative to it.
    fn under(&self, folder: &Path) -> Vec<PathBuf> {
        let Some(folder) = plain_name(folder) else { return Vec::new() };
        let inside = |name: &String| Some(Path::new(name).strip_prefix(&folder).ok()?.to_owned());
        self.names().iter().filter_map(inside).filter(|path| path.components().next().is_some()).collect()
    }

    pub fn put(&self, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        let name = plain_name(path).filter(|_| !self.is_folder(path)).ok_or_else(|| {
            Problem::new(format!("cannot write {}", path.display())).help("give a plain name, such as `notes.txt`")
        })?;
        self.browser.ask(&Message::Write { shelf: self.shelf, name: &name }, bytes);
        Ok(())
    }

    /// A name that no file, system or built-in pack has. `ending` has its dot.
    pub fn free_name(&self, title: &str, ending: &str) -> String {
        let (stem, built_in) = (packs::file_stem_for(title), [packs::system_names(), packs::pack_names()].concat());
        let numbered = (1..).map(|count| if count == 1 { stem.clone() } else { format!("{stem}-{count}") });
        let mut names = numbered.filter(|it| !built_in.contains(&it.as_str())).map(|it| it + ending);
        names.find(|name| !self.exists(name.as_ref())).unwrap_or_default()
    }

    /// Only one tab has a project open, so there is nobody to lock out.
    pub fn owned(self, path: &Path) -> Rc<dyn OwnedFile> {
        Rc::new((self, path.to_owned()))
    }
}

impl Storage for Files {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Stream>> {
        let bytes = plain_name(path).and_then(|name| Cache::read(self, &name));
        Ok(Box::new(Cursor::new(bytes.ok_or(io::ErrorKind::NotFound)?)))
    }

    fn exists(&self, path: &Path) -> bool {
        plain_name(path).is_some_and(|name| self.names().contains(&name)) || self.is_folder(path)
    }

    fn is_folder(&self, path: &Path) -> bool {
        !self.under(path).is_empty()
    }

    fn files_in(&self, folder: &Path) -> Vec<PathBuf> {
        let inside = self.under(folder);
        inside.iter().filter_map(|path| Some(folder.join(path.components().next()?))).sorted().dedup().collect()
    }

    fn walk(&self, folder: &Path) -> Listing {
        let is_shown = |path: &PathBuf| !path.iter().any(|part| packs::is_hidden(&part.to_string_lossy()));
        let order = |path: &PathBuf| {
            let depth = path.iter().count();
            path.iter().enumerate().map(|(at, part)| (at + 1 < depth, part.to_owned())).collect_vec()
        };
        Box::new(self.under(folder).into_iter().filter(is_shown).sorted_by_cached_key(order).map(Ok))
    }

    fn library_folder(&self) -> Option<PathBuf> {
        None
    }
}

impl Cache for Files {
    fn read(&self, name: &str) -> Option<Vec<u8>> {
        self.browser.ask(&Message::Read { shelf: self.shelf, name }, &[])
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        self.browser.ask(&Message::Write { shelf: self.shelf, name }, bytes);
    }
}

impl OwnedFile for (Files, PathBuf) {
    fn is_at(&self, path: &Path) -> bool {
        plain_name(&self.1) == plain_name(path)
    }

    fn read(&self) -> Result<Option<String>, Problem> {
        self.0.exists(&self.1).then(|| self.0.read_text(&self.1)).transpose()
    }

    fn write(&self, bytes: &[u8]) -> Result<(), Problem> {
        self.0.put(&self.1, bytes)
    }
}
