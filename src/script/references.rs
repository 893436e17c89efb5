//! The names that parsed scripts use, so that a slip is found on loading and not mid-match.

use rhai::{AST, ASTNode, Dynamic, Expr, FnCallExpr, ImmutableString, Position, Stmt};

use super::functions::Home;

/// rhai's array functions that take the name of a function where a closure would stand.
const TAKE_A_NAME: [&str; 10] =
    ["map", "filter", "some", "all", "dedup", "reduce", "reduce_rev", "sort", "drain", "retain"];

#[derive(Debug, Clone)]
pub enum Reference {
    Call {
        name: ImmutableString,
        module: Option<String>,
        /// Each argument, the receiver included, if it is a string literal.
        literals: Vec<Option<(ImmutableString, Position)>>,
        is_method: bool,
        /// The module that the call is written in.
        home: Home,
        position: Position,
    },
    /// A function named in quotes, for another to call.
    QuotedFunction {
        name: ImmutableString,
        caller: ImmutableString,
        position: Position,
    },
    Property(ImmutableString, Position),
    /// A key that is written for a map, which makes a property of that name plausible.
    MapKey(ImmutableString),
    Import(ImmutableString, Position),
}

pub(super) fn references(ast: &AST, home: Home, found: &mut Vec<Reference>) {
    ast.walk(&mut |path| visit(path, home, found));
}

fn visit(path: &[ASTNode], home: Home, found: &mut Vec<Reference>) -> bool {
    match path.last() {
        Some(ASTNode::Expr(Expr::FnCall(called, position)) | ASTNode::Stmt(Stmt::FnCall(called, position))) => {
            call(called, false, home, *position, found)
        }
        Some(ASTNode::Expr(Expr::MethodCall(called, position))) => call(called, true, home, *position, found),
        Some(ASTNode::Expr(Expr::Property(property, position))) => {
            found.push(Reference::Property(property.2.clone(), *position))
        }
        Some(ASTNode::Expr(Expr::Map(map, _))) => {
            found.extend(map.1.keys().map(|key| Reference::MapKey(key.as_str().into())))
        }
        Some(ASTNode::Expr(Expr::DynamicConstant(constant, _))) => keys(constant, found),
        Some(ASTNode::Stmt(Stmt::Import(import, _))) => {
            found.extend(literal(&import.0).map(|(name, at)| Reference::Import(name, at)))
        }
        // rhai's walk does not go into these.
        Some(ASTNode::Stmt(Stmt::BreakLoop(Some(value), ..))) => {
            value.walk(&mut Vec::new(), &mut |path| visit(path, home, found));
        }
        _ => {}
    }
    true
}

fn keys(constant: &Dynamic, found: &mut Vec<Reference>) {
    if let Ok(map) = constant.as_map_ref() {
        for (key, entry) in map.iter() {
            found.push(Reference::MapKey(key.as_str().into()));
            keys(entry, found);
        }
    } else if let Ok(items) = constant.as_array_ref() {
        items.iter().for_each(|item| keys(item, found));
    }
}

fn call(called: &FnCallExpr, is_method: bool, home: Home, position: Position, found: &mut Vec<Reference>) {
    if called.op_token.is_some() {
        return;
    }
    let (name, module) =
        (called.name.clone(), (!called.namespace.is_empty()).then(|| called.namespace.root().to_owned()));
    let literals: Vec<_> = is_method.then_some(None).into_iter().chain(called.args.iter().map(literal)).collect();
    if let Some(Some((quoted, position))) =
        literals.get(1).filter(|_| module.is_none() && TAKE_A_NAME.contains(&name.as_str()))
    {
        found.push(Reference::QuotedFunction { name: quoted.clone(), caller: name.clone(), position: *position });
    }
    found.push(Reference::Call { name, module, literals, is_method, home, position });
}

fn literal(expression: &Expr) -> Option<(ImmutableString, Position)> {
    match expression {
        Expr::StringConstant(text, position) => Some((text.clone(), *position)),
        _ => None,
    }
}
