//! A fighter's numbers, as a sheet prints them.

use itertools::Itertools;
use serde::Serialize;

use super::house::marks_between;
use super::opening::{Reading, Start};
use super::wording::{Printed, Wording};
use crate::ruleset::{Bound, Holder, Ruleset, Shown, ValueDef};
use crate::state::Gauge;

/// A longer bar is kept with a pencil.
const MOST_BOXES: i64 = 200;

#[derive(Serialize)]
pub struct Number {
    pub name: String,
    marks: Vec<usize>,
    invented: bool,
    /// None if it is rolled, or varies.
    pub value: Option<i64>,
    is_rolled: bool,
    pub is_flag: bool,
    pub out_of: Option<i64>,
    has_boxes: bool,
    /// Whether play moves it.
    pub changes: bool,
}

/// Bars with a box for each point, and the rest. `stages` is the start before and after each house rule.
pub fn numbers(wording: &Wording, start: &Start, stages: &[Option<Start>]) -> Vec<Number> {
    let rules = wording.rules;
    let number = |(gauge, reading): &(Gauge, Reading)| {
        let value = rules.find("value", &gauge.name);
        let def = value.map(|id| &rules.values[rules[id].index]);
        let is_rolled = *reading == Reading::Rolled || value.is_some_and(|id| wording.printed(id) == Printed::Rolled);
        let fixed = reading.fixed().filter(|_| !is_rolled);
        // The fighter brings some of it. The rest of what players do not see is a script's bookkeeping.
        let is_given = |def: &ValueDef| {
            def.written_on(&rules[start.state.seats[0].thing]).is_some()
                || (def.holder == Holder::Fighter && gauge.value != 0)
        };
        let matters = |def: &ValueDef| def.shown != Shown::No || (is_given(def) && !is_length_of_a_bar(rules, def));
        if def.is_some_and(|def| !wording.is_printed(def.thing, matters(def))) {
            return None;
        }
        let readings = stages.iter().map(|stage| {
            Some(stage.as_ref()?.numbers.iter().find(|(it, _)| it.name == gauge.name).map(|(_, reading)| reading))
        });
        let out_of = fixed.and_then(|it| it.out_of);
        Some(Number {
            name: gauge.name.clone(),
            marks: marks_between(readings),
            invented: value.is_some_and(|id| rules.flag(id, "invented")),
            value: fixed.map(|it| it.value),
            is_rolled,
            is_flag: gauge.is_flag,
            out_of,
            has_boxes: out_of.is_some_and(|most| (1..=MOST_BOXES).contains(&most)),
            changes: def.is_none_or(|def| def.shown != Shown::No || !is_given(def)),
        })
    };
    start.numbers.iter().filter_map(number).collect_vec()
}

pub fn is_length_of_a_bar(rules: &Ruleset, def: &ValueDef) -> bool {
    let mut bars = rules.values.iter().filter(|bar| bar.shown == Shown::Bar);
    bars.any(|bar| matches!(bar.max, Some(Bound::Value(max)) if max == rules[def.thing].index))
}
