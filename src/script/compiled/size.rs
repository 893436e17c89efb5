//! The sandbox's limits on size, measured as rhai measures them.

use rhai::{EvalAltResult, Position};

use crate::script::interpreter::Frame;
use crate::script::natives::{Unwind, Unwinding};
use crate::script::sandbox::{LARGEST_COLLECTION, LONGEST_STRING};
use crate::script::value::Value;

/// All that a value holds, however deep.
#[derive(Default)]
struct Size {
    items: usize,
    entries: usize,
    bytes: usize,
}

impl Size {
    fn fits(&self) -> bool {
        self.bytes <= LONGEST_STRING && self.items.max(self.entries) <= LARGEST_COLLECTION
    }

    #[inline]
    fn add(&mut self, value: &Value) {
        match value {
            Value::Text(text) => self.bytes += text.len(),
            Value::Array(_) | Value::Map(_) => self.add_collection(value),
            _ => {}
        }
    }

    fn add_collection(&mut self, value: &Value) {
        match value {
            Value::Array(items) => {
                self.items += items.len();
                items.iter().for_each(|item| self.add(item));
            }
            Value::Map(map) => {
                self.entries += map.len();
                map.values().for_each(|entry| self.add(entry));
            }
            _ => {}
        }
    }
}

/// rhai looks at this after every native call, in its result and in a variable that it was called on.
#[inline(always)]
pub fn check_size(frame: &Frame, value: &Value) -> Unwinding<()> {
    if matches!(value, Value::Text(_) | Value::Array(_) | Value::Map(_)) { measure(frame, value) } else { Ok(()) }
}

/// The value, if it is not too large.
#[inline(always)]
pub fn checked(frame: &Frame, value: Value) -> Unwinding {
    check_size(frame, &value)?;
    Ok(value)
}

#[inline(never)]
fn measure(frame: &Frame, value: &Value) -> Unwinding<()> {
    let mut size = Size::default();
    size.add(value);
    if size.fits() { Ok(()) } else { Err(too_large(frame)) }
}

/// Measures a literal as its parts are worked out, so that it fails at the same part as in rhai.
#[derive(Default)]
pub struct Growing(Size);

impl Growing {
    #[inline]
    pub fn add(&mut self, frame: &Frame, value: &Value, [items, entries]: [usize; 2]) -> Unwinding<()> {
        let size = &mut self.0;
        size.add(value);
        (size.items, size.entries) = (size.items + items, size.entries + entries);
        if size.fits() { Ok(()) } else { Err(too_large(frame)) }
    }
}

#[cold]
pub fn too_large(frame: &Frame) -> Unwind {
    frame.scripts.fail(EvalAltResult::ErrorDataTooLarge(String::new(), Position::NONE))
}
