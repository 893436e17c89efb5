//! Blocks, variables, assignments, `if`, and the statements that leave early.

use rhai::{ASTFlags, BinaryExpr, EvalAltResult, Expr, OpAssignment, Stmt};

use super::compiler::{Compiler, Operand};
use super::fallback::truth;
use super::operators::Assigner;
use crate::script::interpreter::{Block, Code, Jump};
use crate::script::natives::Unwind;
use crate::script::value::Value;

impl Compiler<'_> {
    pub fn block(&mut self, statements: &[Stmt]) -> Option<Block> {
        self.scoped(|compiler| {
            let compiled = statements.iter().map(|statement| compiler.costed(|it| it.statement(statement)));
            compiled.collect::<Option<_>>().map(Block)
        })
    }

    fn statement(&mut self, statement: &Stmt) -> Option<Code> {
        self.cost += 1;
        Some(match statement {
            Stmt::Noop(_) => Operand::Constant(Value::Unit).into_code(),
            Stmt::Expr(expression) => self.expression(expression)?.into_code(),
            Stmt::FnCall(call, position) => self.call(call, *position)?.into_code(),
            Stmt::Block(block) => {
                let block = self.block(block.statements())?;
                Box::new(move |frame| block.run(frame))
            }
            Stmt::Var(parts, flags, _) if !flags.contains(ASTFlags::EXPORTED) => {
                let value = self.expression(&parts.1)?;
                store(self.declare(Some(&parts.0.name), flags.contains(ASTFlags::CONSTANT)), value)
            }
            Stmt::Assignment(parts) => self.assignment(&parts.0, &parts.1)?,
            Stmt::If(flow, _) => {
                let (test, position) = (self.expression(&flow.expr)?, flow.expr.position());
                let (then, otherwise) = (self.block(flow.body.statements())?, self.block(flow.branch.statements())?);
                Box::new(move |frame| {
                    let value = test.get(frame)?;
                    if truth(frame, value, position)? { &then } else { &otherwise }.run(frame)
                })
            }
            Stmt::Switch(parts, _) => self.switch(&parts.0, &parts.1)?,
            Stmt::While(flow, _) => self.while_loop(flow)?,
            Stmt::Do(flow, flags, _) => self.do_loop(flow, !flags.contains(ASTFlags::NEGATED))?,
            Stmt::For(parts, _) => self.for_loop(&parts.0, parts.1.as_ref(), &parts.2)?,
            Stmt::BreakLoop(value, flags, _) => {
                let jump = if flags.contains(ASTFlags::BREAK) { Jump::Break } else { Jump::Continue };
                leave(jump, self.optional(value.as_deref())?)
            }
            // With that flag it is a `throw`.
            Stmt::Return(value, flags, position) if flags.contains(ASTFlags::BREAK) => {
                let (thrown, position) = (self.optional(value.as_deref())?, *position);
                Box::new(move |frame| {
                    let thrown = thrown.get(frame)?.to_dynamic();
                    Err(frame.scripts.fail(EvalAltResult::ErrorRuntime(thrown, position)))
                })
            }
            Stmt::Return(value, ..) => leave(Jump::Return, self.optional(value.as_deref())?),
            _ => return None,
        })
    }

    fn optional(&mut self, value: Option<&Expr>) -> Option<Operand> {
        value.map_or(Some(Operand::Constant(Value::Unit)), |value| self.expression(value))
    }

    fn assignment(&mut self, operator: &OpAssignment, BinaryExpr { lhs, rhs }: &BinaryExpr) -> Option<Code> {
        let (assigner, value) = (Assigner::new(operator, self.home), self.expression(rhs)?);
        if let Expr::Dot(..) | Expr::Index(..) = lhs {
            return Some(self.dotted_chain(lhs, true)?.into_assignment(assigner, value));
        }
        let slot = self.variable(lhs).filter(|&slot| !self.is_constant(slot))?;
        self.cost += 1;
        if assigner.replaces() {
            return Some(store(slot, value));
        }
        Some(Box::new(move |frame| {
            let value = value.get(frame)?;
            let mut variable = std::mem::take(&mut frame.locals[slot]);
            assigner.assign(frame, &mut variable, value)?;
            frame.locals[slot].set(variable);
            Ok(Value::Unit)
        }))
    }
}

fn store(slot: usize, value: Operand) -> Code {
    Box::new(move |frame| {
        let value = value.get(frame)?;
        frame.locals[slot].set(value);
        Ok(Value::Unit)
    })
}

fn leave(jump: Jump, value: Operand) -> Code {
    Box::new(move |frame| {
        let value = value.get(frame)?;
        frame.carried.set(value);
        frame.jump = Some(jump);
        Err(Unwind)
    })
}
