//! The lines that a fighter has, those that run out, and how often each has been used.

use std::rc::Rc;

use super::parts::{Ledger, Ongoing, Spent};
use super::scene::{Cast, Roll, Scene};
use super::{Item, Seat, State};
use crate::ruleset::{Effect, Limit, Line, Moment, Period, Ruleset, ThingId};

/// A line as one fighter has it.
#[derive(Debug, Clone)]
pub struct Carried {
    pub bearer: Seat,
    pub source: ThingId,
    pub line: Rc<Line>,
    /// The amount that it was granted with.
    pub granted: i64,
}

impl Carried {
    pub fn item(&self) -> Item {
        Item { seat: self.bearer, thing: self.source }
    }
}

impl State {
    pub fn ongoing(&self) -> impl Iterator<Item = &Ongoing> {
        self.ledger.ongoing.iter().filter(|it| it.used_on.is_none())
    }

    pub fn spent(&self) -> &[Spent] {
        &self.ledger.spent
    }

    /// A fighter's lines for a moment: their sheet's, their statuses', and those that they have for a time.
    /// `action` is the number of the move that the moment is of.
    pub fn each_line(&self, bearer: Seat, moment: Moment, action: Option<usize>, mut visit: impl FnMut(Carried)) {
        let mut offer = |source: ThingId, line: &Rc<Line>, granted: i64| {
            if line.when.moment == moment && !line.is_of_the_move() {
                visit(Carried { bearer, source, line: line.clone(), granted });
            }
        };
        self.seats[bearer.0].kit.lines.iter().for_each(|(source, line)| offer(*source, line, 0));
        for status in self.statuses(bearer).map(|status| self.rules.statuses[status].thing) {
            self.rules[status].all_lines().for_each(|line| offer(status, line, 0));
        }
        let applies = |it: &&Ongoing| {
            it.bearer == bearer && it.turns <= Some(it.starts_at) && (it.used_on.is_none() || it.used_on == action)
        };
        self.ledger.ongoing.iter().filter(applies).for_each(|it| offer(it.source, &it.line, it.amount));
    }

    /// The standing bonuses that lines now give: each with whom it is for, the value and the amount.
    pub(super) fn line_bonuses(&self) -> Vec<(Carried, Seat, usize, i64)> {
        let mut bonuses = Vec::new();
        // Loading refuses dice in such a line.
        let die: Roll = &mut |_| Ok(1);
        for bearer in self.fighters() {
            self.each_line(bearer, Moment::Always, None, |carried| {
                let line = &carried.line;
                let is_meant = |&seat: &Seat| {
                    self.is_among(seat, line.when.whose, bearer) && (seat == bearer || !self.is_out(bearer))
                };
                for seat in self.fighters().filter(is_meant) {
                    let other = Some(seat).filter(|&seat| seat != bearer);
                    let cast = Cast { other, granted: carried.granted, ..Cast::of(bearer) };
                    let scene = Scene { state: self, cast, played: None };
                    let holds = line.condition.as_ref().is_none_or(|test| scene.holds(test, die) == Ok(true));
                    for effect in if holds { &line.effects } else { &line.otherwise } {
                        if let Effect::Modify(value, amount) = effect {
                            let amount = scene.about(seat).amount(amount, die).unwrap_or(0);
                            bonuses.push((carried.clone(), seat, *value, amount));
                        }
                    }
                }
            });
        }
        bonuses
    }

    /// A second of the same takes the place of the first.
    pub fn grant(&mut self, ongoing: Ongoing) {
        let is_same =
            |it: &Ongoing| (it.bearer, it.source, it.line.key) == (ongoing.bearer, ongoing.source, ongoing.line.key);
        self.ledger.ongoing.retain(|it| !is_same(it) || it.used_on.is_some());
        self.ledger.ongoing.push(ongoing);
        self.refresh_bonuses();
    }

    /// Ties some of the [`State::ongoing`] lines to the move that they were waiting for.
    pub fn use_up(&mut self, action: usize, applies: &[bool]) {
        let ongoing = self.ledger.ongoing.iter_mut().filter(|it| it.used_on.is_none());
        ongoing.zip(applies).filter(|(_, applies)| **applies).for_each(|(it, _)| it.used_on = Some(action));
    }

