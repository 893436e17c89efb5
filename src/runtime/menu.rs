//! A menu of moves. Scripts say which windows are open and what is barred; finding what fits and
//! can be paid for is native, because a script would spend most of its time on it.

use std::rc::Rc;

use smallvec::SmallVec;

use super::action::Action;
use super::handles::{ActionId, Tags};
use crate::ruleset::{Cost, Kit, Playable, Ruleset, ThingId};
use crate::script::Value;
use crate::state::{CardId, Pile, Purse, Seat};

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
    /// Those whose named cards are on offer, beside the one that pays.
    pub piles: Vec<Pile>,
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
    pub playable: Rc<Playable>,
    pub cost: Cost,
    pub via: Option<ThingId>,
    pub card: Option<CardId>,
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
    pub(super) fn each_playable(&self, kit: &Kit, mut visit: impl FnMut(&Rc<Playable>, Option<&Loan>)) {
        for &window in &self.windows {
            kit.playables[window].iter().for_each(|playable| visit(playable, None));
        }
        for loan in &self.loans {
            let lent = self
                .windows
                .iter()
                .flat_map(|&window| &loan.lender.playables[window])
                .filter(|playable| playable.is_own);
            lent.for_each(|playable| visit(playable, Some(loan)));
        }
    }

    fn cost(&self, rules: &Ruleset, playable: &Playable, loan: Option<&Loan>) -> Cost {
        let cost = loan.map_or_else(
            || playable.cost.clone(),
            |loan| rules.cost(loan.via).plus(&playable.cost, loan.pays_cost.into()),
        );
        self.surcharges.iter().filter(|(tags, _)| playable.has(tags)).fold(cost, |cost, (_, extra)| cost.plus(extra, 1))
    }

    #[inline]
    pub(super) fn judge(
        &self,
        rules: &Ruleset,
        playable: &Playable,
        loan: Option<&Loan>,
        against: Option<&Action>,
        purse: &Purse,
    ) -> Result<Cost, Obstacle> {
        if playable.against.as_ref().zip(against).is_some_and(|(tags, action)| !action.has(tags)) {
            return Err(Obstacle::DoesNotAnswer);
        }
        if let Some((_, reason)) = self.bars.iter().find(|(tags, _)| playable.has(tags)) {
            return Err(Obstacle::Barred(reason.clone()));
        }
        let cost = self.cost(rules, playable, loan);
        if purse.affords(&cost) { Ok(cost) } else { Err(Obstacle::Unpaid(cost)) }
    }
}
