//! Carries out linked nodes.

use std::any::TypeId;
use std::rc::Rc;

use rhai::{Dynamic, Engine, EvalAltResult, EvalContext, Position};
use smallvec::SmallVec;

use super::{Arguments, Assignment, Linked, NODE, NativeCall, Node, Operator, Target};
use crate::engine::host::{Cx, Host};

type Outcome<T = Dynamic> = Result<T, Box<EvalAltResult>>;

/// No native takes more.
const MOST_ARGUMENTS: usize = 6;

/// Teaches an engine the node that linked scripts hold.
pub fn register(engine: &mut Engine, host: Rc<Host>) {
    engine.register_custom_syntax_with_state_raw(
        NODE,
        |_, _, _| Ok(None),
        false,
        move |context, _, place| {
            let linked = host.linked.get().ok_or_else(misfit)?;
            Run { linked, host: &host }.node(context, &linked.nodes[place.as_int().map_err(|_| misfit())? as usize])
        },
    );
}

/// Nobody reads this: the step is played again unlinked.
#[cold]
fn misfit() -> Box<EvalAltResult> {
    "a linked call does not fit its arguments".into()
}

impl Linked {
    pub fn call(&self, host: &Host, context: &mut EvalContext, name: &str, arguments: &mut [Dynamic]) -> Outcome {
        let function = self.place(name, arguments.len()).ok_or_else(misfit)?;
        Run { linked: self, host }.function(context, function, arguments)
    }
}

struct Run<'a> {
    linked: &'a Linked,
    host: &'a Host,
}

