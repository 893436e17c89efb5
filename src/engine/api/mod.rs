//! The script interface. Each native is registered with its signature and a line of help, from
//! which the checker and the reference are made.

mod actions;
mod arguments;
mod cards;
mod choices;
mod fighters;
mod flow;
mod properties;
mod sheets;
mod things;

use std::any::TypeId;
use std::collections::BTreeSet;
use std::rc::Rc;

use rhai::{Dynamic, Engine, FuncRegistration, Module, NativeCallContext, RhaiFunc};
use smallvec::SmallVec;

use arguments::{Argument, Returned};
pub use arguments::{Table, value_to_script};

use super::host::{Cx, Host, Res};
use super::names::Sort;
use crate::ruleset::Ruleset;

/// One function or property that scripts can use.
#[derive(Debug, Clone)]
pub struct Native {
    pub topic: &'static str,
    /// How it is written: `me.gain(status)`, `roll(dice)` or `me.foe`.
    pub signature: &'static str,
    pub about: &'static str,
    /// For each argument, what a string in that place must name.
    pub sorts: Vec<Option<Sort>>,
}

impl Native {
    /// The word that a script calls or reads it by.
    pub fn word(&self) -> &'static str {
        last_word(self.signature.split(['(', ' ']).next().unwrap_or_default())
    }

    /// The name of a function; a property has none.
    pub fn name(&self) -> &'static str {
        self.signature.split_once('(').map_or("", |(call, _)| last_word(call))
    }
}

fn last_word(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or(path)
}

/// A native as it is called, for one list of argument types.
#[derive(Clone)]
pub struct Overload {
    pub types: Vec<TypeId>,
    pub sorts: Vec<Option<Sort>>,
    pub call: Rc<NativeFn>,
}

type NativeFn = dyn Fn(&Cx, &[&Dynamic]) -> Res<Dynamic>;

pub struct Api {
    pub natives: Vec<Native>,
    /// By rhai's name for them, in the order registered. Names that rhai also uses are left out.
    pub overloads: Vec<(String, Overload)>,
    topic: &'static str,
    module: Module,
    host: Rc<Host>,
    /// The functions that rhai itself brings.
    library: BTreeSet<String>,
}

impl Api {
    pub fn install(engine: &mut Engine, host: &Rc<Host>, rules: &Ruleset) -> Self {
        let library = engine.collect_fn_metadata(None, |function| Some(function.metadata.name.to_string()), true);
        let mut api = Self {
            natives: Vec::new(),
            overloads: Vec::new(),
            topic: "",
            module: Module::new(),
            host: host.clone(),
            library: library.into_iter().collect(),
        };
        flow::register(&mut api);
        fighters::register(&mut api);
        cards::register(&mut api);
        actions::register(&mut api);
        choices::register(&mut api);
        things::register(&mut api);
        sheets::register(&mut api);
        arguments::register(&mut api);
        // Declared names come last and win, so that a new native never breaks an old system.
        properties::register(&mut api, rules);
        arguments::name_types(engine);
        flow::print_to_log(engine, host.clone());
        engine.register_global_module(std::mem::take(&mut api.module).into());
        api
    }

    /// Whether rhai has a function of its own by this name.
    pub fn shares_name(&self, name: &str) -> bool {
        self.library.contains(name)
    }

    fn topic(&mut self, topic: &'static str) {
        self.topic = topic;
    }

    /// Registers a function, a property (no brackets) or a property's setter (`a.b = c`).
    fn add<A, F: Callable<A>>(&mut self, signature: &'static str, about: &'static str, native: F) {
        let name = match signature.split_once(['(', ' ']) {
            Some((call, rest)) if !rest.starts_with('=') => last_word(call).to_owned(),
            Some((property, _)) => format!("set${}", last_word(property)),
            None => format!("get${}", last_word(signature)),
        };
        self.natives.push(Native { topic: self.topic, signature, about, sorts: F::sorts() });
        self.add_unlisted(&name, native);
    }

    fn add_unlisted<A, F: Callable<A>>(&mut self, name: &str, native: F) {
        let (host, native) = (self.host.clone(), Rc::new(move |cx: &Cx, given: &[&Dynamic]| native.call(cx, given)));
        if !self.shares_name(name) {
            self.overloads
                .push((name.to_owned(), Overload { types: F::types(), sorts: F::sorts(), call: native.clone() }));
        }
        let func = Rc::new(move |call: Option<NativeCallContext>, arguments: &mut [&mut Dynamic]| {
            let call = call.ok_or("a native was called without its context")?;
            let cx =
                Cx { host: &host, engine: call.engine(), level: call.call_level(), position: call.call_position() };
            let given: SmallVec<[&Dynamic; 6]> = arguments.iter().map(|argument| &**argument).collect();
            native(&cx, &given).map_err(|halt| host.throw(halt, cx.position))
        });
        // After a method, rhai tries to write the receiver back through a setter, and failing is
        // slow. Before a pure function it copies the receiver, which a property need not pay for.
        let func = if name.contains('$') {
            RhaiFunc::Method { func, has_context: true, is_pure: true, is_volatile: true }
        } else {
            RhaiFunc::Pure { func, has_context: true, is_pure: true, is_volatile: true }
        };
        FuncRegistration::new(name).set_into_module_raw(&mut self.module, F::types(), func);
    }
}

/// A Rust function whose arguments and result a script can supply and receive.
trait Callable<A>: 'static {
    fn types() -> Vec<TypeId>;
    fn sorts() -> Vec<Option<Sort>>;
    fn call(&self, cx: &Cx, arguments: &[&Dynamic]) -> Res<Dynamic>;
}

macro_rules! callable {
    ($($argument:ident $at:tt),*) => {
        impl<F, R: Returned, $($argument: Argument),*> Callable<(R, $($argument,)*)> for F
        where
            F: Fn(&Cx, $($argument),*) -> Res<R> + 'static,
        {
            fn types() -> Vec<TypeId> {
                vec![$($argument::script_type()),*]
            }

            fn sorts() -> Vec<Option<Sort>> {
                vec![$($argument::SORT),*]
            }

            fn call(&self, cx: &Cx, _arguments: &[&Dynamic]) -> Res<Dynamic> {
                self(cx, $($argument::take(cx, _arguments[$at])?),*).map(R::into_script)
            }
        }
    };
}

callable!();
callable!(A 0);
callable!(A 0, B 1);
callable!(A 0, B 1, C 2);
callable!(A 0, B 1, C 2, D 3);
callable!(A 0, B 1, C 2, D 3, E 4);
callable!(A 0, B 1, C 2, D 3, E 4, G 5);
