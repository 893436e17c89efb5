//! Reading a pack's pictures. Only those that its rules name are read, so other files cost nothing.

use std::io::{self, Read};
use std::path::Path;

use rustc_hash::FxHashSet;

use super::storage::unreadable;
use crate::ruleset::{Layer, Picture, Role};
use crate::text::Problem;

const MOST_BYTES: usize = 128 << 20;

/// Adds to a layer the pictures among `paths`, which are inside `root`. `read` takes a place in `paths`.
pub(super) fn add_pictures(
    layer: &mut Layer,
    root: &Path,
    paths: &[impl AsRef<Path>],
    mut read: impl FnMut(usize) -> io::Result<Vec<u8>>,
) -> Result<(), Problem> {
    let (mut named, mut total) = (None, 0);
    for (at, path) in paths.iter().map(AsRef::as_ref).enumerate() {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if !Picture::is_a_name(&name) || !named.get_or_insert_with(|| names_in(layer)).contains(&Picture::key(&name)) {
            continue;
        }
        let bytes = read(at).map_err(|error| unreadable(path, &error))?;
        total += bytes.len();
        require_within_limit(root, total)?;
        let path = path.strip_prefix(root).unwrap_or(path).display().to_string().replace('\\', "/");
        layer.pictures.push(Picture { path, bytes: bytes.into() });
    }
    Ok(())
}

pub(super) fn require_within_limit(pack: &Path, bytes: usize) -> Result<(), Problem> {
    if bytes > MOST_BYTES {
        return Err(Problem::new(format!("{} has too many large pictures", pack.display()))
            .help(format!("a pack's pictures come to at most {} MiB", MOST_BYTES >> 20)));
    }
    Ok(())
}

/// Stops just past the limit. The error comes when the picture is wanted, at the line that names it.
pub(super) fn read_picture(file: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(Picture::MOST_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}

/// Whether its rules name pictures and it has none, as when it comes from a save.
pub(super) fn lacks_pictures(layer: &Layer) -> bool {
    matches!(layer.role, Role::System | Role::Pack) && layer.pictures.is_empty() && !names_in(layer).is_empty()
}

/// The name of each picture file that stands as a value or a cell.
fn names_in(layer: &Layer) -> FxHashSet<String> {
    const AROUND_A_NAME: [char; 11] = ['\n', ':', '|', '{', '}', '"', '“', '”', '„', '/', '\\'];
    let pieces = layer.rules.iter().flat_map(|file| file.text.split(AROUND_A_NAME));
    pieces.filter(|piece| piece.contains('.') && Picture::is_a_name(piece)).map(Picture::key).collect()
}
