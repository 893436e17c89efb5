//! Follows a chain such as `a.b[c].d(e)` from its first value, reading it or assigning to its end.

use std::rc::Rc;

use rhai::{ASTFlags, Expr, Position};

use super::arrays::ArrayFn;
use super::fallback::{self, CallShape};
use super::library::LibraryFn;
use super::operators::Assigner;
use super::overloads::{Overloads, Place};
use super::size::{check_size, checked};
use crate::script::functions::Home;
use crate::script::interpreter::Frame;
use crate::script::natives::{CallSite, Unwinding};
use crate::script::value::{Text, Value};

pub struct Link {
    pub kind: Kind,
    /// The getters or the methods that it may mean.
    pub natives: Overloads,
    pub library: Option<LibraryFn>,
    pub arguments: Box<[Place]>,
    /// Where each argument is written.
    pub argument_positions: Box<[Position]>,
    pub position: Position,
    /// The flags and the place of the `.`, `?.` or `[` before it.
    pub operator: (ASTFlags, Position),
    /// Whether it starts from a variable or a part of one, and not from the result of a call.
    pub is_on_a_variable: bool,
    /// Whether a later method or an assignment may change what it leads to.
    pub may_change: bool,
    pub home: Home,
}

pub enum Kind {
    Property {
        key: Text,
        setters: Overloads,
        written: Expr,
    },
    Index,
    /// `receiver.name(...)`, or else `name(receiver, ...)`, which rhai treats nearly alike.
    Call {
        name: Text,
        shape: CallShape,
        is_method: bool,
        with_closure: Option<ArrayFn>,
    },
}

/// What is assigned to the end of a chain, and how.
pub type Assigned<'a> = (&'a Assigner, Value);

impl Link {
    /// The getter or the method of the host's, if one fits.
    #[inline(always)]
    pub fn call_native(&self, frame: &Frame, receiver: &Value) -> Option<Unwinding> {
        let level = frame.level + u32::from(matches!(self.kind, Kind::Call { .. }));
        self.natives.call_on(frame, CallSite { level, position: self.position }, receiver)
    }

    /// Whether rhai would write what follows back through a setter, which only rhai does here.
    #[inline]
    pub fn writes_back(&self, receiver: &Value) -> bool {
        matches!(&self.kind, Kind::Property { setters, .. } if self.may_change && setters.takes(receiver))
    }

    /// The key or the index that it looks up in a collection.
    #[inline]
    fn part<'a>(&'a self, frame: &'a Frame, collection: &Value) -> Option<Part<'a>> {
        match (&self.kind, collection) {
            (Kind::Property { key, .. }, Value::Map(_)) => Some(Part::Key(key)),
            (Kind::Index, _) => match (collection, self.arguments[0].get(frame)) {
                (Value::Map(_), Value::Text(key)) => Some(Part::Key(key)),
                (Value::Array(items), Value::Int(at)) => {
                    let at = if *at < 0 { at.checked_add(items.len() as i64)? } else { *at };
                    usize::try_from(at).ok().filter(|&at| at < items.len()).map(Part::Index)
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// Takes this one step, unless it is left to rhai.
    #[inline(always)]
    fn read(&self, frame: &Frame, target: &mut Value) -> Option<Unwinding> {
        if let Value::Handle(_) | Value::Object(_) = target {
            return self.call_native(frame, target);
        }
        if let Some(part) = self.part(frame, target) {
            return part.get(target).cloned().map(Ok);
        }
        let result = match (&self.kind, &mut *target) {
            // A map's own closure would be called as its method.
            (Kind::Call { name, is_method: true, .. }, Value::Map(map)) if map.contains_key(name) => return None,
            (Kind::Call { with_closure: Some(function), .. }, Value::Array(items)) => {
                function.call(frame, items, &self.arguments)
            }
            _ => match &self.library {
                Some(function) => function.call(frame, target, &self.arguments),
                None => self.call_native(frame, target),
            },
        }?;
        Some(result.and_then(|value| checked(frame, value)).and_then(|value| {
            if self.is_on_a_variable { check_size(frame, target).map(|()| value) } else { Ok(value) }
        }))
    }

    /// Assigns to the property or the item, or gives the value back if that is left to rhai.
    fn assign(&self, frame: &Frame, target: &mut Value, (assigner, value): Assigned) -> Result<Unwinding<()>, Value> {
        if let (Kind::Property { setters, .. }, Value::Handle(_)) = (&self.kind, &*target) {
            return self.set_property(frame, setters, target, (assigner, value));
        }
        let Some(place) = self.part(frame, target).and_then(|part| part.get_or_add(target)) else { return Err(value) };
        Ok(assigner
            .assign(frame, place, value.unshared())
            .and_then(|()| match self.kind {
                Kind::Index => check_size(frame, place),
                _ => Ok(()),
            })
            .and_then(|()| if let Kind::Index = self.kind { Ok(()) } else { check_size(frame, target) }))
    }

    #[inline]
    fn set_property(
        &self,
        frame: &Frame,
        setters: &Overloads,
        holder: &Value,
        (assigner, value): Assigned,
    ) -> Result<Unwinding<()>, Value> {
        let site = CallSite { level: frame.level, position: self.position };
        let set = |value: &Value| Some(setters.call_with(frame, site, [holder, value])?.map(Value::discard));
        if assigner.replaces() {
            return set(&value).ok_or(value);
        }
        let Some(read) = self.call_native(frame, holder) else { return Err(value) };
        Ok(read.and_then(|mut changed| {
            assigner.assign(frame, &mut changed, value)?;
            set(&changed).unwrap_or_else(|| {
                let replace = Assigner::new(&rhai::OpAssignment::new_assignment(self.position), self.home);
                in_rhai(std::slice::from_ref(self), frame, &mut holder.clone(), Some((&replace, changed))).map(drop)
            })
        }))
    }

    fn written(&self, frame: &Frame) -> Expr {
        let mut arguments = self.arguments_written(frame);
        match &self.kind {
            Kind::Property { written, .. } => written.clone(),
            Kind::Index => arguments.next().unwrap_or_default(),
            Kind::Call { shape, .. } => Expr::MethodCall(shape.with(arguments), self.position),
        }
    }

    fn arguments_written(&self, frame: &Frame) -> impl Iterator<Item = Expr> {
        let placed = self.arguments.iter().zip(&self.argument_positions);
        placed.map(|(argument, position)| fallback::constant(argument.get(frame), *position))
    }
}

enum Part<'a> {
    Key(&'a Text),
    Index(usize),
}

impl Part<'_> {
    #[inline]
    fn get<'v>(&self, collection: &'v Value) -> Option<&'v Value> {
        match (self, collection) {
            (Self::Key(key), Value::Map(map)) => map.get(*key),
            (Self::Index(at), Value::Array(items)) => items.get(*at),
            _ => None,
        }
    }

    fn get_or_add<'v>(&self, collection: &'v mut Value) -> Option<&'v mut Value> {
        match (self, collection) {
            (Self::Key(key), Value::Map(map)) => Some(Rc::make_mut(map).entry(Text::clone(key)).or_default()),
            (Self::Index(at), Value::Array(items)) => Rc::make_mut(items).get_mut(*at),
            _ => None,
        }
    }
}

