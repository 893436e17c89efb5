//! The files of one system or pack.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::paths::{has_extension, is_source};
use super::pictures::{add_pictures, read_picture};
use super::storage::Storage;
use crate::ruleset::{Layer, Role};
use crate::text::{Problem, Problems, Source};

pub(super) const MOST_ENTRIES: usize = 20_000;
pub(super) const MOST_BYTES: usize = 32 << 20;

/// A system or a pack.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Bundle {
    pub layer: Layer,
    /// The files in a `tests` folder. Only `test` and `check` read them, each by itself.
    pub tests: Vec<Arc<Source>>,
}

impl Bundle {
    pub fn empty(name: &str, role: Role) -> Self {
        Self { layer: Layer { role, ..Layer::loose(name, Vec::new()) }, tests: Vec::new() }
    }

    pub fn sources(&self) -> impl Iterator<Item = &Arc<Source>> {
        self.layer.rules.iter().chain(&self.layer.scripts).chain(&self.tests)
    }

    pub fn add(&mut self, path: &Path, source: Arc<Source>) {
        if has_extension(path, "rhai") {
            self.layer.scripts.push(source);
        } else if has_extension(path, "kata") {
            let is_test = path.iter().any(|folder| folder.eq_ignore_ascii_case("tests"));
            if is_test { &mut self.tests } else { &mut self.layer.rules }.push(source);
        }
    }

    pub(super) fn add_folder(&mut self, root: &Path, storage: &dyn Storage) -> Result<(), Problems> {
        let (mut problems, mut others, mut bytes) = (Problems::default(), Vec::new(), 0);
        for (count, inside) in storage.walk(root).enumerate() {
            let inside = inside?;
            let path = root.join(&inside);
            if count >= MOST_ENTRIES || bytes > MOST_BYTES {
                return Err(too_large(root).into());
            }
            if !is_source(&path) || storage.is_folder(&path) {
                others.push(path);
            } else if let Some(text) = problems.keep(storage.read_text(&path)) {
                bytes += text.len();
                self.add(&inside, Source::new(&path.display().to_string(), &text));
            }
        }
        problems.keep(self.check_unread(&others));
        others.retain(|path| !storage.is_folder(path));
        problems.keep(add_pictures(&mut self.layer, root, &others, |at| read_picture(storage.open(&others[at])?)));
        problems.or(())
    }

    /// Looks among the files that were passed over for any that were meant to be read.
    pub(super) fn check_unread(&self, paths: &[PathBuf]) -> Result<(), Problems> {
        let mut problems = Problems::default();
        for path in paths {
            let advice = if has_extension(path, "txt") && is_source(&path.with_extension("")) {
                "an editor has added `.txt` to its name; take that off"
            } else if has_extension(path, "zip") && self.layer.rules.is_empty() && self.tests.is_empty() {
                "if it is the pack, take it out and name it by itself"
            } else {
                continue;
            };
            problems.push(Problem::new(format!("{} would not be read", path.display())).help(advice));
        }
        problems.or(())
    }
}

pub(super) fn too_large(path: &Path) -> Problem {
    let limit = format!("a pack has at most {MOST_ENTRIES} files and {} MiB of rules", MOST_BYTES >> 20);
    Problem::new(format!("{} is too large to be a pack", path.display())).help(limit)
}
