//! Counts what each thread allocates, because rhai's own size limits miss many small values.

#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;
use std::thread::LocalKey;

/// Bytes that a thread has ever allocated and freed.
#[derive(Debug, Clone, Copy, Default)]
pub struct Allocated {
    pub bytes: u64,
    pub freed: u64,
}

impl Allocated {
    pub fn since(self, earlier: Self) -> Self {
        Self { bytes: self.bytes.wrapping_sub(earlier.bytes), freed: self.freed.wrapping_sub(earlier.freed) }
    }
}

thread_local! {
    static ALLOCATED: Cell<u64> = const { Cell::new(0) };
    static FREED: Cell<u64> = const { Cell::new(0) };
}

pub fn allocated() -> Allocated {
    Allocated { bytes: ALLOCATED.get(), freed: FREED.get() }
}

#[inline(always)]
fn count(counter: &'static LocalKey<Cell<u64>>, bytes: usize) {
    counter.with(|total| total.set(total.get().wrapping_add(bytes as u64)));
}

/// Wraps an allocator so that scripts can be held to a memory limit.
///
/// The `kumite` program installs it. A program that embeds Kumite and runs strangers' packs
/// should too, with `#[global_allocator]`.
#[derive(Debug)]
pub struct CountingAllocator<A>(pub A);

// SAFETY: every call goes to the inner allocator unchanged. The counters are const-initialised
// and have no destructor, so reaching them never allocates.
unsafe impl<A: GlobalAlloc> GlobalAlloc for CountingAllocator<A> {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(&ALLOCATED, layout.size());
        unsafe { self.0.alloc(layout) }
    }

    #[inline]
    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(&FREED, layout.size());
        unsafe { self.0.dealloc(pointer, layout) }
    }

    #[inline]
    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(&ALLOCATED, size);
        count(&FREED, layout.size());
        unsafe { self.0.realloc(pointer, layout, size) }
    }
}
