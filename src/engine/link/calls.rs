//! Decides which calls can be linked, and to what.

use std::any::TypeId;
use std::rc::Rc;

use itertools::Itertools;
use rhai::{
    ASTFlags, BinaryExpr, CustomExpr, Dynamic, Expr, FnCallExpr, ImmutableString, Position, ScriptFuncDef, Stmt,
    StmtBlock,
};
use rustc_hash::FxHashMap;

use super::{Arguments, Assignment, Function, Linked, NODE, NativeCall, Node, Target, walk};
use crate::engine::api::{Overload, value_to_script};
use crate::ruleset::Ruleset;
use crate::text::Span;

pub struct Linker<'a> {
    linked: Linked,
    rules: &'a Ruleset,
    overloads: FxHashMap<&'a str, Vec<Rc<Overload>>>,
}

impl Linked {
    pub fn new(rules: &Ruleset, functions: &[Rc<ScriptFuncDef>], natives: &[(String, Overload)]) -> Self {
        let mut linked = Linked { functions: Vec::new(), places: FxHashMap::default(), nodes: Vec::new() };
        for (place, function) in functions.iter().enumerate().filter(|(_, it)| it.this_type.is_none()) {
            linked.places.entry(function.name.clone()).or_default().push((function.params.len(), place));
        }
        let mut linker = Linker { linked, rules, overloads: FxHashMap::default() };
        // Of two with the same types, the later wins. An exact type comes before `Dynamic`.
        let wildcards = |it: &Overload| it.types.iter().map(|&id| id == TypeId::of::<Dynamic>()).collect_vec();
        for (name, overload) in natives.iter().rev().sorted_by_cached_key(|(_, overload)| wildcards(overload)) {
            linker.overloads.entry(name).or_default().push(Rc::new(overload.clone()));
        }
        // A method for one type is found by that type, which only rhai knows.
        for method in functions.iter().filter(|it| it.this_type.is_some()) {
            linker.overloads.remove(method.name.as_str());
        }
        for function in functions {
            let body = linker.block(&walk::statements(function));
            let parameters = function.params.iter().map(|name| name.as_str().into()).collect();
            linker.linked.functions.push(Function { parameters, body });
        }
        linker.linked
    }
}

