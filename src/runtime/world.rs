//! Everything that one step of a script can read or change.

use std::rc::Rc;

use super::activity::Activity;
use super::observers::Observers;
use super::replay::Replay;
use super::scratch::Scratch;
use crate::record::{Finding, Position};
use crate::ruleset::{ThingId, Use};

pub struct World {
    pub position: Position,
    pub activity: Activity,
    pub replay: Replay,
    pub scratch: Scratch,
    pub observers: Observers,
    pub notes: Notes,
}

/// What `prepare`, `inspect` and `depict` give back.
#[derive(Default)]
pub struct Notes {
    pub prepared: Option<Prepared>,
    pub findings: Vec<Finding>,
    pub captions: Vec<String>,
}

pub struct Prepared {
    pub thing: ThingId,
    pub uses: Vec<Rc<Use>>,
    pub summary: Option<String>,
}

impl World {
    pub fn at(position: Position) -> Box<Self> {
        Box::new(Self {
            position,
            activity: Activity::default(),
            replay: Replay::default(),
            scratch: Scratch::default(),
            observers: Observers::default(),
            notes: Notes::default(),
        })
    }

    /// Forgets all that belonged to the step just ended.
    pub fn clear_step(&mut self) {
        self.activity = Activity::default();
        self.replay.clear();
        self.scratch.clear();
        self.observers.clear_step();
    }
}
