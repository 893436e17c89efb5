//! The moments around a change to a fighter's values and statuses.

use super::occasion::Occasion;
use crate::record::Contribution;
use crate::ruleset::{Deed, Moment, Tally};
use crate::runtime::change::{Doing, ValueChange};
use crate::runtime::halt::ScriptResult;
use crate::runtime::handles::ActionId;
use crate::runtime::host::Cx;
use crate::state::Seat;

impl Cx<'_> {
    /// Gives the amount as lines leave it.
    #[inline(never)]
    pub(in crate::runtime) fn before_change(
        &self,
        change: ValueChange,
        amount: i64,
        amendments: &mut Vec<Contribution>,
    ) -> ScriptResult<i64> {
        // The match's own value may be reached through no fighter.
        if change.seat == self.state().table() {
            return Ok(amount);
        }
        let mut occasion = match amount {
            1.. => Occasion::of(Moment::AboutToGain(Tally::Value(change.value)), change.seat, amount),
            _ if self.is_damage(change) => self.of_damage(Moment::Incoming, change, amount.saturating_neg()),
            _ => return Ok(amount),
        };
        match occasion.action {
            Some(hit) if self.action(hit).target == change.seat && self.is_void(hit)? => occasion.amount = 0,
            _ => self.occur(&mut occasion)?,
        }
        // Scripts go on to read the hit's damage, as what it dealt.
        let rules = self.rules();
        if let (Some(hit), Some(damage)) = (occasion.action, rules.terms.damage)
            && self.action(hit).value(&rules, damage) == amount.saturating_neg()
        {
            self.action_mut(hit)?.set_value(&rules, damage, occasion.amount);
        }
        amendments.append(&mut occasion.amendments);
        Ok(occasion.amount * amount.signum())
    }

    /// Comes before the scripts hear of the change, since they may end the match.
    #[inline(never)]
    pub(in crate::runtime) fn on_falling(&self, change: ValueChange, [before, after]: [i64; 2]) -> ScriptResult<()> {
        let has_fallen = Some(change.value) == self.state().rules.guide.health && before > 0 && after <= 0;
        if has_fallen { self.occur(&mut self.of_damage(Moment::Falls, change, before - after)) } else { Ok(()) }
    }

    #[inline(never)]
    pub(in crate::runtime) fn after_change(&self, change: ValueChange, moved: i64) -> ScriptResult<()> {
        let (tally, size) = (Tally::Value(change.value), moved.saturating_abs());
        if moved < 0 && self.is_damage(change) {
            let mut hit = self.of_damage(Moment::Hit, change, size);
            if self.state().rules.terms.keeps_history {
                self.note_damage(&hit, change.seat)?;
            }
            if let Some(id) = hit.action {
                let mut action = self.action_mut(id)?;
                action.course.dealt = action.course.dealt.saturating_add(size.try_into().unwrap_or(i32::MAX));
                drop(action);
                self.occur(&mut hit)?;
            }
            self.occur(&mut self.of_damage(Moment::Hurt, change, size))?;
        }
        self.occur_to(if moved > 0 { Moment::Gains(tally) } else { Moment::Loses(tally) }, change.seat, size).map(drop)
    }

    fn note_damage(&self, damage: &Occasion, victim: Seat) -> ScriptResult<()> {
        let (state, hits) = (&mut self.write()?.position.state, damage.action.is_some().into());
        state.note_deed(victim, Deed::HitTaken, hits);
        state.note_deed(victim, Deed::DamageTaken, damage.amount);
        if let Some(doer) = damage.doer {
            state.note_deed(doer, Deed::Hit, hits);
            state.note_deed(doer, Deed::DamageDealt, damage.amount);
        }
        Ok(())
    }

    /// A moment that concerns one fighter. Gives false if a line cancelled it.
    #[inline]
    pub(in crate::runtime) fn occur_to(&self, moment: Moment, seat: Seat, amount: i64) -> ScriptResult<bool> {
        let is_heard = self.state().rules.terms.hears(moment);
        if is_heard && amount != 0 { self.occur_to_holders(moment, seat, amount) } else { Ok(true) }
    }

    fn occur_to_holders(&self, moment: Moment, seat: Seat, amount: i64) -> ScriptResult<bool> {
        // The match's own value or status is everyone's.
        let state = self.state();
        let is_shared = match moment {
            Moment::Gains(tally) | Moment::Loses(tally) | Moment::AboutToGain(tally) => state.is_shared(tally),
            Moment::RunsOut(status) => state.is_shared(Tally::Status(status)),
            _ => false,
        };
        let seats: Vec<Seat> = state.fighters().filter(|&it| is_shared || it == seat).collect();
        drop(state);
        let mut goes_ahead = true;
        for mut occasion in seats.into_iter().map(|seat| Occasion::of(moment, seat, amount)) {
            self.occur(&mut occasion)?;
            goes_ahead &= !occasion.is_cancelled;
        }
        Ok(goes_ahead)
    }

    fn is_damage(&self, change: ValueChange) -> bool {
        Some(change.value) == self.state().rules.guide.health && !matches!(change.doing, Doing::Line)
    }

    fn of_damage(&self, moment: Moment, change: ValueChange, amount: i64) -> Occasion {
        let action = self.hit_behind(change);
        let bearer = || self.world().scratch.line().map(|carried| carried.bearer).filter(|&it| it != change.seat);
        let doer = action.map(|id| self.action(id).actor).or_else(bearer);
        Occasion { doer, target: Some(change.seat), action, ..Occasion::of(moment, change.seat, amount) }
    }

    /// A script that does not say whose doing it is, while a move lands on that fighter, means that move.
    fn hit_behind(&self, ValueChange { seat, doing, .. }: ValueChange) -> Option<ActionId> {
        let action = match doing {
            Doing::Action(id) => Some(id),
            Doing::Script => self.world().scratch.landing().filter(|&id| self.action(id).target == seat),
            Doing::Line | Doing::LineDamage => None,
        };
        let is_a_move = |&id: &ActionId| !self.state().rules.is_carried_only(self.action(id).thing);
        action.filter(|&id| self.action(id).actor != seat).filter(is_a_move)
    }

    #[inline(never)]
    pub(in crate::runtime) fn expire_lines(&self, clock: Seat) -> ScriptResult<()> {
        let mut expired = self.write()?.position.state.expire_lines(clock);
        expired.dedup_by_key(|it| (it.bearer, it.source));
        expired.iter().try_for_each(|it| {
            self.tell(|| format!("{} wears off {}.", self.rules().name(it.source), self.state().name(it.bearer)))
        })
    }
}
