//! Bringing each effect about.

use super::occasion::Firing;
use crate::ruleset::{Adjustment, Amount, Change, Effect, Lasting, Moment, Tally, Who};
use crate::runtime::change::Doing;
use crate::runtime::halt::{Halt, ScriptResult, fail};
use crate::runtime::handles::{ActionId, Keywords, Object};
use crate::runtime::host::Cx;
use crate::runtime::names::NameKind;
use crate::runtime::writing::Owner;
use crate::script::Value;
use crate::state::{Ongoing, Outcome, Pile, Seat};
use crate::text::{capitalised, identifier};

const MOST_ONGOING: usize = 500;
/// A function that gives a status may well do so one stack at a time.
const MOST_GIVEN: i64 = 1000;

impl Cx<'_> {
    pub(super) fn bring_about(&self, effect: &Effect, firing: &mut Firing) -> ScriptResult<()> {
        let who = match *effect {
            Effect::Change { who, .. }
            | Effect::Damage(who, _)
            | Effect::Steal(who, ..)
            | Effect::Swap(who, _)
            | Effect::Cleanse(who)
            | Effect::Draw { who, .. }
            | Effect::MoveCards { from: (who, _), .. }
            | Effect::Cards(who, _)
            | Effect::Win(who, _)
            | Effect::Grant { who, .. } => who,
            _ => return self.change_the_move(effect, firing),
        };
        let mut total = 0_i64;
        for seat in self.recipients(firing, who)? {
            firing.cast.each = seat;
            total = total.saturating_add(self.affect(seat, effect, firing)?);
        }
        (firing.cast.each, firing.cast.that_much) = (firing.cast.me, total);
        Ok(())
    }

    /// Gives how much it came to.
    fn affect(&self, seat: Seat, effect: &Effect, firing: &Firing) -> ScriptResult<i64> {
        let me = firing.cast.me;
        let amount = |amount: &Amount| self.amount(firing, amount).map(|it| it.max(0));
        match effect {
            Effect::Change { tally: Tally::Status(status), change: Change::Up, amount: stacks, lasting, .. } => {
                let stacks = amount(stacks)?;
                let lasting = lasting.as_ref().map(|lasting| self.time(lasting, firing)).transpose()?;
                self.give(seat, *status, stacks, lasting).map(|()| stacks)
            }
            Effect::Change { tally, change: Change::Up, amount: more, .. } => self.shift(seat, *tally, amount(more)?),
            Effect::Change { tally, change: Change::Down, amount: less, .. } => {
                self.shift(seat, *tally, -amount(less)?)
            }
            Effect::Change { tally, amount: level, .. } => {
                let (level, now) = (self.amount(firing, level)?, self.state().tally(seat, *tally));
                self.shift(seat, *tally, level.saturating_sub(now))
            }
            Effect::Damage(_, damage) => self.deal_damage(seat, amount(damage)?, firing),
            Effect::Steal(_, tally, wanted) => {
                let held = self.state().tally(seat, *tally).max(0);
                let taken = self.shift(seat, *tally, -amount(wanted)?.min(held))?;
                self.shift(me, *tally, taken).map(|_| taken)
            }
            Effect::Swap(_, value) => {
                let gap = self.state().value(seat, *value).saturating_sub(self.state().value(me, *value));
                self.shift(me, Tally::Value(*value), gap)?;
                self.shift(seat, Tally::Value(*value), gap.saturating_neg())
            }
            Effect::Cleanse(_) => {
                let own = |&status: &usize| self.state().bearer(seat, status) == seat;
                let held: Vec<usize> = self.state().statuses(seat).filter(own).collect();
                held.iter().try_for_each(|&status| self.lose(seat, status, i64::MAX)).map(|()| held.len() as i64)
            }
            Effect::Draw { zone, count, .. } => self.draw_cards(Pile { seat, zone: *zone }, amount(count)?),
            Effect::MoveCards { from, to, count, carriage } => {
                let receiver =
                    if to.0 == from.0 { Some(seat) } else { self.recipients(firing, to.0)?.first().copied() };
                let piles = [Pile { seat, zone: from.1 }, Pile { seat: receiver.unwrap_or(me), zone: to.1 }];
                self.send_cards(firing.carried, piles, amount(count)?, *carriage)
            }
            Effect::Cards(_, effect) => self.affect_cards(seat, effect, firing),
            Effect::Win(_, ending) => {
                let (ending, side) = (self.rules().name(*ending).to_owned(), self.state().side(seat));
                self.tell(|| format!("{} wins by {ending}.", self.state().name(seat)))?;
                self.write()?.position.state.outcome = Some(Outcome { winner: Some(side), ending });
                Err(Halt::StepEnds)
            }
            Effect::Grant { line, amount, lasting, is_once, .. } => {
                let (amount, (turns, clock)) = (self.amount(firing, amount)?, self.time(lasting, firing)?);
                let ongoing = Ongoing {
                    bearer: seat,
                    source: firing.carried.source,
                    line: line.clone(),
                    amount,
                    turns: u32::try_from(turns).ok(),
                    clock,
                    starts_at: if let Lasting::Later { first, last, .. } = lasting {
                        (last - first) as u32
                    } else {
                        u32::MAX
                    },
                    ends_early: matches!(lasting, Lasting::UntilTurnOf(_)),
                    is_once: *is_once,
                    used_on: None,
                };
                self.begin_ongoing(ongoing).map(|()| amount.saturating_abs())
            }
            _ => Ok(0),
        }
    }

    fn begin_ongoing(&self, ongoing: Ongoing) -> ScriptResult<()> {
        if self.state().ongoing().count() >= MOST_ONGOING {
            return fail(format!("a match holds at most {MOST_ONGOING} lasting effects of rules"));
        }
        self.tell(|| {
            let (state, text) = (self.state(), capitalised(ongoing.line.text.text()));
            format!("{} is under {}: {text}.", state.name(ongoing.bearer), state.rules.name(ongoing.source))
        })?;
        self.write()?.position.state.grant(ongoing);
        Ok(())
    }

    /// So many turns of whom. Fewer than none is for ever.
    fn time(&self, lasting: &Lasting, firing: &Firing) -> ScriptResult<(i64, Seat)> {
        let each = firing.cast.each;
        let clock = |who: Who| self.reckon(firing, |scene, _| Ok(scene.fighters(who).first().copied().unwrap_or(each)));
        Ok(match lasting {
            Lasting::Turns(turns, whose) => (self.amount(firing, turns)?.clamp(0, i32::MAX.into()), clock(*whose)?),
            Lasting::Later { last, of, .. } => (*last, clock(*of)?),
            Lasting::UntilTurnOf(whose) => (1, clock(*whose)?),
            Lasting::ThisTurn => (0, self.state().active.unwrap_or(each)),
            Lasting::Match => (-1, each),
        })
    }

    fn give(&self, seat: Seat, status: usize, stacks: i64, lasting: Option<(i64, Seat)>) -> ScriptResult<()> {
        let rules = self.rules();
        match (rules.terms.givers.iter().find(|giver| giver.0 == status), lasting) {
            (Some((_, function)), None) => {
                let give = |given: &mut [Value]| {
                    given[0].set(seat.into());
                    given[1].set(stacks.min(MOST_GIVEN).into());
                };
                self.call(self.host.scripts()?.function(&identifier(function.text()), 2), give).map(drop)
            }
            _ => self.gain_for(seat, status, stacks, lasting.map(|(turns, clock)| (u32::try_from(turns).ok(), clock))),
        }
    }

    /// Adds to what a fighter has, or takes from it. A loss of health is no damage. Gives how far it moved.
    pub(super) fn shift(&self, seat: Seat, tally: Tally, amount: i64) -> ScriptResult<i64> {
        let (rules, before) = (self.rules(), self.state().tally(seat, tally));
        match tally {
            Tally::Status(status) if amount > 0 => self.give(seat, status, amount, None)?,
            Tally::Status(status) => self.lose(seat, status, amount.saturating_neg())?,
            Tally::Value(value) => {
                let number = before.saturating_add(amount);
                let number = if rules.values[value].is_flag { number.clamp(0, 1) } else { number };
                self.change_value(Owner::Seat(seat), value, number, Doing::Line)?;
            }
        }
        Ok(self.state().tally(seat, tally).saturating_sub(before).saturating_abs())
    }

    /// What a move's own line deals to a foe is a hit of that move.
    fn deal_damage(&self, victim: Seat, damage: i64, firing: &Firing) -> ScriptResult<i64> {
        let Some(health) = self.rules().guide.health else { return Ok(0) };
        let is_a_hit = firing.carried.line.is_of_the_move() && victim != firing.cast.me;
        let cause = firing.occasion.action.filter(|_| is_a_hit).map_or(Doing::LineDamage, Doing::Action);
        let before = self.state().value(victim, health);
        self.change_value(Owner::Seat(victim), health, before.saturating_sub(damage), cause)?;
        Ok(before.saturating_sub(self.state().value(victim, health)).max(0))
    }

    /// A guard or a cancellation on a defence is of the move that it answers.
    fn change_the_move(&self, effect: &Effect, firing: &mut Firing) -> ScriptResult<()> {
        let (moment, action, rules) = (firing.occasion.moment, firing.occasion.action, self.rules());
        let answered =
            action.and_then(|id| self.action(id).against.filter(|_| self.action(id).actor == firing.cast.me));
        match (effect, moment, action) {
            (Effect::Boost(_, by) | Effect::Guard(by), Moment::Incoming, _) => self.amend(by, firing),
            (Effect::Cancel, Moment::Incoming | Moment::AboutToGain(_), _) => {
                firing.occasion.is_cancelled = true;
                self.amend(&Adjustment::Scale(0), firing)
            }
            (Effect::Boost(Some(value), by), _, Some(action)) => self.adjust(action, *value, by, firing),
            (Effect::Guard(by), _, Some(action)) => match rules.terms.damage {
                Some(damage) if answered.is_some() || self.action(action).target == firing.cast.me => {
                    self.adjust(answered.unwrap_or(action), damage, by, firing)
                }
                _ => Ok(()),
            },
            (Effect::Cancel, _, Some(action)) => self.cancel_move(answered.unwrap_or(action)),
            (Effect::Keywords(text), _, Some(action)) => {
                let read = self.host.meter.unmetered(|| self.host.names.read(&rules, NameKind::Keywords, text.text()));
                let read =
                    read.or_else(|problems| fail(problems.iter().map(|it| it.message.as_str()).collect::<String>()))?;
                Keywords::of(&read).map_or(Ok(()), |added| self.add_keywords(action, added))
            }
            _ => Ok(()),
        }
    }

    fn adjusted(&self, number: i64, by: &Adjustment, firing: &Firing) -> ScriptResult<i64> {
        Ok(match by {
            Adjustment::Add(amount) => number.saturating_add(self.amount(firing, amount)?),
            Adjustment::Scale(hundredths) => number.saturating_mul(*hundredths).div_euclid(100),
            Adjustment::AtMost(amount) => number.min(self.amount(firing, amount)?),
        })
    }

    fn adjust(&self, action: ActionId, value: usize, by: &Adjustment, firing: &mut Firing) -> ScriptResult<()> {
        let before = self.action(action).value(&self.rules(), value);
        let after = self.adjusted(before, by, firing)?;
        firing.cast.that_much = after.saturating_sub(before).saturating_abs();
        self.write_value(Owner::Action(action), value, after, None)
    }

    /// Changes the amount that is on its way.
    fn amend(&self, by: &Adjustment, firing: &mut Firing) -> ScriptResult<()> {
        let before = firing.occasion.amount;
        let after = self.adjusted(before, by, firing)?.max(0);
        (firing.occasion.amount, firing.cast.that_much) = (after, after.saturating_sub(before).saturating_abs());
        let change = if firing.occasion.moment == Moment::Incoming { -after } else { after };
        firing.occasion.amendments.extend(self.if_tracing(|| self.contribution(change)));
        Ok(())
    }
}
