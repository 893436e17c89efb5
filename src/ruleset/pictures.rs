//! The pictures that come with a system or a pack. Only printing looks inside them.

use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Picture {
    /// Its path inside the pack, with `/` between folders.
    pub path: String,
    /// One byte more than [`Picture::MOST_BYTES`], if the file is too large.
    pub bytes: Arc<Vec<u8>>,
}

impl Picture {
    pub const MOST_BYTES: usize = 8 << 20;
    pub const ENDINGS: [&str; 3] = [".png", ".jpg", ".jpeg"];

    /// A path as it is compared, so that a pack works on every operating system.
    pub fn key(path: &str) -> String {
        path.trim().replace('\\', "/").trim_start_matches("./").nfc().collect::<String>().to_lowercase()
    }

    pub fn is_a_name(path: &str) -> bool {
        let key = Self::key(path);
        Self::ENDINGS.iter().any(|ending| key.ends_with(ending))
    }

    /// The folders above it may be left out.
    pub fn answers_to(&self, written: &str) -> bool {
        format!("/{}", Self::key(&self.path)).ends_with(&format!("/{}", Self::key(written)))
    }
}
