//! What happened, for those who will read it: the log, the decisions, the dice and the origin
//! of every number.

use crate::ruleset::Shown;
use crate::state::{Item, Seat};
use crate::text::Span;

#[derive(Debug, Clone, Default)]
pub struct Journal {
    pub log: Vec<Line>,
    pub answers: Vec<RecordedAnswer>,
    /// Each outcome of chance: a die's face, or the place of a drawn card in its pile.
    pub outcomes: Vec<u32>,
    pub changes: Vec<Change>,
    /// Each payment in which other cards stood in for those of the cost, in words.
    pub stand_ins: Vec<String>,
    /// Rule text for the session to take up when the task ends.
    pub declared: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Line {
    pub text: String,
    pub is_heading: bool,
    pub round: i64,
}

/// A decision, in the words that make it again.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RecordedAnswer {
    pub seat: Seat,
    pub said: String,
    pub asks_details: bool,
    pub sealed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Seat(Seat),
    Item(Item),
    Action { turn: u32, index: usize, part: usize },
}

/// An amount, and the rule or keyword that made it so.
#[derive(Debug, Clone)]
pub struct Contribution {
    pub amount: i64,
    pub cause: String,
    pub origin: Option<Span>,
}

/// One writing of a value.
#[derive(Debug, Clone)]
pub struct Change {
    pub subject: Subject,
    pub subject_name: String,
    pub value_name: String,
    pub shown: Shown,
    pub is_headline: bool,
    pub is_flag: bool,
    /// Whether a campaign would keep this change.
    pub is_lasting: bool,
    pub before: i64,
    pub after: i64,
    /// The amount first asked for, then each amendment of it.
    pub steps: Vec<Contribution>,
    /// The action's value that gave the amount.
    pub fed_by: Option<(Subject, String)>,
}

impl Journal {
    /// Adds what happened after it.
    pub fn append(&mut self, mut later: Journal) {
        self.log.append(&mut later.log);
        self.answers.append(&mut later.answers);
        self.outcomes.append(&mut later.outcomes);
        self.stand_ins.append(&mut later.stand_ins);
        self.declared.append(&mut later.declared);
        self.changes.append(&mut later.changes);
    }
}
