//! What a simulation counts in a match: who won the toss, what was played, and what damage it did.

use super::action::{Action, ActionId};
use super::host::{Cx, Res};
use super::world::{Mode, World};
use crate::ruleset::{Ruleset, ThingId};
use crate::state::Seat;

#[derive(Debug, Clone, Default)]
pub struct Tally {
    /// The side that won the first toss, if there was one.
    pub toss: Option<usize>,
    pub deeds: Vec<Deed>,
    health: Option<usize>,
    /// The action whose values a script read last, which is the one being resolved.
    in_hand: Option<ActionId>,
}

/// A thing being played, or doing damage.
#[derive(Debug, Clone, Copy)]
pub struct Deed {
    pub seat: Seat,
    pub thing: ThingId,
    pub uses: u64,
    pub damage: u64,
}

impl Tally {
    pub fn new(rules: &Ruleset) -> Self {
        Self { health: rules.health(), ..Self::default() }
    }

    pub(super) fn note_toss(&mut self, side: usize) {
        self.toss.get_or_insert(side);
    }

    pub(super) fn note_reading(&mut self, action: Option<ActionId>) {
        self.in_hand = action;
    }

    /// Takes over what a step has counted. A step that waits is played again, so this comes at its end.
    pub(super) fn absorb(&mut self, step: &mut Tally) {
        self.toss = self.toss.or(step.toss.take());
        self.deeds.append(&mut step.deeds);
    }

    pub(super) fn for_a_step(&self) -> Self {
        Self { health: self.health, ..Self::default() }
    }
}

impl Cx<'_> {
    /// Begins an action that is really played, and not only weighed.
    pub fn play(&self, action: Action) -> Res<ActionId> {
        let deed = |thing: ThingId| Deed { seat: action.actor, thing, uses: 1, damage: 0 };
        if let World { tally: Some(tally), mode: Mode::Play | Mode::Sealed, .. } = &mut *self.world() {
            tally.deeds.push(deed(action.thing));
            tally.deeds.extend(action.via.map(deed));
        }
        self.begin(action)
    }
}

impl World {
    /// Credits a fall in health to the status that is at work, or else to the action aimed at the victim.
    pub(super) fn note_fall(&mut self, victim: Seat, value: usize, damage: u64) {
        let Some(tally) = self.tally.as_mut().filter(|tally| tally.health == Some(value)) else { return };
        let state = &self.position.state;
        let source = self.raising.last().and_then(|raising| Some(raising.listener.as_ref()?.source));
        let status = source.filter(|&source| state.rules.statuses.iter().any(|status| status.thing == source));
        let mut actions =
            tally.in_hand.and_then(|id| self.actions.get(id.0)).into_iter().chain(self.actions.iter().rev());
        let cause = status.map(|status| (state.foe(victim), status)).or_else(|| {
            actions.find(|it| it.target == victim && it.actor != victim).map(|action| (action.actor, action.thing))
        });
        tally.deeds.extend(cause.map(|(seat, thing)| Deed { seat, thing, uses: 0, damage }));
    }
}
