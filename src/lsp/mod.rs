//! The language server. It checks what `kumite check` does, with unsaved text in place of the disk's.

mod complete;
mod diagnostics;
mod document;
mod meaning;
mod outline;
mod root;
mod server;

pub use server::serve;
