//! Finds a system or a pack by name or path, and reads its files.

use std::path::Path;
use std::sync::Arc;

use walkdir::WalkDir;

use super::{builtin, library, read_text};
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
        Self { layer: Layer { name: name.to_owned(), role, rules: Vec::new(), scripts: Vec::new() }, tests: Vec::new() }
    }

    /// A built-in name wins over a folder of that name, which `./name` still reaches.
    pub fn system(name: &str) -> Result<Self, Problems> {
        builtin::system(name).map_or_else(|| Self::on_disk(name, Role::System, "system", builtin::system_names()), Ok)
    }

    pub fn pack(name: &str) -> Result<Self, Problems> {
        builtin::pack(name).map_or_else(|| Self::on_disk(name, Role::Pack, "pack", builtin::pack_names()), Ok)
    }

    /// Whichever of the two it turns out to be.
    pub fn any(name: &str) -> Result<Self, Problems> {
        let names = [builtin::system_names(), builtin::pack_names()].concat();
        let built_in = builtin::system(name).or_else(|| builtin::pack(name));
        let mut bundle = built_in.map_or_else(|| Self::on_disk(name, Role::Pack, "system or pack", names), Ok)?;
        if bundle.layer.is_system() {
            bundle.layer.role = Role::System;
        }
        Ok(bundle)
    }

    /// Whatever is at a path, even if it has a built-in name.
    pub fn at(path: &str) -> Result<Self, Problems> {
        let (root, mut bundle) = (Path::new(path), Self::empty(path, Role::Pack));
        if root.is_dir() {
            bundle.add_folder(root)?;
        } else if has_extension(root, "zip") {
            bundle.add_archive(root)?;
        } else {
            bundle.layer.rules.push(Source::new(path, &read_text(root)?));
        }
        Ok(bundle)
    }

    fn on_disk(name: &str, role: Role, sort: &str, built_in: Vec<&str>) -> Result<Self, Problems> {
        let with_extension = format!("{name}.kata");
        let name =
            if !Path::new(name).exists() && Path::new(&with_extension).is_file() { &with_extension } else { name };
        if !Path::new(name).exists() && !name.contains(['/', '\\', '.']) {
            if let Some(archive) = library::installed_as(name).filter(|_| role == Role::Pack) {
                let installed = Self::at(&archive.display().to_string())?;
                return Ok(Self { layer: Layer { name: library::stem(&archive), ..installed.layer }, ..installed });
            }
            let installed =
                library::installed().into_iter().filter(|_| role == Role::Pack).map(|path| library::stem(&path));
            let names = built_in.into_iter().map(str::to_owned).chain(installed);
            return Err(Problem::unknown(sort, name, names).note("or give the path of a file or folder").into());
        }
        let mut bundle = Self::at(name)?;
        bundle.layer.role = role;
        Ok(bundle)
    }

    fn add_folder(&mut self, root: &Path) -> Result<(), Problems> {
        let (mut problems, mut bytes) = (Problems::default(), 0);
        let is_shown =
            |entry: &walkdir::DirEntry| entry.depth() == 0 || !is_hidden(&entry.file_name().to_string_lossy());
        let entries =
            WalkDir::new(root).sort_by_key(|entry| (entry.file_type().is_dir(), entry.file_name().to_owned()));
        for (count, entry) in entries.into_iter().filter_entry(is_shown).enumerate() {
            let entry = entry.map_err(|error| Problem::new(format!("cannot read {}: {error}", root.display())))?;
            let path = entry.path();
            if count > MOST_ENTRIES || bytes > MOST_BYTES {
                return Err(too_large(root).into());
            }
            if entry.depth() > 0 && entry.path_is_symlink() && !stays_inside(path, root) {
                return Err(Problem::new(format!("{} is a link that leaves the pack", path.display())).into());
            }
            if has_extension(path, "txt") && is_source(&path.with_extension("")) {
                problems.push(
                    Problem::new(format!("{} would not be read", path.display()))
                        .help("an editor has added `.txt` to its name; take that off"),
                );
            }
            if is_source(path)
                && !path.is_dir()
                && let Some(text) = problems.keep(read_text(path))
            {
                bytes += text.len();
                self.add(path.strip_prefix(root).unwrap_or(path), Source::new(&path.display().to_string(), &text));
            }
        }
        problems.or(())
    }

    pub fn add(&mut self, path: &Path, source: Arc<Source>) {
        if has_extension(path, "rhai") {
            self.layer.scripts.push(source);
        } else if has_extension(path, "kata") {
            let is_test = path.iter().any(|folder| folder.eq_ignore_ascii_case("tests"));
            if is_test { &mut self.tests } else { &mut self.layer.rules }.push(source);
        }
    }
}

pub(super) fn too_large(path: &Path) -> Problem {
    let limit = format!("a pack has at most {MOST_ENTRIES} files and {} MiB of rules", MOST_BYTES >> 20);
    Problem::new(format!("{} is too large to be a pack", path.display())).help(limit)
}

/// What editors and operating systems leave lying about.
pub(super) fn is_hidden(name: &str) -> bool {
    name.starts_with(['.', '~']) || name == "__MACOSX"
}

pub fn is_source(path: &Path) -> bool {
    has_extension(path, "kata") || has_extension(path, "rhai")
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

fn stays_inside(link: &Path, root: &Path) -> bool {
    matches!((link.canonicalize(), root.canonicalize()), (Ok(target), Ok(root)) if target.starts_with(&root))
}

/// A name for a system or a pack that finds it from any folder.
pub fn lasting_name(name: &str) -> String {
    let is_built_in = builtin::system_names().contains(&name) || builtin::pack_names().contains(&name);
    let path = std::path::absolute(name).ok().filter(|path| !is_built_in && path.exists());
    path.map_or_else(|| name.to_owned(), |path| path.display().to_string())
}