pub fn follow(links: &[Link], frame: &Frame, target: &mut Value, assigned: Option<Assigned>) -> Unwinding {
    let [link, rest @ ..] = links else { return Ok(std::mem::take(target)) };
    if link.operator.0.contains(ASTFlags::NEGATED) && target.is_unit() {
        return Ok(Value::Unit);
    }
    if rest.is_empty() {
        return match assigned {
            None => link.read(frame, target).unwrap_or_else(|| in_rhai(links, frame, target, None)),
            Some((assigner, value)) => match link.assign(frame, target, (assigner, value)) {
                Ok(done) => done.map(Value::from),
                Err(value) => in_rhai(links, frame, target, Some((assigner, value))),
            },
        };
    }
    if link.may_change
        && let Some(part) = link.part(frame, target).filter(|part| part.get(target).is_some())
        && let Some(place) = part.get_or_add(target)
    {
        return follow(rest, frame, place, assigned);
    }
    match (!link.writes_back(target)).then(|| link.read(frame, target)).flatten() {
        Some(next) => follow(rest, frame, &mut next?, assigned),
        None => in_rhai(links, frame, target, assigned),
    }
}

/// Writes the rest of the chain out again, as rhai's parser would have, for rhai to follow.
#[cold]
#[inline(never)]
fn in_rhai(links: &[Link], frame: &Frame, target: &mut Value, assigned: Option<Assigned>) -> Unwinding {
    let first = &links[0];
    let is_variable = first.is_on_a_variable || assigned.is_some();
    let root =
        if is_variable { fallback::variable(first.position) } else { fallback::constant(target, first.position) };
    let mut chain = match &first.kind {
        Kind::Call { shape, is_method: false, .. } => {
            Expr::FnCall(shape.with([root].into_iter().chain(first.arguments_written(frame))), first.position)
        }
        _ => {
            let mut pieces: Vec<Expr> =
                [root].into_iter().chain(links.iter().map(|link| link.written(frame))).collect();
            let last = pieces.pop().unwrap_or_default();
            links.iter().zip(pieces).rfold(last, |rhs, (link, lhs)| {
                fallback::link(matches!(link.kind, Kind::Index), lhs, rhs, link.operator.0, link.operator.1)
            })
        }
    };
    if let Some((assigner, value)) = assigned {
        chain = fallback::assignment(&assigner.operator, chain, &value);
    }
    fallback::evaluate(frame, first.home, is_variable.then_some(target), &chain)
}
