//! What is on a menu, and what keeps the rest off it.

use std::rc::Rc;

use itertools::Itertools;

use super::action::Action;
use super::halt::ScriptResult;
use super::handles::MenuId;
use super::host::Cx;
use super::lines::Refusal;
use super::menu::{Candidate, Loan, Menu, Obstacle};
use super::question::Offered;
use crate::ruleset::{CoreEvent, Moment, Playable, ThingId};
use crate::script::Value;
use crate::state::{CardId, Purse};
use crate::text::listed;

impl Cx<'_> {
    /// The moves in the open windows that fit, can be paid for and are allowed.
    pub(super) fn moves_on(&self, id: MenuId) -> ScriptResult<Vec<Offered>> {
        let (has_lines, has_prices) = {
            let terms = &self.state().rules.terms;
            (terms.follows_play, terms.hears(Moment::Priced))
        };
        let mut moves = if has_prices { self.affordable_as_repriced(id)? } else { self.affordable(id)? };
        if self.is_heard(CoreEvent::Allow) {
            self.drop_disallowed(id, &mut moves)?;
        }
        if has_lines {
            self.drop_refused(id, &mut moves)?;
        }
        Ok(moves)
    }

    #[inline(never)]
    fn drop_refused(&self, menu: MenuId, moves: &mut Vec<Offered>) -> ScriptResult<()> {
        let against = self.menu(menu).against;
        if against.map(|against| self.is_void(against)).transpose()? == Some(true) {
            moves.clear();
        }
        let (rules, mut at) = (self.rules(), 0);
        let is_heard_of_all = rules.terms.hears_any(&[Moment::Listed, Moment::Answerable, Moment::Priced]);
        let has_gate = |thing: ThingId| rules[thing].all_lines().any(|line| line.when.moment == Moment::Gate);
        while let Some(Offered::Move(candidate)) = moves.get(at) {
            let is_in_doubt =
                is_heard_of_all || has_gate(candidate.playable.thing) || candidate.via.is_some_and(has_gate);
            if is_in_doubt && self.refusal_of(menu, candidate)?.is_some() {
                moves.remove(at);
            } else {
                at += 1;
            }
        }
        Ok(())
    }

    fn refusal_of(&self, menu: MenuId, candidate: &Candidate) -> ScriptResult<Option<Refusal>> {
        self.looking(None, || self.refusal(self.begin(self.action_for(menu, candidate))?))
    }

    fn affordable(&self, id: MenuId) -> ScriptResult<Vec<Offered>> {
        let world = self.world();
        let (state, menu) = (&world.position.state, &world.scratch[id]);
        let (purse, against) = (state.purse(menu.seat), menu.against.map(|id| &world.scratch[id]));
        let (mut moves, mut looked_at, might_afford) = (Vec::with_capacity(16), 0, purse.sieve());
        if state.has_named_cards() {
            self.each_card_on(menu, &purse, |card, playable, purse| {
                let cost = menu.judge(&state.rules, playable, None, against, purse);
                let candidate = |cost| Candidate { playable: playable.clone(), cost, via: None, card: Some(card) };
                moves.extend(cost.map(candidate).map(Offered::Move));
                looked_at += 1 + purse.work.take();
            });
        }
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
                    card: None,
                }));
            }
        });
        self.host.meter.burn(looked_at + purse.work.get())?;
        Ok(moves)
    }

    /// Visits each way to play a named card in the open windows, with what is left to pay for it.
    /// Copies that are alike count once.
    fn each_card_on(&self, menu: &Menu, purse: &Purse, mut visit: impl FnMut(CardId, &Rc<Playable>, &Purse)) {
        let (state, hand) = (self.state(), self.state().paying_pile(menu.seat));
        let cards = hand.iter().chain(&menu.piles).flat_map(|&pile| state.stack(pile).iter());
        for card in cards.filter(|&card| state.knows_card(menu.seat, card)).unique_by(|&card| &state.card(card).face) {
            let purse = purse.without(state.suit_of(card).filter(|_| hand.is_some_and(|it| state.is_in(card, it))));
            let ways = self.host.meter.unmetered(|| self.host.names.ways(&state.rules, state.card(card).face.thing));
            let open = ways.iter().filter(|(window, _)| menu.windows.contains(window));
            open.for_each(|(_, playable)| visit(card, playable, &purse));
        }
    }

    #[inline]
    pub fn action_for(&self, menu: MenuId, Candidate { playable, cost, via, card }: &Candidate) -> Action {
        let world = self.world();
        let (seat, against) = (world.scratch[menu].seat, world.scratch[menu].against);
        let target = against.map_or_else(|| world.position.state.foe(seat), |against| world.scratch[against].actor);
        let action = Action::new(seat, target, playable.thing, cost.clone(), playable.uses.clone());
        Action { via: *via, card: *card, against, ..action }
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

    #[inline(never)]
    fn affordable_as_repriced(&self, id: MenuId) -> ScriptResult<Vec<Offered>> {
        let fitting = self.judge_all(id)?.into_iter().filter(|(.., obstacle)| obstacle.is_none());
        Ok(fitting.map(|(candidate, ..)| Offered::Move(candidate)).collect())
    }

    /// Each move in the open windows, with the cards that could pay for it and whatever is in its way.
    fn judge_all(&self, id: MenuId) -> ScriptResult<Vec<(Candidate, Purse, Option<Obstacle>)>> {
        let (rules, purse) = (self.rules(), self.state().purse(self.menu(id).seat));
        let mut judged = Vec::new();
        {
            let (state, menu) = (self.state(), self.menu(id));
            let against = menu.against.map(|id| self.action(id));
            let mut judge = |playable: &Rc<Playable>, loan: Option<&Loan>, card: Option<CardId>, purse: &Purse| {
                let verdict = menu.judge(&rules, playable, loan, against.as_deref(), purse);
                judged.push((playable.clone(), loan.map(|loan| loan.via), card, purse.clone(), verdict));
            };
            self.each_card_on(&menu, &purse, |card, playable, purse| judge(playable, None, Some(card), purse));
            menu.each_playable(&state.seats[menu.seat.0].kit, |playable, loan| judge(playable, loan, None, &purse));
        }
        self.host.meter.burn(judged.len())?;
        let repriced = |(playable, via, card, purse, verdict): (Rc<Playable>, _, _, Purse, _)| {
            let mut candidate = Candidate { cost: playable.cost.clone(), playable, via, card };
            candidate.cost = match verdict {
                Ok(cost) | Err(Obstacle::Unpaid(cost)) => cost,
                Err(other) => return Ok((candidate, purse, Some(other))),
            };
            if rules.terms.hears(Moment::Priced) {
                candidate.cost = self.looking(None, || self.repriced(self.begin(self.action_for(id, &candidate))?))?;
            }
            let obstacle = (!purse.affords(&candidate.cost)).then(|| Obstacle::Unpaid(candidate.cost.clone()));
            Ok((candidate, purse, obstacle))
        };
        judged.into_iter().map(repriced).collect()
    }

    /// Each move in the open windows that is not on the menu, with what keeps it off.
    pub(super) fn obstacles(&self, id: MenuId) -> ScriptResult<Vec<(ThingId, String)>> {
        let (rules, mut obstacles) = (self.rules(), Vec::new());
        for (candidate, purse, obstacle) in self.judge_all(id)? {
            let playable = &candidate.playable;
            let reason = match obstacle {
                None => {
                    let refusal =
                        rules.terms.follows_play.then(|| self.refusal_of(id, &candidate)).transpose()?.flatten();
                    self.objection(id, &candidate)?
                        .map(|it| self.show(&it))
                        .or(refusal.map(|it| self.word_refusal(&it)))
                }
                Some(Obstacle::Barred(reason)) => Some(self.show(&reason)),
                Some(Obstacle::DoesNotAnswer) => {
                    playable.against.as_ref().map(|tags| format!("it answers only what is {}", tags.text))
                }
                Some(Obstacle::Unpaid(cost)) => {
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
