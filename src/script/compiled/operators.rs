//! Arithmetic, comparison and joining, alone and in assignments.

use std::rc::Rc;

use rhai::{FnCallExpr, OpAssignment, Position};

use super::compiler::{Compiler, Operand};
use super::fallback::{self, CallShape};
use super::overloads::Overloads;
use super::size::{check_size, checked};
use crate::script::functions::Home;
use crate::script::interpreter::Frame;
use crate::script::natives::{CallSite, Natives, Unwinding};
use crate::script::sandbox::LONGEST_STRING;
use crate::script::value::Value;

/// `==`, or `!=`.
pub struct Equality {
    natives: Overloads,
    is_equal: bool,
}

impl Equality {
    pub fn new(natives: &Natives, operator: &str) -> Self {
        Self { natives: Overloads::named(natives, operator, 2, &[]), is_equal: operator == "==" }
    }

    /// None if only rhai can tell.
    #[inline]
    pub fn test(&self, frame: &Frame, a: &Value, b: &Value) -> Option<Unwinding<bool>> {
        let are_equal = match (a, b) {
            (Value::Unit, other) | (other, Value::Unit) => other.is_unit(),
            (Value::Int(a), Value::Int(b)) => a == b,
            (Value::Text(a), Value::Text(b)) => a.ptr_eq(b) || a == b,
            _ => return self.test_others(frame, a, b),
        };
        Some(Ok(are_equal == self.is_equal))
    }

    fn test_others(&self, frame: &Frame, a: &Value, b: &Value) -> Option<Unwinding<bool>> {
        if let Some(result) = self.natives.call_with(frame, CallSite::default(), [a, b]) {
            return Some(result.map(|value| value.as_bool() == Some(true)));
        }
        let are_equal = match (a, b) {
            (Value::Other(_), _) | (_, Value::Other(_)) => return None,
            _ if a.type_of() != b.type_of() => false,
            _ => a.as_bool()? == b.as_bool()?,
        };
        Some(Ok(are_equal == self.is_equal))
    }
}

impl Compiler<'_> {
    pub fn unary(&mut self, call: &FnCallExpr, position: Position) -> Option<Operand> {
        let (operand, shape) = (self.argument(&call.args[0])?, CallShape::of(call, position, self.home));
        let (is_not, is_minus) = (call.name == "!", call.name == "-");
        Some(Operand::code(move |frame| match operand.get(frame)? {
            Value::True if is_not => Ok(Value::False),
            Value::False if is_not => Ok(Value::True),
            Value::Int(number) if is_minus && number != i64::MIN => Ok(Value::Int(-number)),
            other => shape.call(frame, &[&other]),
        }))
    }

    pub fn binary(&mut self, call: &FnCallExpr, position: Position) -> Option<Operand> {
        let sides = [self.argument(&call.args[0])?, self.argument(&call.args[1])?];
        let shape = CallShape::of(call, position, self.home);
        let nothing_else = |_: &Frame, _: &Value, _: &Value| None;
        Some(match call.name.as_str() {
            "+" => binary(sides, shape, |a, b| a.checked_add(b).map(Value::Int), join),
            "-" => binary(sides, shape, |a, b| a.checked_sub(b).map(Value::Int), nothing_else),
            "*" => binary(sides, shape, |a, b| a.checked_mul(b).map(Value::Int), nothing_else),
            "/" => binary(sides, shape, |a, b| a.checked_div(b).map(Value::Int), nothing_else),
            "%" => binary(sides, shape, |a, b| a.checked_rem(b).map(Value::Int), nothing_else),
            "<" => binary(sides, shape, |a, b| Some((a < b).into()), nothing_else),
            "<=" => binary(sides, shape, |a, b| Some((a <= b).into()), nothing_else),
            ">" => binary(sides, shape, |a, b| Some((a > b).into()), nothing_else),
            ">=" => binary(sides, shape, |a, b| Some((a >= b).into()), nothing_else),
            operator @ ("==" | "!=") => {
                let is_equal = operator == "==";
                if let [tested, Operand::Constant(Value::Unit)] = sides {
                    return Some(Operand::code(move |frame| {
                        let value = tested.get(frame)?;
                        let holds = value.is_unit() == is_equal;
                        value.discard();
                        Ok(holds.into())
                    }));
                }
                let equality = Equality::new(&self.scripts.natives, operator);
                let of_others =
                    move |frame: &Frame, a: &Value, b: &Value| Some(equality.test(frame, a, b)?.map(Value::from));
                binary(sides, shape, move |a, b| Some(((a == b) == is_equal).into()), of_others)
            }
            _ => binary(sides, shape, |_, _| None, nothing_else),
        })
    }
}

