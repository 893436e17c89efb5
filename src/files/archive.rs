//! Packs as `.zip` files. Nothing is ever unpacked to the disk.

use std::io::{Cursor, Read, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipArchive, ZipWriter};

use super::Bundle;
use super::bundle::{MOST_BYTES, MOST_ENTRIES, is_hidden, is_source, too_large};
use super::disk::unreadable;
use crate::text::{Problem, Source};

impl Bundle {
    pub(super) fn add_archive(&mut self, path: &Path) -> Result<(), Problem> {
        let damaged = |error: zip::result::ZipError| {
            Problem::new(format!("{} is not a sound .zip file", path.display())).help(error.to_string())
        };
        let file = std::fs::File::open(path).map_err(|error| unreadable(path, &error))?;
        let mut archive = ZipArchive::new(std::io::BufReader::new(file)).map_err(damaged)?;
        if archive.len() > MOST_ENTRIES {
            return Err(too_large(path));
        }
        let (mut files, mut room) = (Vec::new(), MOST_BYTES);
        for at in 0..archive.len() {
            let entry = archive.by_index(at).map_err(damaged)?;
            let name = entry.name().map_err(damaged)?.replace('\\', "/");
            if entry.is_symlink()
                || name.starts_with('/')
                || name.contains(':')
                || name.split('/').any(|part| part == "..")
            {
                return Err(Problem::new(format!(
                    "{} holds a path or a link that leaves the pack: {name}",
                    path.display()
                )));
            }
            let parts: Vec<String> =
                name.split('/').filter(|part| !matches!(*part, "" | ".")).map(str::to_owned).collect();
            if !name.ends_with('/') && is_source(Path::new(&name)) && !parts.iter().any(|part| is_hidden(part)) {
                // The size that an archive states may be a lie, so the reading itself is cut off.
                let mut text = String::new();
                entry
                    .take(room as u64 + 1)
                    .read_to_string(&mut text)
                    .map_err(|error| unreadable(&path.join(&name), &error))?;
                room = room.checked_sub(text.len()).ok_or_else(|| too_large(path))?;
                files.push((parts, text));
            }
        }
        // The order of a folder: at each level the files, then the folders.
        files.sort_by_cached_key(|(parts, _)| {
            parts.iter().enumerate().map(|(at, part)| (at + 1 < parts.len(), part.clone())).collect::<Vec<_>>()
        });
        for (parts, text) in files {
            let name = parts.join("/");
            self.add(Path::new(&name), Source::new(&format!("{}/{name}", path.display()), &text));
        }
        Ok(())
    }

    /// The rules, scripts and tests as an archive whose bytes depend on nothing else.
    pub fn to_archive(&self) -> Result<Vec<u8>, Problem> {
        let options = SimpleFileOptions::DEFAULT.last_modified_time(DateTime::DEFAULT).unix_permissions(0o644);
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        let written = self.layer.rules.iter().chain(&self.layer.scripts).chain(&self.tests).try_for_each(|source| {
            archive.start_file(self.path_inside(source), options)?;
            Ok(archive.write_all(source.text.as_bytes())?)
        });
        let finished = written.and_then(|()| archive.finish());
        finished
            .map(Cursor::into_inner)
            .map_err(|error| Problem::new(format!("cannot pack {}: {error}", self.layer.name)))
    }

    fn path_inside(&self, source: &Source) -> String {
        match Path::new(&source.name).strip_prefix(&self.layer.name).ok().filter(|inside| is_source(inside)) {
            Some(inside) => inside.display().to_string().replace('\\', "/"),
            None if self.layer.rules.len() == 1 && self.layer.rules[0].name == source.name => "pack.kata".into(),
            None => source.name.clone(),
        }
    }
}
