//! Something that is happening, as lines hear of it.

use crate::record::Contribution;
use crate::ruleset::{Moment, Part};
use crate::runtime::handles::ActionId;
use crate::state::{Carried, Cast, Seat};

pub struct Occasion {
    pub moment: Moment,
    pub doer: Option<Seat>,
    pub target: Option<Seat>,
    pub action: Option<ActionId>,
    /// Its number, which lines may amend if it is still to come.
    pub amount: i64,
    /// Whether this has happened to the move before. Then only the keywords of its present part hear.
    pub is_again: bool,
    pub is_cancelled: bool,
    /// Who amended it, if a journal is kept.
    pub amendments: Vec<Contribution>,
}

/// A line that is being carried out.
pub struct Firing<'a> {
    pub carried: &'a Carried,
    pub occasion: &'a mut Occasion,
    pub cast: Cast,
}

impl<'a> Firing<'a> {
    pub fn new(carried: &'a Carried, occasion: &'a mut Occasion) -> Self {
        Self { cast: occasion.cast(carried), carried, occasion }
    }
}

impl Occasion {
    pub fn of(moment: Moment, doer: Seat, amount: i64) -> Self {
        Self {
            moment,
            doer: Some(doer),
            target: None,
            action: None,
            amount,
            is_again: false,
            is_cancelled: false,
            amendments: Vec::new(),
        }
    }

    /// A move that is aimed at its own actor is not against anyone.
    pub fn fighter_at(&self, part: Part) -> Option<Seat> {
        match part {
            Part::Doer => self.doer,
            Part::Target => self.target.filter(|_| self.action.is_none() || self.target != self.doer),
        }
    }

    /// Who is who, for a line that this fighter has.
    fn cast(&self, carried: &Carried) -> Cast {
        let (me, part) = (carried.bearer, carried.line.when.part);
        let other = [self.fighter_at(part), self.doer, self.target].into_iter().flatten().find(|&seat| seat != me);
        Cast { other, that_much: self.amount, granted: carried.granted, ..Cast::of(me) }
    }
}
