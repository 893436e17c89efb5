//! How values cross between rhai and Rust, and how they read in the log.

use std::any::TypeId;
use std::rc::Rc;

use itertools::Itertools;
use rhai::{Array, Dynamic, Engine, ImmutableString};

use super::Api;
use crate::dice::Dice;
use crate::engine::action::ActionId;
use crate::engine::bots::Asked;
use crate::engine::host::{Cx, Res, fail};
use crate::engine::menu::MenuId;
use crate::engine::names::{Meaning, Sort};
use crate::ruleset::{Condition, Cost, ThingId, Use, Value};
use crate::state::{Item, Pile, Seat};
use crate::text::Key;

pub type Text = ImmutableString;
pub type Tags = Rc<Condition>;
pub type Keywords = Rc<[Rc<Use>]>;

pub trait Argument: Sized + 'static {
    /// What a string in this place must name.
    const SORT: Option<Sort> = None;

    fn script_type() -> TypeId {
        TypeId::of::<Dynamic>()
    }

    fn take(cx: &Cx, given: &Dynamic) -> Res<Self>;
}

macro_rules! plain_arguments {
    ($($type:ty),*) => {$(
        impl Argument for $type {
            fn script_type() -> TypeId {
                TypeId::of::<Self>()
            }

            fn take(cx: &Cx, given: &Dynamic) -> Res<Self> {
                given.read_lock::<Self>().map(|it| it.clone()).map_or_else(|| wrong(cx, given, stringify!($type)), Ok)
            }
        }
    )*};
}

plain_arguments!(i64, bool, Text, Array, Seat, ActionId, MenuId, ThingId, Pile, Asked, Item, Table);

impl Argument for Dynamic {
    fn take(_: &Cx, given: &Dynamic) -> Res<Self> {
        Ok(given.clone())
    }
}

/// The match as a whole: it has the shared values, and stands for whoever runs the game.
#[derive(Debug, Clone, Copy)]
pub struct Table;

/// A fighter or the table, to put a question to.
pub struct Chooser(pub Seat);

impl Argument for Chooser {
    fn take(cx: &Cx, given: &Dynamic) -> Res<Self> {
        if given.is::<Table>() {
            Ok(Self(cx.state().table()))
        } else {
            given.read_lock::<Seat>().map_or_else(|| wrong(cx, given, "a fighter"), |seat| Ok(Self(*seat)))
        }
    }
}

fn wrong<T>(cx: &Cx, given: &Dynamic, wanted: &str) -> Res<T> {
    let given = if given.is_unit() { "nothing".into() } else { format!("`{}`", cx.show(given)) };
    fail(format!("expected {}, not {given}", wanted.to_lowercase()))
}

/// What a string names, or a thing does by its name.
fn meaning(cx: &Cx, sort: Sort, given: &Dynamic) -> Res<Meaning> {
    if let Some(linked) = given.read_lock::<Meaning>() {
        return Ok(linked.clone());
    }
    let read = |text: &str| match cx.host.names.remembered(sort, text) {
        Some(meaning) => Ok(meaning),
        None => {
            cx.host.meter.burn(100 + 10 * text.len())?;
            Ok(cx.host.names.read(&cx.rules(), sort, text)?)
        }
    };
    match (given.as_immutable_string_ref(), given.read_lock::<ThingId>()) {
        (Ok(text), _) => read(&text),
        (_, Some(thing)) => read(cx.rules().name(*thing)),
        _ => wrong(cx, given, &format!("{sort:?}")),
    }
}

/// Arguments that scripts give by name, each holding its place among its sort.
macro_rules! named_arguments {
    ($($name:ident $sort:ident),*) => {$(
        #[derive(Debug, Clone, Copy)]
        pub struct $name(pub usize);

        impl Argument for $name {
            const SORT: Option<Sort> = Some(Sort::$sort);

            fn take(cx: &Cx, given: &Dynamic) -> Res<Self> {
                match meaning(cx, Sort::$sort, given)? {
                    Meaning::Index(index) => Ok(Self(index)),
                    _ => wrong(cx, given, stringify!($sort)),
                }
            }
        }
    )*};
}

named_arguments!(Status Status, Window Window, Setting Option, Ending Ending, Named Value, Event Event, Kind Kind, Suit Suit);

/// Arguments that scripts give as text to be read, or as the value of a field.
macro_rules! written_arguments {
    ($($type:ty, $sort:ident);*) => {$(
        impl Argument for $type {
            const SORT: Option<Sort> = Some(Sort::$sort);

            fn take(cx: &Cx, given: &Dynamic) -> Res<Self> {
                if let Some(ready) = given.read_lock::<Self>() {
                    return Ok(ready.clone());
                }
                match meaning(cx, Sort::$sort, given)? {
                    Meaning::$sort(read) => Ok(read),
                    _ => wrong(cx, given, stringify!($sort)),
                }
            }
        }
    )*};
}

written_arguments!(Cost, Cost; Tags, Tags; Keywords, Keywords; Rc<Dice>, Dice);

pub trait Returned: 'static {
    fn into_script(self) -> Dynamic;
}

macro_rules! plain_results {
    ($($type:ty),*) => {$(
        impl Returned for $type {
            fn into_script(self) -> Dynamic {
                Dynamic::from(self)
            }
        }
    )*};
}

