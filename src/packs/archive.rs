//! Packs as `.zip` files. Nothing is ever unpacked to the disk.

use std::io::{BufReader, Cursor, Read, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipArchive, ZipWriter};

use super::bundle::{Bundle, MOST_BYTES, MOST_ENTRIES, too_large};
use super::paths::{BUNDLED, file_stem_for, has_extension, is_hidden, is_source};
use super::pictures::{add_pictures, read_picture};
use super::storage::{Stream, text_of, unreadable};
use crate::ruleset::{Layer, Role};
use crate::text::{Key, Problem, Problems, Source};

impl Bundle {
    pub(super) fn add_archive(&mut self, path: &Path, file: impl Stream) -> Result<(), Problems> {
        let damaged = |error: zip::result::ZipError| {
            Problem::new(format!("{} is not a sound .zip file", path.display())).help(error.to_string())
        };
        let mut archive = ZipArchive::new(BufReader::new(file)).map_err(damaged)?;
        if archive.len() > MOST_ENTRIES {
            return Err(too_large(path).into());
        }
        let (mut files, mut others, mut room) = (Vec::new(), Vec::new(), MOST_BYTES);
        let mut places_of_others = Vec::new();
        for at in 0..archive.len() {
            let entry = archive.by_index(at).map_err(damaged)?;
            let name = entry.name().map_err(damaged)?.replace('\\', "/");
            if entry.is_symlink() || leaves_the_pack(&name) {
                let message = format!("{} holds a path or a link that leaves the pack: {name}", path.display());
                return Err(Problem::new(message).into());
            }
            let parts: Vec<String> =
                name.split('/').filter(|part| !matches!(*part, "" | ".")).map(str::to_owned).collect();
            if name.ends_with('/') || parts.iter().any(|part| is_hidden(part)) {
                continue;
            }
            let inner = path.join(&name);
            if !is_source(&inner) {
                others.push(inner);
                places_of_others.push(at);
                continue;
            }
            // The size that an archive states may be a lie, so the reading itself is cut off.
            let mut bytes = Vec::new();
            entry.take(room as u64 + 1).read_to_end(&mut bytes).map_err(|error| unreadable(&inner, &error))?;
            room = room.checked_sub(bytes.len()).ok_or_else(|| too_large(path))?;
            files.push((parts, text_of(&inner, &bytes)?));
        }
        // The order of a folder: at each level the files, then the folders.
        files.sort_by_cached_key(|(parts, _)| {
            parts.iter().enumerate().map(|(at, part)| (at + 1 < parts.len(), part.clone())).collect::<Vec<_>>()
        });
        for (parts, text) in files {
            let name = parts.join("/");
            self.add(Path::new(&name), Source::new(&format!("{}/{name}", path.display()), &text));
        }
        add_pictures(&mut self.layer, path, &others, |at| read_picture(archive.by_index(places_of_others[at])?))?;
        self.check_unread(&others)
    }

    /// The rules, scripts, tests and pictures as an archive whose bytes depend only on their names and contents.
    pub fn to_archive(&self, bundled: &[&Layer]) -> Result<Vec<u8>, Problem> {
        let options = SimpleFileOptions::DEFAULT.last_modified_time(DateTime::DEFAULT).unix_permissions(0o644);
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        let folder = self.folder_in_archive().map(|name| format!("{name}/")).unwrap_or_default();
        let sources = self.layer.rules.iter().chain(&self.layer.scripts).chain(&self.tests);
        let texts = sources.map(|source| (self.path_inside(source), source.text.as_bytes()));
        let pictures = self.layer.pictures.iter().map(|picture| (picture.path.clone(), picture.bytes.as_slice()));
        let others: Vec<_> = bundled.iter().map(|pack| pack_as_entry(pack)).collect::<Result<_, _>>()?;
        let others = others.iter().map(|(path, bytes)| (path.clone(), bytes.as_slice()));
        let written = texts.chain(pictures).chain(others).try_for_each(|(path, bytes)| {
            archive.start_file(format!("{folder}{path}"), options)?;
            Ok(archive.write_all(bytes)?)
        });
        let finished = written.and_then(|()| archive.finish());
        finished
            .map(Cursor::into_inner)
            .map_err(|error| Problem::new(format!("cannot pack {}: {error}", self.layer.name)))
    }

    /// Others may require a pack by the name of its file, so a folder in the archive keeps that name.
    fn folder_in_archive(&self) -> Option<&str> {
        let (layer, name) = (&self.layer, self.layer.stem());
        let is_in_header = layer.header().is_some_and(|header| Key::of(name).is(header.name.text()));
        let is_usable = !name.is_empty() && !is_hidden(name) && !name.eq_ignore_ascii_case("tests");
        let is_packed = has_extension(Path::new(&layer.name), "zip") || layer.archived_folder().is_some();
        (layer.role == Role::Pack && !is_in_header && is_usable && !has_drive(name) && !is_packed).then_some(name)
    }

    pub fn path_inside(&self, source: &Source) -> String {
        let in_folder = || Path::new(&source.name).strip_prefix(&self.layer.name).ok().filter(|it| is_source(it));
        match source.path_in_archive().map(Path::new).or_else(in_folder) {
            Some(inside) => inside.display().to_string().replace('\\', "/"),
            None if self.layer.rules.len() == 1 && self.layer.rules[0].name == source.name => "pack.kata".into(),
            None => source.name.clone(),
        }
    }
}

/// A pack as a file in another's archive: its path there, and its bytes.
fn pack_as_entry(pack: &Layer) -> Result<(String, Vec<u8>), Problem> {
    let bytes = Bundle { layer: pack.clone(), ..Bundle::empty("", Role::Pack) }.to_archive(&[])?;
    Ok((format!("{BUNDLED}/{}.zip", file_stem_for(pack.stem())), bytes))
}

fn leaves_the_pack(name: &str) -> bool {
    name.starts_with('/') || name.split('/').any(|part| part == ".." || (has_drive(part) && is_source(name.as_ref())))
}

/// As in `C:rules`
fn has_drive(name: &str) -> bool {
    matches!(name.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic())
}
