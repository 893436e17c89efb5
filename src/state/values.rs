//! The numbers of fighters and of the match, with their modifiers and bounds.

use super::{Seat, State};
use crate::ruleset::{Bound, Holder, Modifier, Moment, ThingId, Use};
use crate::text::Span;

/// A modifier in force, and the words in a rule file that put it there.
pub struct Standing {
    pub seat: Seat,
    pub value: usize,
    pub amount: i64,
    pub cause: String,
    pub origin: Span,
}

impl State {
    /// Who keeps the value when it is reached through this fighter.
    pub fn keeper(&self, seat: Seat, value: usize) -> Seat {
        if self.rules.values[value].holder == Holder::Match { self.table() } else { seat }
    }

    pub(super) fn cell(&self, seat: Seat, value: usize) -> usize {
        self.keeper(seat, value).0 * self.rules.values.len() + value
    }

    #[inline]
    pub fn value(&self, seat: Seat, value: usize) -> i64 {
        let cell = self.cell(seat, value);
        self.clamp(seat, value, self.numbers[cell].saturating_add(self.bonuses[cell]))
    }

    /// The value before modifiers and bounds.
    pub fn base(&self, seat: Seat, value: usize) -> i64 {
        self.numbers[self.cell(seat, value)]
    }

    pub fn bound(&self, seat: Seat, bound: Option<Bound>) -> Option<i64> {
        bound.map(|bound| bound.resolve(|other| self.value(seat, other)))
    }

    fn clamp(&self, seat: Seat, value: usize, number: i64) -> i64 {
        self.rules.values[value].clamp(number, |other| self.value(seat, other))
    }

    /// Makes the value read as `number`, or as near as its bounds allow.
    pub fn set_value(&mut self, seat: Seat, value: usize, number: i64) {
        let cell = self.cell(seat, value);
        self.numbers[cell] = self.clamp(seat, value, number).saturating_sub(self.bonuses[cell]);
        if self.rules.values.iter().any(|def| matches!(def.max, Some(Bound::Value(max)) if max == value)) {
            self.follow_maxima_down();
        }
        self.follow_lines();
    }

    /// What a falling maximum cuts off is lost, and does not come back when it rises again.
    fn follow_maxima_down(&mut self) {
        for value in 0..self.rules.values.len() {
            if let (Some(Bound::Value(max)), true) =
                (self.rules.values[value].max, self.rules.values[value].holder.is_seated())
            {
                for seat in self.fighters() {
                    let cell = self.cell(seat, value);
                    self.numbers[cell] =
                        self.numbers[cell].min(self.value(seat, max).saturating_sub(self.bonuses[cell].min(0)));
                }
            }
        }
    }

    pub(super) fn restart_values(&mut self, restarts: impl Fn(usize) -> bool) {
        let rules = self.rules.clone();
        for (value, def) in
            rules.values.iter().enumerate().filter(|(value, def)| def.holder.is_seated() && restarts(*value))
        {
            let keepers =
                if def.holder == Holder::Match { self.table().0..self.table().0 + 1 } else { 0..self.table().0 };
            for seat in keepers.map(Seat) {
                let written = self.seats.get(seat.0).and_then(|seated| def.written_on(&rules[seated.thing]));
                let cell = self.cell(seat, value);
                self.numbers[cell] = written.or(self.bound(seat, def.start)).unwrap_or(0);
            }
        }
    }

    fn each_modifier(&self, mut visit: impl FnMut(Seat, Modifier, ThingId, Option<&Use>)) {
        let mut spread = |owner: Seat, modifier: Modifier, thing: ThingId, used: Option<&Use>| {
            let is_shared = self.rules.values[modifier.value].holder == Holder::Match;
            let reaches = |seat: Seat| match (owner == self.table(), modifier.for_foes) {
                (true, _) => !is_shared || seat.0 == 0,
                (false, true) => self.are_foes(owner, seat) && !self.is_out(owner),
                (false, false) => seat == owner,
            };
            self.fighters().filter(|&seat| reaches(seat)).for_each(|seat| visit(seat, modifier, thing, used));
        };
        for seat in self.fighters() {
            self.seats[seat.0]
                .kit
                .modifiers
                .iter()
                .for_each(|(modifier, used, thing)| spread(seat, *modifier, *thing, Some(used)));
        }
        for held in &self.held {
            let def = &self.rules.statuses[held.status];
            let status = &self.rules[def.thing];
            let of_keywords = status.uses.iter().flat_map(|used| &used.modifiers);
            for modifier in
                def.modifiers.iter().chain(of_keywords).filter(|it| self.rules.values[it.value].holder.is_seated())
            {
                spread(
                    held.bearer,
                    Modifier { amount: modifier.amount.saturating_mul(held.stacks), ..*modifier },
                    def.thing,
                    None,
                );
            }
        }
    }

    pub(super) fn refresh_bonuses(&mut self) {
        let mut bonuses = std::mem::take(&mut self.bonuses);
        bonuses.clear();
        bonuses.resize(self.numbers.len(), 0);
        self.each_modifier(|seat, modifier, _, _| {
            let bonus = &mut bonuses[self.cell(seat, modifier.value)];
            *bonus = bonus.saturating_add(modifier.amount);
        });
        self.bonuses = bonuses;
        if self.rules.terms.hears(Moment::Always) {
            for (_, seat, value, amount) in self.line_bonuses() {
                let cell = self.cell(seat, value);
                self.bonuses[cell] = self.bonuses[cell].saturating_add(amount);
            }
        }
        self.follow_maxima_down();
    }

    pub fn standing_modifiers(&self) -> Vec<Standing> {
        let mut all = Vec::new();
        self.each_modifier(|seat, Modifier { value, amount, .. }, thing, used| {
            let (name, written) = (&self.rules[thing].name, used.filter(|used| used.derived_at.is_none()));
            let cause =
                used.map_or_else(|| name.text().to_owned(), |used| format!("{} on {}", used.span.text(), name.text()));
            let origin = written.map_or(name, |used| &used.span).clone();
            all.push(Standing { seat: self.keeper(seat, value), value, amount, cause, origin });
        });
        for (carried, seat, value, amount) in self.line_bonuses() {
            let cause = format!("\"{}\" on {}", carried.line.text.text(), self.rules.name(carried.source));
            all.push(Standing {
                seat: self.keeper(seat, value),
                value,
                amount,
                cause,
                origin: carried.line.origin.clone(),
            });
        }
        all
    }
}
