//! The one door to the disk, and to the systems and packs that are built in.

#![allow(clippy::disallowed_methods, reason = "this is where I/O belongs")]

mod builtin;
mod bundle;
mod disk;

pub use builtin::{built_in_pack, pack_names, starting_point, system_names};
pub use bundle::{Bundle, lasting_name, recipe};
pub use disk::{data_folder, exists, files_in, read_text, remove, unique_name, write_folder, write_save, write_text};
