//! A question as the script put it. It only becomes text, a `Choice`, if someone will read it.

use std::rc::Rc;

use itertools::Itertools;
use rhai::Position;

use super::handles::MenuId;
use super::menu::Candidate;
use crate::dice::Roll;
use crate::record::{Answer, Shape};
use crate::script::{Text, Value};
use crate::state::{CardId, Seat};

#[derive(Debug, Clone)]
pub struct Question {
    pub seat: Seat,
    pub prompt: Value,
    pub shape: Shape,
    pub options: Vec<Offered>,
    pub default: Answer,
    /// Whether the default stands unless the player has asked to be asked.
    pub is_detail: bool,
    pub menu: Option<MenuId>,
    /// The dice, if it asks which to roll again.
    pub pool: Option<Rc<Roll>>,
    /// What the script called it, and the call that put it.
    pub name: Option<Text>,
    pub asked_at: Position,
}

#[derive(Debug, Clone)]
pub enum Offered {
    Move(Candidate),
    /// With its label.
    Pass(Value),
    /// A counted card, by its suit.
    Card(usize),
    Named(CardId),
    Other(Value),
}

impl Question {
    /// Whether there are at least two different things that could be done.
    #[inline]
    pub(super) fn is_decision(&self) -> bool {
        match self.shape {
            Shape::One => self.options.len() > 1,
            Shape::Number { min, max } => min < max,
            Shape::Text => true,
            Shape::Several { min, max } => {
                let same_card = |pair| matches!(pair, (&Offered::Card(a), &Offered::Card(b)) if a == b);
                min < max
                    || (min > 0 && min < self.options.len() && !self.options.iter().tuple_windows().all(same_card))
            }
        }
    }

    pub fn takes(&self, answer: &Answer) -> bool {
        answer.suits(self.shape, self.options.len())
    }
}
