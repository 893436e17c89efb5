//! Compiles chains such as `a.b[c].d(e)`. rhai works out every argument first, from left to right,
//! then the value that the chain starts from, and only then takes the first step.

use rhai::{ASTFlags, Expr, FnCallExpr, FnPtr, Position};

use super::arrays::ArrayFn;
use super::compiler::{Compiler, Operand};
use super::fallback::CallShape;
use super::follow::{Assigned, Kind, Link, follow};
use super::library::LibraryFn;
use super::operators::Assigner;
use super::overloads::{Overloads, Place};
use crate::script::interpreter::{Code, Frame};
use crate::script::natives::Unwinding;
use crate::script::value::Value;

/// Arguments that are worked out into slots of their own before a call.
#[derive(Default)]
pub struct Prelude(Vec<(usize, Code)>);

impl Prelude {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline(always)]
    pub fn run(&self, frame: &mut Frame) -> Unwinding<()> {
        for (slot, code) in &self.0 {
            let value = code(frame)?;
            frame.locals[*slot].set(value);
        }
        Ok(())
    }
}

/// One step as it is written, after its operator.
#[derive(Clone, Copy)]
pub struct Written<'a> {
    pub piece: Piece<'a>,
    pub operator: (ASTFlags, Position),
}

#[derive(Clone, Copy)]
pub enum Piece<'a> {
    Property(&'a Expr),
    Index(&'a Expr),
    /// With its arguments, the receiver left out.
    Call {
        call: &'a FnCallExpr,
        arguments: &'a [Expr],
        is_method: bool,
        position: Position,
    },
}

impl<'a> Piece<'a> {
    fn arguments(self) -> &'a [Expr] {
        match self {
            Self::Property(_) => &[],
            Self::Index(index) => std::slice::from_ref(index),
            Self::Call { arguments, .. } => arguments,
        }
    }
}

pub struct Chain {
    prelude: Prelude,
    root: Operand,
    links: Box<[Link]>,
}

impl Chain {
    #[inline(always)]
    fn run(&self, frame: &mut Frame, assigned: Option<Assigned>) -> Unwinding {
        self.prelude.run(frame)?;
        let Operand::Local(slot) = self.root else {
            let mut root = self.root.get(frame)?;
            let result = follow(&self.links, frame, &mut root, assigned);
            root.discard();
            return result;
        };
        // No argument lies in this slot, so nothing misses it meanwhile.
        let mut root = std::mem::take(&mut frame.locals[slot]);
        let result = follow(&self.links, frame, &mut root, assigned);
        frame.locals[slot].set(root);
        result
    }

    pub fn into_operand(self) -> Operand {
        let Operand::Local(slot) = self.root else { return Operand::code(move |frame| self.run(frame, None)) };
        // Most chains go from a handle through natives alone, and need none of the rest.
        Operand::code(move |frame| {
            let Value::Handle(mut handle) = frame.locals[slot] else { return self.run_apart(frame) };
            self.prelude.run(frame)?;
            if !self.prelude.is_empty() {
                let Value::Handle(now) = frame.locals[slot] else { return self.follow_local(frame, slot) };
                handle = now;
            }
            let (mut links, mut target) = (&*self.links, Value::Handle(handle));
            while let ([link, rest @ ..], Value::Handle(_)) = (links, &target)
                && !link.writes_back(&target)
                && let Some(next) = link.call_native(frame, &target)
            {
                if rest.is_empty() {
                    target.discard();
                    return next;
                }
                target.set(next?);
                links = rest;
            }
            if links.len() == self.links.len() {
                return self.follow_local(frame, slot);
            }
            follow(links, frame, &mut target, None)
        })
    }

    #[inline(never)]
    fn run_apart(&self, frame: &mut Frame) -> Unwinding {
        self.run(frame, None)
    }

