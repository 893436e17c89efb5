//! Finding the lines that hear of something, and deciding whether each goes ahead. The move's own come
//! first, and then each fighter's in seat order.

use smallvec::SmallVec;

use super::occasion::{Firing, Occasion};
use crate::dice::Die;
use crate::ruleset::{Amount, Change, Effect, Moment, Tally};
use crate::runtime::halt::ScriptResult;
use crate::runtime::host::Cx;
use crate::state::{Carried, Roll, Scene, Seat, State};
use crate::text::{Problem, capitalised, listed};

impl Cx<'_> {
    pub(super) fn occur(&self, occasion: &mut Occasion) -> ScriptResult<()> {
        if !self.state().rules.terms.hears(occasion.moment) || !self.world().activity.is_in_a_fight() {
            return Ok(());
        }
        for carried in self.hearers(occasion)? {
            // No line sets itself off, so two that answer each other come to an end.
            if occasion.is_cancelled || !self.world_mut().scratch.enter_line(&carried) {
                continue;
            }
            let result = self.fire(&mut Firing::new(&carried, occasion));
            self.world_mut().scratch.leave_line();
            result?;
        }
        Ok(())
    }

    pub(super) fn hearers(&self, occasion: &Occasion) -> ScriptResult<SmallVec<[Carried; 2]>> {
        let (world, moment, mut found) = (self.world(), occasion.moment, SmallVec::<[Carried; 2]>::new());
        let (state, action) = (&world.position.state, occasion.action.map(|id| &world.scratch[id]));
        if let Some(action) = action {
            let own = state.rules[action.thing].lines.iter().filter(|_| !occasion.is_again);
            let lines = action.current_uses().flat_map(|used| &used.lines).chain(own);
            let lines = lines.filter(|line| line.when.moment == moment && line.is_of_the_move());
            found.extend(lines.map(|line| Carried {
                bearer: action.actor,
                source: action.thing,
                line: line.clone(),
                granted: 0,
            }));
        }
        // A status hears of its own end, though by then it is not held.
        if let (Moment::RunsOut(status) | Moment::Loses(Tally::Status(status)), Some(bearer)) = (moment, occasion.doer)
            && state.stacks(bearer, status) == 0
        {
            let source = state.rules.statuses[status].thing;
            let lines = state.rules[source].all_lines().filter(|line| line.when.moment == moment);
            found.extend(lines.map(|line| Carried { bearer, source, line: line.clone(), granted: 0 }));
        }
        let is_awake =
            |&seat: &Seat| (moment == Moment::Falls && occasion.target == Some(seat)) || !is_down(state, seat);
        for bearer in state.fighters().filter(|_| !occasion.is_again).filter(is_awake) {
            state.each_line(bearer, moment, occasion.action.map(|id| id.0), |carried| found.push(carried));
        }
        self.host.meter.burn(found.len())?;
        found.retain(|Carried { bearer, line, .. }| {
            occasion.fighter_at(line.when.part).is_some_and(|seat| state.is_among(seat, line.when.whose, *bearer))
                && state.passes(action.map(|action| action.as_move()), &line.when.filter)
        });
        Ok(found)
    }

    fn fire(&self, firing: &mut Firing) -> ScriptResult<()> {
        let (carried, line) = (firing.carried, &firing.carried.line);
        if self.state().used_up(carried).is_some() || self.is_moot(firing) {
            return Ok(());
        }
        let (me, dues) = (carried.bearer, self.dues(firing)?);
        let mut goes_ahead = true;
        for due in &dues {
            goes_ahead &= self.shortfall(me, due, None)?.is_none();
        }
        goes_ahead = goes_ahead && self.is_met(firing)? && (!line.is_optional || self.agrees(carried)?);
        let effects = if goes_ahead { &line.effects } else { &line.otherwise };
        if effects.is_empty() {
            return Ok(());
        }
        // What a move does when it lands is plain from the lines that follow.
        let is_plain = line.is_of_the_move() && line.when.moment == Moment::Lands && line.condition.is_none();
        if !is_plain && !effects.iter().all(|effect| self.says_so_itself(effect)) {
            self.tell(|| format!("{}: {}.", self.credit(carried), capitalised(line.text.text())))?;
        }
        self.write()?.position.state.count_use(carried);
        self.write()?.position.state.use_once(carried);
        for due in dues.iter().filter(|_| goes_ahead) {
            let paid = self.pay_due(me, due)?;
            // `that much` is the price only if the moment has no number of its own.
            if firing.occasion.amount == 0 {
                firing.cast.that_much = paid;
            }
        }
        effects.iter().try_for_each(|effect| self.bring_about(effect, firing))
    }

    pub(super) fn amount(&self, firing: &Firing, amount: &Amount) -> ScriptResult<i64> {
        self.reckon(firing, |scene, die| scene.amount(amount, die))
    }

    pub(super) fn is_met(&self, firing: &Firing) -> ScriptResult<bool> {
        let condition = firing.carried.line.condition.as_ref();
        condition.map_or(Ok(true), |test| self.reckon(firing, |scene, die| scene.holds(test, die)))
    }

    /// A bonus to a fighter's attacks does not make a harmless one hurt.
    fn is_moot(&self, Firing { carried, occasion, .. }: &Firing) -> bool {
        let rules = self.rules();
        match (occasion.moment, occasion.action) {
            (Moment::Bonus(value), Some(action))
                if Some(value) == rules.terms.damage && !carried.line.is_of_the_move() =>
            {
                self.action(action).value(&rules, value) <= 0
            }
            (Moment::Incoming, _) => occasion.amount <= 0,
            _ => false,
        }
    }

    /// The loss of a status has a line in the log already.
    fn says_so_itself(&self, effect: &Effect) -> bool {
        matches!(effect, Effect::Change { tally: Tally::Status(_), change: Change::Down, .. })
    }

    /// `Kano's Bite`, or only the fighter if the line is on their sheet.
    pub(super) fn credit(&self, &Carried { bearer, source, .. }: &Carried) -> String {
        let (state, rules) = (self.state(), self.rules());
        match source == state.seats[bearer.0].thing {
            true => state.name(bearer).to_owned(),
            false => format!("{}'s {}", state.name(bearer), rules.name(source)),
        }
    }

    /// Works something out from the position, and logs any dice that it takes.
    pub(super) fn reckon<T>(
        &self,
        firing: &Firing,
        work: impl FnOnce(Scene, Roll) -> Result<T, Problem>,
    ) -> ScriptResult<T> {
        let mut rolls = SmallVec::<[(u32, u32); 4]>::new();
        let is_left_to_chance = {
            let chance = &self.world().position.chance;
            !chance.is_by_hand && chance.forced().next().is_none()
        };
        let result = if !is_left_to_chance {
            self.reckon_with_people(firing, work, &mut rolls)?
        } else {
            let world = &mut **self.world_mut();
            let played = firing.occasion.action.map(|id| world.scratch[id].as_move());
            let chance = &mut world.position.chance;
            let mut die = |die: Die| chance.roll(die).inspect(|&face| rolls.push((die.sides(), face)));
            let result = work(Scene { state: &world.position.state, cast: firing.cast, played }, &mut die);
            world.observers.journal().into_iter().for_each(|it| it.outcomes.extend(rolls.iter().map(|roll| roll.1)));
            result
        };
        if !rolls.is_empty() {
            self.host.meter.burn(rolls.len())?;
            let shown = |&(sides, face): &(u32, u32)| match (sides, face) {
                (2, 1) => "heads".into(),
                (2, _) => "tails".into(),
                _ => format!("{face} on a d{sides}"),
            };
            self.tell(|| format!("{} gets {}.", self.credit(firing.carried), listed(rolls.iter().map(shown), "and")))?;
        }
        Ok(result?)
    }

    /// The same for dice that people give. The match may be edited while one is asked for, so it works on a copy.
    #[cold]
    fn reckon_with_people<T>(
        &self,
        firing: &Firing,
        work: impl FnOnce(Scene, Roll) -> Result<T, Problem>,
        rolls: &mut SmallVec<[(u32, u32); 4]>,
    ) -> ScriptResult<Result<T, Problem>> {
        let (state, action) = (self.state().clone(), firing.occasion.action.map(|id| self.action(id).clone()));
        let mut halted = None;
        let mut die = |die: Die| {
            let face = self.roll(die).map_err(|halt| halted = Some(halt)).map_err(|()| Problem::new("no die"))?;
            rolls.push((die.sides(), face));
            Ok(face)
        };
        let played = action.as_ref().map(|action| action.as_move());
        let result = work(Scene { state: &state, cast: firing.cast, played }, &mut die);
        halted.map_or(Ok(result), Err)
    }
}

/// One who is out, or has no health left, does nothing more.
fn is_down(state: &State, seat: Seat) -> bool {
    state.is_out(seat) || state.rules.guide.health.is_some_and(|health| state.value(seat, health) <= 0)
}
