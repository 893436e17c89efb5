//! One match in training.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use crate::bots::learned::{Policy, Trace};
use crate::bots::{Bot, Players, think};
use crate::game::{Game, Match};
use crate::record::{Answer, Setup};
use crate::runtime::{Cx, Decider, Question, ScriptResult};
use crate::state::{Outcome, Seat, State};
use crate::text::Problems;

pub struct Bout {
    pub setup: Setup,
    /// For each side, none if the pupil plays it.
    pub bots: Vec<Option<Bot>>,
    /// A side that begins by following a whim, and for how many questions.
    pub whim: Option<(usize, u32)>,
    /// Whether its result shows how the pupil is getting on.
    pub is_test: bool,
}

struct Practice {
    pupil: Arc<Policy>,
    others: Players,
    traces: RefCell<Vec<Trace>>,
}

impl Bout {
    /// Gives each side's trace. That of a side which the pupil did not play is empty.
    pub fn play(&self, game: &Rc<Game>, pupil: &Arc<Policy>) -> Result<(Option<Outcome>, Vec<Trace>), Problems> {
        let whims = |side: usize| self.whim.filter(|(whose, _)| *whose == side).map_or(0, |(_, count)| count);
        let trace = |side| Trace { whims_left: whims(side), whim: self.setup.seed, ..Trace::default() };
        let traces = RefCell::new((0..self.bots.len()).map(trace).collect());
        let practice = Rc::new(Practice { pupil: pupil.clone(), others: Players::new(&self.bots, u64::MAX), traces });
        let mut fight = Match::new(game, self.setup.clone())?;
        fight.keeps_journal = false;
        fight.advance(None, practice.clone())?;
        Ok((fight.outcome().cloned(), practice.traces.take()))
    }
}

impl Decider for Practice {
    fn decide(&self, cx: &Cx, question: &Rc<Question>) -> ScriptResult<Option<Answer>> {
        let (seat, side) = (question.seat, cx.state().side(question.seat));
        if self.others.bot_for(&cx.state(), seat).is_some() {
            return self.others.decide(cx, question);
        }
        if seat == cx.state().table() {
            return Ok(Some(question.default.clone()));
        }
        think(cx, &self.pupil, question, cx.bot_chance(seat), Some(&mut self.traces.borrow_mut()[side])).map(Some)
    }

    fn asks_details(&self, cx: &Cx, seat: Seat) -> bool {
        self.others.bot_for(&cx.state(), seat).is_none() || self.others.asks_details(cx, seat)
    }

    fn runs_to_end(&self, _: &State) -> bool {
        true
    }
}
