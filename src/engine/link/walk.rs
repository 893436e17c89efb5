//! Finds what can be linked inside the statements and expressions that are left to rhai.

use rhai::{AST, ASTFlags, ASTNode, Expr, FlowControl, Module, ScriptFuncDef, Stmt, StmtBlock};

use super::calls::Linker;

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
    fn replace_block(&mut self, block: &mut StmtBlock) {
        let (linked, position) = (self.block(block.statements()), block.position());
        *block = StmtBlock::new([Stmt::Expr(self.plant(linked, position).into())], position, position);
    }

    fn flow(&mut self, flow: &mut FlowControl) {
        self.expression(&mut flow.expr);
        self.replace_block(&mut flow.body);
    }

    pub fn inside_statement(&mut self, statement: &mut Stmt) {
        match statement {
            Stmt::While(flow, _) | Stmt::Do(flow, ..) => self.flow(flow),
            Stmt::For(parts, _) => self.flow(&mut parts.2),
            Stmt::Switch(parts, _) => {
                self.expression(&mut parts.0);
                for case in &mut parts.1.expressions {
                    self.expression(&mut case.lhs);
                    self.expression(&mut case.rhs);
                }
            }
            Stmt::Assignment(parts) => self.expression(&mut parts.1.rhs),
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
            Expr::Coalesce(items, _) => items.iter_mut().for_each(|item| self.expression(item)),
            Expr::Map(map, _) => map.0.iter_mut().for_each(|(_, value)| self.expression(value)),
            Expr::FnCall(call, _) | Expr::MethodCall(call, _) => {
                call.args.iter_mut().for_each(|argument| self.expression(argument))
            }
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
