//! Bringing a fighter into a fight that has begun.

use super::halt::ScriptResult;
use super::host::Cx;
use crate::record::Arrival;
use crate::ruleset::CoreEvent;
use crate::state::{Seated, State};
use crate::text::{Key, Problem};

impl Cx<'_> {
    pub(super) fn arrive(&self, Arrival { fighter, ally, record }: &Arrival) -> ScriptResult<()> {
        let rules = self.rules();
        let thing = rules.require_fighter(fighter)?;
        let (seat, ally, record) = {
            let state = &mut self.world_mut().position.state;
            let unknown = || Problem::unknown("fighter in this match", ally, state.seats.iter().map(|it| &it.name));
            let ally = state.seat_named(&Key::of(ally)).ok_or_else(unknown)?;
            let side = state.side(ally);
            State::check_team(&rules, state.seats.iter().filter(|it| it.side == side).count() + 1)?;
            State::check_crowd(state.seats.len() + 1)?;
            let name = Seated::name_among(&state.seats, &rules, thing);
            let record = record.as_ref().filter(|_| name == rules.name(thing));
            let seated = Seated { name, side, thing, kit: self.host.names.kit(&rules, thing) };
            (state.seat_newcomer(seated, record), ally, record)
        };
        self.world_mut().activity.set_joining(true);
        self.announce(if record.is_some() { CoreEvent::Rejoin } else { CoreEvent::Join }, &[&seat.into()])?;
        self.world_mut().activity.set_joining(false);
        self.tell(|| format!("{} joins {}'s side.", self.state().name(seat), self.state().name(ally)))?;
        rules.newer_event("arrive").map_or(Ok(()), |event| self.raise(event, &[&seat.into(), &ally.into()]).map(drop))
    }
}
