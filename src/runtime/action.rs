//! An action: one playing of a thing. It lives for a step, and handlers can reshape it.

use std::rc::Rc;

use itertools::Itertools;
use smallvec::SmallVec;

use super::handles::ActionId;
use crate::ruleset::{Condition, Cost, Holder, Ruleset, Shown, ThingId, Use};
use crate::state::{CardId, Move, Seat};

#[derive(Debug, Clone)]
pub struct Action {
    pub actor: Seat,
    pub target: Seat,
    pub thing: ThingId,
    /// The thing that let the actor borrow it.
    pub via: Option<ThingId>,
    /// The copy that is played, if the thing is a named card.
    pub card: Option<CardId>,
    /// The action that it answers.
    pub against: Option<ActionId>,
    pub cost: Cost,
    pub uses: Rc<[Rc<Use>]>,
    pub part: usize,
    pub values: SmallVec<[i64; 8]>,
    /// Its place in the question that a bot is thinking about.
    pub option: Option<usize>,
    pub course: Course,
}

/// How far an action has come. It is only kept in a game that has lines about moves.
#[derive(Debug, Clone, Copy, Default)]
pub struct Course {
    pub is_played: bool,
    /// How many of its parts have met the target's immunities.
    pub parts_screened: u8,
    pub is_void: bool,
    pub has_landed: bool,
    pub has_missed: bool,
    pub dealt: i32,
}

impl Course {
    /// A copy starts afresh, but is not paid for again.
    pub fn of_a_copy(self) -> Self {
        Self { is_played: self.is_played, ..Self::default() }
    }
}

impl Action {
    pub fn new(actor: Seat, target: Seat, thing: ThingId, cost: Cost, uses: Rc<[Rc<Use>]>) -> Self {
        Self {
            actor,
            target,
            thing,
            via: None,
            card: None,
            against: None,
            cost,
            uses,
            part: 0,
            values: SmallVec::new(),
            option: None,
            course: Course::default(),
        }
    }

    pub fn name(&self, rules: &Ruleset) -> String {
        let name = rules.name(self.thing);
        self.via.map_or_else(|| name.to_owned(), |via| format!("{name} ({})", rules.name(via)))
    }

    /// Its name, the values that players see, and the keywords that those do not already tell.
    pub fn describe(&self, rules: &Ruleset) -> String {
        let shown = rules.values.iter().filter(|def| def.holder == Holder::Action && def.shown != Shown::No);
        let numbers = shown
            .filter(|def| !def.is_flag && self.values[def.slot] != 0)
            .map(|def| format!("{} {}", rules.name(def.thing), self.values[def.slot]));
        let telling = self.current_uses().filter(|used| !used.implied && used.modifiers.is_empty());
        let keywords = telling.filter(|used| used.windows.is_empty()).map(|used| used.span.text().to_owned());
        let details = numbers.chain(keywords).unique().join(", ");
        if details.is_empty() { self.name(rules) } else { format!("{}: {details}", self.name(rules)) }
    }

    /// The keywords of the part now being resolved.
    pub fn current_uses(&self) -> impl Iterator<Item = &Rc<Use>> {
        self.uses.iter().filter(|used| used.part.is_none_or(|part| part == self.part))
    }

    pub fn as_move(&self) -> Move<'_> {
        Move {
            thing: self.thing,
            actor: self.actor,
            target: self.target,
            uses: &self.uses,
            part: Some(self.part),
            values: &self.values,
            is_defence: self.against.is_some(),
            is_played: self.course.is_played,
            dealt: self.course.dealt.into(),
        }
    }

    pub fn has(&self, condition: &Condition) -> bool {
        condition.holds(|keyword| {
            self.uses.iter().any(|it| it.keyword == keyword && it.part.is_none_or(|part| part == self.part))
        })
    }

    pub fn value(&self, rules: &Ruleset, value: usize) -> i64 {
        self.values[rules.values[value].slot]
    }

    /// Sets a value within its bounds, and returns what it became.
    pub fn set_value(&mut self, rules: &Ruleset, value: usize, number: i64) -> i64 {
        let def = &rules.values[value];
        let bounded = def.clamp(number, |other| self.value(rules, other));
        self.values[def.slot] = bounded;
        bounded
    }
}
