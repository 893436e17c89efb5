//! Runs a program's functions: compiled where that can be done exactly, and otherwise in rhai.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};

use rhai::{Caches, Dynamic, Engine, EvalAltResult, EvalContext, Position, Scope};
use smallvec::SmallVec;

use super::functions::{FunctionId, Functions, Home};
use super::meter::Meter;
use super::natives::{CallSite, Natives, Unwind, Unwinding};
use super::sandbox::{DEEPEST_CALLS, RhaiResult};
use super::source_map::SourceMap;
use super::value::Value;
use crate::text::{Problem, Span};

static IS_PLAIN_RHAI: AtomicBool = AtomicBool::new(false);

/// Has rhai alone run every program that is loaded from now on.
pub fn use_plain_rhai() {
    IS_PLAIN_RHAI.store(true, Ordering::Relaxed);
}

/// A compiled piece of a function.
pub(super) type Code = Box<dyn Fn(&mut Frame) -> Unwinding>;
/// Compiles a function, or declines to.
pub(super) type Compile = fn(&Interpreter, FunctionId) -> Option<Body>;

pub(super) struct Body {
    pub block: Block,
    /// How many variables and temporary values it needs room for.
    pub slots: usize,
}

/// Statements, each with the operations that it is charged.
#[derive(Default)]
pub(super) struct Block(pub Box<[(u32, Code)]>);

/// One call of a compiled function.
pub(super) struct Frame<'a> {
    pub locals: &'a mut [Value],
    pub scripts: &'a Interpreter,
    pub meter: &'a Meter,
    pub level: u32,
    /// Why the code is unwinding, if a statement of this function began it, and with what value.
    pub jump: Option<Jump>,
    pub carried: Value,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Jump {
    Return,
    Break,
    Continue,
}

impl Block {
    #[inline(always)]
    pub fn run(&self, frame: &mut Frame) -> Unwinding {
        let mut last = Value::Unit;
        for (cost, statement) in &self.0 {
            last.discard();
            frame.spend(*cost)?;
            last = statement(frame)?;
        }
        Ok(last)
    }
}

impl Frame<'_> {
    #[inline(always)]
    pub fn spend(&self, operations: u32) -> Unwinding<()> {
        if self.meter.spend(operations) { Ok(()) } else { Err(Unwind) }
    }
}

pub struct Interpreter {
    pub(super) engine: Engine,
    pub(super) natives: Natives,
    pub(super) functions: Functions,
    pub(super) meter: Rc<Meter>,
    compile: Compile,
    /// For each function, what became of it when it was first called.
    bodies: Vec<OnceCell<Option<Body>>>,
    is_plain_rhai: Cell<bool>,
    map: RefCell<Rc<SourceMap>>,
    /// The script's own mistake, while it unwinds.
    error: Cell<Option<Box<EvalAltResult>>>,
    /// rhai's memory of which function each call means. There is one for each time that it is running.
    caches: RefCell<Vec<Caches>>,
}

impl Interpreter {
    pub(super) fn new(
        engine: Engine,
        natives: Natives,
        functions: Functions,
        map: SourceMap,
        meter: Rc<Meter>,
        compile: Compile,
    ) -> Self {
        Self {
            bodies: functions.all.iter().map(|_| OnceCell::new()).collect(),
            engine,
            natives,
            functions,
            meter,
            compile,
            is_plain_rhai: IS_PLAIN_RHAI.load(Ordering::Relaxed).into(),
            map: Rc::new(map).into(),
            error: Cell::default(),
            caches: RefCell::default(),
        }
    }

    #[cfg(test)]
    pub fn set_plain_rhai(&self, is_plain_rhai: bool) {
        self.is_plain_rhai.set(is_plain_rhai);
    }

    /// The names of the functions that are left to rhai.
    #[cfg(test)]
    pub fn declined(&self) -> Vec<&str> {
        let is_declined = |(at, _): &(usize, _)| self.body(FunctionId(*at)).is_none();
        self.functions.all.iter().enumerate().filter(is_declined).map(|(_, it)| it.definition.name.as_str()).collect()
    }

    pub fn map(&self) -> Rc<SourceMap> {
        self.map.borrow().clone()
    }

    /// The function that every script knows by this name.
    pub fn function(&self, name: &str, arguments: usize) -> Option<FunctionId> {
        self.functions.get(None, &name.into(), arguments)
    }

    /// Calls a function for the host. `give` fills in its arguments.
    #[inline]
    pub fn call(&self, function: FunctionId, from: CallSite, give: impl FnOnce(&mut [Value])) -> Unwinding {
        // rhai takes a level to leave the host, one to look the function up and one to enter it.
        self.enter(function, from.level + 3, |arguments| {
            give(arguments);
            Ok(())
        })
    }

    /// The mistake that a script was unwound for, if it was its own.
    pub fn take_problem(&self) -> Option<Problem> {
        self.error.take().map(|error| self.map.borrow().run_error(&error))
    }

