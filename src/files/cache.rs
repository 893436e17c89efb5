//! Trained policies, one to a file, in the data folder.

use std::path::PathBuf;

use itertools::Itertools;

use super::disk::{Disk, data_folder};
use super::write::{remove, write_bytes};
use crate::learning::Cache;
use crate::packs::Storage;

/// Past this, the oldest go.
const MOST_BYTES: u64 = 512 << 20;

fn place(key: &str) -> Option<PathBuf> {
    Some(data_folder("learned")?.join(format!("{key}.policy")))
}

impl Cache for Disk {
    fn read(&self, key: &str) -> Option<Vec<u8>> {
        self.read_bytes(&place(key)?).ok()
    }

    /// A failure costs only the time to train again.
    fn write(&self, key: &str, bytes: &[u8]) {
        let Some(path) = place(key).filter(|path| write_bytes(path, bytes).is_ok()) else { return };
        let files = path.parent().into_iter().flat_map(|folder| self.files_in(folder));
        let dated = files.filter_map(|path| path.metadata().ok().map(|it| (it.modified().ok(), it.len(), path)));
        let mut total = 0;
        for (_, size, path) in dated.sorted().rev() {
            total += size;
            if total > MOST_BYTES {
                drop(remove(&path));
            }
        }
    }
}