    #[inline(never)]
    fn follow_local(&self, frame: &mut Frame, slot: usize) -> Unwinding {
        let mut root = std::mem::take(&mut frame.locals[slot]);
        let result = follow(&self.links, frame, &mut root, None);
        frame.locals[slot].set(root);
        result
    }

    pub fn into_assignment(self, assigner: Assigner, value: Operand) -> Code {
        Box::new(move |frame| {
            let value = value.get(frame)?;
            self.run(frame, Some((&assigner, value)))
        })
    }
}

impl Compiler<'_> {
    pub fn dotted_chain(&mut self, expression: &Expr, is_assigned: bool) -> Option<Chain> {
        let (root, steps) = flatten(expression)?;
        self.chain(root, &steps, is_assigned)
    }

    pub fn chain(&mut self, root: &Expr, steps: &[Written], is_assigned: bool) -> Option<Chain> {
        let calls = |steps: &[Written]| steps.iter().any(|step| matches!(step.piece, Piece::Call { .. }));
        let root_slot = if let Expr::Variable(..) = root { Some(self.variable(root)?) } else { None };
        if root_slot.map_or(is_assigned, |slot| self.is_constant(slot) && (is_assigned || calls(steps))) {
            return None;
        }
        // `name(value, ...)` starts with the value, unless that is a variable.
        let is_root_first = root_slot.is_none() && matches!(steps[0].piece, Piece::Call { is_method: false, .. });
        self.scoped(|compiler| {
            let arguments: Vec<&Expr> = steps.iter().flat_map(|step| step.piece.arguments()).collect();
            let mut prelude = Prelude::default();
            let early = if is_root_first { Some(compiler.hold(root, &mut prelude)?) } else { None };
            let is_root_last = root_slot.is_none() && !is_root_first;
            let mut places = compiler.places(&arguments, root_slot, is_root_last, &mut prelude)?.into_iter();
            let mut links = Vec::new();
            for (at, step) in steps.iter().enumerate() {
                let arguments = places.by_ref().take(step.piece.arguments().len()).collect();
                let mut link = compiler.link(step, arguments)?;
                link.is_on_a_variable = if at == 0 { root_slot.is_some() } else { !calls(&steps[at - 1..at]) };
                link.may_change = at + 1 < steps.len() && (is_assigned || calls(&steps[at + 1..]));
                links.push(link);
            }
            compiler.cost +=
                steps.iter().take_while(|step| !step.operator.0.contains(ASTFlags::NEGATED)).count() as u32;
            // rhai counts nothing for a lone index that is a literal.
            if let [Written { piece: Piece::Index(index), .. }] = steps {
                compiler.cost -= u32::from(index.get_literal_value(None).is_some());
            }
            let root = match early {
                Some(slot) => Operand::Local(slot),
                None => compiler.expression(root)?,
            };
            Some(Chain { prelude, root, links: links.into() })
        })
    }

    /// Compiles arguments that are worked out in order. A variable is read where it lies, unless it is
    /// `busy` or something that runs later could assign to it.
    pub fn places(
        &mut self,
        arguments: &[&Expr],
        busy: Option<usize>,
        more_follows: bool,
        prelude: &mut Prelude,
    ) -> Option<Vec<Place>> {
        let is_ready = |argument: &&Expr| matches!(argument, Expr::Variable(..)) || argument.is_constant();
        let place = |(at, argument): (usize, &&Expr)| {
            let is_settled = !more_follows && arguments[at + 1..].iter().all(is_ready);
            Some(match self.argument(argument)? {
                Operand::Constant(constant) => Place::Constant(constant),
                Operand::Local(slot) if is_settled && Some(slot) != busy => Place::Local(slot),
                operand => Place::Local(self.keep(operand, prelude)),
            })
        };
        arguments.iter().enumerate().map(place).collect()
    }

    fn hold(&mut self, argument: &Expr, prelude: &mut Prelude) -> Option<usize> {
        let operand = self.argument(argument)?;
        Some(self.keep(operand, prelude))
    }

    fn keep(&mut self, operand: Operand, prelude: &mut Prelude) -> usize {
        let slot = self.declare(None, false);
        prelude.0.push((slot, operand.into_code()));
        slot
    }

    fn link(&mut self, step: &Written, arguments: Box<[Place]>) -> Option<Link> {
        let (natives, functions) = (&self.scripts.natives, &self.scripts.functions);
        let (kind, overloads, library, position) = match step.piece {
            Piece::Index(index) => (Kind::Index, Overloads::default(), None, index.start_position()),
            Piece::Property(written @ Expr::Property(names, position)) => {
                let ((getter, _), (setter, _), key) = &**names;
                let setters = Overloads::named(natives, setter, 2, &[]);
                let kind = Kind::Property { key: key.clone(), setters, written: written.clone() };
                let library = LibraryFn::named(natives, key, 0).filter(|_| natives.is_in_library(getter));
                (kind, Overloads::named(natives, getter, 1, &[]), library, *position)
            }
            Piece::Property(_) => return None,
            Piece::Call { call, is_method, position, .. } => {
                let name = &call.name;
                if name.starts_with("is_def_") || (is_method && functions.has_method(self.home, name, arguments.len()))
                {
                    return None;
                }
                let with_closure = self.with_closure(name, &arguments, position);
                // A module's closure finds the module's functions only while the module is running.
                let closures =
                    arguments.iter().filter(|it| matches!(it, Place::Constant(it) if closure_name(it).is_some()));
                if self.home.is_some() && closures.count() > usize::from(with_closure.is_some()) {
                    return None;
                }
                let shape = CallShape::of(call, position, self.home);
                let kind = Kind::Call { name: name.clone(), shape, is_method, with_closure };
                (
                    kind,
                    Overloads::named(natives, name, 1, &arguments),
                    LibraryFn::named(natives, name, arguments.len()),
                    position,
                )
            }
        };
        Some(Link {
            kind,
            natives: overloads,
            library,
            arguments,
            argument_positions: step.piece.arguments().iter().map(Expr::start_position).collect(),
            position,
            operator: step.operator,
            is_on_a_variable: false,
            may_change: false,
            home: self.home,
        })
    }

    fn with_closure(&self, method: &str, arguments: &[Place], position: Position) -> Option<ArrayFn> {
        let [Place::Constant(closure), others @ ..] = arguments else { return None };
        let name = closure_name(closure)?;
        (1..=2).find_map(|parameters| {
            let closure = self.scripts.functions.get(self.home, &name, parameters)?;
            ArrayFn::named(method, others.len(), closure, parameters, self.home, position)
        })
    }
}

