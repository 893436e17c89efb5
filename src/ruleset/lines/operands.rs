//! What a line speaks of: fighters, moves, amounts and tests.

use std::rc::Rc;

use crate::dice::Dice;
use crate::ruleset::{CardSort, ThingId};

/// Whose moments a line hears, as seen by the fighter who has it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Whose {
    /// Only those of the move that it is written on.
    This,
    You,
    Foe,
    Ally,
    Team,
    Anyone,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Who {
    You,
    Foe,
    Them,
    Target,
    Attacker,
    /// Whichever fighter an effect or a test has come to.
    Each,
    Foes,
    Allies,
    Team,
    Everyone,
    AFoe,
    AnAlly,
    Anyone,
}

/// Something of which a fighter has a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tally {
    Value(usize),
    Status(usize),
}

/// A move passes if, in every group, some term is true or false as it says.
pub type Filter = Vec<Vec<(Term, bool)>>;

#[derive(Debug, Clone, PartialEq)]
pub enum Term {
    Any,
    Attack,
    Defence,
    Keyword(ThingId),
    Kind(usize),
    /// It is one of these things, or a field of it names one.
    Named(Vec<ThingId>),
    /// This value of the action is above 0.
    Value(usize),
}

#[derive(Debug, Clone)]
pub enum Amount {
    Number(i64),
    Dice(Rc<Dice>),
    Of(Who, Tally),
    /// A value's maximum.
    Most(Who, usize),
    Cards {
        who: Who,
        zone: usize,
        sort: CardSort,
    },
    Fighters(Who),
    /// How many different statuses they have.
    Statuses(Who),
    /// A value of the action.
    OfMove(usize),
    /// A number on the sheet of the thing played: for each kind, the place of its field.
    Field(Rc<[Option<usize>]>),
    /// What the effect before came to, or else the moment's own number.
    ThatMuch,
    Dealt,
    Lately {
        who: Who,
        deed: Deed,
        is_this_turn: bool,
    },
    Turn,
    /// What was worked out when a lasting effect began.
    Granted,
    Sum(Operator, Box<[Amount; 2]>),
}

/// What is counted of a fighter's last two turns.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Deed {
    Move,
    Attack,
    Defence,
    Hit,
    HitTaken,
    DamageDealt,
    DamageTaken,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Plus,
    Times,
    /// Rounds down.
    Over,
    Least,
}

#[derive(Debug, Clone)]
pub enum Test {
    /// Holds when the left is less than, equal to or greater than the right, as the three say.
    Compare(Amount, [bool; 3], Amount),
    Move(Filter),
    LastMove(Who, Filter),
    TurnOf(Who),
    /// Holds for one of `a foe`, or for all of `each foe`.
    For(Who, Box<Test>),
    Not(Box<Test>),
    All(Vec<Test>),
    Any(Vec<Test>),
}

impl Who {
    /// The same fighters, as those whose moments are heard.
    pub fn whose(self) -> Whose {
        match self {
            Self::You | Self::Each => Whose::You,
            Self::Foe | Self::Them | Self::Target | Self::Attacker | Self::Foes | Self::AFoe => Whose::Foe,
            Self::Allies | Self::AnAlly => Whose::Ally,
            Self::Team => Whose::Team,
            Self::Everyone | Self::Anyone => Whose::Anyone,
        }
    }

    pub fn is_several(self) -> bool {
        matches!(self, Self::Foes | Self::Allies | Self::Team | Self::Everyone) || self.is_a_choice()
    }

    /// Whether it is one fighter out of several.
    pub fn is_a_choice(self) -> bool {
        matches!(self, Self::AFoe | Self::AnAlly | Self::Anyone)
    }
}

impl Term {
    pub fn alone(self) -> Filter {
        vec![vec![(self, true)]]
    }
}

impl Amount {
    /// More than anyone has of anything.
    pub const ALL: Self = Self::Number(i32::MAX as i64);

    pub fn with(self, operator: Operator, other: Self) -> Self {
        Self::Sum(operator, Box::new([self, other]))
    }

    pub fn has_dice(&self) -> bool {
        match self {
            Self::Sum(_, sides) => sides.iter().any(Self::has_dice),
            other => matches!(other, Self::Dice(_)),
        }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Number(number) => Self::Number(-number),
            other => other.with(Operator::Times, Self::Number(-1)),
        }
    }
}

impl Test {
    /// The simple tests that it is made of.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::For(_, test) | Self::Not(test) => test.parts(),
            Self::All(tests) | Self::Any(tests) => tests.iter().flat_map(Self::parts).collect(),
            simple => vec![simple],
        }
    }

    pub fn has_dice(&self) -> bool {
        self.parts().iter().any(|it| matches!(it, Self::Compare(left, _, right) if left.has_dice() || right.has_dice()))
    }
}

impl Operator {
    pub fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Self::Plus => left.saturating_add(right),
            Self::Times => left.saturating_mul(right),
            Self::Over => left.checked_div_euclid(right).unwrap_or(0),
            Self::Least => left.min(right),
        }
    }
}