    /// Runs a typed line in rhai. While it runs, and for `finish`, the source map covers it too.
    pub fn evaluate<T>(
        &self,
        line: &Span,
        variables: &[(String, Value)],
        finish: impl FnOnce(Unwinding) -> T,
    ) -> Result<T, Problem> {
        let mut scope = Scope::new();
        for (name, value) in variables {
            scope.push_dynamic(name.as_str(), value.to_dynamic());
        }
        let mut map = SourceMap::clone(&self.map());
        let text = "\n".repeat(map.add(line) - 1) + line.text();
        let ast = self.engine.compile_with_scope(&scope, text).map_err(|error| map.syntax_error(&error))?;
        let usual_map = self.map.replace(Rc::new(map));
        let finished = finish(self.take_over(self.engine.eval_ast_with_scope(&mut scope, &ast)));
        self.map.replace(usual_map);
        Ok(finished)
    }

    /// A value as rhai's `to_string` has it.
    pub fn display(&self, value: &Value) -> String {
        self.engine.map_type_name(&value.to_dynamic().to_string()).to_owned()
    }

    #[inline(always)]
    fn body(&self, function: FunctionId) -> Option<&Body> {
        let compile = || self.meter.unmetered(|| (self.compile)(self, function));
        if self.is_plain_rhai.get() { None } else { self.bodies[function.0].get_or_init(compile).as_ref() }
    }

    /// Calls a function at a level of nesting. `give` may be handed more room than there are arguments.
    #[inline(always)]
    pub(super) fn enter(
        &self,
        function: FunctionId,
        level: u32,
        give: impl FnOnce(&mut [Value]) -> Unwinding<()>,
    ) -> Unwinding {
        const ON_THE_STACK: usize = 8;
        let body = self.body(function);
        let slots = body.map_or_else(|| self.functions.all[function.0].definition.params.len(), |body| body.slots);
        // `run` empties the locals, so neither of these has anything left to drop.
        let (mut few, mut many) = (std::mem::ManuallyDrop::new([const { Value::Unit }; ON_THE_STACK]), None);
        let locals = match few.get_mut(..slots) {
            Some(few) => few,
            None => many.insert(vec![Value::Unit; slots]).as_mut_slice(),
        };
        let given = give(locals);
        self.run(function, body, level, given, locals)
    }

    #[inline(never)]
    fn run(
        &self,
        function: FunctionId,
        body: Option<&Body>,
        level: u32,
        given: Unwinding<()>,
        locals: &mut [Value],
    ) -> Unwinding {
        let result = given.and_then(|()| {
            let Some(body) = body else { return self.call_in_rhai(function, level, locals) };
            if level as usize > DEEPEST_CALLS && !body.block.0.is_empty() {
                return Err(self.fail(EvalAltResult::ErrorStackOverflow(Position::NONE)));
            }
            let mut frame =
                Frame { locals, scripts: self, meter: &self.meter, level, jump: None, carried: Value::Unit };
            let result = body.block.run(&mut frame);
            if frame.jump == Some(Jump::Return) {
                return Ok(frame.carried);
            }
            frame.carried.discard();
            result
        });
        locals.iter_mut().for_each(|local| local.set(Value::Unit));
        result
    }

    #[cold]
    fn call_in_rhai(&self, function: FunctionId, level: u32, arguments: &[Value]) -> Unwinding {
        let function = &self.functions.all[function.0];
        let mut arguments: SmallVec<[Dynamic; 6]> = arguments.iter().map(Value::to_dynamic).collect();
        let mut arguments: SmallVec<[&mut Dynamic; 6]> = arguments.iter_mut().collect();
        self.in_rhai(function.home, level.saturating_sub(2), &mut Scope::new(), |context| {
            context.call_fn_raw(function.definition.name.as_str(), false, false, &mut arguments)
        })
    }

    /// Has rhai do something, as if it were running a function of `home` at this level.
    pub(super) fn in_rhai(
        &self,
        home: Home,
        level: u32,
        scope: &mut Scope,
        work: impl FnOnce(&mut EvalContext) -> RhaiResult,
    ) -> Unwinding {
        let mut caches = self.caches.borrow_mut().pop().unwrap_or_default();
        let mut global = self.engine.new_global_runtime_state();
        global.level = level as usize;
        global.lib.extend(home.map(|module| self.functions.modules[module].library.clone()));
        let result = work(&mut EvalContext::new(&self.engine, &mut global, &mut caches, scope, None));
        // What rhai remembers of a name that has two meanings would decide later calls.
        if self.functions.modules.iter().all(|module| !module.has_clash) {
            self.caches.borrow_mut().push(caches);
        }
        self.take_over(result)
    }

    /// Some of rhai's own functions swallow errors, so the meter has the last word.
    fn take_over(&self, result: RhaiResult) -> Unwinding {
        match result {
            _ if self.meter.is_stopped() => Err(Unwind),
            Ok(value) => Ok(Value::from_dynamic(&value)),
            Err(error) => Err(self.fail(*error)),
        }
    }

    #[cold]
    pub(super) fn fail(&self, error: EvalAltResult) -> Unwind {
        self.error.set(Some(error.into()));
        Unwind
    }

    pub(super) fn forget_error(&self) {
        self.error.take();
    }
}
