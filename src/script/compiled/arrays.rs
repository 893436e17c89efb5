//! The array functions that take a closure, where the closure is written in the call.

use std::cmp::Ordering;
use std::rc::Rc;

use rhai::{EvalAltResult, Position};

use super::overloads::Place;
use crate::script::best::{NOT_A_SCORE, Score, best_by};
use crate::script::functions::{FunctionId, Home};
use crate::script::interpreter::Frame;
use crate::script::natives::{Unwind, Unwinding};
use crate::script::value::{Array, Value};

/// Past this, Rust's sort may panic at a comparison that contradicts itself. rhai catches that.
const LONGEST_SORTED: usize = 20;

#[derive(Clone, Copy)]
enum Method {
    Filter,
    Retain,
    Map,
    Some,
    All,
    Find,
    Reduce,
    Sort,
    BestBy,
}

pub struct ArrayFn {
    method: Method,
    closure: FunctionId,
    /// How many of rhai's levels lie between the caller and the closure.
    levels: u32,
    position: Position,
}

impl ArrayFn {
    /// `others` counts the arguments after the closure, and `parameters` those of the closure.
    pub fn named(
        name: &str,
        others: usize,
        closure: FunctionId,
        parameters: usize,
        home: Home,
        position: Position,
    ) -> Option<Self> {
        let method = match (name, others, parameters) {
            ("filter", 0, 1) => Method::Filter,
            ("retain", 0, 1) => Method::Retain,
            ("map", 0, 1) => Method::Map,
            ("some", 0, 1) => Method::Some,
            ("all", 0, 1) => Method::All,
            ("find", 0, 1) => Method::Find,
            ("reduce", 0 | 1, 2) => Method::Reduce,
            ("sort", 0, 2) => Method::Sort,
            ("best_by", 0, 1) | ("best_by", 1, 2) => Method::BestBy,
            _ => return None,
        };
        Some(Self { method, closure, levels: if home.is_some() { 2 } else { 3 }, position })
    }

    /// `arguments` begins with the closure. Gives none, having done nothing, for what is left to rhai.
    pub fn call(&self, frame: &Frame, items: &mut Array, arguments: &[Place]) -> Option<Unwinding> {
        let is_too_long = matches!(self.method, Method::Sort) && items.len() > LONGEST_SORTED;
        (!is_too_long).then(|| self.run(frame, items, arguments.get(1).map(|other| other.get(frame))))
    }

    fn run(&self, frame: &Frame, items: &mut Array, other: Option<&Value>) -> Unwinding {
        let holds = |item: &Value| Ok(self.apply(frame, item, None)?.as_bool() == Some(true));
        let first_that_is = |wanted: bool| {
            let mut tested = items.iter().map(|item| Ok((holds(item)? == wanted).then_some(item)));
            tested.find_map(Result::transpose).transpose()
        };
        Ok(match self.method {
            Method::Some => first_that_is(true)?.is_some().into(),
            Method::All => first_that_is(false)?.is_none().into(),
            Method::Find => first_that_is(true)?.cloned().into(),
            Method::Filter | Method::Retain => {
                let (mut kept, mut dropped) = (Vec::with_capacity(items.len()), Vec::new());
                for item in items.iter() {
                    if holds(item)? {
                        kept.push(item.clone());
                    } else if matches!(self.method, Method::Retain) {
                        dropped.push(item.clone());
                    }
                }
                if matches!(self.method, Method::Retain) {
                    *items = Rc::new(std::mem::replace(&mut kept, dropped));
                }
                Value::Array(kept.into())
            }
            Method::Map => {
                let mut mapped = Vec::with_capacity(items.len());
                for item in items.iter() {
                    mapped.push(self.apply(frame, item, None)?.unshared());
                }
                Value::Array(mapped.into())
            }
            Method::Reduce => {
                let first = other.cloned().unwrap_or_default();
                items.iter().try_fold(first, |so_far, item| self.apply(frame, &so_far, Some(item)))?
            }
            Method::Sort => {
                if items.len() > 1 {
                    Rc::make_mut(items).sort_by(|a, b| self.compare(frame, a, b));
                }
                if frame.meter.is_stopped() { Err(Unwind) } else { Ok(Value::Unit) }?
            }
            Method::BestBy => best_by(items, |item| self.score(frame, item, other))?.cloned().into(),
        })
    }

    fn apply(&self, frame: &Frame, first: &Value, second: Option<&Value>) -> Unwinding {
        frame.spend(1)?;
        frame.scripts.enter(self.closure, frame.level + self.levels, |arguments| {
            arguments.iter_mut().zip([first].into_iter().chain(second)).for_each(|(it, given)| it.set(given.clone()));
            Ok(())
        })
    }

    /// As in rhai, a comparison that fails or gives something else goes by the types.
    fn compare(&self, frame: &Frame, a: &Value, b: &Value) -> Ordering {
        match self.apply(frame, a, Some(b)) {
            Ok(Value::Int(number)) => number.cmp(&0),
            Ok(Value::True) => Ordering::Less,
            Ok(Value::False) => Ordering::Greater,
            _ => {
                frame.scripts.forget_error();
                a.to_dynamic().type_id().cmp(&b.to_dynamic().type_id())
            }
        }
    }

    fn score(&self, frame: &Frame, item: &Value, extra: Option<&Value>) -> Unwinding<Score> {
        let score = match self.apply(frame, item, extra)? {
            Value::Int(number) => Some(Score::from_slice(&[number])),
            Value::Array(numbers) => numbers.iter().map(Value::as_int).collect(),
            _ => None,
        };
        score.ok_or_else(|| frame.scripts.fail(EvalAltResult::ErrorRuntime(NOT_A_SCORE.into(), self.position)))
    }
}
