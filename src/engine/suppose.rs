//! What might come of the pending choice, as far as the one who must make it can tell.
//!
//! The step is replayed up to the choice. There the cards that the chooser cannot see are dealt
//! again and chance is replaced, so nothing that follows depends on a secret.

use std::rc::Rc;

use super::asking::Question;
use super::host::{Cx, Halt, Res};
use super::world::{Entry, Mode, World};
use super::{Answer, Choice, Edit};
use crate::dice::Chance;
use crate::state::{Pile, State};

/// One way that things might go.
#[derive(Clone)]
pub struct Supposition {
    pub opening: Opening,
    /// Deals the unseen cards, and then stands in for the match's own chance.
    pub chance: Chance,
    pub reach: Reach,
}

/// What the chooser does first.
#[derive(Clone)]
pub enum Opening {
    Answer(Answer),
    /// Something done at the choice without answering it. Nothing is played after it.
    Edit(Edit),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// Until the chooser is to pick another such move, or the step ends. On the way their bot picks from
    /// other menus, and their other questions take their defaults.
    Move,
    /// To the end of this step and so many more.
    Steps(u32),
}

/// A supposition while its step is replayed.
pub struct Supposing {
    pub supposition: Supposition,
    pub choice: Rc<Choice>,
    /// The true position at the choice.
    pub truth: State,
    /// From which entry on the other sides' secret choices are made afresh.
    pub reopened_from: Option<usize>,
    pub stage: Stage,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Replaying,
    Redealt,
    Arrived,
    /// With these cards the script would have asked something else, so the chooser can rule them out.
    Contradicted,
}

impl Supposing {
    pub fn is_over(&self, steps_ended: u32) -> bool {
        self.stage != Stage::Arrived || !matches!(self.supposition.reach, Reach::Steps(more) if steps_ended <= more)
    }
}

impl World {
    fn redeal(&mut self) {
        if let Some(supposing) = self.supposing.as_mut().filter(|it| it.stage == Stage::Replaying) {
            supposing.stage = Stage::Redealt;
            self.position.state.redeal(supposing.choice.seat, &mut supposing.supposition.chance);
        }
    }

    /// A reopened choice must be made from the cards as they are supposed to be.
    pub(super) fn redeal_before_secrets(&mut self) {
        let Some(supposing) = &self.supposing else { return };
        if supposing.reopened_from == Some(self.replayed) && supposing.truth.has_same_cards(&self.position.state) {
            self.redeal();
        }
    }

    /// A script that reads unseen cards may keep them in a variable, which a later redeal would not
    /// reach. So the redeal comes now, if no card moves and nobody else decides before the choice.
    pub(super) fn redeal_before_reading(&mut self, pile: Pile) {
        let Some(supposing) = &self.supposing else { return };
        let (state, viewer) = (&self.position.state, supposing.choice.seat);
        let is_own = |entry: &Entry| matches!(entry, Entry::Answer { seat, .. } if *seat == viewer);
        if !state.can_see(viewer, pile)
            && supposing.truth.has_same_cards(state)
            && self.entries[self.replayed..].iter().all(is_own)
        {
            self.redeal();
        }
    }
}

impl Cx<'_> {
    /// The answer that the supposition gives to a question, if it has a say in it.
    pub(super) fn supposed_answer(&self, question: &Rc<Question>) -> Res<Option<Answer>> {
        let mut guard = self.world();
        let world = &mut *guard;
        let Some(supposing) = &mut world.supposing else { return Ok(None) };
        let side = world.position.state.side(question.seat);
        let is_own = side == world.position.state.side(supposing.choice.seat);
        let is_reopened = world.mode == Mode::Sealed && supposing.reopened_from.is_some_and(|at| world.replayed >= at);
        if supposing.stage == Stage::Arrived {
            return match supposing.supposition.reach {
                Reach::Move if is_own && question.menu.is_none() => Ok(Some(question.default.clone())),
                Reach::Move if is_own && supposing.choice.is_followed_by(question) => Err(Halt::StepEnds),
                _ => Ok(None),
            };
        }
        if let (true, Some(bot)) = (is_reopened && !is_own, world.bots.get(side).copied().flatten()) {
            let stream = Chance::new(supposing.supposition.chance.fresh_seed());
            drop(guard);
            return self.consult_bot(bot, question, || stream).map(Some);
        }
        let is_recorded = world.replayed < world.entries.len();
        if is_recorded && world.entries[world.replayed].answers(question) {
            return Ok(None);
        }
        if is_recorded || !supposing.choice.is_put_by(question) {
            supposing.stage = Stage::Contradicted;
            return Err(Halt::StepEnds);
        }
        drop(guard);
        self.arrive()
    }

    fn arrive(&self) -> Res<Option<Answer>> {
        let opening = {
            let world = &mut *self.world();
            world.redeal();
            let Some(supposing) = &mut world.supposing else { return Ok(None) };
            supposing.stage = Stage::Arrived;
            // How many decisions there have been can itself give a secret away.
            (world.position.decisions, world.position.careful) = (0, 0);
            world.position.chance = supposing.supposition.chance.clone();
            world.journal.iter_mut().for_each(|journal| journal.log.clear());
            supposing.supposition.opening.clone()
        };
        match opening {
            Opening::Answer(answer) => Ok(Some(answer)),
            Opening::Edit(edit) => {
                self.world().mode = Mode::Play;
                self.apply(&edit).and(Err(Halt::StepEnds))
            }
        }
    }
}

impl Entry {
    pub(super) fn answers(&self, question: &Question) -> bool {
        matches!(self, Self::Answer { answer, .. } if answer.suits(question.shape, question.items.len()))
    }
}

impl Choice {
    /// Whether a menu is the next of its sort. After a detail of a move, any that answers nothing is.
    fn is_followed_by(&self, question: &Question) -> bool {
        let is_a_detail = self.options.iter().all(|option| option.thing.is_none());
        self.prompt == question.prompt.as_str() || (is_a_detail && question.menu.iter().all(|it| it.against.is_none()))
    }

    fn is_put_by(&self, question: &Question) -> bool {
        (self.seat, self.shape, self.options.len()) == (question.seat, question.shape, question.items.len())
            && self.prompt == crate::text::printable(&question.prompt)
    }
}
