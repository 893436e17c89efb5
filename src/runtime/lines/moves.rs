//! The moments of a move, worked out from the events that the system's `terms` name.

use super::occasion::Occasion;
use crate::ruleset::{CoreEvent, Cue, Deed, Moment, Part, Term};
use crate::runtime::halt::ScriptResult;
use crate::runtime::handles::{ActionId, Handle};
use crate::runtime::host::Cx;
use crate::runtime::scratch::EventFrame;
use crate::runtime::writing::Owner;
use crate::script::Value;
use crate::state::{Item, Ongoing, Seat};

impl Cx<'_> {
    /// Raises an event that lines hear too. `scripts` runs its handlers.
    #[inline(never)]
    pub(in crate::runtime) fn raise_with_lines(
        &self,
        event: usize,
        arguments: &[&Value],
        scripts: impl FnOnce() -> ScriptResult<EventFrame>,
    ) -> ScriptResult<EventFrame> {
        let (subject, moment) = (arguments.first().copied(), Moment::Event(event));
        let amount = arguments.last().and_then(|last| last.as_int()).unwrap_or(0);
        if !self.world().activity.is_in_a_fight() {
            return scripts();
        }
        if let Some(action) = subject.and_then(ActionId::of) {
            return self.raise_for_move(event, action, amount, scripts);
        }
        let lines =
            || subject.and_then(Seat::of).map_or(Ok(()), |seat| self.occur(&mut Occasion::of(moment, seat, amount)));
        // Nothing can cancel the start of a turn, and house rules expect to see what it has brought.
        if event == self.state().rules.core_event(CoreEvent::TurnStart) {
            return lines().and_then(|()| scripts());
        }
        let raised = scripts()?;
        if raised.cancelled.is_none() {
            lines()?;
        }
        Ok(raised)
    }

    fn raise_for_move(
        &self,
        event: usize,
        id: ActionId,
        amount: i64,
        scripts: impl FnOnce() -> ScriptResult<EventFrame>,
    ) -> ScriptResult<EventFrame> {
        let rules = self.rules();
        let is_now = |cue: &Cue| cue.event == event && cue.test.as_ref().is_none_or(|test| self.action(id).has(test));
        let (lands, is_over) = (rules.terms.lands.iter().any(is_now), rules.terms.over.iter().any(is_now));
        if lands || is_over || rules.terms.played.iter().any(is_now) {
            self.count_as_played(id)?;
        }
        let is_stopped = lands && self.is_void(id)?;
        let mut raised = EventFrame { cancelled: Some("it has no effect".into()), ..EventFrame::default() };
        if !is_stopped || is_over {
            let outer = self.world_mut().scratch.set_landing(lands.then_some(id));
            let result = scripts();
            self.world_mut().scratch.set_landing(outer);
            raised = result?;
        }
        if raised.cancelled.is_some() {
            return Ok(raised);
        }
        for (value, _) in rules.terms.bonuses.iter().filter(|(_, cue)| is_now(cue)) {
            self.occur(&mut self.of_move(Moment::Bonus(*value), id))?;
        }
        self.occur(&mut Occasion { amount, ..self.of_move(Moment::Event(event), id) })?;
        if lands && !is_stopped {
            let is_again = std::mem::replace(&mut self.action_mut(id)?.course.has_landed, true);
            self.occur(&mut Occasion { is_again, ..self.of_move(Moment::Lands, id) })?;
        }
        let course = self.action(id).course;
        if is_over && !course.has_landed && !course.has_missed && course.dealt == 0 {
            self.action_mut(id)?.course.has_missed = true;
            self.occur(&mut self.of_move(Moment::Misses, id))?;
        }
        Ok(raised)
    }

    pub(super) fn of_move(&self, moment: Moment, id: ActionId) -> Occasion {
        let action = self.action(id);
        Occasion {
            target: Some(action.target),
            action: Some(id),
            ..Occasion::of(moment, action.actor, action.course.dealt.into())
        }
    }

    /// Pays the move's own price and counts its use, if that is not yet done.
    fn count_as_played(&self, id: ActionId) -> ScriptResult<()> {
        if std::mem::replace(&mut self.action_mut(id)?.course.is_played, true) {
            return Ok(());
        }
        let (rules, (thing, against)) = (self.rules(), {
            let action = self.action(id);
            (action.thing, action.against)
        });
        // A script may play a fighter's ability as an action, and that is no move.
        if rules.is_carried_only(thing) {
            return Ok(());
        }
        if rules.terms.keeps_history {
            self.note_move(id)?;
        }
        for carried in self.gates(id) {
            self.write()?.position.state.count_use(&carried);
        }
        let actor = self.action(id).actor;
        self.dues_of_move(id)?.iter().try_for_each(|due| self.pay_due(actor, due).map(drop))?;
        self.use_up_on(id)?;
        self.occur(&mut self.of_move(Moment::Played, id))?;
        if let Some(answered) = against {
            self.occur(&mut self.of_move(Moment::Answered, answered))?;
        }
        self.is_void(id).map(drop)
    }

    fn note_move(&self, id: ActionId) -> ScriptResult<()> {
        let world = &mut **self.write()?;
        let (state, played) = (&mut world.position.state, world.scratch[id].as_move());
        if state.passes(Some(played), &Term::Attack.alone()) {
            state.note_deed(played.actor, Deed::Attack, 1);
        }
        if !played.is_defence {
            state.note_last_move(Item { seat: played.actor, thing: played.thing });
        }
        state.note_deed(played.actor, if played.is_defence { Deed::Defence } else { Deed::Move }, 1);
        Ok(())
    }

    /// What was granted for the actor's next move of this sort now belongs to this one.
    fn use_up_on(&self, id: ActionId) -> ScriptResult<()> {
        let world = &mut **self.write()?;
        let (state, action) = (&mut world.position.state, &world.scratch[id]);
        let applies = |it: &Ongoing| {
            let when = &it.line.when;
            let is_theirs = it.bearer == if when.part == Part::Doer { action.actor } else { action.target };
            let is_of_the_move = match when.moment {
                Moment::Incoming => when.part == Part::Doer,
                other => other.is_constant() || matches!(other, Moment::Played | Moment::Bonus(_) | Moment::Reaches),
            };
            it.is_once && is_theirs && is_of_the_move && state.passes(Some(action.as_move()), &when.filter)
        };
        let applies: Vec<bool> = state.ongoing().map(applies).collect();
        state.use_up(id.0, &applies);
        Ok(())
    }

    /// Whether the move has been cancelled. Each part of it meets the target's immunities once.
    pub(in crate::runtime) fn is_void(&self, id: ActionId) -> ScriptResult<bool> {
        let (course, part) = (self.action(id).course, self.action(id).part);
        if !course.is_void && usize::from(course.parts_screened) <= part && self.world().activity.is_in_a_fight() {
            self.action_mut(id)?.course.parts_screened = u8::try_from(part + 1).unwrap_or(u8::MAX);
            self.occur(&mut self.of_move(Moment::Reaches, id))?;
        }
        Ok(self.action(id).course.is_void)
    }

    pub(super) fn cancel_move(&self, id: ActionId) -> ScriptResult<()> {
        if std::mem::replace(&mut self.action_mut(id)?.course.is_void, true) {
            return Ok(());
        }
        let rules = self.rules();
        self.tell(|| format!("{} has no effect.", self.action(id).name(&rules)))?;
        rules.terms.stopped.iter().try_for_each(|&value| self.write_value(Owner::Action(id), value, 1, None))
    }
}
