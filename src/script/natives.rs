//! The host's functions. Each is given once, and serves both compiled functions and rhai.

use std::rc::Rc;

use rhai::{Dynamic, Engine, EvalAltResult, FuncRegistration, Module, NativeCallContext, Position, RhaiFunc};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::dynamic::type_id;
use super::value::{Text, Type, Value};

/// A script is being left early. Whoever began that keeps the reason, so this takes no room.
#[derive(Debug, Clone, Copy)]
pub struct Unwind;

pub type Unwinding<T = Value> = Result<T, Unwind>;

/// Where a call was made.
#[derive(Debug, Clone, Copy, Default)]
pub struct CallSite {
    /// How deeply calls are nested there, as rhai counts.
    pub level: u32,
    pub position: Position,
}

/// Gives none if the arguments are not of its types.
pub type NativeFn = dyn Fn(CallSite, &[&Value]) -> Option<Unwinding>;
/// Reads the quoted text in one place among the arguments, ahead of the call.
pub type LiteralReader = dyn Fn(usize, &str) -> Option<Value>;

/// A native, for one list of argument types.
#[derive(Clone)]
pub struct Overload {
    /// None takes any type.
    pub types: SmallVec<[Option<Type>; 7]>,
    pub call: Rc<NativeFn>,
    pub read_literal: Option<Rc<LiteralReader>>,
    /// Whether the same arguments always give the same result, and do nothing else.
    pub is_constant: bool,
}

pub struct Natives {
    /// By rhai's name for them, in the order that rhai would try them.
    overloads: FxHashMap<Text, Vec<Overload>>,
    /// The names of the functions that rhai itself brings.
    library: FxHashSet<Text>,
    module: Module,
}

impl Natives {
    pub fn new(engine: &Engine) -> Self {
        let library = engine.collect_fn_metadata(None, |function| Some(function.metadata.name.as_str().into()), true);
        Self { overloads: FxHashMap::default(), library: library.into_iter().collect(), module: Module::new() }
    }

    /// A getter's name starts with `get$`, and a setter's with `set$`.
    pub fn add(&mut self, name: &str, overload: Overload) {
        let call = overload.call.clone();
        let func = Rc::new(move |context: Option<NativeCallContext>, arguments: &mut [&mut Dynamic]| {
            let context = context.ok_or("a native was called without its context")?;
            let site = CallSite { level: context.call_level() as u32, position: context.call_position() };
            let values: SmallVec<[Value; 6]> = arguments.iter().map(|it| Value::from_dynamic(it)).collect();
            match call(site, &values.iter().collect::<SmallVec<[&Value; 6]>>()) {
                Some(Ok(value)) => Ok(value.to_dynamic()),
                _ => Err(EvalAltResult::ErrorTerminated(Dynamic::UNIT, site.position).into()),
            }
        });
        // After a method, rhai tries to write the receiver back through a setter, and failing is
        // slow. Before a pure function it copies the receiver, which a property need not pay for.
        let func = if name.contains('$') {
            RhaiFunc::Method { func, has_context: true, is_pure: true, is_volatile: true }
        } else {
            RhaiFunc::Pure { func, has_context: true, is_pure: true, is_volatile: true }
        };
        let types: SmallVec<[_; 7]> = overload.types.iter().map(|&it| type_id(it)).collect();
        FuncRegistration::new(name).set_into_module_raw(&mut self.module, types, func);

        // An exact type comes before any type, and of two with the same types the later wins.
        let overloads = self.overloads.entry(name.into()).or_default();
        overloads.retain(|earlier| earlier.types != overload.types);
        let comes_first =
            |it: &Overload| it.types.iter().map(Option::is_none).le(overload.types.iter().map(Option::is_none));
        overloads.insert(overloads.partition_point(comes_first), overload);
    }

    /// Gives rhai all that have been added.
    pub fn install(&mut self, engine: &mut Engine) {
        engine.register_global_module(std::mem::take(&mut self.module).into());
    }

    /// Whether rhai has a function of its own by this name.
    pub fn is_in_library(&self, name: &str) -> bool {
        self.library.contains(name)
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.overloads.contains_key(name) || self.is_in_library(name)
    }

    /// Those that rhai is sure to prefer to any function of its own, in the order that it tries them.
    pub(super) fn overloads(&self, name: &str, arguments: usize) -> impl Iterator<Item = &Overload> + use<'_> {
        let is_shared = self.is_in_library(name);
        let named = self.overloads.get(name).into_iter().flatten();
        named.filter(move |it| it.types.len() == arguments && !(is_shared && it.types.contains(&None)))
    }
}
