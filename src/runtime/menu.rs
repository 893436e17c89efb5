//! A menu of moves. Scripts say which windows are open and what is barred; finding what fits and
//! can be paid for is native, because a script would spend most of its time on it.

use std::rc::Rc;

use smallvec::SmallVec;

use super::action::Action;
use super::handles::{ActionId, Tags};
use crate::ruleset::{Cost, Kit, Ruleset, ThingId, Way};
use crate::script::Value;
use crate::state::{Purse, Seat};

/// The choices reached, the chance used and the output written so far in a step.
pub type Progress = (u32, u64, usize);

#[derive(Debug, Clone)]
pub struct Menu {
    pub seat: Seat,
    pub prompt: Value,
    pub windows: SmallVec<[usize; 4]>,
    pub against: Option<ActionId>,
    pub bars: Vec<(Tags, Value)>,
    pub surcharges: Vec<(Tags, Cost)>,
    pub loans: Vec<Loan>,
    /// How far the step had come when the menu was begun.
    pub begun_at: Option<Progress>,
}

/// Another's own moves, on offer through a thing whose cost is added to theirs or stands for it.
#[derive(Debug, Clone)]
pub struct Loan {
    pub via: ThingId,
    pub lender: Rc<Kit>,
    pub pays_cost: bool,
}

/// A move on a menu.
#[derive(Debug, Clone)]
pub struct Candidate {
    pub way: Rc<Way>,
    pub cost: Cost,
    pub via: Option<ThingId>,
}

/// Why a move is not on a menu.
pub(super) enum Obstacle {
    DoesNotAnswer,
    Barred(Value),
    Unpaid(Cost),
}

impl Menu {
    /// Visits every way in the open windows, the fighter's own before those on loan.
    #[inline]
    pub(super) fn each_way(&self, kit: &Kit, mut visit: impl FnMut(&Rc<Way>, Option<&Loan>)) {
        for &window in &self.windows {
            kit.ways[window].iter().for_each(|way| visit(way, None));
        }
        for loan in &self.loans {
            let lent = self.windows.iter().flat_map(|&window| &loan.lender.ways[window]).filter(|way| way.is_own);
            lent.for_each(|way| visit(way, Some(loan)));
        }
    }

    fn cost(&self, rules: &Ruleset, way: &Way, loan: Option<&Loan>) -> Cost {
        let cost =
            loan.map_or_else(|| way.cost.clone(), |loan| rules.cost(loan.via).plus(&way.cost, loan.pays_cost.into()));
        self.surcharges.iter().filter(|(tags, _)| way.has(tags)).fold(cost, |cost, (_, extra)| cost.plus(extra, 1))
    }

    #[inline]
    pub(super) fn judge(
        &self,
        rules: &Ruleset,
        way: &Way,
        loan: Option<&Loan>,
        against: Option<&Action>,
        purse: &Purse,
    ) -> Result<Cost, Obstacle> {
        if way.against.as_ref().zip(against).is_some_and(|(tags, action)| !action.has(tags)) {
            return Err(Obstacle::DoesNotAnswer);
        }
        if let Some((_, reason)) = self.bars.iter().find(|(tags, _)| way.has(tags)) {
            return Err(Obstacle::Barred(reason.clone()));
        }
        let cost = self.cost(rules, way, loan);
        if purse.affords(&cost) { Ok(cost) } else { Err(Obstacle::Unpaid(cost)) }
    }
}
