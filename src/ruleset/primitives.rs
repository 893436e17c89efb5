//! Values, statuses and zones, as the engine needs them.

use super::{Cards, Modifier, Thing, ThingId, Value};
use crate::text::Span;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Holder {
    Fighter,
    Match,
    Action,
    Item,
}

impl Holder {
    /// Whether such values are in the state's own table of numbers, where modifiers reach them.
    pub fn is_seated(self) -> bool {
        matches!(self, Self::Fighter | Self::Match)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shown {
    No,
    Number,
    Bar,
}

/// A fixed number, or whatever another value of the same holder is.
#[derive(Debug, Clone, Copy)]
pub enum Bound {
    Number(i64),
    Value(usize),
}

#[derive(Debug, Clone)]
pub struct ValueDef {
    pub thing: ThingId,
    pub holder: Holder,
    pub is_flag: bool,
    pub start: Option<Bound>,
    pub min: Option<Bound>,
    pub max: Option<Bound>,
    pub shown: Shown,
    /// Whether the log, `why` and `odds` follow it.
    pub is_headline: bool,
    pub kept: bool,
    pub lasting: bool,
    /// Its place among the values of actions, or among those of fighters and the match.
    pub slot: usize,
    /// For each kind, its field that has this value's name.
    pub(super) fields: Vec<Option<usize>>,
}

impl Bound {
    pub fn resolve(self, value: impl Fn(usize) -> i64) -> i64 {
        match self {
            Self::Number(number) => number,
            Self::Value(other) => value(other),
        }
    }
}

impl ValueDef {
    /// The nearest number within its bounds. `value` reads the holder's other values.
    pub fn clamp(&self, number: i64, value: impl Fn(usize) -> i64) -> i64 {
        let capped = self.max.map_or(number, |max| number.min(max.resolve(&value)));
        self.min.map_or(capped, |min| capped.max(min.resolve(&value)))
    }

    /// Whether it is a number of a fighter's that players see.
    pub fn is_shown_of_fighters(&self) -> bool {
        self.holder == Holder::Fighter && self.shown != Shown::No && !self.is_flag
    }

    /// Where a thing gives this value's start in a field of its own.
    pub fn origin_on<'a>(&self, thing: &'a Thing) -> Option<&'a Span> {
        Some(&thing.fields[self.fields[thing.kind]?].first()?.origin)
    }

    /// The start that a fighter, or the thing played in an action, gives in a field of its own.
    pub fn written_on(&self, thing: &Thing) -> Option<i64> {
        match thing.fields[self.fields[thing.kind]?].first()?.value {
            Value::Number(number) => Some(number),
            Value::Flag(flag) => Some(flag.into()),
            _ => None,
        }
    }
}

#[derive(Debug, Clone)]
pub struct StatusDef {
    pub thing: ThingId,
    pub shared: bool,
    pub stacks: bool,
    pub lasts: Option<u32>,
    pub modifiers: Vec<Modifier>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Visibility {
    All,
    Owner,
    Nobody,
}

#[derive(Debug, Clone)]
pub struct ZoneDef {
    pub thing: ThingId,
    pub shared: bool,
    pub seen_by: Visibility,
    pub draws_from: Option<usize>,
    pub refills_from: Option<usize>,
    pub discards_to: Option<usize>,
    pub pays: bool,
    /// Whether the named cards in it are among the things that its fighter knows.
    pub in_play: bool,
    /// The cards that start in it.
    pub stock: Cards,
}