impl Linker<'_> {
    /// Makes a node part of rhai's tree.
    pub(super) fn plant(&mut self, node: Node, position: Position) -> Expr {
        if let Node::Constant(constant) = node {
            return Expr::from_dynamic(constant, position);
        }
        let custom = CustomExpr {
            inputs: Default::default(),
            tokens: [NODE.into()].into_iter().collect(),
            state: Dynamic::from_int(self.linked.nodes.len() as i64),
            scope_may_be_changed: false,
            self_terminated: false,
        };
        self.linked.nodes.push(node);
        Expr::Custom(custom.into(), position)
    }

    fn arguments(&mut self, receiver: Option<Node>, written: &[Expr]) -> Arguments {
        let is_method = receiver.is_some();
        let nodes = receiver.into_iter().chain(written.iter().map(|argument| self.operand(argument))).collect_vec();
        let may_assign = nodes.iter().any(Node::may_assign);
        // A receiver, or a variable in first place, comes after the rest.
        let skipped = usize::from(is_method || matches!(nodes.first(), Some(Node::Variable(_))));
        let order = (skipped..nodes.len()).chain(0..skipped);
        let lies_ready = |at: usize| match nodes[at] {
            Node::Constant(_) => true,
            Node::Variable(_) => !may_assign || at == 0,
            _ => false,
        };
        Arguments { computed: order.filter(|&at| !lies_ready(at)).collect(), may_assign, nodes }
    }

    pub(super) fn link_call(&mut self, call: &FnCallExpr, position: Position) -> Option<Node> {
        let name = call.name.as_str();
        if let Some(function) = self.linked.place(name, call.args.len()) {
            return Some(Node::Script { function, arguments: self.arguments(None, &call.args) });
        }
        self.has_native(name, call.args.len()).then_some(())?;
        if let ("option", [Expr::StringConstant(option, _)]) = (name, call.args.as_slice()) {
            let option = self.rules[self.rules.find("option", option)?].index;
            return Some(Node::Constant(value_to_script(&self.rules.options[option].0)));
        }
        let arguments = self.arguments(None, &call.args);
        Some(match name {
            "raise" if self.is_unheard(&call.args) && arguments.computed.is_empty() => Node::Constant(true.into()),
            "say" | "heading" => Node::Unsaid(arguments.nodes.into_iter().filter(|it| !it.only_reads()).collect()),
            _ => self.native(name, arguments, None, position),
        })
    }

    fn is_unheard(&self, raised: &[Expr]) -> bool {
        let [Expr::StringConstant(name, _), given @ ..] = raised else { return false };
        let event = self.rules.event(name).map(|event| &self.rules.events[event]);
        event.is_some_and(|event| !event.is_heard && event.gives.len() == given.len())
    }

    fn has_native(&self, name: &str, arguments: usize) -> bool {
        self.overloads.get(name).is_some_and(|all| all.iter().any(|overload| overload.types.len() == arguments))
    }

    fn targets(&self, name: &str, arguments: &[Option<&Node>]) -> Vec<Target> {
        let fitting = self.overloads.get(name).into_iter().flatten().filter(|it| it.types.len() == arguments.len());
        let target = |overload: &Rc<Overload>| {
            let meaning = |at: usize| {
                let Node::Constant(constant) = arguments[at]? else { return None };
                let text = Span::loose("", &constant.as_immutable_string_ref().ok()?);
                Some((at, Dynamic::from(overload.sorts[at]?.read(self.rules, &text).ok()?)))
            };
            Target { overload: overload.clone(), meanings: (0..arguments.len()).filter_map(meaning).collect() }
        };
        fitting.map(target).collect()
    }

    fn native(&self, name: &str, arguments: Arguments, property: Option<ImmutableString>, position: Position) -> Node {
        let overloads = self.targets(name, &arguments.nodes.iter().map(Some).collect_vec());
        Node::Native(Box::new(NativeCall { overloads, arguments, property, position }))
    }

    /// Whether every step is a native, with no doubt about the order in which arguments are worked out.
    fn is_plain(&self, steps: &[&Expr]) -> bool {
        let is_native = |step: &&Expr| match step {
            Expr::Property(names, _) => self.has_native(&names.0.0, 1),
            Expr::MethodCall(call, _) => {
                self.has_native(&call.name, call.args.len() + 1)
                    && self.linked.place(&call.name, call.args.len()).is_none()
            }
            _ => false,
        };
        let is_simple = |argument: &Expr| argument.is_constant() || variable(argument).is_some();
        let computes = |step: &&&Expr| matches!(step, Expr::MethodCall(call, _) if !call.args.iter().all(is_simple));
        steps.iter().all(is_native) && steps.iter().filter(computes).count() <= 1
    }

    pub(super) fn link_chain(&mut self, root: &Expr, steps: &[&Expr]) -> Option<Node> {
        self.is_plain(steps).then_some(())?;
        let mut node = self.operand(root);
        for step in steps {
            let (name, written, property) = match step {
                Expr::Property(names, _) => (&names.0.0, &[][..], Some(names.2.clone())),
                Expr::MethodCall(call, _) => (&call.name, call.args.as_slice(), None),
                _ => return None,
            };
            let arguments = self.arguments(Some(node), written);
            node = self.native(name, arguments, property, step.position());
        }
        Some(node)
    }

    pub(super) fn link_assignment(&mut self, statement: &Stmt) -> Option<Node> {
        let Stmt::Assignment(parts) = statement else { return None };
        let (operator, BinaryExpr { lhs, rhs }) = &**parts;
        let sign = match operator.get_op_assignment_info().map(|(.., operator)| operator) {
            None => None,
            Some("+") => Some(1),
            Some("-") => Some(-1),
            Some(_) => return None,
        };
        let (root, steps) = chain(lhs)?;
        let (Expr::Property(names, position), path) = steps.split_last()? else { return None };
        self.has_native(&names.1.0, 2).then_some(())?;
        let assignment = Assignment {
            root: variable(root)?,
            unlinked: Expr::Stmt(StmtBlock::new([statement.clone()], *position, *position).into()),
            holder: self.link_chain(root, path)?,
            amount: self.operand(rhs),
            sign,
            getters: self.targets(&names.0.0, &[None]),
            setters: self.targets(&names.1.0, &[None, None]),
            position: *position,
        };
        Some(Node::Assign(assignment.into()))
    }
}

impl Node {
    fn may_assign(&self) -> bool {
        match self {
            Self::Constant(_) | Self::Variable(_) => false,
            Self::Native(call) => call.arguments.may_assign,
            Self::Script { arguments, .. } => arguments.may_assign,
            Self::IsNothing(inner, _) | Self::Not(inner) => inner.may_assign(),
            Self::Operator(operator) => operator.sides.iter().any(Self::may_assign),
            _ => true,
        }
    }

    fn only_reads(&self) -> bool {
        match self {
            Self::Constant(_) | Self::Variable(_) => true,
            Self::Native(call) => call.property.is_some() && call.arguments.nodes.iter().all(Self::only_reads),
            _ => false,
        }
    }
}

/// The depth of a local variable. Anything else that looks like one has no index.
pub(super) fn variable(expression: &Expr) -> Option<usize> {
    match expression {
        Expr::Variable(_, Some(index), _) => Some(usize::from(index.get()) - 1),
        _ => None,
    }
}

/// `a.b.c()` as `a` and the steps from it, unless one is written `?.`.
pub(super) fn chain(mut rest: &Expr) -> Option<(&Expr, Vec<&Expr>)> {
    let mut steps = Vec::new();
    while let Expr::Dot(sides, flags, _) = rest {
        (!flags.contains(ASTFlags::NEGATED)).then_some(())?;
        steps.push(&sides.lhs);
        rest = &sides.rhs;
    }
    steps.push(rest);
    (steps.len() > 1).then(|| (steps.remove(0), steps))
}
