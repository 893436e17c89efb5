//! A position at the start of a step, and the entries since. The two replay the step.

use std::rc::Rc;

use super::choice::Answer;
use super::edit::Edit;
use crate::dice::Chance;
use crate::script::Budget;
use crate::state::{Seat, State};

/// What lasts from one step to the next. No script value does.
#[derive(Clone)]
pub struct Position {
    pub state: State,
    pub chance: Chance,
    pub decisions: u64,
    /// The fighters who want to be asked about choices that have a standing default, as a bit set.
    pub asks_details: u64,
    /// The side that the toss for the first turn must go to.
    pub first: Option<usize>,
    /// Whether that side also wins the ties that a game master settles.
    pub first_wins_ties: bool,
    /// Whether it has decided anything yet.
    pub has_used_first: bool,
    /// The last few picks that all could see, the newest first: who made each, and its fingerprint.
    pub recent: [Option<(Seat, u64)>; 4],
    /// What the scripts may still spend.
    pub budget: Budget,
}

impl Position {
    pub fn new(state: State, seed: u64) -> Self {
        let (chance, recent) = (Chance::new(seed), [None; 4]);
        Self {
            state,
            chance,
            decisions: 0,
            asks_details: 0,
            first: None,
            first_wins_ties: false,
            has_used_first: false,
            recent,
            budget: Budget::MATCH,
        }
    }
}

/// Something that came from outside during a step.
#[derive(Debug, Clone)]
pub enum Entry {
    Answer {
        seat: Seat,
        answer: Answer,
        asks_details: bool,
    },
    /// Made when the step had come to this many choices, whether or not they were put to anyone.
    Edit {
        at_choice: u32,
        edit: Edit,
    },
}

/// A step's entries. Each copy of a match shares those that came before it, so undo costs the same
/// for every decision of a long turn.
#[derive(Debug, Clone, Default)]
pub struct Entries {
    last: Option<Rc<(Entry, Entries)>>,
    count: usize,
}

impl Entries {
    pub fn len(&self) -> usize {
        self.count
    }

    /// The newest first.
    pub fn iter_back(&self) -> impl Iterator<Item = &Entry> {
        std::iter::successors(self.last.as_deref(), |(_, earlier)| earlier.last.as_deref()).map(|(entry, _)| entry)
    }

    pub fn to_vec(&self) -> Vec<Entry> {
        let mut all: Vec<Entry> = self.iter_back().cloned().collect();
        all.reverse();
        all
    }
}

impl Extend<Entry> for Entries {
    fn extend<T: IntoIterator<Item = Entry>>(&mut self, entries: T) {
        for entry in entries {
            let earlier = std::mem::take(self);
            *self = Self { count: earlier.count + 1, last: Some(Rc::new((entry, earlier))) };
        }
    }
}
