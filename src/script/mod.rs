//! Runs rhai scripts in a sandbox that can reach nothing, with limits on what they spend and errors
//! placed in the author's file.

mod best;
mod compiled;
mod dynamic;
mod functions;
mod interpreter;
mod memory;
mod meter;
mod natives;
mod program;
mod references;
mod sandbox;
mod source_map;
mod value;

pub use dynamic::name_type;
pub use functions::FunctionId;
pub use interpreter::{Interpreter, use_plain_rhai};
pub use memory::CountingAllocator;
#[cfg(feature = "bench")]
pub use memory::allocated;
pub use meter::{Budget, Meter, interrupt, is_interrupted, set_clock, take_interrupt};
pub use natives::{CallSite, LiteralReader, Natives, Overload, Unwind, Unwinding};
pub use program::{Form, Part, Program};
pub use references::Reference;
pub use sandbox::{LONGEST_STRING, STACK_BYTES, sandbox};
pub use value::{Array, Text, Type, Value};
