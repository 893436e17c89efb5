//! Visits every statement and expression of a function that could hold a call.

use rhai::{AST, ASTFlags, ASTNode, Expr, FlowControl, Module, ScriptFuncDef, Stmt, StmtBlock};

use super::build::Linker;

/// A copy of a function's statements. rhai shows them only to a walk.
pub fn statements(function: &std::rc::Rc<ScriptFuncDef>) -> Vec<Stmt> {
    let (mut alone, mut statements) = (Module::new(), Vec::new());
    alone.set_script_fn(function.clone());
    AST::new_from_module(alone).walk(&mut |path| {
        if let [ASTNode::Stmt(statement)] = path {
            statements.push(Stmt::clone(statement));
        }
        true
    });
    statements
}

impl Linker<'_> {
    pub fn block(&mut self, block: &mut StmtBlock) {
        block.statements_mut().iter_mut().for_each(|statement| self.statement(statement));
    }

    fn flow(&mut self, flow: &mut FlowControl) {
        self.expression(&mut flow.expr);
        self.block(&mut flow.body);
        self.block(&mut flow.branch);
    }

    fn statement(&mut self, statement: &mut Stmt) {
        if let Some(linked) = self.link_assignment(statement) {
            *statement = Stmt::Expr(linked.into());
            return;
        }
        match statement {
            Stmt::If(flow, _) | Stmt::While(flow, _) | Stmt::Do(flow, ..) => self.flow(flow),
            Stmt::For(parts, _) => self.flow(&mut parts.2),
            Stmt::Switch(parts, _) => {
                self.expression(&mut parts.0);
                for case in &mut parts.1.expressions {
                    self.expression(&mut case.lhs);
                    self.expression(&mut case.rhs);
                }
            }
            Stmt::Var(parts, ..) => self.expression(&mut parts.1),
            Stmt::Assignment(parts) => self.expression(&mut parts.1.rhs),
            Stmt::FnCall(call, position) => {
                let mut call = Expr::FnCall(call.clone(), *position);
                self.expression(&mut call);
                *statement = Stmt::Expr(call.into());
            }
            Stmt::Block(block) => self.block(block),
            Stmt::Expr(inner) | Stmt::BreakLoop(Some(inner), ..) | Stmt::Return(Some(inner), ..) => {
                self.expression(inner)
            }
            _ => {}
        }
    }

    fn expression(&mut self, expression: &mut Expr) {
        match self.link(expression) {
            Some(node) => *expression = self.plant(node, expression.position()),
            None => self.inside(expression),
        }
    }

    /// Links what is inside an expression that is itself left to rhai.
    pub fn inside(&mut self, expression: &mut Expr) {
        match expression {
            Expr::InterpolatedString(items, _) | Expr::Array(items, _) => {
                items.iter_mut().for_each(|item| self.expression(item))
            }
            Expr::And(items, _) | Expr::Or(items, _) | Expr::Coalesce(items, _) => {
                items.iter_mut().for_each(|item| self.expression(item))
            }
            Expr::Map(map, _) => map.0.iter_mut().for_each(|(_, value)| self.expression(value)),
            Expr::FnCall(call, _) | Expr::MethodCall(call, _) => {
                call.args.iter_mut().for_each(|argument| self.expression(argument))
            }
            Expr::Stmt(block) => self.block(block),
            Expr::Index(sides, flags, _) if flags.contains(ASTFlags::BREAK) => {
                self.expression(&mut sides.lhs);
                self.expression(&mut sides.rhs);
            }
            Expr::Dot(sides, ..) | Expr::Index(sides, ..) => {
                self.expression(&mut sides.lhs);
                match &mut sides.rhs {
                    // The rest of a chain is no expression by itself.
                    rest @ (Expr::Dot(..) | Expr::Index(..)) => self.inside(rest),
                    last => self.expression(last),
                }
            }
            _ => {}
        }
    }
}
