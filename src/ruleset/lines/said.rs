//! A sentence as it is written, before its parts are put together.

use super::line::{Effect, Lasting, Limit, Toll, Trigger};
use super::operands::{Test, Who, Whose};

/// A trigger, and whatever else its words say.
pub struct When {
    pub trigger: Trigger,
    pub test: Option<Test>,
    pub limit: Option<Limit>,
    /// For how long it is heard, if the sentence's move sets it up.
    pub lasting: Option<Lasting>,
    pub is_once: bool,
}

impl From<Trigger> for When {
    fn from(trigger: Trigger) -> Self {
        Self { trigger, test: None, limit: None, lasting: None, is_once: false }
    }
}

#[derive(Clone, Default)]
pub struct Sentence {
    pub when: Option<Trigger>,
    /// Those after `or`.
    pub or_when: Vec<Trigger>,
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
    /// For how long the `when` is heard, and whether only once.
    pub heard_for: Option<(Lasting, bool)>,
    pub says_instead: bool,
    pub said: Vec<Said>,
    /// How many of those come before `otherwise`, if it is there.
    pub otherwise: Option<usize>,
}

#[derive(Clone)]
pub enum Said {
    Now(Effect),
    Standing(Standing),
}

/// Something that holds, such as `the foe cannot defend`.
#[derive(Clone)]
pub struct Standing {
    pub who: Who,
    /// When it makes itself felt, as the writer of the sentence sees it.
    pub when: Trigger,
    pub effect: Effect,
    pub lasting: Option<Lasting>,
    /// Whether it is only for the `next` move or hit.
    pub is_once: bool,
    /// If it is only for the `first`.
    pub limit: Option<Limit>,
}

impl Sentence {
    /// Whether it has something that must be settled once for all of its effects.
    pub fn is_decided_once(&self) -> bool {
        self.limit.is_some()
            || self.is_optional
            || self.otherwise.is_some()
            || !self.price.is_empty()
            || self.tests.iter().any(Test::has_dice)
    }
}

impl Said {
    pub fn standing(who: Who, when: Trigger, effect: Effect) -> Self {
        Self::Standing(Standing::new(who, when, effect))
    }
}

impl Standing {
    pub fn new(who: Who, when: Trigger, effect: Effect) -> Self {
        Self { who, when, effect, lasting: None, is_once: false, limit: None }
    }

    pub fn is_of_the_move(&self) -> bool {
        self.when.whose == Whose::This
    }

    pub fn is_timed(&self) -> bool {
        self.lasting.is_some() || self.is_once
    }
}
