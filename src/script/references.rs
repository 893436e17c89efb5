//! The names that compiled scripts use, so that a slip is found on loading and not mid-match.

use rhai::{AST, ASTNode, Expr, FnCallExpr, ImmutableString, Position, Stmt};

#[derive(Debug, Clone)]
pub enum Reference {
    Call {
        name: ImmutableString,
        module: Option<String>,
        /// Each argument, the receiver included, if it is a string literal.
        literals: Vec<Option<(ImmutableString, Position)>>,
        position: Position,
    },
    Property(ImmutableString, Position),
    /// A key in a map literal, which makes a property of that name plausible.
    MapKey(ImmutableString),
    Import(ImmutableString, Position),
}

pub(super) fn references(ast: &AST, found: &mut Vec<Reference>) {
    ast.walk(&mut |path| {
        match path.last() {
            Some(ASTNode::Expr(expression)) => visit(expression, found),
            Some(ASTNode::Stmt(Stmt::FnCall(called, position))) => found.extend(call(called, false, *position)),
            Some(ASTNode::Stmt(Stmt::Import(import, _))) => {
                found.extend(literal(&import.0).map(|(name, at)| Reference::Import(name, at)))
            }
            _ => {}
        }
        true
    });
}

fn visit(expression: &Expr, found: &mut Vec<Reference>) {
    match expression {
        Expr::FnCall(called, position) => found.extend(call(called, false, *position)),
        Expr::MethodCall(called, position) => found.extend(call(called, true, *position)),
        Expr::Property(property, position) => found.push(Reference::Property(property.2.clone(), *position)),
        Expr::Map(map, _) => found.extend(map.1.keys().map(|key| Reference::MapKey(key.as_str().into()))),
        Expr::DynamicConstant(constant, _) => {
            let map = constant.as_map_ref();
            found.extend(map.iter().flat_map(|map| map.keys()).map(|key| Reference::MapKey(key.as_str().into())));
        }
        _ => {}
    }
}

fn call(called: &FnCallExpr, is_method: bool, position: Position) -> Option<Reference> {
    called.op_token.is_none().then(|| Reference::Call {
        name: called.name.clone(),
        module: (!called.namespace.is_empty()).then(|| called.namespace.root().to_owned()),
        literals: is_method.then_some(None).into_iter().chain(called.args.iter().map(literal)).collect(),
        position,
    })
}

fn literal(expression: &Expr) -> Option<(ImmutableString, Position)> {
    match expression {
        Expr::StringConstant(text, position) => Some((text.clone(), *position)),
        _ => None,
    }
}
