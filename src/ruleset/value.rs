//! The value of a field. One may hold keywords, whose blanks hold values in turn.

use std::rc::Rc;

use super::{Condition, Cost, Line, ThingId};
use crate::dice::Dice;
use crate::text::Span;

#[derive(Debug, Clone)]
pub enum Value {
    Text(Rc<str>),
    Number(i64),
    Flag(bool),
    Cost(Cost),
    /// A cost that takes values too, such as `3 Meter`. A line of its thing sees to those.
    Price {
        cards: Cost,
        tolls: Rc<str>,
    },
    Dice(Rc<Dice>),
    Tags(Rc<Condition>),
    Thing(ThingId),
    Things(Vec<ThingId>),
    Keywords {
        text: Rc<str>,
        uses: Vec<Rc<Use>>,
    },
}

/// A keyword as written once, with its blanks filled.
#[derive(Debug, Clone)]
pub struct Use {
    pub keyword: ThingId,
    pub arguments: Vec<Option<Value>>,
    /// The written phrase. An implied keyword has the span of the one that brought it.
    pub span: Span,
    pub implied: bool,
    /// The line of script that added it on loading, if it is not written on the thing.
    pub derived_at: Option<Span>,
    /// The part of the effect that it belongs to, or none if it covers them all.
    pub part: Option<usize>,
    pub worth: i64,
    pub modifiers: Vec<Modifier>,
    pub conversion: Option<Conversion>,
    pub windows: Vec<ThingId>,
    pub against: Option<Rc<Condition>>,
    pub lines: Vec<Rc<Line>>,
}

impl Use {
    /// The place in a file that put it on its thing.
    pub fn origin(&self) -> &Span {
        self.derived_at.as_ref().unwrap_or(&self.span)
    }
}

pub fn worth(uses: &[Rc<Use>]) -> i64 {
    uses.iter().fold(0, |sum, used| sum.saturating_add(used.worth))
}

#[derive(Debug, Clone, Copy)]
pub struct Modifier {
    pub value: usize,
    pub amount: i64,
    pub for_foes: bool,
}

/// Lets cards of the suits in one bit set pay for those in another.
#[derive(Debug, Clone, Copy)]
pub struct Conversion {
    pub from: u32,
    pub to: u32,
    pub limit: Option<u16>,
    pub own_turn_only: bool,
}

impl Condition {
    pub fn holds_for(&self, uses: &[Rc<Use>]) -> bool {
        self.holds(|keyword| uses.iter().any(|used| used.keyword == keyword))
    }
}
