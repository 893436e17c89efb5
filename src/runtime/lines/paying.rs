//! A line's price, and the choices that it leaves to its fighter.

use std::rc::Rc;

use super::occasion::Firing;
use crate::record::{Answer, Shape};
use crate::ruleset::{Amount, Moment, Tally, Toll, Who};
use crate::runtime::halt::ScriptResult;
use crate::runtime::host::Cx;
use crate::runtime::question::Offered;
use crate::script::Value;
use crate::state::{Carried, Pile, Seat};
use crate::text::capitalised;

/// A part of a price that cannot be paid: its place, what it comes to, and what the fighter has.
pub struct Shortfall {
    toll: usize,
    needed: i64,
    held: i64,
}

impl Cx<'_> {
    pub(super) fn amount(&self, firing: &Firing, amount: &Amount) -> ScriptResult<i64> {
        self.reckon(firing, |scene, die| scene.amount(amount, die))
    }

    pub(super) fn shortfall(&self, firing: &Firing) -> ScriptResult<Option<Shortfall>> {
        let me = firing.cast.me;
        for (at, toll) in firing.carried.line.price.iter().enumerate() {
            let (needed, held, spare) = match toll {
                Toll::Tally(tally, amount) => {
                    let held = self.state().tally(me, *tally);
                    (self.amount(firing, amount)?, held, self.spare(me, *tally))
                }
                Toll::Cards(cost) => (1, 0, self.with_purse(me, |purse| purse.affords(cost))?.into()),
                Toll::Discard { from, count, .. } => {
                    let is_unpaid = firing.occasion.moment == Moment::Gate;
                    let own = firing
                        .occasion
                        .action
                        .filter(|_| is_unpaid)
                        .map_or(0, |id| self.action(id).cost.size() + u32::from(self.action(id).card.is_some()));
                    let spare = self.state().count(Pile { seat: me, zone: *from }, None) - i64::from(own);
                    (self.amount(firing, count)?, spare, spare)
                }
            };
            if needed > spare {
                return Ok(Some(Shortfall { toll: at, needed, held }));
            }
        }
        Ok(None)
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

    pub(super) fn word_shortfall(&self, carried: &Carried, &Shortfall { toll, needed, held }: &Shortfall) -> String {
        let rules = self.rules();
        match &carried.line.price[toll] {
            Toll::Tally(tally, _) if held >= needed => {
                format!("it costs {needed} {}, which would leave you too few", rules.tally_name(*tally))
            }
            Toll::Tally(tally, _) => format!("it costs {needed} {}, and you have {held}", rules.tally_name(*tally)),
            Toll::Cards(cost) => format!("you cannot pay {}", cost.show(&rules.suits)),
            Toll::Discard { .. } => format!("it costs {needed} more of your cards, and you have {held} to spare"),
        }
    }

    pub(super) fn pay_tolls(&self, firing: &mut Firing) -> ScriptResult<()> {
        let (carried, me) = (firing.carried, firing.cast.me);
        for toll in &carried.line.price {
            firing.cast.that_much = match toll {
                Toll::Tally(tally, amount) => {
                    let amount = self.amount(firing, amount)?.clamp(0, self.spare(me, *tally));
                    self.shift(me, *tally, -amount)?
                }
                Toll::Cards(cost) => {
                    let paid = self.pay(me, cost)?;
                    self.tell(|| format!("{} pays {}.", self.state().name(me), paid.show(&self.rules().suits)))?;
                    paid.size().into()
                }
                Toll::Discard { from, to, count } => {
                    let [from, to] = [*from, *to].map(|zone| Pile { seat: me, zone });
                    self.send_cards(carried, [from, to], self.amount(firing, count)?, None, false)?
                }
            };
        }
        // A price does not hide how much the moment itself was of.
        if firing.occasion.amount != 0 {
            firing.cast.that_much = firing.occasion.amount;
        }
        Ok(())
    }

    pub(super) fn agrees(&self, carried: &Carried) -> ScriptResult<bool> {
        let prompt = format!("{}: {}?", self.rules().name(carried.source), capitalised(carried.line.text.text()));
        Ok(self.pick(carried, "may", prompt, vec![Value::True, Value::False])? == 0)
    }

    /// Those whom an effect is for. Of `a foe` or `an ally`, the line's fighter picks one.
    pub(super) fn recipients(&self, firing: &Firing, who: Who) -> ScriptResult<Vec<Seat>> {
        let seats = self.reckon(firing, |scene, _| Ok(scene.fighters(who).to_vec()))?;
        if !who.is_a_choice() || seats.len() < 2 {
            return Ok(seats);
        }
        let prompt = format!("{}: on whom?", self.rules().name(firing.carried.source));
        Ok(vec![seats[self.pick(firing.carried, "whom", prompt, seats.iter().map(|&it| it.into()).collect())?]])
    }

    /// The first is the default.
    fn pick(&self, carried: &Carried, name: &str, prompt: String, options: Vec<Value>) -> ScriptResult<usize> {
        self.reach_choice()?;
        self.name_question(carried, name);
        let options = options.into_iter().map(Offered::Other).collect();
        let question = self.question(carried.bearer, prompt.into(), Shape::One, options, Answer::One(0));
        Ok(self.ask(&Rc::new(question))?.index().unwrap_or(0))
    }

    pub(super) fn name_question(&self, carried: &Carried, name: &str) {
        let id = format!("{} {name}", self.rules().title(carried.source));
        self.world_mut().scratch.name_next_question(id.into());
    }
}
