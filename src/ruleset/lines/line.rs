//! What a sentence of rules comes to. Every wording, even `you are immune to Fire`, is a moment, a
//! condition and some effects.

use std::rc::Rc;

use crate::dice::Dice;
use crate::ruleset::{CardSort, Cost, Depth, ThingId};
use crate::text::Span;

#[derive(Debug, Clone)]
pub struct Line {
    /// The sentence, with any blanks filled.
    pub text: Span,
    /// Where it is written or, for a keyword's, where the keyword is.
    pub origin: Span,
    /// Tells it from the other lines of a thing, so that its uses are counted apart.
    pub key: u64,
    pub when: Trigger,
    pub condition: Option<Test>,
    pub limit: Option<Limit>,
    pub price: Vec<Toll>,
    pub is_optional: bool,
    pub effects: Vec<Effect>,
    /// What happens if the condition fails, or the fighter cannot or will not pay.
    pub otherwise: Vec<Effect>,
    /// Whether it holds all the time, though nothing in its words says so.
    pub is_tacitly_permanent: bool,
    /// Whether it asks what has happened before.
    pub recalls: bool,
    pub worth: i64,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Trigger {
    pub moment: Moment,
    pub whose: Whose,
    pub part: Part,
    /// What the move must be. Empty, it passes anything, and no move at all.
    pub filter: Filter,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    Event(usize),
    Played,
    /// A defence is played against the move.
    Answered,
    Lands,
    Misses,
    /// A move has taken some health.
    Hit,
    /// Anything has dealt damage.
    Hurt,
    Falls,
    Gains(Tally),
    Loses(Tally),
    RunsOut(usize),
    Draws,
    Discards,
    /// An action's value is being added up.
    Bonus(usize),
    /// A move is about to affect its target.
    Reaches,
    /// Damage is about to be dealt.
    Incoming,
    AboutToGain(Tally),
    /// The move's own condition, limit and price: tested for a menu, and paid when it is played.
    Gate,
    /// A move is about to be listed on a menu.
    Listed,
    /// A defence against the move is about to be listed.
    Answerable,
    /// A move's price is being worked out.
    Priced,
    Always,
}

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

/// Which end of a moment that fighter is at.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Doer,
    Target,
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

#[derive(Debug, Clone, Copy)]
pub struct Limit {
    pub times: u32,
    pub period: Period,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Period {
    Match,
    /// Anyone's turn.
    Turn,
    /// Until so many of the fighter's own turns have begun.
    OwnTurns(u32),
}

#[derive(Debug, Clone)]
pub enum Toll {
    Tally(Tally, Amount),
    Cards(Cost),
    /// So many cards of the payer's choice.
    Discard {
        from: usize,
        to: usize,
        count: Amount,
    },
}

#[derive(Debug, Clone)]
pub enum Lasting {
    /// So many more turns of this fighter.
    Turns(Amount, Who),
    /// Only in some of a fighter's coming turns, counted from 1.
    Later {
        first: i64,
        last: i64,
        of: Who,
    },
    ThisTurn,
    UntilTurnOf(Who),
    Match,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Change {
    Up,
    Down,
    To,
}

#[derive(Debug, Clone)]
pub enum Adjustment {
    Add(Amount),
    /// To so many hundredths, rounded down.
    Scale(i64),
    AtMost(Amount),
}

#[derive(Debug, Clone)]
pub enum Effect {
    Change {
        who: Who,
        tally: Tally,
        change: Change,
        amount: Amount,
        lasting: Option<Lasting>,
    },
    Damage(Who, Amount),
    Steal(Who, Tally, Amount),
    Swap(Who, usize),
    /// Takes away all of a fighter's statuses.
    Cleanse(Who),
    Draw {
        who: Who,
        zone: usize,
        count: Amount,
    },
    MoveCards {
        from: (Who, usize),
        to: (Who, usize),
        count: Amount,
        carriage: Carriage,
    },
    /// Something else that is done to a zone of these fighters.
    Cards(Who, CardEffect),
    Win(Who, ThingId),
    /// Changes a value of the move or, for none, the damage that is about to be dealt.
    Boost(Option<usize>, Adjustment),
    /// Changes the damage that is on its way to the fighter.
    Guard(Adjustment),
    /// Gives the move these keywords.
    Keywords(Span),
    Cancel,
    Reprice {
        toll: Toll,
        is_more: bool,
    },
    /// Adds to a fighter's value for as long as the line holds.
    Modify(usize, Amount),
    /// Gives fighters a line of their own, for a time or for the next move that it applies to.
    Grant {
        who: Who,
        line: Rc<Line>,
        amount: Amount,
        lasting: Lasting,
        is_once: bool,
    },
}

#[inline]
pub fn worth_of_lines(lines: &[Rc<Line>]) -> i64 {
    lines.iter().fold(0, |sum, line| sum.saturating_add(line.worth))
}

/// Which cards are moved, and how.
#[derive(Debug, Clone, Copy)]
pub struct Carriage {
    pub sort: CardSort,
    pub at_random: bool,
    pub depth: Depth,
    /// Whether the pile that they go to is then shuffled.
    pub shuffles: bool,
}

impl Carriage {
    pub const PLAIN: Self = Self { sort: CardSort::Any, at_random: false, depth: Depth::Middle, shuffles: false };
}

#[derive(Debug, Clone)]
pub enum CardEffect {
    Shuffle(usize),
    /// Shows so many from the top, or else all, to a fighter or else to everyone. Some may then be taken to a zone.
    Show {
        zone: usize,
        top: Option<Amount>,
        viewer: Option<Who>,
        taker: Who,
        take: Option<(Amount, usize)>,
    },
    Search {
        zone: usize,
        sort: CardSort,
        count: Amount,
        searcher: Who,
        to: (Who, usize),
    },
    Create {
        card: ThingId,
        count: Amount,
        zone: usize,
        depth: Depth,
    },
    /// Moves the card that the line is written on.
    MoveThis {
        zone: usize,
        depth: Depth,
    },
}

impl Line {
    /// The lines that it grants.
    pub fn granted(&self) -> impl Iterator<Item = &Rc<Line>> {
        self.all_effects().filter_map(|effect| if let Effect::Grant { line, .. } = effect { Some(line) } else { None })
    }

