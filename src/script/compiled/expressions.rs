//! Variables, literals, text with blanks, and logic.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::rc::Rc;

use rhai::{Expr, Position};

use super::chain::closure_name;
use super::compiler::{Compiler, Operand};
use super::fallback::{self, truth};
use super::overloads::Overloads;
use super::size::{Growing, too_large};
use crate::script::interpreter::Frame;
use crate::script::natives::{CallSite, Unwinding};
use crate::script::sandbox::LONGEST_STRING;
use crate::script::value::{Text, Value};

/// An expression that must give true or false, with the cost that it is charged when it is tried.
pub struct Test {
    cost: u32,
    operand: Operand,
    position: Position,
}

impl Test {
    #[inline(always)]
    pub fn holds(&self, frame: &mut Frame) -> Unwinding<bool> {
        frame.spend(self.cost)?;
        let value = self.operand.get(frame)?;
        truth(frame, value, self.position)
    }
}

impl Compiler<'_> {
    pub fn expression(&mut self, expression: &Expr) -> Option<Operand> {
        self.cost += 1;
        Some(match expression {
            Expr::Variable(..) => Operand::Local(self.variable(expression)?),
            Expr::FnCall(call, position) => self.call(call, *position)?,
            Expr::Dot(..) | Expr::Index(..) => self.dotted_chain(expression, false)?.into_operand(),
            Expr::Stmt(block) => {
                let block = self.block(block.statements())?;
                Operand::code(move |frame| block.run(frame))
            }
            Expr::And(terms, _) => self.until(false, terms)?,
            Expr::Or(terms, _) => self.until(true, terms)?,
            Expr::Coalesce(terms, _) => self.first_given(terms)?,
            Expr::InterpolatedString(parts, _) => self.interpolation(parts)?,
            Expr::Array(items, _) => self.array(items)?,
            Expr::Map(map, _) => self.map(map.0.iter().map(|(key, value)| (key.name.clone(), value)))?,
            constant => {
                let constant = Value::from_dynamic(&constant.get_literal_value(None)?);
                (!self.escapes(&constant)).then_some(Operand::Constant(constant))?
            }
        })
    }

    /// rhai takes a literal argument whole, as one operation.
    pub fn argument(&mut self, argument: &Expr) -> Option<Operand> {
        let Some(literal) = argument.get_literal_value(None) else { return self.expression(argument) };
        self.cost += 1;
        let literal = Value::from_dynamic(&literal);
        (closure_name(&literal).is_some() || !self.escapes(&literal)).then_some(Operand::Constant(literal))
    }

    /// An argument of something other than the array functions.
    pub fn plain_argument(&mut self, argument: &Expr) -> Option<Operand> {
        self.argument(argument).filter(|operand| !matches!(operand, Operand::Constant(it) if self.escapes(it)))
    }

    /// Whether a constant holds a closure of this module. Once stored or passed on, it could be called
    /// when the module is not running, and only rhai knows what it would mean there.
    pub fn escapes(&self, constant: &Value) -> bool {
        self.home.is_some()
            && match constant {
                Value::Array(items) => items.iter().any(|item| self.escapes(item)),
                Value::Map(map) => map.values().any(|entry| self.escapes(entry)),
                other => closure_name(other).is_some(),
            }
    }

    pub fn variable(&self, variable: &Expr) -> Option<usize> {
        match variable {
            Expr::Variable(names, ..) if names.2.is_empty() => self.slot(&names.1),
            _ => None,
        }
    }

    pub fn test(&mut self, test: &Expr) -> Option<Test> {
        let (cost, operand) = self.costed(|compiler| compiler.expression(test))?;
        Some(Test { cost, operand, position: test.position() })
    }

    /// `||` stops at the first term that is true, and `&&` at the first that is false.
    fn until(&mut self, stop: bool, terms: &[Expr]) -> Option<Operand> {
        let terms: Box<[Test]> = terms.iter().map(|term| self.test(term)).collect::<Option<_>>()?;
        Some(Operand::code(move |frame| {
            for term in &terms {
                if term.holds(frame)? == stop {
                    return Ok(stop.into());
                }
            }
            Ok((!stop).into())
        }))
    }

    fn first_given(&mut self, terms: &[Expr]) -> Option<Operand> {
        let terms: Box<[_]> = terms.iter().map(|term| self.costed(|it| it.expression(term))).collect::<Option<_>>()?;
        Some(Operand::code(move |frame| {
            for (cost, term) in &terms {
                frame.spend(*cost)?;
                match term.get(frame)? {
                    Value::Unit => {}
                    given => return Ok(given),
                }
            }
            Ok(Value::Unit)
        }))
    }

    fn array(&mut self, items: &[Expr]) -> Option<Operand> {
        let items: Box<[Operand]> = items.iter().map(|item| self.expression(item)).collect::<Option<_>>()?;
        Some(Operand::code(move |frame| {
            let (mut array, mut size) = (Vec::with_capacity(items.len()), Growing::default());
            for item in &items {
                let value = item.get(frame)?;
                size.add(frame, &value, [1, 0])?;
                array.push(value);
            }
            Ok(Value::Array(array.into()))
        }))
    }

    fn map<'e>(&mut self, entries: impl Iterator<Item = (Text, &'e Expr)>) -> Option<Operand> {
        let entries: Box<[_]> =
            entries.map(|(key, value)| Some((key, self.expression(value)?))).collect::<Option<_>>()?;
        Some(Operand::code(move |frame| {
            let (mut map, mut size) = (BTreeMap::new(), Growing::default());
            for (key, entry) in &entries {
                let value = entry.get(frame)?;
                size.add(frame, &value, [0, 1])?;
                map.insert(key.clone(), value);
            }
            Ok(Value::Map(Rc::new(map)))
        }))
    }

    fn interpolation(&mut self, parts: &[Expr]) -> Option<Operand> {
        let parts: Box<[_]> =
            parts.iter().map(|part| Some((self.expression(part)?, part.position()))).collect::<Option<_>>()?;
        let (to_string, home) = (Overloads::named(&self.scripts.natives, "to_string", 1, &[]), self.home);
        Some(Operand::code(move |frame| {
            let mut text = String::with_capacity(64);
            for (part, position) in &parts {
                let written = match part.get(frame)? {
                    ready @ (Value::Text(_) | Value::Int(_)) => ready,
                    value => {
                        let site = CallSite { level: frame.level + 1, position: *position };
                        to_string.call_on(frame, site, &value).unwrap_or_else(|| {
                            let part = [fallback::constant(&value, *position)].into_iter().collect();
                            fallback::evaluate(frame, home, None, &Expr::InterpolatedString(part, *position))
                        })?
                    }
                };
                match written {
                    Value::Text(part) => text += &part,
                    Value::Int(number) => drop(write!(text, "{number}")),
                    _ => {}
                }
                if text.len() > LONGEST_STRING {
                    return Err(too_large(frame));
                }
            }
            Ok(text.into())
        }))
    }
}
