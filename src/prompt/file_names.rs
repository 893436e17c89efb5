//! File names as they are typed: `~`, and what Tab offers.

use std::path::{Path, is_separator};

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::host::Host;

const QUOTES: [char; 3] = ['"', '“', '”'];

/// The word, with the home folder in place of a `~` that begins a path.
pub fn expand_home(word: &str, host: &dyn Host) -> String {
    let rest = word.strip_prefix('~').filter(|rest| rest.is_empty() || rest.starts_with(is_separator));
    rest.zip(host.home_folder()).map_or_else(|| word.to_owned(), |(rest, home)| format!("{}{rest}", home.display()))
}

/// Where the path being typed starts, and what it could become, quoted as the prompt reads it.
pub fn complete(typed: &str, host: &dyn Host) -> (usize, Vec<String>) {
    let mut is_quoted = false;
    let gaps = typed.char_indices().filter(|&(_, letter)| {
        is_quoted ^= QUOTES.contains(&letter);
        letter.is_whitespace() && !is_quoted
    });
    // A name may have been typed with its spaces and no quotes, so the longest stretch that fits wins.
    let starts = gaps.map(|(at, gap)| at + gap.len_utf8());
    let mut found = starts.map(|start| (start, paths_from(&typed[start..].replace(QUOTES, ""), host)));
    found.find(|(_, paths)| !paths.is_empty()).unwrap_or((typed.len(), Vec::new()))
}

fn paths_from(begun: &str, host: &dyn Host) -> Vec<String> {
    let (folder, begun) = begun.split_at(begun.rfind(is_separator).map_or(0, |at| at + 1));
    let begun: String = begun.nfc().collect();
    let path = |file: &Path| {
        let name: String = file.file_name()?.to_str()?.nfc().collect();
        let is_shown = name.starts_with(&begun) && !name.contains(char::is_control);
        is_shown.then(|| format!("{folder}{name}{}", if host.is_folder(file) { "/" } else { "" }))
    };
    let files = host.files_in(&Path::new(".").join(expand_home(folder, host)));
    let paths = files.iter().filter_map(|file| path(file)).collect_vec();
    if !paths.iter().any(|path| path.contains(char::is_whitespace)) {
        return paths;
    }
    // A folder's quote stays open, so that Tab can go on inside it.
    paths.iter().map(|path| format!("\"{path}{}", if path.ends_with('/') { "" } else { "\"" })).collect()
}