impl Run<'_> {
    /// This only passes the node on. What each sort does is kept out of line, or every node would pay
    /// for the stack frame of the largest.
    fn node(&self, context: &mut EvalContext, node: &Node) -> Outcome {
        match node {
            Node::Native(call) => self.native(context, call),
            Node::Block(statements) => self.block(context, statements),
            Node::If(parts) => self.branch(context, parts),
            Node::Operator(operator) => self.operator(context, operator),
            Node::Script { function, arguments } => self.script(context, *function, arguments),
            Node::Assign(assignment) => self.assign(context, assignment),
            other => self.small(context, other),
        }
    }

    #[inline(never)]
    fn small(&self, context: &mut EvalContext, node: &Node) -> Outcome {
        match node {
            Node::Constant(constant) => Ok(constant.clone()),
            Node::Variable(depth) => variable(context, *depth).cloned(),
            Node::Rhai(expression) => context.eval_expression_tree(&expression.into()),
            Node::Let(name, value) => {
                let value = self.node(context, value)?;
                context.scope_mut().push_dynamic(name.clone(), value);
                Ok(Dynamic::UNIT)
            }
            Node::Store(name, value) => {
                let value = self.node(context, value)?;
                *context.scope_mut().get_mut(name).ok_or_else(misfit)? = value;
                Ok(Dynamic::UNIT)
            }
            Node::Return(value) => Err(EvalAltResult::Return(self.node(context, value)?, Position::NONE).into()),
            Node::Unsaid(effects) => {
                effects.iter().try_for_each(|effect| self.node(context, effect).map(drop)).map(|()| Dynamic::UNIT)
            }
            test => self.holds(context, test).map(Dynamic::from_bool),
        }
    }

    #[inline(never)]
    fn branch(&self, context: &mut EvalContext, [test, then, otherwise]: &[Node; 3]) -> Outcome {
        let chosen = if self.holds(context, test)? { then } else { otherwise };
        self.node(context, chosen)
    }

    fn holds(&self, context: &mut EvalContext, test: &Node) -> Outcome<bool> {
        match test {
            Node::Not(tested) => Ok(!self.holds(context, tested)?),
            Node::Until(stop, terms) => {
                for term in terms {
                    if self.holds(context, term)? == *stop {
                        return Ok(*stop);
                    }
                }
                Ok(!stop)
            }
            Node::IsNothing(tested, wanted) => Ok(self.read(context, tested, Dynamic::is_unit)? == *wanted),
            other => self.read(context, other, |value| value.as_bool().ok())?.ok_or_else(misfit),
        }
    }

    /// Looks at a node's value, without copying one that lies ready.
    fn read<T>(&self, context: &mut EvalContext, node: &Node, look: impl FnOnce(&Dynamic) -> T) -> Outcome<T> {
        Ok(match node {
            Node::Variable(depth) => look(variable(context, *depth)?),
            other => look(&self.node(context, other)?),
        })
    }

    #[inline(never)]
    fn block(&self, context: &mut EvalContext, statements: &[Node]) -> Outcome {
        let Some((last, earlier)) = statements.split_last() else { return Ok(Dynamic::UNIT) };
        let height = context.scope().len();
        let mut run =
            |statement: &Node| if self.host.meter.tick() { self.node(context, statement) } else { Err(misfit()) };
        let result = earlier.iter().try_for_each(|statement| run(statement).map(drop)).and_then(|()| run(last));
        if context.scope().len() > height {
            context.scope_mut().rewind(height);
        }
        result
    }

    #[inline(never)]
    fn operator(&self, context: &mut EvalContext, Operator { name, of_numbers, sides }: &Operator) -> Outcome {
        let mut left = self.node(context, &sides[0])?;
        if let (Ok(left), Node::Constant(right)) = (left.as_int(), &sides[1])
            && let Ok(right) = right.as_int()
        {
            return of_numbers(left, right).ok_or_else(misfit);
        }
        let mut right = self.node(context, &sides[1])?;
        match (left.as_int(), right.as_int()) {
            (Ok(left), Ok(right)) => of_numbers(left, right).ok_or_else(misfit),
            _ => context.call_fn_raw(name.as_str(), true, false, &mut [&mut left, &mut right]),
        }
    }

    #[inline(never)]
    fn script(&self, context: &mut EvalContext, function: usize, arguments: &Arguments) -> Outcome {
        if let [only] = arguments.nodes.as_slice() {
            let only = self.node(context, only)?;
            return self.function(context, function, &mut [only]);
        }
        let mut values: SmallVec<[Dynamic; 4]> = arguments.nodes.iter().map(|_| Dynamic::UNIT).collect();
        let ready = (0..values.len()).filter(|at| !arguments.computed.contains(at));
        for at in arguments.computed.iter().copied().chain(ready) {
            values[at] = self.node(context, &arguments.nodes[at])?;
        }
        self.function(context, function, &mut values)
    }

    /// Variables are found from the top of the scope, so a function can stand on its caller's.
    fn function(&self, context: &mut EvalContext, function: usize, arguments: &mut [Dynamic]) -> Outcome {
        // As many of rhai's levels as an unlinked call takes.
        const LEVELS: usize = 2;
        let (function, height) = (&self.linked.functions[function], context.scope().len());
        if context.call_level() + LEVELS > context.engine().max_call_levels() {
            return Err(misfit());
        }
        for (name, value) in function.parameters.iter().zip(arguments) {
            context.scope_mut().push_dynamic(name.clone(), value.take());
        }
        context.global_runtime_state_mut().level += LEVELS;
        let result = self.node(context, &function.body);
        context.global_runtime_state_mut().level -= LEVELS;
        context.scope_mut().rewind(height);
        result.or_else(|error| if let EvalAltResult::Return(value, _) = *error { Ok(value) } else { Err(error) })
    }

    /// Nearly every call has at most two arguments to work out, and these need no list to hold them.
    #[inline(never)]
    fn native(&self, context: &mut EvalContext, call: &NativeCall) -> Outcome {
        let mut compute = |at: &usize| self.node(context, &call.arguments.nodes[*at]);
        match call.arguments.computed.as_slice() {
            [] => self.native_with(context, call, &[]),
            [only] => {
                let values = [compute(only)?];
                self.native_with(context, call, &values)
            }
            [first, second] => {
                let values = [compute(first)?, compute(second)?];
                self.native_with(context, call, &values)
            }
            more => {
                let values = more.iter().map(compute).collect::<Outcome<Vec<_>>>()?;
                self.native_with(context, call, &values)
            }
        }
    }

    #[inline(always)]
    fn native_with(&self, context: &EvalContext, call: &NativeCall, values: &[Dynamic]) -> Outcome {
        let (Arguments { nodes, computed, .. }, nothing) =
            (&call.arguments, std::mem::ManuallyDrop::new(Dynamic::UNIT));
        let mut given = [&*nothing; MOST_ARGUMENTS];
        for (given, node) in given.iter_mut().zip(nodes) {
            match node {
                Node::Constant(constant) => *given = constant,
                Node::Variable(depth) => *given = variable(context, *depth)?,
                _ => {}
            }
        }
        computed.iter().zip(values).for_each(|(at, value)| given[*at] = value);
        if let Some(key) = call.property.as_ref().filter(|_| given[0].is_map()) {
            return given[0].as_map_ref().ok().and_then(|map| map.get(key.as_str()).cloned()).ok_or_else(misfit);
        }
        self.dispatch(context, &call.overloads, &mut given[..nodes.len()], call.position)
    }

    #[inline]
    fn dispatch<'a>(
        &self,
        context: &EvalContext,
        targets: &'a [Target],
        given: &mut [&'a Dynamic],
        position: Position,
    ) -> Outcome {
        let fits =
            |(&wanted, given): (&TypeId, &&Dynamic)| wanted == TypeId::of::<Dynamic>() || wanted == given.type_id();
        // The last is not tested, because a native refuses what it cannot take.
        let (last, earlier) = targets.split_last().ok_or_else(misfit)?;
        let target = earlier.iter().find(|it| it.overload.types.iter().zip(&*given).all(fits)).unwrap_or(last);
        target.meanings.iter().for_each(|(at, meaning)| given[*at] = meaning);
        let cx = Cx { host: self.host, engine: context.engine(), level: context.call_level() + 1, position };
        (target.overload.call)(&cx, given).map_err(|halt| self.host.throw(halt, position))
    }

    #[inline(never)]
    fn assign(&self, context: &mut EvalContext, assignment: &Assignment) -> Outcome {
        let Assignment { root, unlinked, holder, amount, sign, getters, setters, position } = assignment;
        if !variable(context, *root)?.is_variant() {
            return context.eval_expression_tree(&unlinked.into());
        }
        let mut value = self.node(context, amount)?;
        let reached = if matches!(holder, Node::Variable(_)) { None } else { Some(self.node(context, holder)?) };
        let holder = reached.as_ref().map_or_else(|| variable(context, *root), Ok)?;
        if let Some(sign) = sign {
            let before = self.dispatch(context, getters, &mut [holder], *position)?;
            let numbers = before.as_int().ok().zip(value.as_int().ok());
            let sum = numbers.and_then(|(before, amount)| before.checked_add(amount.checked_mul(*sign)?));
            value = sum.ok_or_else(misfit)?.into();
        }
        self.dispatch(context, setters, &mut [holder, &value], *position)
    }
}

#[inline(always)]
fn variable<'a>(context: &'a EvalContext, depth: usize) -> Outcome<&'a Dynamic> {
    context.scope().iter_raw().nth(depth).map(|(_, _, value)| value).ok_or_else(misfit)
}
