//! Registering a native, with the signature and the line of help from which the checker and the
//! reference are made.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::arguments::{Arguments, Callable};
use crate::runtime::{Cx, Host, NameKind, ScriptResult};
use crate::script::{CallSite, LiteralReader, Natives, Overload, Type, Value};

/// One function or property that scripts can use.
#[derive(Debug, Clone)]
pub struct Native {
    pub topic: &'static str,
    /// How it is written: `me.gain(status)`, `roll(dice)` or `me.foe`.
    pub signature: &'static str,
    /// That of a function; a property has none.
    name: &'static str,
    pub about: &'static str,
    /// For each argument, what a string in that place must name.
    pub name_kinds: Vec<Option<NameKind>>,
}

impl Native {
    /// The word that a script calls or reads it by.
    pub fn word(&self) -> &'static str {
        last_word(self.signature.split(['(', ' ']).next().unwrap_or_default())
    }

    pub fn name(&self) -> &'static str {
        self.name
    }
}

fn last_word(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or(path)
}

pub struct Api {
    pub listed: Vec<Native>,
    pub natives: Natives,
    topic: &'static str,
    host: Rc<Host>,
}

impl Api {
    pub(super) fn new(natives: Natives, host: Rc<Host>) -> Self {
        Self { listed: Vec::new(), natives, topic: "", host }
    }

    pub(super) fn topic(&mut self, topic: &'static str) {
        self.topic = topic;
    }

    /// Registers a function, a property (no brackets) or a property's setter (`a.b = c`).
    pub(super) fn add<A: Arguments, R: Into<Value>>(
        &mut self,
        signature: &'static str,
        about: &'static str,
        native: impl Callable<A, R>,
    ) {
        let overload = self.overload(move |cx: &Cx, arguments: A, _: &[&Value]| native.call(cx, arguments));
        self.list(signature, about, A::NAMES, overload);
    }

    /// The same for a function whose result follows from its arguments and the rules alone.
    pub(super) fn add_constant<A: Arguments, R: Into<Value>>(
        &mut self,
        signature: &'static str,
        about: &'static str,
        native: impl Callable<A, R>,
    ) {
        let overload = self.overload(move |cx: &Cx, arguments: A, _: &[&Value]| native.call(cx, arguments));
        self.list(signature, about, A::NAMES, Overload { is_constant: true, ..overload });
    }

    /// The same for a function that takes so many more arguments, of any type.
    pub(super) fn add_variadic<A: Arguments, R: Into<Value>>(
        &mut self,
        signature: &'static str,
        about: &'static str,
        more: RangeInclusive<usize>,
        native: impl Fn(&Cx, A, &[&Value]) -> ScriptResult<R> + 'static,
    ) {
        let overload = self.overload(native);
        for count in more {
            let mut overload = overload.clone();
            overload.types.resize(A::TYPES.len() + count, None);
            self.list(signature, about, A::NAMES, overload);
        }
    }

    /// Registers something that the reference does not list, by rhai's name for it.
    pub(super) fn add_unlisted<A: Arguments, R: Into<Value>>(&mut self, name: &str, native: impl Callable<A, R>) {
        let overload = self.overload(move |cx: &Cx, arguments: A, _: &[&Value]| native.call(cx, arguments));
        self.natives.add(name, overload);
    }

    /// The same, for a function that takes its arguments as they are.
    pub(super) fn add_typed(&mut self, name: &str, types: &[Type], native: fn(&Cx, &[&Value]) -> ScriptResult<Value>) {
        let (host, wanted) = (self.host.clone(), types.to_vec());
        let call = Rc::new(move |site: CallSite, given: &[&Value]| {
            given.iter().zip(&wanted).all(|(value, &wanted)| value.is(wanted)).then_some(())?;
            Some(native(&Cx { host: &host, site }, given).map_err(|halt| host.throw(halt, site)))
        });
        let types = types.iter().copied().map(Some).collect();
        self.natives.add(name, Overload { types, call, read_literal: None, is_constant: false });
    }

    fn overload<A: Arguments, R: Into<Value>>(
        &self,
        native: impl Fn(&Cx, A, &[&Value]) -> ScriptResult<R> + 'static,
    ) -> Overload {
        let host = self.host.clone();
        let call = Rc::new(move |site: CallSite, given: &[&Value]| {
            let cx = Cx { host: &host, site };
            Some(match A::take(&cx, given)?.and_then(|arguments| native(&cx, arguments, &given[A::TYPES.len()..])) {
                Ok(result) => Ok(result.into()),
                Err(halt) => Err(host.throw(halt, site)),
            })
        });
        Overload { types: A::TYPES.into(), call, read_literal: self.literal_reader(A::NAMES), is_constant: false }
    }

    fn literal_reader(&self, names: &'static [Option<NameKind>]) -> Option<Rc<LiteralReader>> {
        let host = names.iter().any(Option::is_some).then(|| self.host.clone())?;
        Some(Rc::new(move |at: usize, text: &str| {
            let rules = Cx { host: &host, site: CallSite::default() }.rules();
            host.names.read(&rules, (*names.get(at)?)?, text).ok()
        }))
    }

    fn list(&mut self, signature: &'static str, about: &'static str, names: &[Option<NameKind>], overload: Overload) {
        let name = match signature.split_once(['(', ' ']) {
            Some((call, rest)) if !rest.starts_with('=') => last_word(call).to_owned(),
            Some((property, _)) => format!("set${}", last_word(property)),
            None => format!("get${}", last_word(signature)),
        };
        let mut name_kinds = names.to_vec();
        name_kinds.resize(overload.types.len(), None);
        let function = signature.split_once('(').map_or("", |(call, _)| last_word(call));
        self.listed.push(Native { topic: self.topic, signature, name: function, about, name_kinds });
        self.natives.add(&name, overload);
    }
}
