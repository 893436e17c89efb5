//! Has rhai do one operation on values that are already worked out.

use rhai::{
    ASTFlags, BinaryExpr, Dynamic, Expr, FnCallExpr, Namespace, OpAssignment, Position, Scope, Stmt, StmtBlock,
};

use crate::script::functions::Home;
use crate::script::interpreter::Frame;
use crate::script::natives::{Unwind, Unwinding};
use crate::script::value::Value;

const VARIABLE: &str = "it";

/// What rhai needs to make a call again with other arguments.
pub struct CallShape {
    call: FnCallExpr,
    position: Position,
    home: Home,
}

impl CallShape {
    pub fn of(call: &FnCallExpr, position: Position, home: Home) -> Self {
        let call = FnCallExpr {
            namespace: Namespace::NONE,
            name: call.name.clone(),
            hashes: call.hashes,
            args: Default::default(),
            capture_parent_scope: false,
            op_token: call.op_token.clone(),
        };
        Self { call, position, home }
    }

    pub fn with(&self, arguments: impl IntoIterator<Item = Expr>) -> Box<FnCallExpr> {
        Box::new(FnCallExpr { args: arguments.into_iter().collect(), ..self.call.clone() })
    }

    pub fn position(&self) -> Position {
        self.position
    }

    #[cold]
    pub fn call(&self, frame: &Frame, arguments: &[&Value]) -> Unwinding {
        let call = self.with(arguments.iter().map(|argument| constant(argument, self.position)));
        evaluate(frame, self.home, None, &Expr::FnCall(call, self.position))
    }
}

pub fn constant(value: &Value, position: Position) -> Expr {
    Expr::DynamicConstant(value.to_dynamic().into(), position)
}

/// Stands for the `variable` that [`evaluate`] is given.
pub fn variable(position: Position) -> Expr {
    Expr::Variable((None, VARIABLE.into(), Namespace::NONE, 0).into(), None, position)
}

pub fn assignment(operator: &OpAssignment, target: Expr, value: &Value) -> Expr {
    let sides = BinaryExpr { lhs: target, rhs: constant(value, Position::NONE) };
    block(Stmt::Assignment((operator.clone(), sides).into()))
}

fn block(statement: Stmt) -> Expr {
    Expr::Stmt(StmtBlock::new([statement], Position::NONE, Position::NONE).into())
}

/// Whatever the expression does to [`variable`] is done to `variable`.
#[cold]
pub fn evaluate(frame: &Frame, home: Home, variable: Option<&mut Value>, expression: &Expr) -> Unwinding {
    let mut scope = Scope::new();
    scope.push_dynamic(VARIABLE, variable.as_deref().map_or(Dynamic::UNIT, Value::to_dynamic));
    // rhai counts the expression's own nodes, which compiled code has been charged for already.
    let mut nodes = 0;
    expression.walk(&mut Vec::new(), &mut |_| {
        nodes += 1;
        true
    });
    let before = frame.meter.left();
    let result = frame
        .scripts
        .in_rhai(home, frame.level, &mut scope, |context| context.eval_expression_tree(&expression.into()));
    frame.meter.refund((before - frame.meter.left()).min(2 * nodes));
    if let Some((variable, changed)) = variable.zip(scope.get(VARIABLE)) {
        *variable = Value::from_dynamic(changed);
    }
    result
}

/// A value as `if` and `&&` take it.
#[inline(always)]
pub fn truth(frame: &Frame, value: Value, position: Position) -> Unwinding<bool> {
    match value.as_bool() {
        Some(truth) => {
            value.discard();
            Ok(truth)
        }
        None => Err(not_a_truth(frame, value, position)),
    }
}

#[cold]
#[inline(never)]
fn not_a_truth(frame: &Frame, value: Value, position: Position) -> Unwind {
    let test = Expr::And(Box::new([constant(&value, position)].into_iter().collect()), position);
    evaluate(frame, None, None, &test).err().unwrap_or(Unwind)
}

/// `lhs.rhs` or `lhs[rhs]`.
pub fn link(is_index: bool, lhs: Expr, rhs: Expr, flags: ASTFlags, position: Position) -> Expr {
    let sides = BinaryExpr { lhs, rhs }.into();
    if is_index { Expr::Index(sides, flags, position) } else { Expr::Dot(sides, flags, position) }
}
