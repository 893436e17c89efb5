//! What the targets share. What each one does is in the main crate's `src/fuzz.rs`.

use std::alloc::System;

use kumite::CountingAllocator;

/// Without it, scripts have no memory limit.
#[global_allocator]
static ALLOCATOR: CountingAllocator<System> = CountingAllocator(System);

/// Feeds text to the function of this name. Kumite refuses other bytes as it reads a file.
#[macro_export]
macro_rules! target {
    ($name:ident) => {
        libfuzzer_sys::fuzz_target!(|bytes: &[u8]| kumite::fuzz::$name(&String::from_utf8_lossy(bytes)));
    };
}
