//! Calls written `name(...)`: of an operator, a script's function, a native or rhai's library.

use std::cell::OnceCell;

use rhai::{ASTFlags, Expr, FnAccess, FnCallExpr, Position};
use smallvec::SmallVec;

use super::chain::{Piece, Prelude, Written};
use super::compiler::{Compiler, Operand};
use super::fallback::CallShape;
use super::overloads::{Overloads, Place};
use super::size::check_size;
use crate::script::functions::FunctionId;
use crate::script::interpreter::Frame;
use crate::script::natives::{CallSite, Unwinding};
use crate::script::value::Value;

struct NativeCall {
    prelude: Prelude,
    natives: Overloads,
    arguments: Vec<Place>,
    /// The slot of the first argument, if that is a variable, which rhai measures afterwards.
    variable: Option<usize>,
    shape: CallShape,
}

impl NativeCall {
    #[inline(always)]
    fn run(&self, frame: &mut Frame) -> Unwinding {
        self.prelude.run(frame)?;
        let site = CallSite { level: frame.level + 1, position: self.shape.position() };
        let value = self.natives.call(frame, site).unwrap_or_else(|| self.in_rhai(frame))?;
        if let Some(slot) = self.variable {
            check_size(frame, &frame.locals[slot])?;
        }
        Ok(value)
    }

    #[cold]
    #[inline(never)]
    fn in_rhai(&self, frame: &Frame) -> Unwinding {
        self.shape.call(frame, &self.arguments.iter().map(|it| it.get(frame)).collect::<SmallVec<[&Value; 6]>>())
    }
}

impl Compiler<'_> {
    pub fn call(&mut self, call: &FnCallExpr, position: Position) -> Option<Operand> {
        let (functions, name, count) = (&self.scripts.functions, &call.name, call.args.len());
        match (&call.op_token, call.namespace.path.as_slice()) {
            _ if call.capture_parent_scope => None,
            (Some(_), []) if count == 1 => self.unary(call, position),
            (Some(_), []) if count == 2 => self.binary(call, position),
            (None, [module]) => {
                let function = functions.get(Some(functions.module(module.as_str())?), name, count)?;
                (functions.all[function.0].definition.access == FnAccess::Public).then_some(())?;
                self.script_call(function, &call.args)
            }
            (None, []) if name == "call" || name.starts_with("is_def_") => None,
            (None, []) => match (functions.find(self.home, name, count), call.args.split_first()) {
                (Some(function), _) => self.script_call(function, &call.args),
                (None, Some((receiver, arguments))) if self.scripts.natives.is_in_library(name) => {
                    let piece = Piece::Call { call, arguments, is_method: false, position };
                    let step = Written { piece, operator: (ASTFlags::empty(), position) };
                    Some(self.chain(receiver, &[step], false)?.into_operand())
                }
                (None, _) => self.scoped(|compiler| compiler.native_call(call, position)),
            },
            _ => None,
        }
    }

    /// A variable in first place is read after the other arguments are worked out.
    fn script_call(&mut self, function: FunctionId, arguments: &[Expr]) -> Option<Operand> {
        let mut operands = Vec::new();
        for (slot, argument) in arguments.iter().enumerate() {
            operands.push((slot, self.plain_argument(argument)?));
        }
        if let Some((_, Operand::Local(_))) = operands.first() {
            operands.rotate_left(1);
        }
        Some(Operand::code(move |frame| {
            let scripts = frame.scripts;
            scripts.enter(function, frame.level + 1, |locals| {
                for (slot, operand) in &operands {
                    locals[*slot].set(operand.get(frame)?);
                }
                Ok(())
            })
        }))
    }

    fn native_call(&mut self, call: &FnCallExpr, position: Position) -> Option<Operand> {
        let (variable, others) = match call.args.as_slice() {
            [first @ Expr::Variable(..), others @ ..] => (Some(self.variable(first)?), others),
            all => (None, all),
        };
        let mut prelude = Prelude::default();
        let others = self.places(&others.iter().collect::<Vec<_>>(), None, false, &mut prelude)?;
        let arguments: Vec<Place> = variable.map(Place::Local).into_iter().chain(others).collect();
        if arguments.iter().any(|argument| matches!(argument, Place::Constant(it) if self.escapes(it))) {
            return None;
        }
        self.cost += u32::from(variable.is_some()) + u32::from(call.name != "type_of");
        let natives = Overloads::named(&self.scripts.natives, &call.name, 0, &arguments);
        let is_constant = natives.are_constant && arguments.iter().all(|it| matches!(it, Place::Constant(_)));
        let call =
            NativeCall { prelude, natives, arguments, variable, shape: CallShape::of(call, position, self.home) };
        if !is_constant {
            return Some(Operand::code(move |frame| call.run(frame)));
        }
        let remembered = OnceCell::<Value>::new();
        Some(Operand::code(move |frame| match remembered.get() {
            Some(value) => Ok(value.clone()),
            None => remember(&call, frame, &remembered),
        }))
    }
}

#[cold]
#[inline(never)]
fn remember(call: &NativeCall, frame: &mut Frame, remembered: &OnceCell<Value>) -> Unwinding {
    let meter = frame.meter;
    let value = meter.unmetered(|| call.run(frame))?;
    Ok(remembered.get_or_init(|| value).clone())
}