plain_results!((), i64, bool, String, Text, Dynamic, Seat, ActionId, MenuId, ThingId, Pile, Cost, Item, Table);

impl<T: Returned> Returned for Option<T> {
    fn into_script(self) -> Dynamic {
        self.map_or(Dynamic::UNIT, T::into_script)
    }
}

impl<T: Returned> Returned for Vec<T> {
    fn into_script(self) -> Dynamic {
        Dynamic::from_array(self.into_iter().map(T::into_script).collect())
    }
}

pub fn value_to_script(value: &Value) -> Dynamic {
    match value {
        Value::Text(text) => Dynamic::from(Text::from(&**text)),
        Value::Number(number) => (*number).into(),
        Value::Flag(flag) => (*flag).into(),
        Value::Cost(cost) => Dynamic::from(cost.clone()),
        Value::Dice(dice) => Dynamic::from(dice.clone()),
        Value::Tags(tags) => Dynamic::from(tags.clone()),
        Value::Thing(thing) => Dynamic::from(*thing),
        Value::Things(things) => things.clone().into_script(),
        Value::Keywords { uses, .. } => Dynamic::from(Keywords::from(uses.as_slice())),
    }
}

impl Cx<'_> {
    /// A script's value as a player would read it.
    pub fn show(&self, value: &Dynamic) -> String {
        let rules = self.rules();
        let shown = (value.read_lock::<Seat>().map(|seat| self.state().name(*seat).to_owned()))
            .or_else(|| value.read_lock::<ActionId>().map(|action| self.action(*action).name(&rules)))
            .or_else(|| value.read_lock::<ThingId>().map(|thing| rules.name(*thing).to_owned()))
            .or_else(|| value.read_lock::<Item>().map(|item| rules.name(item.thing).to_owned()))
            .or_else(|| value.read_lock::<Cost>().map(|cost| cost.show(&rules.suits)))
            .or_else(|| value.read_lock::<Pile>().map(|pile| rules.name(rules.zones[pile.zone].thing).to_owned()))
            .or_else(|| value.read_lock::<Tags>().map(|tags| tags.text.clone()))
            .or_else(|| value.read_lock::<Rc<Dice>>().map(|dice| dice.to_string()))
            .or_else(|| {
                value
                    .read_lock::<Keywords>()
                    .map(|uses| uses.iter().filter(|it| !it.implied).map(|it| it.span.text()).join(" + "))
            })
            .or_else(|| value.as_bool().ok().map(|flag| if flag { "yes" } else { "no" }.to_owned()))
            .or_else(|| value.as_array_ref().ok().map(|items| items.iter().map(|item| self.show(item)).join(", ")));
        shown.unwrap_or_else(|| value.to_string())
    }
}

pub fn name_types(engine: &mut Engine) {
    engine
        .register_type_with_name::<Seat>("fighter")
        .register_type_with_name::<ActionId>("action")
        .register_type_with_name::<MenuId>("menu")
        .register_type_with_name::<ThingId>("thing")
        .register_type_with_name::<Pile>("zone")
        .register_type_with_name::<Cost>("cards")
        .register_type_with_name::<Tags>("tags")
        .register_type_with_name::<Keywords>("keywords")
        .register_type_with_name::<Rc<Dice>>("dice")
        .register_type_with_name::<Item>("item")
        .register_type_with_name::<Table>("table")
        .register_type_with_name::<Asked>("choice");
}

/// Wraps a script type so that it is matched exactly, where its bare form would also take a string.
pub struct Exact<T>(pub T);

impl<T: Clone + 'static> Argument for Exact<T> {
    fn script_type() -> TypeId {
        TypeId::of::<T>()
    }

    fn take(cx: &Cx, given: &Dynamic) -> Res<Self> {
        given.read_lock::<T>().map(|it| Self(it.clone())).map_or_else(|| wrong(cx, given, "another type"), Ok)
    }
}

pub fn register(api: &mut Api) {
    printable::<Seat>(api);
    printable::<ActionId>(api);
    printable::<ThingId>(api);
    printable::<Pile>(api);
    printable::<Item>(api);
    printable::<Cost>(api);
    printable::<Tags>(api);
    printable::<Keywords>(api);
    printable::<Rc<Dice>>(api);
    for (operator, same) in [("==", true), ("!=", false)] {
        api.add_unlisted(operator, move |_: &Cx, a: Seat, b: Seat| Ok((a == b) == same));
        api.add_unlisted(operator, move |_: &Cx, a: ActionId, b: ActionId| Ok((a == b) == same));
        api.add_unlisted(operator, move |_: &Cx, a: ThingId, b: ThingId| Ok((a == b) == same));
        api.add_unlisted(operator, move |cx: &Cx, a: ThingId, name: Text| Ok(cx.rules().answers_to(a, &name) == same));
        api.add_unlisted(operator, move |cx: &Cx, a: Seat, name: Text| {
            Ok(Key::of(&name).is(cx.state().name(a)) == same)
        });
    }
}

fn printable<T: Clone + 'static>(api: &mut Api) {
    let show = |cx: &Cx, value: Exact<T>| Ok(cx.show(&Dynamic::from(value.0)));
    api.add_unlisted("to_string", show);
    api.add_unlisted("to_debug", show);
    api.add_unlisted("+", |cx: &Cx, text: Text, value: Exact<T>| {
        Ok(format!("{text}{}", cx.show(&Dynamic::from(value.0))))
    });
}
