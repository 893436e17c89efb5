//! Finding systems and packs, and putting them in order. Files are read through a [`Storage`].

mod archive;
mod builtin;
mod bundle;
mod bundled;
pub mod check;
mod finding;
mod library;
mod paths;
mod pictures;
mod requires;
mod storage;

pub use builtin::{
    STARTER, built_in_pack, gives_way, new_system, pack_names, starter_pack, starting_point, starting_points,
    system_names,
};
pub use bundle::Bundle;
pub use bundled::required_by;
pub use library::Library;
pub use paths::{file_stem_for, has_extension, is_hidden, is_source, refuse_own_sorts, stem};
pub use storage::{Listing, Storage, Stream, read_all, text_of, unreadable};
