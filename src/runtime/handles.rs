//! The engine's own types, as scripts hold them.

use std::rc::Rc;

use smallvec::SmallVec;

use crate::dice::{Dice, Roll};
use crate::ruleset::{self, Condition, Cost, ThingId, Use};
use crate::script::{Text, Type, Value};
use crate::state::{CardId, Handful, Item, Pile, Seat};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ActionId(pub usize);

#[derive(Debug, Clone, Copy)]
pub struct MenuId(pub usize);

/// The match as a whole: it has the shared values, and stands for whoever runs the game.
#[derive(Debug, Clone, Copy)]
pub struct Table;

/// The question that a bot is thinking about.
#[derive(Debug, Clone, Copy)]
pub struct Asked;

/// A quoted name, already looked up: its place among the statuses, the windows or the like.
#[derive(Debug, Clone, Copy)]
pub struct NameIndex(pub usize);

pub type Tags = Rc<Condition>;
pub type Keywords = Rc<[Rc<Use>]>;

/// Text whose `{}` are filled only when it is read.
pub struct Template {
    pub text: Text,
    pub blanks: SmallVec<[Value; 4]>,
}

/// A value that is small enough for a script to hold as a number.
pub trait Handle: Copy + 'static {
    const TYPE: Type;

    fn pack(self) -> u64;
    fn unpack(bits: u64) -> Self;

    #[inline]
    fn of(value: &Value) -> Option<Self> {
        value.as_handle(Self::TYPE).map(Self::unpack)
    }
}

/// A value that scripts share.
pub trait Object: Sized + 'static {
    const TYPE: Type;

    #[inline]
    fn of(value: &Value) -> Option<&Self> {
        value.as_object(Self::TYPE)
    }

    fn into_value(self) -> Value {
        Value::object(Self::TYPE, self)
    }
}

impl<T: Handle> From<T> for Value {
    #[inline]
    fn from(handle: T) -> Self {
        Self::handle(T::TYPE, handle.pack())
    }
}

impl From<Cost> for Value {
    fn from(cards: Cost) -> Self {
        cards.into_value()
    }
}

impl From<Handful> for Value {
    fn from(cards: Handful) -> Self {
        if cards.named.is_empty() { cards.counted.into_value() } else { cards.into_value() }
    }
}

macro_rules! script_types {
    (
        handles { $($number:literal $name:literal $handle:ty: $pack:expr, $unpack:expr;)* }
        objects { $($object_number:literal $object_name:literal $object:ty;)* }
    ) => {
        $(impl Handle for $handle {
            const TYPE: Type = Type::of_host($number);

            #[inline]
            fn pack(self) -> u64 {
                let pack: fn(Self) -> usize = $pack;
                pack(self) as u64
            }

            #[inline]
            fn unpack(bits: u64) -> Self {
                let unpack: fn(usize) -> Self = $unpack;
                unpack(bits as usize)
            }
        })*

        $(impl Object for $object {
            const TYPE: Type = Type::of_host($object_number);
        })*

        /// What `type_of` and errors call each.
        pub const TYPE_NAMES: &[(Type, &str)] =
            &[$((Type::of_host($number), $name),)* $((Type::of_host($object_number), $object_name),)*];
    };
}

// A seat takes the lowest byte of a zone or an item.
script_types! {
    handles {
        0 "fighter" Seat: |seat| seat.0, Seat;
        1 "action" ActionId: |action| action.0, ActionId;
        2 "menu" MenuId: |menu| menu.0, MenuId;
        3 "thing" ThingId: |thing| thing.0, ThingId;
        4 "zone" Pile: |it| it.zone << 8 | it.seat.0, |bits| Pile { zone: bits >> 8, seat: Seat(bits & 0xff) };
        5 "item" Item: |it| it.thing.0 << 8 | it.seat.0, |bits| Item { thing: ThingId(bits >> 8), seat: Seat(bits & 0xff) };
        6 "table" Table: |_| 0, |_| Table;
        7 "choice" Asked: |_| 0, |_| Asked;
        8 "name" NameIndex: |name| name.0, NameIndex;
        16 "card" CardId: |card| card.0, CardId;
    }
    objects {
        9 "cards" Cost;
        10 "tags" Tags;
        11 "keywords" Keywords;
        12 "dice" Rc<Dice>;
        13 "text" Template;
        14 "pool" Rc<Roll>;
        17 "picked cards" Handful;
    }
}

/// The value of a field, an option or a blank.
#[inline]
pub fn script_value(value: &ruleset::Value) -> Value {
    match value {
        ruleset::Value::Text(text) => Value::from(&**text),
        ruleset::Value::Number(number) => (*number).into(),
        ruleset::Value::Flag(flag) => (*flag).into(),
        ruleset::Value::Cost(cost) | ruleset::Value::Price { cards: cost, .. } => cost.clone().into_value(),
        ruleset::Value::Dice(dice) => dice.clone().into_value(),
        ruleset::Value::Tags(tags) => tags.clone().into_value(),
        ruleset::Value::Thing(thing) => (*thing).into(),
        ruleset::Value::Things(things) => Value::array(things.iter().map(|&thing| thing.into())),
        ruleset::Value::Keywords { uses, .. } => Keywords::from(uses.as_slice()).into_value(),
    }
}
