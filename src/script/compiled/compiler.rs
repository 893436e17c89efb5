//! The state of compiling one function. Each method that compiles gives none to decline it.

use crate::script::functions::{FunctionId, Home, statements};
use crate::script::interpreter::{Body, Code, Frame, Interpreter};
use crate::script::natives::Unwinding;
use crate::script::value::{Text, Value};

pub struct Compiler<'a> {
    pub scripts: &'a Interpreter,
    pub home: Home,
    /// What is in each slot at this point. A temporary value has no name.
    variables: Vec<Variable>,
    slots: usize,
    /// The operations that rhai would count for what is sure to run, since they were last charged.
    pub cost: u32,
}

struct Variable {
    name: Option<Text>,
    is_constant: bool,
}

/// A compiled expression. The two simplest sorts need no call.
pub enum Operand {
    Local(usize),
    Constant(Value),
    Code(Code),
}

impl Operand {
    pub fn code(code: impl Fn(&mut Frame) -> Unwinding + 'static) -> Self {
        Self::Code(Box::new(code))
    }

    #[inline(always)]
    pub fn get(&self, frame: &mut Frame) -> Unwinding {
        match self {
            Self::Code(code) => code(frame),
            Self::Local(slot) => Ok(frame.locals[*slot].clone()),
            Self::Constant(constant) => Ok(constant.clone()),
        }
    }

    pub fn into_code(self) -> Code {
        match self {
            Self::Code(code) => code,
            ready => Box::new(move |frame| ready.get(frame)),
        }
    }
}

pub fn compile(scripts: &Interpreter, function: FunctionId) -> Option<Body> {
    let function = &scripts.functions.all[function.0];
    if function.home.is_some_and(|module| scripts.functions.modules[module].has_clash) {
        return None;
    }
    let mut compiler = Compiler { scripts, home: function.home, variables: Vec::new(), slots: 0, cost: 0 };
    for name in &function.definition.params {
        compiler.declare(Some(name), false);
    }
    let block = compiler.block(&statements(&function.definition))?;
    Some(Body { block, slots: compiler.slots })
}

impl Compiler<'_> {
    /// Gives a variable or a temporary value a slot, until the end of the present scope.
    pub fn declare(&mut self, name: Option<&Text>, is_constant: bool) -> usize {
        self.variables.push(Variable { name: name.cloned(), is_constant });
        self.slots = self.slots.max(self.variables.len());
        self.variables.len() - 1
    }

    pub fn slot(&self, name: &Text) -> Option<usize> {
        self.variables.iter().rposition(|variable| variable.name.as_ref() == Some(name))
    }

    pub fn is_constant(&self, slot: usize) -> bool {
        self.variables[slot].is_constant
    }

    pub fn scoped<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> T {
        let height = self.variables.len();
        let compiled = compile(self);
        self.variables.truncate(height);
        compiled
    }

    /// Compiles something that may not run, with the cost that it is to be charged if it does.
    pub fn costed<T>(&mut self, compile: impl FnOnce(&mut Self) -> Option<T>) -> Option<(u32, T)> {
        let outer = std::mem::take(&mut self.cost);
        let compiled = compile(self)?;
        Some((std::mem::replace(&mut self.cost, outer), compiled))
    }
}
