//! What a system says that the words of a `rule` mean in its game.

use std::rc::Rc;

use super::line::Moment;
use crate::ruleset::{Condition, ThingId};
use crate::text::Span;

/// An event of actions, which counts only for those that pass the test.
#[derive(Debug, Clone)]
pub struct Cue {
    pub event: usize,
    pub test: Option<Rc<Condition>>,
}

#[derive(Debug, Clone, Default)]
pub struct Terms {
    pub played: Vec<Cue>,
    pub lands: Vec<Cue>,
    pub over: Vec<Cue>,
    /// Each value of an action that lines may change, and the event after which they do.
    pub bonuses: Vec<(usize, Cue)>,
    /// Which of those is the damage.
    pub damage: Option<usize>,
    pub attack: Option<Rc<Condition>>,
    /// The values of an action that are set when it is cancelled.
    pub stopped: Vec<usize>,
    /// Statuses that are given by a function of the scripts.
    pub givers: Vec<(usize, Span)>,
    /// The window for things that nothing but their lines makes a move.
    pub window: Option<ThingId>,
    /// The moments that any line hears, so that a game pays only for those.
    pub(super) heard: u32,
    /// Whether any line needs to know of moves, or of changes to fighters' values.
    pub follows_play: bool,
    /// Whether any asks what has happened before.
    pub keeps_history: bool,
}

impl Terms {
    #[inline]
    pub fn hears(&self, moment: Moment) -> bool {
        self.heard & moment.bit() != 0
    }

    #[inline]
    pub fn hears_any(&self, moments: &[Moment]) -> bool {
        self.heard & moments.iter().fold(0, |set, moment| set | moment.bit()) != 0
    }

    /// Those at which a move counts as played, if it did not before.
    pub fn cues(&self) -> impl Iterator<Item = &Cue> {
        self.played.iter().chain(&self.lands).chain(&self.over)
    }
}
