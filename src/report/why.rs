//! A number explained step by step, with the rule and the file behind each step.

use itertools::Itertools;

use super::layout::{BOLD, columns, paint};
use super::things::short_origin;
use crate::engine::{Change, Subject};
use crate::session::Session;
use crate::state::Seat;
use crate::text::{Problem, Span};

fn changes(session: &Session) -> Vec<&Change> {
    session.history().iter().flat_map(|moment| &moment.news.changes).collect()
}

/// Explains the last number that players saw change, or the one `back` before it.
pub fn why_last(session: &Session, back: usize) -> Result<String, Problem> {
    session.fight()?;
    let changes = changes(session);
    let is_news = |change: &Change| change.is_notable && (change.before != change.after || change.fed_by.is_some());
    let nothing =
        || Problem::new(if back == 0 { "no number has changed yet" } else { "not that many numbers have changed" });
    let at = changes.iter().positions(|change| is_news(change)).nth_back(back).ok_or_else(nothing)?;
    Ok(explain(&changes[..at], changes[at]))
}

fn explain(earlier: &[&Change], last: &Change) -> String {
    let mut text = String::new();
    if let Some((subject, value)) = &last.fed_by {
        let steps = earlier.iter().filter(|it| it.subject == *subject && it.value_name == *value).collect_vec();
        if let Some(end) = steps.last() {
            text += &heading(format!("{}, {value}: {}", end.subject_name, end.after));
            text += &columns("  ", &steps.iter().map(|it| step(it)).collect_vec());
        }
    }
    text += &heading(format!("{}, {}: {} → {}", last.subject_name, last.value_name, last.before, last.after));
    text + columns("  ", &[step(last)]).as_str()
}

fn heading(text: String) -> String {
    paint(BOLD, text) + "\n"
}

fn step(change: &Change) -> [String; 3] {
    row(change.after.saturating_sub(change.before), Some(change.after), &change.cause, change.origin.as_ref())
}

fn row(amount: i64, total: Option<i64>, cause: &str, origin: Option<&Span>) -> [String; 3] {
    let origin = origin.filter(|origin| !origin.source.name.is_empty()).map(short_origin).unwrap_or_default();
    [format!("{amount:+}"), total.map(|total| format!("= {total}")).unwrap_or_default(), format!("{cause}  {origin}")]
}

/// Explains how a fighter's value stands: its recent changes, and the modifiers now in force.
pub fn why_value(session: &Session, seat: Seat, value: usize) -> Result<String, Problem> {
    const CHANGES_SHOWN: usize = 10;
    let state = session.fight()?.state();
    let (keeper, def) = (state.keeper(seat, value), &state.rules.values[value]);
    let name = state.rules.name(def.thing);
    let changes = changes(session)
        .into_iter()
        .filter(|it| it.subject == Subject::Seat(keeper) && it.value_name == name && it.before != it.after);
    let changes = changes.collect_vec();
    let recent = &changes[changes.len().saturating_sub(CHANGES_SHOWN)..];

    let mut rows = Vec::new();
    let base = match recent.first() {
        Some(first) => (first.before, if recent.len() < changes.len() { "earlier" } else { "at first" }),
        None => (state.base(seat, value), "its base"),
    };
    rows.push([
        String::new(),
        format!("= {}", base.0),
        format!("{}  {}", base.1, short_origin(&state.rules[def.thing].name)),
    ]);
    rows.extend(recent.iter().map(|change| step(change)));
    let standing = state.standing_modifiers().into_iter().filter(|it| (it.seat, it.value) == (keeper, value));
    rows.extend(
        standing.map(|it| row(it.amount, None, &format!("while there is {}", it.origin.text()), Some(&it.origin))),
    );
    Ok(heading(format!("{}, {name}: {}", state.name(keeper), state.value(seat, value))) + columns("  ", &rows).as_str())
}
