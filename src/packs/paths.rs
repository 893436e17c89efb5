//! What a file's name says about it.

use std::path::Path;

use crate::text::{Problem, identifier};

/// The folder of a pack in which those that it requires may come with it.
pub const BUNDLED: &str = "required";

/// Letter case makes no difference.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

pub fn is_source(path: &Path) -> bool {
    has_extension(path, "kata") || has_extension(path, "rhai")
}

/// Whether it could be a pack by itself.
pub fn is_one_file(path: &Path) -> bool {
    has_extension(path, "kata") || has_extension(path, "zip")
}

pub fn is_bundled(path: &Path) -> bool {
    has_extension(path, "zip") && path.parent().is_some_and(|folder| folder.ends_with(BUNDLED))
}

/// What editors and operating systems leave lying about.
pub fn is_hidden(name: &str) -> bool {
    name.starts_with(['.', '~']) || name == "__MACOSX"
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// A name that is safe for a file, made from a pack's or a fighter's.
pub fn file_stem_for(name: &str) -> String {
    Some(identifier(name).replace('_', "-")).filter(|stem| !stem.is_empty()).unwrap_or_else(|| "new".into())
}

/// A slip of the keyboard must not put a page or a table over rules or a save.
pub fn refuse_own_sorts(path: &Path, what: &str, endings: &str) -> Result<(), Problem> {
    match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        own @ ("kata" | "rhai" | "zip" | "json") => {
            Err(Problem::new(format!("{what} does not belong in a .{own} file"))
                .help(format!("give a name that ends in {endings}")))
        }
        _ => Ok(()),
    }
}
