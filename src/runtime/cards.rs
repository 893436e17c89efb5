//! Seeing, drawing and paying cards.

use std::rc::Rc;

use super::activity::Mode;
use super::halt::{Halt, ScriptResult, fail};
use super::handles::Object;
use super::host::Cx;
use super::question::{Offered, Question};
use crate::record::{Answer, Position, Shape};
use crate::ruleset::{CardSort, Cards, Cost, Moment};
use crate::state::{Depth, Handful, Pile, Purse, Seat};

impl Cx<'_> {
    /// A pile's cards, unless a bot is looking that may not see them.
    pub fn read_cards(&self, pile: Pile) -> ScriptResult<Cards> {
        self.decider().before_reading(&mut self.world_mut(), pile);
        let world = self.world();
        match world.activity.mode() {
            Mode::Look { viewer: Some(viewer), .. } if !world.position.state.can_see(viewer, pile) => {
                fail("a bot cannot see these cards")
            }
            _ => Ok(world.position.state.suits_in(pile)),
        }
    }

    pub fn with_purse<T>(&self, seat: Seat, work: impl FnOnce(&Purse) -> T) -> ScriptResult<T> {
        let pile = self.state().paying_pile(seat);
        let cards = pile.map_or(Ok(Cards::default()), |pile| self.read_cards(pile))?;
        let purse = self.state().purse_of(seat, cards);
        let result = work(&purse);
        self.host.meter.burn(purse.work.get())?;
        Ok(result)
    }

    pub fn draw(&self, pile: Pile, count: u16) -> ScriptResult<()> {
        let Some(deck) = self.state().rules.zones[pile.zone].draws_from else {
            return fail("this zone has no `draws from`");
        };
        if !self.state().rules.terms.hears(Moment::Draws) {
            return self.deal(pile.beside(deck), pile, count);
        }
        let before = self.state().count(pile, CardSort::Any);
        self.deal(pile.beside(deck), pile, count)?;
        let drawn = self.state().count(pile, CardSort::Any) - before;
        self.occur_to(Moment::Draws, pile.seat, drawn).map(drop)
    }

    /// Gives up cards of a pile other than as a payment.
    pub fn discard(&self, from: Pile, to: Pile, cards: &Handful) -> ScriptResult<()> {
        self.move_handful(from, to, cards, Depth::Middle)?;
        self.occur_to(Moment::Discards, from.seat, cards.size().into()).map(drop)
    }

    pub fn deal(&self, from: Pile, to: Pile, count: u16) -> ScriptResult<()> {
        self.host.meter.burn(count.into())?;
        if self.state().has_named_cards() {
            self.charge_for_moving([from, to], (count as usize).min(self.state().stack(from).len() + 1))?;
        }
        let world = &mut **self.write()?;
        let Position { state, chance, .. } = &mut world.position;
        for _ in 0..count {
            state.refill_if_empty(from);
            if !state.draw_card(from, to, |bound| world.observers.note_outcome(chance.below(bound))) {
                break;
            }
        }
        Ok(())
    }

    /// Pays the usual way, or asks how if the fighter wants to be asked.
    pub fn pay(&self, seat: Seat, cost: &Cost) -> ScriptResult<Cost> {
        let asks_details = self.write()?.position.asks_details >> seat.0 & 1 == 1;
        let payment = if asks_details {
            self.reach_choice()?;
            let mut ways = self.with_purse(seat, |purse| purse.ways(cost))?;
            let items = ways.iter().map(|way| Offered::Other(way.cards.as_cost().into_value())).collect();
            let prompt = format!("Pay {} with", cost.show(&self.rules().suits));
            let question =
                Question { is_detail: true, ..self.question(seat, prompt.into(), Shape::One, items, Answer::One(0)) };
            let chosen = self.ask(&Rc::new(question))?.index().filter(|&at| at < ways.len());
            chosen.map(|at| ways.swap_remove(at))
        } else {
            self.with_purse(seat, |purse| purse.usual(cost))?
        };
        let Some(payment) = payment else {
            if self.state().paying_pile(seat).is_some_and(|pile| self.decider().takes_blame_for(pile)) {
                return Err(Halt::StepEnds);
            }
            return fail(format!("{} cannot pay {}", self.state().name(seat), cost.show(&self.rules().suits)));
        };
        self.write()?.position.state.pay(seat, &payment);
        let paid = payment.cards.as_cost();
        if self.world().observers.wants_lines() {
            self.note_stand_ins(seat, cost, &paid);
        }
        Ok(paid)
    }

    #[cold]
    fn note_stand_ins(&self, seat: Seat, cost: &Cost, paid: &Cost) {
        let beyond = |one: &Cost, other: &Cost| {
            let mut rest = one.as_cards();
            other.iter().for_each(|(suit, count)| _ = rest.take(suit, count));
            (rest.size() > 0).then(|| rest.as_cost().show(&self.rules().suits))
        };
        if let Some((given, owed)) = beyond(paid, cost).zip(beyond(cost, paid)) {
            let (name, cost) = (self.state().name(seat).to_owned(), cost.show(&self.rules().suits));
            let words = format!("{name} owed {cost}, and paid {given} in place of {owed}, as wild or converted cards.");
            self.world_mut().observers.journal().into_iter().for_each(|it| it.stand_ins.push(words.clone()));
        }
    }
}
