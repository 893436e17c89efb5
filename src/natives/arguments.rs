//! How a native takes its arguments from a script, and gives its result back.

use std::rc::Rc;

use crate::dice::Dice;
use crate::ruleset::{Cost, ThingId};
use crate::runtime::{Cx, Handle, Keywords, NameIndex, NameKind, Object, ScriptResult, Table, Tags, Template, fail};
use crate::script::{Array, Text, Type, Value};
use crate::state::{CardId, Handful, Seat};

pub trait Argument: Sized + 'static {
    /// The type that it must have, for the native to be chosen at all.
    const TYPE: Option<Type> = None;
    /// What a string in this place must name.
    const NAMES: Option<NameKind> = None;

    fn take(cx: &Cx, given: &Value) -> ScriptResult<Self>;
}

#[cold]
fn wrong<T>(cx: &Cx, given: &Value, wanted: &str) -> ScriptResult<T> {
    let given = if given.is_unit() { "nothing".into() } else { format!("`{}`", cx.show(given)) };
    fail(format!("expected {}, not {given}", wanted.to_lowercase()))
}

macro_rules! plain_arguments {
    ($($type:ty, $script_type:ident, $pattern:pat => $taken:expr;)*) => {$(
        impl Argument for $type {
            const TYPE: Option<Type> = Some(Type::$script_type);

            #[inline]
            fn take(cx: &Cx, given: &Value) -> ScriptResult<Self> {
                if let $pattern = given { Ok($taken) } else { wrong(cx, given, stringify!($type)) }
            }
        }
    )*};
}

plain_arguments! {
    i64, INT, Value::Int(number) => *number;
    bool, BOOL, flag @ (Value::True | Value::False) => matches!(flag, Value::True);
    Text, TEXT, Value::Text(text) => text.clone();
    Array, ARRAY, Value::Array(items) => items.clone();
}

impl<T: Handle> Argument for T {
    const TYPE: Option<Type> = Some(<T as Handle>::TYPE);

    #[inline]
    fn take(cx: &Cx, given: &Value) -> ScriptResult<Self> {
        T::of(given).map_or_else(|| wrong(cx, given, "another type"), Ok)
    }
}

impl Argument for Value {
    #[inline]
    fn take(_: &Cx, given: &Value) -> ScriptResult<Self> {
        Ok(given.clone())
    }
}

/// Something for a person to read: a string, or `text` with blanks.
pub struct Words(pub Value);

impl Argument for Words {
    #[inline]
    fn take(cx: &Cx, given: &Value) -> ScriptResult<Self> {
        match given {
            Value::Text(text) => Ok(Self(Value::Text(text.clone()))),
            _ if Template::of(given).is_some() => Ok(Self(given.clone())),
            _ => wrong(cx, given, "text"),
        }
    }
}

/// A fighter or the table, to put a question to.
pub struct Chooser(pub Seat);

impl Argument for Chooser {
    #[inline]
    fn take(cx: &Cx, given: &Value) -> ScriptResult<Self> {
        let seat = Seat::of(given).or_else(|| Table::of(given).map(|_| cx.state().table()));
        seat.map_or_else(|| wrong(cx, given, "a fighter"), |seat| Ok(Self(seat)))
    }
}

/// What a string names, or a thing does by its name.
fn meaning(cx: &Cx, kind: NameKind, given: &Value) -> ScriptResult<Value> {
    let name = ThingId::of(given).map_or(given, |thing| &cx.properties(thing).name);
    let Value::Text(name) = name else { return wrong(cx, given, &format!("{kind:?}")) };
    if let Some(meaning) = cx.host.names.remembered(kind, name) {
        return Ok(meaning);
    }
    // To charge for this would make a limit depend on what has been read before.
    cx.host.meter.watch_clock();
    Ok(cx.host.meter.unmetered(|| cx.host.names.read(&cx.rules(), kind, name))?)
}

/// Arguments that scripts give by name, each holding its place among its kind.
macro_rules! named_arguments {
    ($($name:ident $kind:ident),*) => {$(
        #[derive(Debug, Clone, Copy)]
        pub struct $name(pub usize);

        impl Argument for $name {
            const NAMES: Option<NameKind> = Some(NameKind::$kind);

            #[inline]
            fn take(cx: &Cx, given: &Value) -> ScriptResult<Self> {
                match NameIndex::of(given) {
                    Some(index) => Ok(Self(index.0)),
                    None => index_named(cx, NameKind::$kind, given).map(Self),
                }
            }
        }
    )*};
}

