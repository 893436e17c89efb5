//! What a sentence of rules comes to. Every wording, even `you are immune to Fire`, is a moment, a
//! condition and some effects.

use std::rc::Rc;

use super::operands::{Amount, Filter, Tally, Test, Who, Whose};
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
    /// What it counts of its own fighter's.
    pub counts: Option<Tally>,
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

/// Which end of a moment that fighter is at.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Doer,
    Target,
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

    /// Whether it deals damage to `the target`, or takes from them.
    pub fn harms_target(&self) -> bool {
        self.all_effects().any(|effect| {
            matches!(
                effect,
                Effect::Damage(Who::Target, _)
                    | Effect::Steal(Who::Target, ..)
                    | Effect::Change { who: Who::Target, tally: Tally::Value(_), change: Change::Down, .. }
            )
        })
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

impl Limit {
    pub fn once(period: Period) -> Self {
        Self { times: 1, period }
    }
}
