//! Links what stands between calls: statements, logic and arithmetic.

use rhai::{ASTFlags, Dynamic, Expr, FnCallExpr, Position, Stmt, StmtBlock};

use super::calls::{Linker, chain, variable};
use super::{Node, Operator};

impl Linker<'_> {
    pub fn block(&mut self, statements: &[Stmt]) -> Node {
        // These last to the end of their block, so rhai must have all of it.
        let is_lasting = |statement: &Stmt| match statement {
            Stmt::Var(_, flags, _) => flags.contains(ASTFlags::CONSTANT),
            other => matches!(other, Stmt::Import(..)),
        };
        if statements.iter().any(is_lasting) {
            return left_to_rhai(statements.to_vec());
        }
        Node::Block(statements.iter().map(|statement| self.statement(statement)).collect())
    }

    fn statement(&mut self, statement: &Stmt) -> Node {
        let linked = match statement {
            Stmt::Expr(expression) => Some(self.operand(expression)),
            Stmt::FnCall(call, position) => Some(self.operand(&Expr::FnCall(call.clone(), *position))),
            Stmt::Block(block) => Some(self.block(block.statements())),
            Stmt::If(flow, _) => {
                let (test, then) = (self.operand(&flow.expr), self.block(flow.body.statements()));
                Some(Node::If([test, then, self.block(flow.branch.statements())].into()))
            }
            Stmt::Var(parts, ..) => Some(match (&parts.0.name, self.operand(&parts.1).into(), parts.2) {
                (name, value, None) => Node::Let(name.as_str().into(), value),
                (name, value, Some(_declared_again)) => Node::Store(name.clone(), value),
            }),
            Stmt::Assignment(parts) => match &parts.1.lhs {
                Expr::Variable(name, Some(_), _) if !parts.0.is_op_assignment() => {
                    Some(Node::Store(name.1.clone(), self.operand(&parts.1.rhs).into()))
                }
                _ => self.link_assignment(statement),
            },
            // With that flag it is a `throw`.
            Stmt::Return(value, flags, _) if !flags.contains(ASTFlags::BREAK) => {
                Some(Node::Return(value.as_ref().map_or(Node::Constant(Dynamic::UNIT), |it| self.operand(it)).into()))
            }
            _ => None,
        };
        linked.unwrap_or_else(|| {
            let mut left = statement.clone();
            self.inside_statement(&mut left);
            left_to_rhai(vec![left])
        })
    }

    pub fn operand(&mut self, expression: &Expr) -> Node {
        if let Some(depth) = variable(expression) {
            Node::Variable(depth)
        } else if let Some(constant) = expression.is_constant().then(|| expression.get_literal_value(None)).flatten() {
            Node::Constant(constant)
        } else {
            self.link(expression).unwrap_or_else(|| {
                let mut left = expression.clone();
                self.inside(&mut left);
                Node::Rhai(left)
            })
        }
    }

    /// None for an expression that is left to rhai.
    pub fn link(&mut self, expression: &Expr) -> Option<Node> {
        match expression {
            Expr::FnCall(call, _) if call.op_token.is_some() => self.operator(call),
            Expr::FnCall(call, position) if call.namespace.is_empty() && !call.capture_parent_scope => {
                self.link_call(call, *position)
            }
            Expr::Dot(..) => {
                let (root, steps) = chain(expression)?;
                self.link_chain(root, &steps)
            }
            Expr::And(terms, _) | Expr::Or(terms, _) => {
                Some(Node::Until(matches!(expression, Expr::Or(..)), terms.iter().map(|it| self.operand(it)).collect()))
            }
            Expr::Stmt(block) => Some(self.block(block.statements())),
            _ => None,
        }
    }

    fn operator(&mut self, call: &FnCallExpr) -> Option<Node> {
        let (name, left, right) = match (call.name.as_str(), call.args.as_slice()) {
            ("!", [tested]) => return Some(Node::Not(self.operand(tested).into())),
            (name @ ("==" | "!="), [tested, Expr::Unit(_)]) => {
                return Some(Node::IsNothing(self.operand(tested).into(), name == "=="));
            }
            (name, [left, right]) => (name, left, right),
            _ => return None,
        };
        let of_numbers: fn(i64, i64) -> Option<Dynamic> = match name {
            "+" => |a, b| a.checked_add(b).map(Dynamic::from_int),
            "-" => |a, b| a.checked_sub(b).map(Dynamic::from_int),
            "==" => |a, b| Some((a == b).into()),
            "!=" => |a, b| Some((a != b).into()),
            "<" => |a, b| Some((a < b).into()),
            "<=" => |a, b| Some((a <= b).into()),
            ">" => |a, b| Some((a > b).into()),
            ">=" => |a, b| Some((a >= b).into()),
            _ => return None,
        };
        // Joining arrays and text is what rhai's limits on size are for.
        if name == "+" && !matches!(right, Expr::IntegerConstant(..)) {
            return None;
        }
        Some(match (name, [left, right].map(|side| self.operand(side))) {
            // An option, tested against one of its choices.
            ("==" | "!=", [Node::Constant(a), Node::Constant(b)]) if a.is_string() && b.is_string() => {
                Node::Constant(((a.to_string() == b.to_string()) == (name == "==")).into())
            }
            (_, sides) => Node::Operator(Operator { name: call.name.clone(), of_numbers, sides }.into()),
        })
    }
}

fn left_to_rhai(statements: Vec<Stmt>) -> Node {
    Node::Rhai(Expr::Stmt(StmtBlock::new(statements, Position::NONE, Position::NONE).into()))
}