type Otherwise = dyn Fn(&Frame, Value, Value) -> Unwinding;

fn binary(
    [left, right]: [Operand; 2],
    shape: CallShape,
    of_numbers: impl Fn(i64, i64) -> Option<Value> + 'static,
    of_others: impl Fn(&Frame, &Value, &Value) -> Option<Unwinding> + 'static,
) -> Operand {
    // Boxed, so that the usual case has none of its weight.
    let otherwise: Box<Otherwise> =
        Box::new(move |frame, a, b| of_others(frame, &a, &b).unwrap_or_else(|| shape.call(frame, &[&a, &b])));
    if let Operand::Constant(Value::Int(b)) = right {
        return Operand::code(move |frame| match left.get(frame)? {
            Value::Int(a) => of_numbers(a, b).map_or_else(|| otherwise(frame, a.into(), b.into()), Ok),
            a => otherwise(frame, a, b.into()),
        });
    }
    Operand::code(move |frame| match (left.get(frame)?, right.get(frame)?) {
        (Value::Int(a), Value::Int(b)) => of_numbers(a, b).map_or_else(|| otherwise(frame, a.into(), b.into()), Ok),
        (a, b) => otherwise(frame, a, b),
    })
}

fn join(frame: &Frame, a: &Value, b: &Value) -> Option<Unwinding> {
    let joined = match (a, b) {
        (Value::Text(a), Value::Text(b)) => Value::Text(a + b),
        (Value::Array(a), Value::Array(b)) => Value::array(a.iter().chain(b.iter()).cloned()),
        _ => return None,
    };
    Some(checked(frame, joined))
}

/// The `=`, `+=` or the like of an assignment.
pub struct Assigner {
    pub operator: OpAssignment,
    combine: Combine,
    home: Home,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Combine {
    Replace,
    Add,
    Subtract,
    Multiply,
    Other,
}

impl Assigner {
    pub fn new(operator: &OpAssignment, home: Home) -> Self {
        let combine = match operator.get_op_assignment_info().map(|(.., symbol)| symbol) {
            None => Combine::Replace,
            Some("+") => Combine::Add,
            Some("-") => Combine::Subtract,
            Some("*") => Combine::Multiply,
            Some(_) => Combine::Other,
        };
        Self { operator: operator.clone(), combine, home }
    }

    pub fn replaces(&self) -> bool {
        self.combine == Combine::Replace
    }

    #[inline(always)]
    pub fn assign(&self, frame: &Frame, target: &mut Value, value: Value) -> Unwinding<()> {
        let number = match (self.combine, &*target, &value) {
            (Combine::Replace, ..) => {
                target.set(value);
                return Ok(());
            }
            (Combine::Add, Value::Int(a), Value::Int(b)) => a.checked_add(*b),
            (Combine::Subtract, Value::Int(a), Value::Int(b)) => a.checked_sub(*b),
            (Combine::Multiply, Value::Int(a), Value::Int(b)) => a.checked_mul(*b),
            _ => None,
        };
        let Some(number) = number else { return self.assign_others(frame, target, value) };
        value.discard();
        target.set(number.into());
        Ok(())
    }

    #[inline(never)]
    fn assign_others(&self, frame: &Frame, target: &mut Value, value: Value) -> Unwinding<()> {
        // rhai measures an array before it appends to it, and not after.
        if self.combine == Combine::Add
            && matches!((&*target, &value), (Value::Array(_), Value::Array(more)) if !more.is_empty())
        {
            check_size(frame, target)?;
        }
        match (self.combine, &mut *target, value) {
            (Combine::Add, Value::Text(text), Value::Text(more)) if text.len() + more.len() <= LONGEST_STRING => {
                *text += more
            }
            (Combine::Add, Value::Array(items), Value::Array(more)) => {
                Rc::make_mut(items).extend(more.iter().map(|item| item.clone().unshared()));
            }
            (_, _, value) => {
                let assignment = fallback::assignment(&self.operator, fallback::variable(Position::NONE), &value);
                fallback::evaluate(frame, self.home, Some(target), &assignment)?;
            }
        }
        Ok(())
    }
}
