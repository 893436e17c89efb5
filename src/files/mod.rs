//! The one door to the disk and the clock.

#![allow(clippy::disallowed_methods, reason = "this is where I/O belongs")]

mod cache;
mod clock;
mod disk;
mod host;
mod lock;
mod threads;
mod write;

pub use clock::{now, unique_name};
pub use disk::{Disk, LIBRARY, data_folder, exists, read_text, recipe};
pub use lock::LockedFile;
pub use threads::trainer;
pub use write::{remove, write_bytes, write_copy, write_folder, write_into, write_text};