pub fn closure_name(value: &Value) -> Option<rhai::ImmutableString> {
    let Value::Other(other) = value else { return None };
    other.read_lock::<FnPtr>().filter(|pointer| !pointer.is_curried()).map(|pointer| pointer.fn_name().into())
}

/// rhai nests a chain to the right: `a.b.c` is `a.(b.c)`. This gives `a`, and the steps from it.
fn flatten(mut node: &Expr) -> Option<(&Expr, Vec<Written<'_>>)> {
    let (mut root, mut steps) = (None, Vec::new());
    while let Expr::Dot(sides, flags, position) | Expr::Index(sides, flags, position) = node {
        root.get_or_insert(&sides.lhs);
        let (written, goes_on) = match &sides.rhs {
            Expr::Dot(next, ..) | Expr::Index(next, ..) if !flags.contains(ASTFlags::BREAK) => (&next.lhs, true),
            last => (last, false),
        };
        let piece = match (node, written) {
            (Expr::Index(..), index) => Piece::Index(index),
            (_, Expr::MethodCall(call, position)) => {
                Piece::Call { call, arguments: &call.args, is_method: true, position: *position }
            }
            (_, property) => Piece::Property(property),
        };
        steps.push(Written { piece, operator: (*flags, *position) });
        if !goes_on {
            break;
        }
        node = &sides.rhs;
    }
    Some((root?, steps))
}
