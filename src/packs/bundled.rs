//! The packs that travel inside one that requires them: each is an archive in its folder `required`.

use std::io::BufReader;
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::bundle::{Bundle, MOST_BYTES, too_large};
use super::library::Library;
use super::paths::{BUNDLED, is_bundled, is_hidden};
use super::pictures;
use crate::ruleset::{Layer, Recipe};
use crate::text::Problems;

const MOST_BUNDLED: usize = 64;

impl Library<'_> {
    /// Those inside a pack that is a folder, an archive or installed.
    pub fn bundled_in(self, pack: &Layer) -> Result<Vec<Bundle>, Problems> {
        let at_its_name = Some(PathBuf::from(&pack.name)).filter(|path| self.0.exists(path));
        let Some(root) = at_its_name.or_else(|| self.installed_as(&pack.name)) else { return Ok(Vec::new()) };
        let paths = match self.0.is_folder(&root) {
            true => self.0.files_in(&root.join(BUNDLED)),
            false => self.names_in(&root).iter().map(|name| root.join(name)).collect(),
        };
        let (mut found, mut bytes, mut in_pictures) = (Vec::new(), 0, 0);
        for path in paths.iter().filter(|path| is_bundled(path)) {
            let bundle = self.at(path)?;
            bytes += bundle.layer.rules.iter().chain(&bundle.layer.scripts).map(|it| it.text.len()).sum::<usize>();
            in_pictures += bundle.layer.pictures.iter().map(|it| it.bytes.len()).sum::<usize>();
            pictures::require_within_limit(&root, in_pictures)?;
            found.push(bundle);
            if bytes > MOST_BYTES || found.len() > MOST_BUNDLED {
                return Err(too_large(&root)
                    .note(format!("it may hold {MOST_BUNDLED} other packs, in that size"))
                    .into());
            }
        }
        Ok(found)
    }

    /// What is no sound archive has none.
    fn names_in(self, archive: &Path) -> Vec<String> {
        let archive = self.0.open(archive).ok().and_then(|file| ZipArchive::new(BufReader::new(file)).ok());
        let names = archive.iter().flat_map(|it| it.file_names().flatten().map(|name| name.into_owned()));
        names.filter(|name| !name.starts_with('/') && !name.split(['/', '\\']).any(is_hidden)).collect()
    }
}

/// The packs of a recipe that one of them requires, directly or not, in their order.
pub fn required_by<'a>(recipe: &'a Recipe, pack: &Layer) -> Vec<&'a Layer> {
    let (mut found, mut asked) = (Vec::new(), pack.requirements());
    for layer in recipe.layers.iter().rev().filter(|layer| *layer != pack) {
        if asked.iter().any(|requirement| layer.meets(requirement)) {
            asked.extend(layer.requirements());
            found.insert(0, layer);
        }
    }
    found
}