    pub fn all_effects(&self) -> impl Iterator<Item = &Effect> {
        self.effects.iter().chain(&self.otherwise)
    }

    pub fn is_of_the_move(&self) -> bool {
        self.when.whose == Whose::This
    }
}

impl Trigger {
    pub fn new(moment: Moment, whose: Whose, part: Part) -> Self {
        Self { moment, whose, part, filter: Filter::new() }
    }

    pub fn this(moment: Moment) -> Self {
        Self::new(moment, Whose::This, Part::Doer)
    }

    pub fn only(mut self, filter: Filter) -> Self {
        self.filter.extend(filter);
        self
    }
}

impl Moment {
    /// Its place in a set of moments. Those that differ only in what they are about share one.
    pub fn bit(self) -> u32 {
        1 << match self {
            Self::Event(_) => 0,
            Self::Played => 1,
            Self::Answered => 2,
            Self::Lands => 3,
            Self::Misses => 4,
            Self::Hit => 5,
            Self::Hurt => 6,
            Self::Falls => 7,
            Self::Gains(_) => 8,
            Self::Loses(_) => 9,
            Self::RunsOut(_) => 10,
            Self::Bonus(_) => 11,
            Self::Reaches => 12,
            Self::Incoming => 13,
            Self::AboutToGain(_) => 14,
            Self::Gate => 15,
            Self::Listed => 16,
            Self::Answerable => 17,
            Self::Always => 18,
            Self::Priced => 19,
            Self::Draws => 20,
            Self::Discards => 21,
        }
    }

    /// Whether it is a state of affairs that is looked at again and again, and not something that happens.
    pub fn is_constant(self) -> bool {
        matches!(self, Self::Listed | Self::Answerable | Self::Priced | Self::Always)
    }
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

impl Limit {
    pub fn once(period: Period) -> Self {
        Self { times: 1, period }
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
