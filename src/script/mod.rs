//! The rhai sandbox: an engine that can reach nothing, limits on what it spends, and errors
//! placed in the author's file.

mod best;
mod memory;
mod meter;
mod program;
mod references;
mod sandbox;
mod source_map;

pub use memory::CountingAllocator;
#[cfg(feature = "bench")]
pub use memory::tally;
pub use meter::{Meter, interrupt, is_interrupted, set_clock, take_interrupt};
pub use program::{Form, Part, Program};
pub use references::Reference;
pub use sandbox::{STACK_BYTES, sandbox};
pub use source_map::SourceMap;
