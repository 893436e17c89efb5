//! What sort of work a script is doing, and so what it may do.

use crate::state::Seat;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Play,
    /// Choices can be made, but nothing may change or be told until they are revealed.
    Sealed,
    /// The script may only look, and only at what `viewer` can see. Actions from `own_actions` on
    /// are its own scratch.
    Look { viewer: Option<Seat>, own_actions: usize },
}

#[derive(Debug, Default)]
pub struct Activity {
    mode: Mode,
    is_editing: bool,
    is_task: bool,
    is_joining: bool,
}

impl Activity {
    #[inline]
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Returns the mode that it leaves.
    #[inline]
    pub fn enter(&mut self, mode: Mode) -> Mode {
        std::mem::replace(&mut self.mode, mode)
    }

    #[inline]
    pub fn is_looking(&self) -> bool {
        matches!(self.mode, Mode::Look { .. })
    }

    #[inline]
    pub fn is_sealed(&self) -> bool {
        matches!(self.mode, Mode::Sealed)
    }

    /// Whether what happens now belongs in the log.
    #[inline]
    pub fn is_news(&self) -> bool {
        matches!(self.mode, Mode::Play) && !self.is_joining
    }

    /// Whether a typed line is running. It stands at a choice, so any that it leads to take their defaults.
    #[inline]
    pub fn is_editing(&self) -> bool {
        self.is_editing
    }

    pub fn set_editing(&mut self, is_editing: bool) {
        self.is_editing = is_editing;
    }

    /// Whether this is a task outside a fight.
    pub fn is_task(&self) -> bool {
        self.is_task
    }

    /// Lines are rules of the fight, and do not hear of a rest, a level or the readying of a sheet.
    pub fn is_in_a_fight(&self) -> bool {
        !self.is_task && !self.is_joining && matches!(self.mode, Mode::Play)
    }

    pub fn begin_task(&mut self) {
        self.is_task = true;
    }

    /// Whether `join` and `rejoin` are readying the fighters.
    pub fn is_joining(&self) -> bool {
        self.is_joining
    }

    pub fn set_joining(&mut self, is_joining: bool) {
        self.is_joining = is_joining;
    }
}
