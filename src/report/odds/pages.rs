//! Exact odds as charts, over the same figures in words.

use num_traits::ToPrimitive;

use super::histogram;
use crate::dice::{Odds, Probability};
use crate::lab::hand::HandOdds;
use crate::report::chart::{Bar, Chart, Whiskers};
use crate::ruleset::{Ruleset, ThingId};

/// A comparison has one chance, and so no chart.
pub fn dice_chart(odds: &Odds) -> Option<Chart> {
    let Odds::Spread(spread) = odds else { return None };
    let bar = |histogram::Row { from, to, count }| {
        let share = Probability::new_raw(count, spread.rolls.clone()).to_f64().unwrap_or_default();
        Bar { from, to, height: 100.0 * share / (to.abs_diff(from) as f64 + 1.0) }
    };
    // The rows at the ends may gather tails that are far wider than all the rest.
    let rows = histogram::rows(&spread.ways, spread.open_ends.contains(&true));
    let usual = rows.get(rows.len() / 2).map_or(0, |row| row.to.abs_diff(row.from));
    let bars = rows.into_iter().filter(|row| row.to.abs_diff(row.from) <= usual).map(bar).collect();
    Some(Chart::Bars { bars, across: "Result", up: "Chance of each, in percent" })
}

pub fn hand_chart(rules: &Ruleset, odds: &HandOdds) -> Option<Chart> {
    let row = |(thing, chance): &(ThingId, Probability)| {
        let value = 100.0 * chance.to_f64().unwrap_or_default();
        Whiskers { label: rules.name(*thing).to_owned(), low: value, value, high: value, is_above: None }
    };
    let (rows, axis) = (odds.moves.iter().map(row).collect(), "Chance in an opening hand, in percent");
    (!odds.moves.is_empty()).then_some(Chart::Intervals { rows, mark: 0.0, band: None, axis })
}
