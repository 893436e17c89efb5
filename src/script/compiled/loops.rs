//! `loop`, `while`, `do` and `for`.

use std::ops::ControlFlow::{self, Break, Continue};

use rhai::{EvalAltResult, Expr, FlowControl, Ident, Position, Stmt};

use super::compiler::{Compiler, Operand};
use super::fallback::CallShape;
use crate::script::interpreter::{Block, Code, Frame, Jump};
use crate::script::natives::Unwinding;
use crate::script::sandbox::iterate;
use crate::script::value::Value;

/// Runs a loop's body once. It breaks with the loop's value, and goes on with whether `continue` did that.
#[inline(always)]
fn pass(body: &Block, frame: &mut Frame) -> Unwinding<ControlFlow<Value, bool>> {
    match body.run(frame) {
        Ok(value) => {
            value.discard();
            Ok(Continue(false))
        }
        Err(unwind) => match frame.jump.take_if(|jump| *jump != Jump::Return).ok_or(unwind)? {
            Jump::Break => Ok(Break(std::mem::take(&mut frame.carried))),
            _ => Ok(Continue(true)),
        },
    }
}

struct ForLoop {
    item: usize,
    counter: Option<usize>,
    body: Block,
    /// Where what it goes through is written: its start, and its own position.
    positions: [Position; 2],
}

impl ForLoop {
    #[inline(always)]
    fn over(&self, frame: &mut Frame, items: impl Iterator<Item = Unwinding>) -> Unwinding {
        for (count, item) in (0..).zip(items) {
            if let Some(counter) = self.counter {
                frame.locals[counter].set(Value::Int(count));
            }
            frame.locals[self.item].set(item?);
            if let Break(value) = pass(&self.body, frame)? {
                return Ok(value);
            }
        }
        Ok(Value::Unit)
    }

    fn over_value(&self, frame: &mut Frame, value: Value) -> Unwinding {
        match value {
            Value::Array(items) => self.over(frame, items.iter().cloned().map(Ok)),
            other => self.over_other(frame, &other),
        }
    }

    #[cold]
    fn over_other(&self, frame: &mut Frame, value: &Value) -> Unwinding {
        let (scripts, [start, position]) = (frame.scripts, self.positions);
        let items = scripts.meter.unmetered(|| iterate(&scripts.engine, value.to_dynamic()));
        let items = items.ok_or_else(|| scripts.fail(EvalAltResult::ErrorFor(start)))?.map(|item| match item {
            Ok(item) => Ok(Value::from_dynamic(&item)),
            Err(mut error) => {
                error.set_position(position);
                Err(scripts.fail(*error))
            }
        });
        self.over(frame, items)
    }

    fn over_numbers(&self, frame: &mut Frame, first: i64, last: Option<i64>) -> Unwinding {
        last.map_or(Ok(Value::Unit), |last| self.over(frame, (first..=last).map(|number| Ok(Value::Int(number)))))
    }
}

impl Compiler<'_> {
    /// Even an empty body costs something, or the loop could never be stopped.
    fn loop_body(&mut self, statements: &[Stmt]) -> Option<Block> {
        self.block(if statements.is_empty() { &[Stmt::Noop(Position::NONE)] } else { statements })
    }

    pub fn while_loop(&mut self, flow: &FlowControl) -> Option<Code> {
        let (test, body) = match flow.expr {
            Expr::Unit(_) | Expr::BoolConstant(true, _) => (None, self.loop_body(flow.body.statements())?),
            _ => (Some(self.test(&flow.expr)?), self.block(flow.body.statements())?),
        };
        Some(Box::new(move |frame| {
            while test.as_ref().map_or(Ok(true), |test| test.holds(frame))? {
                if let Break(value) = pass(&body, frame)? {
                    return Ok(value);
                }
            }
            Ok(Value::Unit)
        }))
    }

    pub fn do_loop(&mut self, flow: &FlowControl, goes_on_if: bool) -> Option<Code> {
        let (body, test) = (self.block(flow.body.statements())?, self.test(&flow.expr)?);
        Some(Box::new(move |frame| {
            loop {
                match pass(&body, frame)? {
                    Break(value) => return Ok(value),
                    // In rhai, `continue` skips the test.
                    Continue(true) => {}
                    Continue(false) if test.holds(frame)? == goes_on_if => {}
                    Continue(false) => return Ok(Value::Unit),
                }
            }
        }))
    }

    pub fn for_loop(&mut self, item: &Ident, counter: Option<&Ident>, flow: &FlowControl) -> Option<Code> {
        let range = match &flow.expr {
            Expr::FnCall(call, position) if call.args.len() == 2 && ["..", "..="].contains(&call.name.as_str()) => {
                self.cost += 1;
                let ends = [self.plain_argument(&call.args[0])?, self.plain_argument(&call.args[1])?];
                Ok((ends, call.name == "..=", CallShape::of(call, *position, self.home)))
            }
            other => Err(self.expression(other)?),
        };
        let each = self.scoped(|compiler| {
            let counter = counter.map(|counter| compiler.declare(Some(&counter.name), false));
            let item = compiler.declare(Some(&item.name), false);
            let positions = [flow.expr.start_position(), flow.expr.position()];
            Some(ForLoop { item, counter, body: compiler.loop_body(flow.body.statements())?, positions })
        })?;
        Some(match range {
            Ok(([from, to], is_inclusive, shape)) => Box::new(move |frame| match (from.get(frame)?, to.get(frame)?) {
                (Value::Int(from), Value::Int(to)) => {
                    each.over_numbers(frame, from, to.checked_sub((!is_inclusive).into()))
                }
                (from, to) => {
                    let range = shape.call(frame, &[&from, &to])?;
                    each.over_value(frame, range)
                }
            }),
            Err(items) => match constant_range(&items) {
                Some((first, last)) => Box::new(move |frame| each.over_numbers(frame, first, last)),
                None => Box::new(move |frame| {
                    let items = items.get(frame)?;
                    each.over_value(frame, items)
                }),
            },
        })
    }
}

/// The first number of a range that rhai has already worked out, and its last if it could have one.
fn constant_range(operand: &Operand) -> Option<(i64, Option<i64>)> {
    let Operand::Constant(Value::Other(range)) = operand else { return None };
    let exclusive = range.read_lock::<std::ops::Range<i64>>().map(|range| (range.start, range.end.checked_sub(1)));
    exclusive.or_else(|| {
        range.read_lock::<std::ops::RangeInclusive<i64>>().map(|range| (*range.start(), Some(*range.end())))
    })
}
