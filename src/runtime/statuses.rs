//! Gaining and losing statuses, with their events and their lines in the log.

use super::halt::{ScriptResult, fail};
use super::host::Cx;
use crate::ruleset::{CoreEvent, Moment, Tally, ThingId};
use crate::state::{Held, Seat};

/// Doses of a status that run out together count as one.
const MOST_HELD: usize = 500;

impl Cx<'_> {
    /// `lasting` is for how many turns, and whose, if that is not as the status declares.
    pub fn gain(&self, me: Seat, status: usize, stacks: i64, lasting: Option<(i64, Seat)>) -> ScriptResult<()> {
        let lasting = lasting.map(|(turns, whose)| (Some(turns.clamp(0, u32::MAX.into()) as u32), whose));
        self.gain_for(me, status, stacks, lasting)
    }

    /// The same, where no number of turns is for ever.
    pub(super) fn gain_for(
        &self,
        me: Seat,
        status: usize,
        stacks: i64,
        lasting: Option<(Option<u32>, Seat)>,
    ) -> ScriptResult<()> {
        let (rules, tally) = (self.rules(), Tally::Status(status));
        let def = &rules.statuses[status];
        if stacks <= 0 || self.announce(CoreEvent::StatusGain, &[&me.into(), &def.thing.into()])?.cancelled.is_some() {
            return Ok(());
        }
        if !self.occur_to(Moment::AboutToGain(tally), me, stacks)? {
            return Ok(());
        }
        let (turns, clock) = lasting.unwrap_or((def.lasts, me));
        let is_news = def.stacks || self.state().stacks(me, status) == 0;
        self.host.meter.burn(self.state().held().len())?;
        let bearer = self.state().bearer(me, status);
        self.write()?.position.state.gain(Held { bearer, status, stacks, turns, clock });
        if self.state().held().len() > MOST_HELD {
            return fail(format!(
                "a match holds at most {MOST_HELD} doses of statuses that run out at different times"
            ));
        }
        if is_news {
            self.tell(|| self.status_line(me, def.thing, "gained", "gains"))?;
            self.occur_to(Moment::Gains(tally), me, stacks)?;
        }
        Ok(())
    }

    pub fn lose(&self, me: Seat, status: usize, stacks: i64) -> ScriptResult<()> {
        let held = self.state().stacks(me, status);
        if stacks <= 0 || held == 0 {
            return Ok(());
        }
        self.write()?.position.state.lose(me, status, stacks);
        self.after_losing(me, status, stacks.min(held))
    }

    pub fn expire_statuses(&self, clock: Seat) -> ScriptResult<()> {
        if self.state().has_ledger() {
            self.expire_lines(clock)?;
        }
        loop {
            let Some(expired) = self.write()?.position.state.expire_one(clock) else { return Ok(()) };
            let bearer = if expired.bearer == self.state().table() { clock } else { expired.bearer };
            self.after_losing(bearer, expired.status, expired.stacks)?;
            self.occur_to(Moment::RunsOut(expired.status), bearer, expired.stacks)?;
        }
    }

    fn after_losing(&self, me: Seat, status: usize, stacks: i64) -> ScriptResult<()> {
        if self.state().stacks(me, status) == 0 {
            let thing = self.state().rules.statuses[status].thing;
            self.tell(|| self.status_line(me, thing, "lost", "loses"))?;
            self.consult(thing, CoreEvent::StatusLost, &[&me.into(), &thing.into()])?;
            self.announce(CoreEvent::StatusLost, &[&me.into(), &thing.into()])?;
            self.occur_to(Moment::Loses(Tally::Status(status)), me, stacks)?;
        }
        Ok(())
    }

    fn status_line(&self, me: Seat, status: ThingId, field: &str, verb: &str) -> String {
        let (state, rules) = (self.state(), self.rules());
        let bearer = state.name(state.bearer(me, rules[status].index));
        let usual = || format!("{bearer} {verb} {}.", rules.name(status));
        rules.text(status, field).map_or_else(usual, |line| line.replace("{}", state.name(me)))
    }
}