    /// Takes away a line that was only for the next hit.
    pub fn use_once(&mut self, carried: &Carried) {
        let is_it =
            |it: &Ongoing| (it.bearer, it.source, it.line.key) == (carried.bearer, carried.source, carried.line.key);
        self.ledger.ongoing.retain(|it| !(it.is_once && it.used_on.is_none() && is_it(it)));
    }

    /// Whether the passing of a turn can matter to any line.
    #[inline]
    pub fn has_ledger(&self) -> bool {
        let terms = &self.rules.terms;
        !self.ledger.ongoing.is_empty()
            || !self.ledger.spent.is_empty()
            || terms.keeps_history
            || terms.hears(Moment::Always)
    }

    /// If a line has been used as often as it may be: until when.
    pub fn used_up(&self, carried: &Carried) -> Option<Period> {
        let limit = carried.line.limit?;
        let spent = self.ledger.spent.iter().find(|it| (it.item, it.key) == (carried.item(), carried.line.key))?;
        (spent.times >= limit.times).then_some(spent.period)
    }

    pub fn count_use(&mut self, carried: &Carried) {
        let (Some(Limit { period, .. }), item, key) = (carried.line.limit, carried.item(), carried.line.key) else {
            return;
        };
        match self.ledger.spent.iter_mut().find(|it| (it.item, it.key) == (item, key)) {
            Some(spent) => spent.times = spent.times.saturating_add(1),
            None => self.ledger.spent.push(Spent { item, key, times: 1, period }),
        }
    }

    /// One who is out has no turns, so those of the bearer stand in.
    fn is_timed_by(&self, ongoing: &Ongoing, seat: Seat) -> bool {
        seat == if self.is_out(ongoing.clock) { ongoing.bearer } else { ongoing.clock }
    }

    pub(super) fn count_down_lines(&mut self, seat: Seat) {
        if self.rules.terms.keeps_history {
            self.begin_round_of(seat);
        }
        self.ledger.spent.retain_mut(|spent| match &mut spent.period {
            Period::OwnTurns(turns) if spent.item.seat == seat => {
                *turns -= 1;
                *turns > 0
            }
            period => *period != Period::Turn,
        });
        let mut ongoing = std::mem::take(&mut self.ledger.ongoing);
        for it in ongoing.iter_mut().filter(|it| self.is_timed_by(it, seat)) {
            it.turns = it.turns.map(|turns| turns.saturating_sub(1));
        }
        ongoing.retain(|it| it.used_on.is_none() && !(it.ends_early && it.turns == Some(0)));
        self.ledger.ongoing = ongoing;
        self.follow_lines();
    }

    /// Removes and returns the lines that run out as this fighter's turn ends.
    pub fn expire_lines(&mut self, seat: Seat) -> Vec<Ongoing> {
        self.ledger.in_turn &= !(1 << seat.0);
        let ongoing = std::mem::take(&mut self.ledger.ongoing).into_iter().filter(|it| it.used_on.is_none());
        let (expired, left) = ongoing.partition(|it| it.turns == Some(0) && self.is_timed_by(it, seat));
        self.ledger.ongoing = left;
        self.follow_lines();
        expired
    }

    /// A standing bonus may depend on anything in the position, so it is worked out again after each change.
    #[inline]
    pub(super) fn follow_lines(&mut self) {
        if self.rules.terms.hears(Moment::Always) {
            self.refresh_bonuses();
        }
    }
}

impl Ledger {
    /// The same under other rules. What they no longer have is dropped.
    pub(super) fn migrate(&self, old: &Ruleset, rules: &Ruleset) -> Self {
        let moved = |thing: ThingId| rules.at_path(old.kind_name(thing), &old.path(thing));
        let ongoing = |it: &Ongoing| {
            let source = moved(it.source)?;
            let granted = rules[source].all_lines().flat_map(|line| line.granted());
            let line = granted
                .flat_map(|line| [line].into_iter().chain(line.granted()))
                .find(|line| line.key == it.line.key)?;
            Some(Ongoing { source, line: line.clone(), ..it.clone() })
        };
        let spent = |it: &Spent| Some(Spent { item: Item { thing: moved(it.item.thing)?, ..it.item }, ..*it });
        Self {
            ongoing: self.ongoing.iter().filter_map(ongoing).collect(),
            spent: self.spent.iter().filter_map(spent).collect(),
            deeds: self.deeds.clone(),
            in_turn: self.in_turn,
            last_moves: self.last_moves.iter().filter_map(|it| Some(Item { thing: moved(it.thing)?, ..*it })).collect(),
        }
    }
}
