//! The natives that one call may mean, with its arguments lying ready.

use std::rc::Rc;

use smallvec::SmallVec;

use super::size::checked;
use crate::script::interpreter::Frame;
use crate::script::natives::{CallSite, NativeFn, Natives, Unwinding};
use crate::script::value::{Type, Value};

/// Where an argument lies by the time of the call.
#[derive(Clone)]
pub enum Place {
    Local(usize),
    Constant(Value),
}

impl Place {
    #[inline(always)]
    pub fn get<'a>(&'a self, frame: &'a Frame) -> &'a Value {
        match self {
            Self::Local(slot) => &frame.locals[*slot],
            Self::Constant(constant) => constant,
        }
    }
}

struct Candidate {
    /// The type of its first parameter, if it has one.
    first: Option<Type>,
    native: Rc<NativeFn>,
    /// With each quoted name already read, as this native would read it.
    arguments: Box<[Place]>,
}

#[derive(Default)]
pub struct Overloads {
    candidates: Box<[Candidate]>,
    /// Whether there are some, and each always gives the same result for the same arguments.
    pub are_constant: bool,
}

impl Overloads {
    /// `arguments` come after so many that will be handed in at the call.
    pub fn named(natives: &Natives, name: &str, handed_in: usize, arguments: &[Place]) -> Self {
        let overloads = || natives.overloads(name, handed_in + arguments.len());
        let candidates = overloads().map(|overload| {
            let read = |(at, place): (usize, &Place)| match (place, &overload.read_literal) {
                (Place::Constant(Value::Text(text)), Some(read)) => {
                    read(handed_in + at, text).map_or_else(|| place.clone(), Place::Constant)
                }
                _ => place.clone(),
            };
            Candidate {
                first: overload.types.first().copied().flatten(),
                native: overload.call.clone(),
                arguments: arguments.iter().enumerate().map(read).collect(),
            }
        });
        let are_constant = overloads().next().is_some() && overloads().all(|it| it.is_constant);
        Self { candidates: candidates.collect(), are_constant }
    }

    pub fn takes(&self, receiver: &Value) -> bool {
        self.candidates.iter().any(|it| it.first.is_none_or(|first| first == receiver.type_of()))
    }

    /// Calls the first that fits, with nothing handed in. Gives none if none does.
    #[inline(always)]
    pub fn call(&self, frame: &Frame, site: CallSite) -> Option<Unwinding> {
        for Candidate { native, arguments, .. } in &self.candidates {
            let result = match &**arguments {
                [] => native(site, &[]),
                [a] => native(site, &[a.get(frame)]),
                [a, b] => native(site, &[a.get(frame), b.get(frame)]),
                [a, b, c] => native(site, &[a.get(frame), b.get(frame), c.get(frame)]),
                more => call_with_many(&**native, frame, site, None, more),
            };
            if let Some(result) = result {
                return Some(result.and_then(|value| checked(frame, value)));
            }
        }
        None
    }

    /// The same, with a receiver handed in.
    #[inline(always)]
    pub fn call_on(&self, frame: &Frame, site: CallSite, receiver: &Value) -> Option<Unwinding> {
        let receiver_type = receiver.type_of();
        for Candidate { first, native, arguments } in &self.candidates {
            let result = match &**arguments {
                _ if first.is_some_and(|first| first != receiver_type) => continue,
                [] => native(site, &[receiver]),
                [a] => native(site, &[receiver, a.get(frame)]),
                [a, b] => native(site, &[receiver, a.get(frame), b.get(frame)]),
                more => call_with_many(&**native, frame, site, Some(receiver), more),
            };
            if let Some(result) = result {
                return Some(result.and_then(|value| checked(frame, value)));
            }
        }
        None
    }

    /// The same, with two values handed in, as to a setter or an operator.
    #[inline]
    pub fn call_with(&self, frame: &Frame, site: CallSite, both: [&Value; 2]) -> Option<Unwinding> {
        let first_type = both[0].type_of();
        let mut fitting = self.candidates.iter().filter(|it| it.first.is_none_or(|first| first == first_type));
        Some(fitting.find_map(|it| (it.native)(site, &both))?.and_then(|value| checked(frame, value)))
    }
}

#[inline(never)]
fn call_with_many(
    native: &NativeFn,
    frame: &Frame,
    site: CallSite,
    receiver: Option<&Value>,
    arguments: &[Place],
) -> Option<Unwinding> {
    let mut all = SmallVec::<[&Value; 8]>::new();
    receiver.into_iter().chain(arguments.iter().map(|argument| argument.get(frame))).for_each(|it| all.push(it));
    native(site, &all)
}
