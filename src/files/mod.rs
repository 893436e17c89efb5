//! The one door to the disk, and to the systems and packs that are built in.

#![allow(clippy::disallowed_methods, reason = "this is where I/O belongs")]

mod archive;
mod builtin;
mod bundle;
mod disk;
mod library;

pub use builtin::{built_in_pack, pack_names, starting_point, system_names};
pub use bundle::{Bundle, is_source, lasting_name};
pub use disk::{
    data_folder, exists, files_in, now, read_text, refuse_own_sorts, remove, unique_name, write_bytes, write_copy,
    write_folder, write_save, write_text,
};
pub use library::{add_pack, extended, file_stem_for, installed, installed_as, over_core, recipe, stem};
