//! A menu of moves. Scripts say which windows are open and what is barred; finding what fits and
//! can be paid for is native, because filtering lists is the slowest thing that rhai does.

use std::cell::RefMut;
use std::rc::Rc;

use rhai::{Dynamic, ImmutableString};
use smallvec::SmallVec;

use super::action::{Action, ActionId};
use super::asking::{Item, Question};
use super::host::{Cx, Res};
use super::world::Progress;
use super::{Answer, Shape};
use crate::ruleset::{Condition, CoreEvent, Cost, Kit, Ruleset, ThingId, Way};
use crate::state::{Purse, Seat};
use crate::text::listed;

#[derive(Debug, Clone, Copy)]
pub struct MenuId(pub usize);

#[derive(Debug, Clone)]
pub struct Menu {
    pub seat: Seat,
    pub prompt: ImmutableString,
    pub windows: SmallVec<[usize; 4]>,
    pub against: Option<ActionId>,
    pub bars: Vec<(Rc<Condition>, ImmutableString)>,
    pub surcharges: Vec<(Rc<Condition>, Cost)>,
    pub loans: Vec<Loan>,
    /// How far the step had come when the menu was begun.
    pub begun_at: Option<Progress>,
}

/// Another's own moves, on offer through a thing whose cost is added to theirs or stands for it.
#[derive(Debug, Clone)]
pub struct Loan {
    pub via: ThingId,
    pub lender: Rc<Kit>,
    pub pays_cost: bool,
}

/// A move on a menu.
#[derive(Debug, Clone)]
pub struct Candidate {
    pub way: Rc<Way>,
    pub cost: Cost,
    pub via: Option<ThingId>,
}

/// Why a move is not on a menu.
enum Obstacle {
    DoesNotAnswer,
    Barred(ImmutableString),
    Unpaid(Cost),
}

impl Menu {
    /// Visits every way in the open windows, the fighter's own before those on loan.
    fn each_way(&self, kit: &Kit, mut visit: impl FnMut(&Rc<Way>, Option<&Loan>)) {
        for &window in &self.windows {
            kit.ways[window].iter().for_each(|way| visit(way, None));
        }
        for loan in &self.loans {
            let lent = self.windows.iter().flat_map(|&window| &loan.lender.ways[window]).filter(|way| way.is_own);
            lent.for_each(|way| visit(way, Some(loan)));
        }
    }

    fn cost(&self, rules: &Ruleset, way: &Way, loan: Option<&Loan>) -> Cost {
        let cost =
            loan.map_or_else(|| way.cost.clone(), |loan| rules.cost(loan.via).plus(&way.cost, loan.pays_cost.into()));
        self.surcharges.iter().filter(|(tags, _)| way.has(tags)).fold(cost, |cost, (_, extra)| cost.plus(extra, 1))
    }

    fn judge(
        &self,
        rules: &Ruleset,
        way: &Way,
        loan: Option<&Loan>,
        against: Option<&Action>,
        purse: &Purse,
    ) -> Result<Cost, Obstacle> {
        if way.against.as_ref().zip(against).is_some_and(|(tags, action)| !action.has(tags)) {
            return Err(Obstacle::DoesNotAnswer);
        }
        if let Some((_, reason)) = self.bars.iter().find(|(tags, _)| way.has(tags)) {
            return Err(Obstacle::Barred(reason.clone()));
        }
        let cost = self.cost(rules, way, loan);
        if purse.affords(&cost) { Ok(cost) } else { Err(Obstacle::Unpaid(cost)) }
    }
}

