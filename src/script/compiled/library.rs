//! The functions of rhai's own library that turns use most. It does the rest itself.

use std::rc::Rc;

use super::operators::Equality;
use super::overloads::Place;
use crate::script::interpreter::Frame;
use crate::script::natives::{Natives, Unwinding};
use crate::script::value::Value;

pub enum LibraryFn {
    Len,
    IsEmpty,
    Max,
    Min,
    Abs,
    Get,
    Push,
    Keys,
    StartsWith,
    Contains(Equality),
    IndexOf(Equality),
}

impl LibraryFn {
    /// `arguments` leaves out the receiver.
    pub fn named(natives: &Natives, name: &str, arguments: usize) -> Option<Self> {
        Some(match (name, arguments) {
            ("len", 0) => Self::Len,
            ("is_empty", 0) => Self::IsEmpty,
            ("max", 1) => Self::Max,
            ("min", 1) => Self::Min,
            ("abs", 0) => Self::Abs,
            ("get", 1) => Self::Get,
            ("push", 1) => Self::Push,
            ("keys", 0) => Self::Keys,
            ("starts_with", 1) => Self::StartsWith,
            ("contains", 1) => Self::Contains(Equality::new(natives, "==")),
            ("index_of", 1) => Self::IndexOf(Equality::new(natives, "==")),
            _ => return None,
        })
    }

    /// Gives none, having done nothing, for what is left to rhai.
    #[inline]
    pub fn call(&self, frame: &Frame, receiver: &mut Value, arguments: &[Place]) -> Option<Unwinding> {
        let argument = arguments.first().map_or(&Value::Unit, |argument| argument.get(frame));
        Some(Ok(match (self, receiver, argument) {
            (Self::Len, Value::Array(items), _) => Value::Int(items.len() as i64),
            (Self::Len, Value::Text(text), _) => Value::Int(text.chars().count() as i64),
            (Self::IsEmpty, Value::Array(items), _) => items.is_empty().into(),
            (Self::Max, Value::Int(a), Value::Int(b)) => Value::Int(*b.max(a)),
            (Self::Min, Value::Int(a), Value::Int(b)) => Value::Int(*b.min(a)),
            (Self::Abs, Value::Int(number), _) => Value::Int(number.checked_abs()?),
            (Self::Get, Value::Array(items), Value::Int(at)) => items.get(usize::try_from(*at).ok()?).cloned().into(),
            (Self::Push, Value::Array(items), item) => {
                Rc::make_mut(items).push(item.clone().unshared());
                Value::Unit
            }
            (Self::Keys, Value::Map(map), _) => Value::array(map.keys().cloned().map(Value::Text)),
            (Self::StartsWith, Value::Text(text), Value::Text(part)) => text.starts_with(part.as_str()).into(),
            (Self::Contains(_), Value::Text(text), Value::Text(part)) => text.contains(part.as_str()).into(),
            (Self::Contains(_), Value::Map(map), Value::Text(key)) => map.contains_key(key).into(),
            (Self::Contains(equality), Value::Array(items), wanted) => {
                return Some(position(frame, equality, items, wanted)?.map(|at| at.is_some().into()));
            }
            // rhai first tries text as the name of a function to test with.
            (Self::IndexOf(_), _, Value::Text(name)) if may_name_a_function(frame, name) => return None,
            (Self::IndexOf(_), _, Value::Other(_)) => return None,
            (Self::IndexOf(equality), Value::Array(items), wanted) => {
                return Some(position(frame, equality, items, wanted)?.map(|at| at.map_or(-1, |at| at as i64).into()));
            }
            _ => return None,
        }))
    }
}

fn position(frame: &Frame, equality: &Equality, items: &[Value], wanted: &Value) -> Option<Unwinding<Option<usize>>> {
    let mut found = None;
    for (at, item) in items.iter().enumerate() {
        match equality.test(frame, item, wanted)? {
            Ok(false) => continue,
            Ok(true) => found = Some(at),
            Err(unwind) => return Some(Err(unwind)),
        }
        break;
    }
    Some(frame.spend(found.map_or(items.len(), |at| at + 1) as u32).map(|()| found))
}

fn may_name_a_function(frame: &Frame, name: &str) -> bool {
    name == "type_of" || frame.scripts.natives.has(name) || frame.scripts.functions.has_name(name)
}
