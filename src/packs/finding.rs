//! Looking for a version of a pack that another requires.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::builtin;
use super::bundle::Bundle;
use super::library::{Library, is_named, only_one};
use super::paths::{is_one_file, stem};
use crate::ruleset::{Layer, Wanted, read_version};
use crate::text::{Key, Problems};

impl Library<'_> {
    /// For the last of `requirers`. A requirement is a name and never a path, so it cannot lead out of these
    /// places. If no version will do it gives one that will not, for the error to name.
    pub(super) fn find_required(self, wanted: &Wanted, requirers: &[Layer]) -> Result<Option<Layer>, Problems> {
        let name = wanted.name.text();
        let requirer = requirers.last().map(|it| Path::new(&it.name)).filter(|path| self.0.exists(path));
        let neighbours = requirer.map(|path| self.beside(path)).unwrap_or_default();
        let is_named_so =
            |path: &&PathBuf| Key::of(name) == Key::of(&stem(path)) && (is_one_file(path) || self.0.is_folder(path));
        let places: [&dyn Fn() -> Result<Vec<Bundle>, Problems>; 5] = [
            &|| {
                requirers.iter().map(|it| self.bundled_in(it)).flatten_ok().filter_ok(|it| is_named(it, name)).collect()
            },
            &|| neighbours.iter().find(is_named_so).map(|path| self.at(path)).into_iter().collect(),
            &|| self.installed_as(name).map(|archive| self.read_installed(&archive)).into_iter().collect(),
            &|| Ok(builtin::pack(name).into_iter().collect()),
            &|| Ok(self.declared_as(name, &neighbours)),
        ];
        let mut unfit = None;
        for place in places {
            let (fit, others): (Vec<_>, Vec<_>) =
                place()?.into_iter().partition(|it| wanted.takes(it.layer.version().as_ref()));
            unfit = unfit.or(others.into_iter().next());
            let version =
                |it: &Bundle| wanted.range.as_ref().and(it.layer.version()).and_then(|it| read_version(it.text()));
            let newest = fit.into_iter().min_set_by_key(|it| Reverse(version(it)));
            if let Some(found) = only_one(name, newest).map_err(|it| it.at(&wanted.name, "required here"))? {
                return Ok(Some(found.layer));
            }
        }
        Ok(unfit.map(|it| it.layer))
    }
}
