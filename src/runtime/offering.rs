//! What is on a menu, and what keeps the rest off it.

use super::action::Action;
use super::halt::ScriptResult;
use super::handles::MenuId;
use super::host::Cx;
use super::menu::{Candidate, Obstacle};
use super::question::Offered;
use crate::ruleset::{CoreEvent, ThingId};
use crate::script::Value;
use crate::text::listed;

impl Cx<'_> {
    /// The moves in the open windows that fit, can be paid for and are allowed.
    pub(super) fn moves_on(&self, id: MenuId) -> ScriptResult<Vec<Offered>> {
        let mut moves = self.affordable(id)?;
        if self.is_heard(CoreEvent::Allow) {
            self.drop_disallowed(id, &mut moves)?;
        }
        Ok(moves)
    }

    fn affordable(&self, id: MenuId) -> ScriptResult<Vec<Offered>> {
        let world = self.world();
        let (state, menu) = (&world.position.state, &world.scratch[id]);
        let (purse, against) = (state.purse(menu.seat), menu.against.map(|id| &world.scratch[id]));
        let (mut moves, mut looked_at, might_afford) = (Vec::with_capacity(16), 0, purse.sieve());
        menu.each_playable(&state.seats[menu.seat.0].kit, |playable, loan| {
            looked_at += 1;
            // Most moves fail on their printed cost, which is the cheapest test.
            if (might_afford(&playable.outline) || loan.is_some_and(|loan| !loan.pays_cost))
                && let Ok(cost) = menu.judge(&state.rules, playable, loan, against, &purse)
            {
                moves.push(Offered::Move(Candidate {
                    playable: playable.clone(),
                    cost,
                    via: loan.map(|loan| loan.via),
                }));
            }
        });
        self.host.meter.burn(looked_at + purse.work.get())?;
        Ok(moves)
    }

    #[inline]
    pub fn action_for(&self, menu: MenuId, Candidate { playable, cost, via }: &Candidate) -> Action {
        let world = self.world();
        let (seat, against) = (world.scratch[menu].seat, world.scratch[menu].against);
        let target = against.map_or_else(|| world.position.state.foe(seat), |against| world.scratch[against].actor);
        Action { via: *via, against, ..Action::new(seat, target, playable.thing, cost.clone(), playable.uses.clone()) }
    }

    fn drop_disallowed(&self, menu: MenuId, moves: &mut Vec<Offered>) -> ScriptResult<()> {
        let rules = self.rules();
        let allow = rules.core_event(CoreEvent::Allow);
        let listens = |thing: ThingId| rules[thing].listeners.iter().any(|it| it.event == allow);
        let is_heard_of_all = {
            let state = self.state();
            !rules.events[allow].everywhere.is_empty()
                || !state.seats[self.menu(menu).seat.0].kit.own_listeners[allow].is_empty()
                || state.held().iter().any(|held| listens(rules.statuses[held.status].thing))
        };
        let mut at = 0;
        while let Some(Offered::Move(candidate)) = moves.get(at) {
            if (is_heard_of_all || listens(candidate.playable.thing)) && self.objection(menu, candidate)?.is_some() {
                moves.remove(at);
            } else {
                at += 1;
            }
        }
        Ok(())
    }

    /// The reason that an `allow` handler gives for keeping a move off the menu.
    fn objection(&self, menu: MenuId, candidate: &Candidate) -> ScriptResult<Option<Value>> {
        self.looking(None, || {
            let action = self.begin(self.action_for(menu, candidate))?;
            Ok(self.announce(CoreEvent::Allow, &[&action.into()])?.cancelled)
        })
    }

    /// Each move in the open windows that is not on the menu, with what keeps it off.
    pub(super) fn obstacles(&self, id: MenuId) -> ScriptResult<Vec<(ThingId, String)>> {
        let (rules, purse) = (self.rules(), self.state().purse(self.menu(id).seat));
        let mut judged = Vec::new();
        {
            let (state, menu) = (self.state(), self.menu(id));
            let against = menu.against.map(|id| self.action(id));
            menu.each_playable(&state.seats[menu.seat.0].kit, |playable, loan| {
                let verdict = menu.judge(&rules, playable, loan, against.as_deref(), &purse);
                judged.push((playable.clone(), loan.map(|loan| loan.via), verdict));
            });
        }
        let mut obstacles = Vec::new();
        for (playable, via, verdict) in judged {
            let reason = match verdict {
                Ok(cost) => {
                    self.objection(id, &Candidate { playable: playable.clone(), cost, via })?.map(|it| self.show(&it))
                }
                Err(Obstacle::Barred(reason)) => Some(self.show(&reason)),
                Err(Obstacle::DoesNotAnswer) => {
                    playable.against.as_ref().map(|tags| format!("it answers only what is {}", tags.text))
                }
                Err(Obstacle::Unpaid(cost)) => {
                    let short = purse.shortfall(&cost);
                    let short = short.iter().map(|(suit, count)| format!("{count} {}", rules.suits[suit].name));
                    Some(format!("{} short (it costs {})", listed(short, "and"), cost.show(&rules.suits)))
                }
            };
            obstacles.extend(reason.map(|reason| (playable.thing, reason)));
        }
        Ok(obstacles)
    }
}