fn index_named(cx: &Cx, kind: NameKind, given: &Value) -> ScriptResult<usize> {
    NameIndex::take(cx, &meaning(cx, kind, given)?).map(|index| index.0)
}

named_arguments!(Status Status, Window Window, Setting Option, Ending Ending, Named Value, Event Event, Kind Kind, Suit Suit);

/// Arguments that scripts give as text to be read, or as the value of a field.
macro_rules! written_arguments {
    ($($type:ty, $kind:ident);*) => {$(
        impl Argument for $type {
            const NAMES: Option<NameKind> = Some(NameKind::$kind);

            #[inline]
            fn take(cx: &Cx, given: &Value) -> ScriptResult<Self> {
                match <Self as Object>::of(given) {
                    Some(ready) => Ok(ready.clone()),
                    None => Exact::take(cx, &meaning(cx, NameKind::$kind, given)?).map(|read| read.0),
                }
            }
        }
    )*};
}

written_arguments!(Cost, Cost; Tags, Tags; Keywords, Keywords; Rc<Dice>, Dice);

/// Counted cards as a [`Cost`] is given, or else a named card, an array of them, or none.
impl Argument for Handful {
    const NAMES: Option<NameKind> = Some(NameKind::Cost);

    #[inline]
    fn take(cx: &Cx, given: &Value) -> ScriptResult<Self> {
        let card = |it: &Value| CardId::of(it).map_or_else(|| wrong(cx, it, "a named card"), Ok);
        let named = match given {
            Value::Unit => Vec::new(),
            Value::Array(items) => items.iter().map(card).collect::<ScriptResult<_>>()?,
            _ if CardId::of(given).is_some() => vec![card(given)?],
            _ => {
                return <Self as Object>::of(given)
                    .map_or_else(|| Cost::take(cx, given).map(Self::from), |it| Ok(it.clone()));
            }
        };
        Ok(Self { named, ..Self::default() })
    }
}

/// Wraps a script type so that it is matched exactly, where its bare form would also take a string.
pub struct Exact<T>(pub T);

impl<T: Object + Clone> Argument for Exact<T> {
    const TYPE: Option<Type> = Some(T::TYPE);

    #[inline]
    fn take(cx: &Cx, given: &Value) -> ScriptResult<Self> {
        T::of(given).map_or_else(|| wrong(cx, given, "another type"), |it| Ok(Self(it.clone())))
    }
}

/// The parameters of a native.
pub trait Arguments: Sized + 'static {
    const TYPES: &[Option<Type>];
    const NAMES: &[Option<NameKind>];

    /// None if one of the values is of the wrong type.
    fn take(cx: &Cx, given: &[&Value]) -> Option<ScriptResult<Self>>;
}

/// A Rust function that a script can call.
pub trait Callable<A, R>: 'static {
    fn call(&self, cx: &Cx, arguments: A) -> ScriptResult<R>;
}

macro_rules! callable {
    ($($argument:ident $at:tt),*) => {
        impl<$($argument: Argument),*> Arguments for ($($argument,)*) {
            const TYPES: &[Option<Type>] = &[$($argument::TYPE),*];
            const NAMES: &[Option<NameKind>] = &[$($argument::NAMES),*];

            #[inline(always)]
            fn take(_cx: &Cx, given: &[&Value]) -> Option<ScriptResult<Self>> {
                let _given = given.get(..Self::TYPES.len())?;
                $($argument::TYPE.is_none_or(|wanted| _given[$at].is(wanted)).then_some(())?;)*
                Some(Ok(($(match $argument::take(_cx, _given[$at]) {
                    Ok(taken) => taken,
                    Err(halt) => return Some(Err(halt)),
                },)*)))
            }
        }

        impl<F, R, $($argument),*> Callable<($($argument,)*), R> for F
        where
            F: Fn(&Cx, $($argument),*) -> ScriptResult<R> + 'static,
        {
            #[inline(always)]
            fn call(&self, cx: &Cx, _arguments: ($($argument,)*)) -> ScriptResult<R> {
                self(cx, $(_arguments.$at),*)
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
