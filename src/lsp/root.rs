//! Which pack or system a file belongs to. `kumite check` is told; an editor only opens files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use super::document::Document;
use crate::files::{self, Disk, LIBRARY};
use crate::packs::{self, Bundle, Storage};
use crate::ruleset::{Layer, Role};
use crate::text::{Key, Problems, Source};

/// How many folders above a file its header is looked for.
const FARTHEST_HEADER: usize = 3;

/// The open documents, by the names of their sources.
pub type Documents = BTreeMap<String, Document>;

/// The folder that the document is part of, or none if it stands alone.
pub fn folder_of(document: &Document, open: &Documents) -> Option<PathBuf> {
    let (path, own) = (document.path()?, Layer::of_file(&document.source));
    let has_header = |file: &&PathBuf| {
        let on_disk = || files::read_text(file).ok().map(|text| Source::new("", &text));
        let source = open.get(&file.display().to_string()).map(|it| it.source.clone()).or_else(on_disk);
        packs::has_extension(file, "kata") && source.is_some_and(|it| Layer::of_file(&it).header().is_some())
    };
    let others_in = |folder: &Path| {
        Disk.files_in(folder).into_iter().filter(|file| *file != path && packs::is_source(file)).collect_vec()
    };
    let mut folders = path.ancestors().skip(1).take(FARTHEST_HEADER);
    if document.is_script() || own.header().is_none() {
        let headers = folders.map(|folder| (folder, others_in(folder).iter().filter(has_header).count()));
        return headers
            .skip_while(|(_, count)| *count == 0)
            .take(1)
            .find(|(_, count)| *count == 1)
            .map(|it| it.0.into());
    }
    let folder = folders.next()?;
    let others = others_in(folder);
    let is_named_for_it =
        folder.file_name().is_some_and(|name| Key::of(&name.to_string_lossy()) == Key::of(own.stem()));
    let has_company = !others.is_empty() || is_named_for_it || own.stem() == "pack" || own.is_system();
    (has_company && !others.iter().any(|file| has_header(&file))).then(|| folder.into())
}

/// The document's pack or system, with each open file as the editor has it.
pub fn bundle_of(document: &Document, folder: Option<&Path>, open: &Documents) -> Result<Bundle, Problems> {
    let mut bundle = match folder {
        Some(folder) => LIBRARY.at(folder)?,
        None => Bundle::empty(&document.source.name, Role::Pack),
    };
    let Bundle { layer, tests } = &mut bundle;
    let mut is_in_it = false;
    for source in layer.rules.iter_mut().chain(&mut layer.scripts).chain(tests) {
        is_in_it |= source.name == document.source.name;
        *source = open.get(&source.name).map_or(source.clone(), |open| Arc::clone(&open.source));
    }
    // It has not been saved yet, or stands alone.
    if !is_in_it {
        let inside = folder.and_then(|folder| Path::new(&document.source.name).strip_prefix(folder).ok());
        bundle.add(inside.unwrap_or(Path::new("alone.kata")), document.source.clone());
    }
    if bundle.layer.is_system() {
        bundle.layer.role = Role::System;
    }
    Ok(bundle)
}

/// The folders beside a pack that are named as its system is.
pub fn neighbours(bundle: &Bundle) -> Vec<String> {
    let wanted = bundle.layer.header().and_then(|header| Some(Key::of(header.field("system")?.unquoted().text())));
    let beside = Path::new(&bundle.layer.name).parent().map(|folder| Disk.files_in(folder)).unwrap_or_default();
    let fitting = beside.iter().filter(|path| wanted.as_ref().is_some_and(|name| *name == Key::of(&packs::stem(path))));
    fitting.map(|path| path.display().to_string()).collect()
}