impl Cx<'_> {
    pub fn menu_mut(&self, id: MenuId) -> RefMut<'_, Menu> {
        RefMut::map(self.world(), |world| Rc::make_mut(&mut world.menus[id.0]))
    }

    /// Asks the menu's fighter for a move. `pass` names the option of making none.
    pub fn choose_move(&self, id: MenuId, pass: Option<ImmutableString>) -> Res<Option<ActionId>> {
        // Edits were taken in when the menu was begun, so that the script's own bars see them.
        let begun_at = self.menu_mut(id).begun_at.take();
        if begun_at != Some(self.world().progress()) {
            self.reach_choice()?;
        }
        let seat = self.world().menus[id.0].seat;
        if self.is_heard(CoreEvent::Offer) {
            self.looking(None, || self.announce(CoreEvent::Offer, || [Dynamic::from(seat), Dynamic::from(id)]))?;
        }
        let menu = self.world().menus[id.0].clone();
        let mut items = self.affordable(&menu)?;
        self.drop_disallowed(&menu, &mut items)?;
        let default = if pass.is_some() { items.len() } else { 0 };
        items.extend(pass.map(Item::Pass));
        if items.is_empty() {
            return Ok(None);
        }
        let question = Question {
            menu: Some(menu.clone()),
            ..Question::new(seat, menu.prompt.clone(), Shape::One, items, Answer::One(default))
        };
        let question = Rc::new(question);
        match self.ask(&question)?.index().map(|chosen| &question.items[chosen]) {
            Some(Item::Move(candidate)) => self.play(self.action_for(&menu, candidate)).map(Some),
            _ => Ok(None),
        }
    }

    fn affordable(&self, menu: &Menu) -> Res<Vec<Item>> {
        let world = self.host.world.borrow();
        let state = &world.position.state;
        let (purse, against) = (state.purse(menu.seat), menu.against.map(|id| &world.actions[id.0]));
        let (mut items, mut looked_at, might_afford) = (Vec::with_capacity(16), 0, purse.sieve());
        menu.each_way(&state.seats[menu.seat.0].kit, |way, loan| {
            looked_at += 1;
            // Most moves fail on their printed cost, which is the cheapest test.
            if (might_afford(&way.outline) || loan.is_some_and(|loan| !loan.pays_cost))
                && let Ok(cost) = menu.judge(&state.rules, way, loan, against, &purse)
            {
                items.push(Item::Move(Candidate { way: way.clone(), cost, via: loan.map(|loan| loan.via) }));
            }
        });
        self.host.meter.burn(looked_at + purse.work.get())?;
        Ok(items)
    }

    pub fn action_for(&self, menu: &Menu, candidate: &Candidate) -> Action {
        let target = menu.against.map_or_else(|| self.state().foe(menu.seat), |against| self.action(against).actor);
        let Candidate { way, cost, via } = candidate;
        Action {
            via: *via,
            against: menu.against,
            ..Action::new(menu.seat, target, way.thing, cost.clone(), way.uses.clone())
        }
    }

    fn drop_disallowed(&self, menu: &Menu, items: &mut Vec<Item>) -> Res<()> {
        let rules = self.rules();
        let allow = rules.core_event(CoreEvent::Allow);
        if !rules.events[allow].is_heard {
            return Ok(());
        }
        let listens = |thing: ThingId| rules[thing].listeners.iter().any(|it| it.event == allow);
        let is_heard_of_all = {
            let state = self.state();
            !rules.events[allow].everywhere.is_empty()
                || !state.seats[menu.seat.0].kit.own_listeners[allow].is_empty()
                || state.held().iter().any(|held| listens(rules.statuses[held.status].thing))
        };
        let mut at = 0;
        while let Some(Item::Move(candidate)) = items.get(at) {
            if (is_heard_of_all || listens(candidate.way.thing)) && self.objection(menu, candidate)?.is_some() {
                items.remove(at);
            } else {
                at += 1;
            }
        }
        Ok(())
    }

    /// The reason that an `allow` handler gives for keeping a move off the menu.
    fn objection(&self, menu: &Menu, candidate: &Candidate) -> Res<Option<ImmutableString>> {
        let allow = self.state().rules.core_event(CoreEvent::Allow);
        self.looking(None, || {
            let action = self.begin(self.action_for(menu, candidate))?;
            Ok(self.raise(allow, &[Dynamic::from(action)])?.cancelled)
        })
    }

    /// Each move in the open windows that is not on the menu, with what keeps it off.
    pub fn obstacles(&self, menu: &Menu) -> Res<Vec<(ThingId, String)>> {
        let (rules, purse) = (self.rules(), self.state().purse(menu.seat));
        let (kit, against) =
            (self.state().seats[menu.seat.0].kit.clone(), menu.against.map(|id| self.action(id).clone()));
        let mut judged = Vec::new();
        menu.each_way(&kit, |way, loan| {
            judged.push((
                way.clone(),
                loan.map(|loan| loan.via),
                menu.judge(&rules, way, loan, against.as_ref(), &purse),
            ));
        });
        let mut obstacles = Vec::new();
        for (way, via, verdict) in judged {
            let reason = match verdict {
                Ok(cost) => self.objection(menu, &Candidate { way: way.clone(), cost, via })?.map(String::from),
                Err(Obstacle::Barred(reason)) => Some(reason.into()),
                Err(Obstacle::DoesNotAnswer) => {
                    way.against.as_ref().map(|tags| format!("it answers only what is {}", tags.text))
                }
                Err(Obstacle::Unpaid(cost)) => {
                    let short = purse.shortfall(&cost);
                    let short = short.iter().map(|(suit, count)| format!("{count} {}", rules.suits[suit].name));
                    Some(format!("{} short (it costs {})", listed(short, "and"), cost.show(&rules.suits)))
                }
            };
            obstacles.extend(reason.map(|reason| (way.thing, reason)));
        }
        Ok(obstacles)
    }
}
