//! A change to a fighter's value, and whose doing it is.

use super::handles::ActionId;
use crate::state::Seat;

#[derive(Clone, Copy)]
pub struct ValueChange {
    pub seat: Seat,
    pub value: usize,
    pub doing: Doing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Doing {
    /// A script that names no action.
    Script,
    Action(ActionId),
    /// A line's plain gain, loss or price. It is no damage, so armour does not stop it.
    Line,
    /// Damage from a line that is no move's own.
    LineDamage,
}
