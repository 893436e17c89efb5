//! Events, and the handlers that hear them.

use std::rc::Rc;

use super::{ThingId, Use};
use crate::text::Span;

#[derive(Debug, Clone)]
pub struct Event {
    pub name: String,
    pub gives: Vec<String>,
    /// Whether any handler anywhere is for this event.
    pub is_heard: bool,
    /// Whether any of them is a keyword's.
    pub has_keywords: bool,
    /// Whether the lines of `rule` fields go by it.
    pub has_lines: bool,
    /// The handlers of rules and values, which hear it whoever its subject is.
    pub everywhere: Vec<Listener>,
}

/// The events that the engine itself raises.
#[derive(Debug, Clone, Copy)]
pub enum CoreEvent {
    TurnStart,
    TurnEnd,
    StatusGain,
    StatusLost,
    Offer,
    Allow,
    Prepare,
    Check,
    Choose,
    Inspect,
    Join,
    Rejoin,
    Depict,
    Run,
}

impl CoreEvent {
    pub(super) const ALL: [(&str, usize); 14] = [
        ("turn_start", 1),
        ("turn_end", 1),
        ("status_gain", 2),
        ("status_lost", 2),
        ("offer", 2),
        ("allow", 1),
        ("prepare", 1),
        ("check", 0),
        ("choose", 2),
        ("inspect", 1),
        ("join", 1),
        ("rejoin", 1),
        ("depict", 0),
        ("run", 0),
    ];
}

/// A block of rhai, which becomes a function.
#[derive(Debug, Clone)]
pub struct Handler {
    pub owner: ThingId,
    /// The event that it hears. A replacement has none.
    pub event: Option<usize>,
    pub phase: Option<ThingId>,
    pub function: String,
    /// The event's arguments, then the keyword's blanks, then `source` if the script uses it.
    pub parameters: Vec<String>,
    pub wants_source: bool,
    pub heading: Span,
    pub script: Span,
}

/// A handler as one thing carries it.
#[derive(Debug, Clone)]
pub struct Listener {
    pub event: usize,
    pub handler: usize,
    pub source: ThingId,
    pub through: Option<Rc<Use>>,
}
