//! Everything that one step of a script can read or change.

use std::rc::Rc;

use super::action::Action;
use super::asking::Question;
use super::events::Raising;
use super::menu::Menu;
use super::suppose::Supposing;
use super::tally::Tally;
use super::{Answer, Bot, Edit, Finding, Journal};
use crate::dice::Chance;
use crate::ruleset::{ThingId, Use};
use crate::state::{Seat, State};

/// What lasts from one step to the next. No script value does.
#[derive(Clone)]
pub struct Position {
    pub state: State,
    pub chance: Chance,
    pub decisions: u64,
    /// The fighters who want to be asked about choices that have a standing default, as a bit set.
    pub careful: u64,
}

/// Something that came from outside during a step. A position and its entries replay the step.
#[derive(Debug, Clone)]
pub enum Entry {
    Answer {
        seat: Seat,
        answer: Answer,
        careful: bool,
    },
    /// Made when the step had come to this many choices, whether or not they were put to anyone.
    Edit {
        at_choice: u32,
        edit: Edit,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Play,
    /// Choices can be made, but nothing may change or be told until they are revealed.
    Sealed,
    /// The script may only look, and only at what `viewer` can see. Actions from `own_actions` on
    /// are its own scratch.
    Look {
        viewer: Option<Seat>,
        own_actions: usize,
    },
}

pub struct World {
    pub position: Position,
    pub mode: Mode,
    /// The side that the toss for the first turn must go to.
    pub first: Option<usize>,
    /// Whether invariants are checked at every decision.
    pub audited: bool,
    /// Absent when nobody will read it.
    pub journal: Option<Journal>,

    /// Absent unless the match is being measured.
    pub tally: Option<Tally>,
    /// Present while a step is replayed to see what might come of it.
    pub supposing: Option<Box<Supposing>>,
    /// Whether scripts run in their linked form, which tells no log and explains no fault.
    pub is_hurried: bool,
    pub entries: Vec<Entry>,
    /// How many entries came before the secret choices that are being made.
    pub sealed_at: usize,
    pub replayed: usize,
    pub choices_reached: u32,
    /// Whether a typed line is running. It stands at a choice, so any that it leads to take their defaults.
    pub is_editing: bool,
    /// The bot, if any, that answers for each side.
    pub bots: Rc<[Option<Bot>]>,
    /// How many more decisions the bots may make.
    pub budget: u64,

    pub actions: Vec<Action>,
    pub menus: Vec<Rc<Menu>>,
    pub raising: Vec<Raising>,
    /// The question that a bot is thinking about.
    pub question: Option<Rc<Question>>,
    pub is_errand: bool,
    /// Whether `join` and `rejoin` are readying the fighters, which is not news.
    pub is_joining: bool,

    /// What `prepare`, `inspect` and `depict` have produced so far.
    pub prepared: Option<Prepared>,
    pub findings: Vec<Finding>,
    pub captions: Vec<String>,
}

pub struct Prepared {
    pub thing: ThingId,
    pub uses: Vec<Rc<Use>>,
    pub summary: Option<String>,
}

impl Position {
    pub fn new(state: State, seed: u64) -> Self {
        Self { state, chance: Chance::new(seed), decisions: 0, careful: 0 }
    }
}

/// The choices reached, the chance used and the lines logged so far in a step.
pub type Progress = (u32, u64, usize);

impl World {
    pub fn progress(&self) -> Progress {
        (self.choices_reached, self.position.chance.position(), self.journal.as_ref().map_or(0, |it| it.log.len()))
    }

    pub fn at(position: Position) -> Self {
        Self {
            position,
            mode: Mode::Play,
            first: None,
            audited: false,
            journal: None,
            tally: None,
            supposing: None,
            is_hurried: false,
            entries: Vec::new(),
            sealed_at: 0,
            replayed: 0,
            choices_reached: 0,
            is_editing: false,
            bots: Rc::new([]),
            budget: 0,
            actions: Vec::new(),
            menus: Vec::new(),
            raising: Vec::new(),
            question: None,
            is_errand: false,
            is_joining: false,
            prepared: None,
            findings: Vec::new(),
            captions: Vec::new(),
        }
    }

    /// Forgets all that belonged to the step just ended.
    pub fn clear_step(&mut self) {
        (self.mode, self.replayed, self.choices_reached, self.is_editing) = (Mode::Play, 0, 0, false);
        self.entries.clear();
        self.actions.clear();
        self.menus.clear();
        self.tally.iter_mut().for_each(|tally| tally.note_reading(None));
    }

    /// The journal, if there is one and what happens now may be told.
    pub fn journal(&mut self) -> Option<&mut Journal> {
        self.journal.as_mut().filter(|_| self.mode == Mode::Play)
    }
}
