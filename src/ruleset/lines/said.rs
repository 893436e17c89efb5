//! A sentence as it is written, before its parts are put together.

use super::line::{Effect, Lasting, Limit, Test, Toll, Trigger, Who, Whose};

#[derive(Default)]
pub struct Sentence {
    pub when: Option<Trigger>,
    pub tests: Vec<Test>,
    /// Those after `only if`.
    pub requirements: Vec<Test>,
    pub limit: Option<Limit>,
    /// What follows `costs`.
    pub cost: Vec<Toll>,
    /// What is spent `to` have the effects.
    pub price: Vec<Toll>,
    pub is_optional: bool,
    pub says_always: bool,
    /// A time that comes before any effect.
    pub lasting: Option<Lasting>,
    /// Whether that comes before the `when` too, and so is how long the whole sentence holds.
    pub says_time_first: bool,
    pub said: Vec<Said>,
    /// How many of those come before `otherwise`, if it is there.
    pub otherwise: Option<usize>,
}

pub enum Said {
    Now(Effect),
    Standing(Standing),
}

/// Something that holds, such as `the foe cannot defend`.
pub struct Standing {
    pub who: Who,
    /// When it makes itself felt, as the writer of the sentence sees it.
    pub when: Trigger,
    pub effect: Effect,
    pub lasting: Option<Lasting>,
    /// Whether it is only for the `next` move or hit.
    pub is_once: bool,
}

impl Said {
    pub fn standing(who: Who, when: Trigger, effect: Effect) -> Self {
        Self::Standing(Standing { who, when, effect, lasting: None, is_once: false })
    }
}

impl Standing {
    pub fn is_of_the_move(&self) -> bool {
        self.when.whose == Whose::This
    }

    pub fn is_timed(&self) -> bool {
        self.lasting.is_some() || self.is_once
    }
}
