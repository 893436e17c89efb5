//! Finding a system or a pack: built in, at a path, or installed.

use std::io::{BufReader, Cursor};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use zip::ZipArchive;

use super::builtin;
use super::bundle::Bundle;
use super::paths::{has_extension, is_bundled, is_one_file, stem};
use super::pictures::lacks_pictures;
use super::storage::{Storage, read_all, unreadable};
use crate::ruleset::{Layer, Recipe, Role};
use crate::text::{Key, Problem, Problems, Source, find_named, listed};

/// Every system and pack that can be named.
#[derive(Clone, Copy)]
pub struct Library<'a>(pub &'a dyn Storage);

impl Library<'_> {
    /// A built-in name wins over a folder of that name, which `./name` still reaches.
    pub fn system(self, name: &str) -> Result<Bundle, Problems> {
        builtin::system(name).map_or_else(|| self.stored(name, Role::System, "system", builtin::system_names()), Ok)
    }

    pub fn pack(self, name: &str) -> Result<Bundle, Problems> {
        self.built_in_pack(name).map_or_else(|| self.stored(name, Role::Pack, "pack", builtin::pack_names()), Ok)
    }

    fn built_in_pack(self, name: &str) -> Option<Bundle> {
        let has_own = || self.0.exists(&self.with_extension_if_needed(name)) || self.installed_as(name).is_some();
        builtin::pack(name).filter(|_| !(builtin::gives_way(name) && has_own()))
    }

    /// Whichever of the two it turns out to be.
    pub fn any(self, name: &str) -> Result<Bundle, Problems> {
        let names = [builtin::system_names(), builtin::pack_names()].concat();
        let built_in = builtin::system(name).or_else(|| self.built_in_pack(name));
        let mut bundle = built_in.map_or_else(|| self.stored(name, Role::Pack, "system or pack", names), Ok)?;
        if bundle.layer.is_system() {
            bundle.layer.role = Role::System;
        }
        Ok(bundle)
    }

    /// Whatever is at a path, even if it has a built-in name.
    pub fn at(self, path: &Path) -> Result<Bundle, Problems> {
        let name = path.display().to_string();
        let mut bundle = Bundle::empty(&name, Role::Pack);
        if self.0.is_folder(path) {
            bundle.add_folder(path, self.0)?;
        } else if let Some(bundled) = self.inside_archive(path) {
            return bundled;
        } else if has_extension(path, "zip") {
            bundle.add_archive(path, self.0.open(path).map_err(|error| unreadable(path, &error))?)?;
        } else {
            bundle.layer.rules.push(Source::new(&name, &self.0.read_text(path)?));
        }
        Ok(bundle)
    }

    /// Reads a path such as `top.zip/required/base.zip`, if it is one.
    fn inside_archive(self, path: &Path) -> Option<Result<Bundle, Problems>> {
        let is_archive = |it: &&Path| has_extension(it, "zip") && self.0.exists(it) && !self.0.is_folder(it);
        let outer = path.ancestors().skip(1).find(is_archive).filter(|_| is_bundled(path))?;
        let name = path.strip_prefix(outer).ok()?.to_str()?.replace('\\', "/");
        let read = || {
            let file = self.0.open(outer).map_err(|error| unreadable(outer, &error))?;
            let mut archive =
                ZipArchive::new(BufReader::new(file)).map_err(|error| unreadable(outer, &error.into()))?;
            let bytes = read_all(path, archive.by_name(&name).map_err(|error| unreadable(path, &error.into()))?)?;
            let mut bundle = Bundle::empty(&path.display().to_string(), Role::Pack);
            bundle.add_archive(path, Cursor::new(bytes)).map(|()| bundle)
        };
        Some(read())
    }

    /// The rules of a save, with the pictures of those of its packs that can still be found.
    pub fn with_pictures(self, recipe: &Recipe) -> Recipe {
        let mut recipe = recipe.clone();
        for layer in recipe.layers.iter_mut().filter(|layer| lacks_pictures(layer)) {
            layer.pictures = self.any(&layer.name).map(|found| found.layer.pictures).unwrap_or_default();
        }
        recipe
    }

    /// The archives that the user has installed.
    pub fn installed(self) -> Vec<PathBuf> {
        let files = self.0.library_folder().map(|folder| self.0.files_in(&folder)).unwrap_or_default();
        files.into_iter().filter(|file| has_extension(file, "zip")).collect()
    }

    pub fn installed_as(self, name: &str) -> Option<PathBuf> {
        find_named(name, self.installed().into_iter().map(|file| (file.clone(), stem(&file)))).ok()?
    }

    /// An installed pack goes by its name, and not by its path.
    pub(super) fn read_installed(self, archive: &Path) -> Result<Bundle, Problems> {
        let installed = self.at(archive)?;
        Ok(Bundle { layer: Layer { name: stem(archive), ..installed.layer }, ..installed })
    }

    /// What is in the same folder as a path, which need not exist.
    pub(super) fn beside(self, path: &Path) -> Vec<PathBuf> {
        let Some(folder) = path.parent() else { return Vec::new() };
        let files = self.0.files_in(&Path::new(".").join(folder));
        files.iter().filter_map(|file| Some(folder.join(file.file_name()?))).collect()
    }

    fn stored(self, name: &str, role: Role, sort: &str, built_in: Vec<&str>) -> Result<Bundle, Problems> {
        let path = self.with_extension_if_needed(name);
        if !self.0.exists(&path) && !name.contains(['/', '\\', '.']) {
            if let Some(archive) = self.installed_as(name).filter(|_| role == Role::Pack) {
                return self.read_installed(&archive);
            }
            if role == Role::Pack
                && let Some(declared) = only_one(name, self.declared_as(name, &self.beside(&path)))?
            {
                return Ok(declared);
            }
            let installed = self.installed().into_iter().filter(|_| role == Role::Pack).map(|path| stem(&path));
            let names = built_in.into_iter().map(str::to_owned).chain(installed);
            return Err(Problem::unknown(sort, name, names).note("or give the path of a file or folder").into());
        }
        let mut bundle = self.at(&path)?;
        bundle.layer.role = role;
        Ok(bundle)
    }

    /// `.kata` may be left off.
    fn with_extension_if_needed(self, name: &str) -> PathBuf {
        let written = [name.to_owned(), format!("{name}.kata")].map(PathBuf::from);
        let in_other_case = || {
            let is_it = |file: &PathBuf| has_extension(file, "kata") && file.with_extension("") == written[0];
            self.beside(&written[0]).into_iter().find(is_it)
        };
        written.iter().find(|path| self.0.exists(path)).cloned().or_else(in_other_case).unwrap_or_else(|| name.into())
    }

    /// The packs at these paths, or else the installed ones, that have a name in their header or had it before they were packed.
    pub(super) fn declared_as(self, name: &str, paths: &[PathBuf]) -> Vec<Bundle> {
        let near = paths.iter().filter(|path| is_one_file(path) || self.is_folder_of(path, name));
        let mut found = near.filter_map(|path| self.at(path).ok()).filter(|it| is_named(it, name)).collect_vec();
        if found.is_empty() {
            let installed = self.installed().into_iter().filter_map(|archive| self.read_installed(&archive).ok());
            found.extend(installed.filter(|it| is_named(it, name)));
        }
        found
    }

    /// Only its own files are looked at, since any folder may be a huge one.
    fn is_folder_of(self, folder: &Path, name: &str) -> bool {
        let header = |file: &PathBuf| Layer::of_file(&Source::new("", &self.0.read_text(file).ok()?)).header();
        let files = self.0.files_in(folder);
        let mut headers = files.iter().filter(|file| has_extension(file, "kata")).filter_map(header);
        headers.next().is_some_and(|first| Key::of(name).is(first.name.text())) && headers.next().is_none()
    }
}

/// A pack and its own archive are one pack.
pub(super) fn only_one(name: &str, found: Vec<Bundle>) -> Result<Option<Bundle>, Problem> {
    if found.iter().map(|it| it.layer.rules.iter().map(|file| &file.text).collect_vec()).all_equal() {
        return Ok(found.into_iter().next());
    }
    let names = listed(found.iter().map(|it| &it.layer.name), "or");
    Err(Problem::new(format!("more than one pack is named \"{name}\"")).help(format!("pick {names} with `--with`")))
}

pub(super) fn is_named(bundle: &Bundle, name: &str) -> bool {
    bundle.layer.answers_to(name) && !bundle.layer.is_system()
}
