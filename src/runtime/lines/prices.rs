//! What a line or a move costs beyond its printed cards, and the lines that change a price.

use super::occasion::Firing;
use crate::ruleset::{CardSort, Carriage, Cost, Effect, Moment, Tally, Toll};
use crate::runtime::halt::ScriptResult;
use crate::runtime::handles::ActionId;
use crate::runtime::host::Cx;
use crate::state::{Carried, Pile, Seat};

/// A part of a price, with its amount worked out.
#[derive(Clone)]
pub struct Due {
    /// The line that asks for it.
    carried: Carried,
    toll: Toll,
    amount: i64,
}

/// A part of a price that cannot be paid, and how much of that the fighter has.
pub struct Shortfall(Due, i64);

impl Cx<'_> {
    pub(super) fn dues(&self, firing: &Firing) -> ScriptResult<Vec<Due>> {
        firing.carried.line.price.iter().map(|toll| self.due(firing, toll)).collect()
    }

    fn due(&self, firing: &Firing, toll: &Toll) -> ScriptResult<Due> {
        let amount = match toll {
            Toll::Tally(_, amount) | Toll::Discard { count: amount, .. } => self.amount(firing, amount)?.max(0),
            Toll::Cards(_) => 1,
        };
        Ok(Due { carried: firing.carried.clone(), toll: toll.clone(), amount })
    }

    /// What lines add to a move's price or, where the amount is negative, take off it.
    fn repricings(&self, id: ActionId) -> ScriptResult<Vec<Due>> {
        let (mut occasion, mut changes) = (self.of_move(Moment::Priced, id), Vec::new());
        for carried in self.hearers(&occasion)? {
            let firing = Firing::new(&carried, &mut occasion);
            for effect in if self.is_met(&firing)? { &carried.line.effects } else { &carried.line.otherwise } {
                if let Effect::Reprice { toll, is_more } = effect {
                    let due = self.due(&firing, toll)?;
                    changes.push(Due { amount: if *is_more { due.amount } else { -due.amount }, ..due });
                }
            }
        }
        Ok(changes)
    }

    /// The move's cards, as lines leave them. A card less is one of the suit that it takes most of.
    pub(in crate::runtime) fn repriced(&self, id: ActionId) -> ScriptResult<Cost> {
        let mut cards = self.action(id).cost.as_cards();
        for Due { toll, amount, .. } in self.repricings(id)? {
            match toll {
                Toll::Cards(cost) if amount > 0 => cost.iter().for_each(|(suit, count)| cards.add(suit, count)),
                Toll::Cards(cost) => cost.iter().for_each(|(suit, count)| _ = cards.take(suit, count)),
                Toll::Discard { .. } => {
                    for _ in 0..(-amount).min(cards.size().into()) {
                        let commonest = cards.suits().max_by_key(|&(_, count)| count);
                        commonest.into_iter().for_each(|(suit, _)| _ = cards.take(suit, 1));
                    }
                }
                Toll::Tally(..) => {}
            }
        }
        Ok(cards.as_cost())
    }

    /// All that a move costs but its cards, with each value named once.
    pub(super) fn dues_of_move(&self, id: ActionId) -> ScriptResult<Vec<Due>> {
        let (mut occasion, mut dues) = (self.of_move(Moment::Gate, id), Vec::new());
        for carried in self.gates(id) {
            dues.extend(self.dues(&Firing::new(&carried, &mut occasion))?);
        }
        let is_beyond_cards =
            |due: &Due| matches!((&due.toll, due.amount), (Toll::Tally(..), _) | (Toll::Discard { .. }, 1..));
        let mut merged: Vec<Due> = Vec::new();
        for due in dues.into_iter().chain(self.repricings(id)?).filter(is_beyond_cards) {
            let is_alike = |other: &&mut Due| match (&other.toll, &due.toll) {
                (Toll::Tally(one, _), Toll::Tally(other, _)) => one == other,
                pair => matches!(pair, (Toll::Discard { .. }, Toll::Discard { .. })),
            };
            match merged.iter_mut().find(is_alike) {
                Some(other) => other.amount = other.amount.saturating_add(due.amount),
                None => merged.push(due),
            }
        }
        Ok(merged)
    }

    /// `unpaid` is the move whose own cards are still in the hand, and are not to spare.
    pub(super) fn shortfall(&self, me: Seat, due: &Due, unpaid: Option<ActionId>) -> ScriptResult<Option<Shortfall>> {
        let (held, spare) = match &due.toll {
            Toll::Tally(tally, _) => (self.state().tally(me, *tally), self.spare(me, *tally)),
            Toll::Cards(cost) => (0, self.with_purse(me, |purse| purse.affords(cost))?.into()),
            Toll::Discard { from, .. } => {
                let own =
                    unpaid.map(|id| self.action(id)).map_or(0, |it| it.cost.size() + u32::from(it.card.is_some()));
                let spare = self.state().count(Pile { seat: me, zone: *from }, CardSort::Any) - i64::from(own);
                (spare, spare)
            }
        };
        Ok((due.amount > spare).then(|| Shortfall(due.clone(), held)))
    }

    /// How much a fighter could pay. Nobody pays with the last of their health.
    fn spare(&self, me: Seat, tally: Tally) -> i64 {
        let state = self.state();
        let least = match tally {
            Tally::Value(value) if Some(value) == state.rules.guide.health => 1,
            Tally::Value(value) => state.bound(me, state.rules.values[value].min).unwrap_or(0),
            Tally::Status(_) => 0,
        };
        state.tally(me, tally).saturating_sub(least).max(0)
    }

    pub(super) fn word_shortfall(&self, Shortfall(Due { toll, amount, .. }, held): &Shortfall) -> String {
        let rules = self.rules();
        match toll {
            Toll::Tally(tally, _) if held >= amount => {
                format!("it costs {amount} {}, which would leave you too few", rules.tally_name(*tally))
            }
            Toll::Tally(tally, _) => format!("it costs {amount} {}, and you have {held}", rules.tally_name(*tally)),
            Toll::Cards(cost) => format!("you cannot pay {}", cost.show(&rules.suits)),
            Toll::Discard { .. } => format!("it costs {amount} more of your cards, and you have {held} to spare"),
        }
    }

    /// Gives how much was paid.
    pub(super) fn pay_due(&self, me: Seat, Due { carried, toll, amount }: &Due) -> ScriptResult<i64> {
        let is_entered = self.world_mut().scratch.enter_line(carried);
        let paid = match toll {
            Toll::Tally(tally, _) => self.shift(me, *tally, -(*amount).clamp(0, self.spare(me, *tally))),
            Toll::Cards(cost) => self.pay(me, cost).and_then(|paid| {
                self.tell(|| format!("{} pays {}.", self.state().name(me), paid.show(&self.rules().suits)))?;
                Ok(paid.size().into())
            }),
            Toll::Discard { from, to, .. } => {
                self.send_cards(carried, [*from, *to].map(|zone| Pile { seat: me, zone }), *amount, Carriage::PLAIN)
            }
        };
        if is_entered {
            self.world_mut().scratch.leave_line();
        }
        paid
    }
}
