//! The functions that cross between WebAssembly and `web/src/engine/instance.ts`.
//!
//! They are bound by hand, because the page must be able to make `claim` and `exchange` suspending imports where the
//! browser has those, and plain ones where it has not.

#![allow(unsafe_code, reason = "this is the foreign interface")]

use std::cell::RefCell;
use std::time::Duration;

use talc::wasm::{WasmDynamicTalc, new_wasm_dynamic_allocator};

use super::browser::{Browser, Exchanged, Message};
use super::engine::Engine;
use crate::script::{self, CountingAllocator};
use crate::sheet;

#[global_allocator]
static ALLOCATOR: CountingAllocator<WasmDynamicTalc> = CountingAllocator(new_wasm_dynamic_allocator());

thread_local!(static ENGINE: RefCell<Engine> = RefCell::new(Engine::new(&Imports)));

// The page keeps a queue of byte strings for the engine, and `take` copies out the first.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// The length of the first in the queue, or -1 if it is empty.
    safe fn waiting() -> isize;
    fn take(to: *mut u8);
    fn ask(message: *const u8, length: usize, bytes: *const u8, count: usize);
    /// Gives -1 for none.
    safe fn claim(matches: u32) -> i32;
    /// Gives whether to stop.
    fn exchange(bytes: *const u8, count: usize) -> bool;
    fn reply(text: *const u8, length: usize);
    safe fn milliseconds() -> f64;
    safe fn random() -> f64;
}

fn next_in_queue() -> Option<Vec<u8>> {
    let mut bytes = vec![0; usize::try_from(waiting()).ok()?];
    // SAFETY: the page writes as many bytes as it has just said are waiting.
    unsafe { take(bytes.as_mut_ptr()) };
    Some(bytes)
}

struct Imports;

impl Browser for Imports {
    fn ask(&self, message: &Message, bytes: &[u8]) -> Option<Vec<u8>> {
        let message = serde_json::to_vec(message).ok()?;
        // SAFETY: the page only reads the two slices, and only during the call.
        unsafe { ask(message.as_ptr(), message.len(), bytes.as_ptr(), bytes.len()) };
        next_in_queue()
    }

    fn claim(&self, matches: u64) -> Option<u64> {
        claim(matches.try_into().ok()?).try_into().ok()
    }

    fn exchange(&self, own: &[u8]) -> Exchanged {
        // SAFETY: as in `ask`.
        let is_to_stop = unsafe { exchange(own.as_ptr(), own.len()) };
        Exchanged { others: std::iter::from_fn(next_in_queue).collect(), is_to_stop }
    }

    fn now(&self) -> Duration {
        Duration::from_secs_f64(milliseconds() / 1000.0)
    }

    fn random(&self) -> f64 {
        random()
    }
}

/// Answers the request that is first in the queue.
#[unsafe(no_mangle)]
extern "C" fn serve() {
    script::set_clock(|| Imports.now());
    let request = next_in_queue().unwrap_or_default();
    let answer = ENGINE.with_borrow_mut(|engine| engine.serve(&request)).to_string();
    // SAFETY: as in `ask`.
    unsafe { reply(answer.as_ptr(), answer.len()) };
}

/// Takes the four fonts of cards from the queue.
#[unsafe(no_mangle)]
extern "C" fn take_fonts() {
    sheet::hand_in_fonts(std::array::from_fn(|_| next_in_queue().unwrap_or_default()));
}
