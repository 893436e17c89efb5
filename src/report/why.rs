//! A number explained step by step, with the rule and the file behind each step.

use itertools::Itertools;

use super::layout::{BOLD, columns, paint};
use super::things::short_origin;
use crate::record::{Change, Subject};
use crate::ruleset::Shown;
use crate::session::{Moment, Session};
use crate::state::{Gauge, Seat};
use crate::text::{Problem, Span};

fn changes(session: &Session) -> Vec<&Change> {
    session.history().iter().flat_map(|moment| &moment.news.changes).collect()
}

/// Explains the last number that players saw, or the one `back` before it.
pub fn why_last(session: &Session, back: usize) -> Result<String, Problem> {
    session.fight()?;
    let changes = changes(session);
    let nothing =
        || Problem::new(if back == 0 { "no number has changed yet" } else { "there have not been that many numbers" });
    Ok(explain_number(&changes, numbers_seen(&changes).nth(back).ok_or_else(nothing)?))
}

/// For each moment of the match, the payments and the numbers that players saw in it, explained.
pub fn why_each_moment(session: &Session) -> Vec<String> {
    let changes = changes(session);
    let (mut seen, mut end) = (numbers_seen(&changes).collect_vec().into_iter().rev(), 0);
    let explain = |moment: &Moment| {
        end += moment.news.changes.len();
        let numbers = seen.take_while_ref(|&at| at < end).map(|at| explain_number(&changes, at));
        moment.news.stand_ins.iter().map(|words| format!("{words}\n")).chain(numbers).join("\n")
    };
    session.history().iter().map(explain).collect()
}

/// Explains how a value of a thing that a fighter holds came to be as it is. `gauge` is the names of both.
pub fn why_item(session: &Session, seat: Seat, gauge: &Gauge) -> Result<String, Problem> {
    let rules = &session.fight()?.game.rules;
    let is_of_it = |change: &&Change| {
        matches!(change.subject, Subject::Item(item)
            if item.seat == seat && format!("{} {}", rules.name(item.thing), change.value_name) == gauge.name)
    };
    let changes = changes(session).into_iter().filter(is_of_it).collect_vec();
    let first =
        [String::new(), format!("= {}", changes.first().map_or(gauge.value, |it| it.before)), "at first".into()];
    let lines = [first].into_iter().chain(changes.into_iter().flat_map(rows)).collect_vec();
    Ok(heading(format!("{}: {}", gauge.name, gauge.value)) + columns("  ", &lines).as_str())
}

/// The places of the changes that are worth explaining, the latest first.
fn numbers_seen<'a>(changes: &'a [&Change]) -> impl Iterator<Item = usize> + 'a {
    // Costs and tallies change all the time, so they are passed over while there is something better.
    let is_headline = |change: &Change| match change.subject {
        Subject::Action { .. } => change.shown != Shown::No && !change.is_flag,
        _ => change.is_headline,
    };
    let has_headlines = changes.iter().any(|change| is_headline(change));
    // An action is one number, however many steps made it, and counts with the change that it fed.
    let mut explained = Vec::new();
    changes
        .iter()
        .enumerate()
        .rev()
        .filter(move |(_, change)| {
            is_headline(change) || (!has_headlines && change.shown != Shown::No && !change.is_flag)
        })
        .filter(move |(_, change)| {
            let is_action = matches!(change.subject, Subject::Action { .. });
            let is_news = if is_action {
                !explained.contains(&change.subject)
            } else {
                change.before != change.after || change.fed_by.is_some()
            };
            explained.extend(
                is_action
                    .then_some(change.subject)
                    .into_iter()
                    .chain(change.fed_by.as_ref().map(|(action, _)| *action)),
            );
            is_news
        })
        .map(|(at, _)| at)
}

fn explain_number(changes: &[&Change], at: usize) -> String {
    let last = changes[at];
    match (last.subject, &last.fed_by) {
        (Subject::Action { .. }, _) => explain_action(changes, last.subject, None),
        (_, fed_by) => {
            let source = fed_by.as_ref().map(|(action, value)| explain_action(&changes[..at], *action, Some(value)));
            let title =
                heading(format!("{}, {}: {} → {}", last.subject_name, last.value_name, last.before, last.after));
            [source.unwrap_or_default(), title, columns("  ", &rows(last))].concat()
        }
    }
}

/// Each of an action's values that players see, and the one that is `wanted`.
fn explain_action(changes: &[&Change], action: Subject, wanted: Option<&String>) -> String {
    let steps = changes
        .iter()
        .filter(|it| it.subject == action && (it.shown != Shown::No || Some(&it.value_name) == wanted))
        .collect_vec();
    let explain = |value: &String| {
        let steps = steps.iter().filter(|it| it.value_name == *value).collect_vec();
        let last = steps.last()?;
        let total = if last.is_flag { yes_or_no(last.after).into() } else { last.after.to_string() };
        Some(
            heading(format!("{}, {value}: {total}", last.subject_name))
                + columns("  ", &steps.iter().flat_map(|it| rows(it)).collect_vec()).as_str(),
        )
    };
    steps.iter().map(|it| &it.value_name).unique().filter_map(explain).collect()
}

fn yes_or_no(flag: i64) -> &'static str {
    if flag == 0 { "no" } else { "yes" }
}

fn heading(text: String) -> String {
    paint(BOLD, text) + "\n"
}

/// A row for the amount asked for, one for each amendment, and one if a bound had the last word.
fn rows(change: &Change) -> Vec<[String; 3]> {
    let (mut rows, mut amount) = (Vec::new(), 0_i64);
    for step in &change.steps {
        let total = change.before.saturating_add(step.amount);
        let [moved, sum, cause] =
            row(step.amount.saturating_sub(amount), Some(total), &step.cause, step.origin.as_ref());
        rows.push(if change.is_flag {
            [String::new(), format!("= {}", yes_or_no(total)), cause]
        } else {
            [moved, sum, cause]
        });
        amount = step.amount;
    }
    let excess = change.after.saturating_sub(change.before.saturating_add(amount));
    rows.extend((excess != 0).then(|| row(excess, Some(change.after), "as far as it can go", None)));
    rows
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

    let mut lines = Vec::new();
    let base = match recent.first() {
        Some(first) => (first.before, if recent.len() < changes.len() { "earlier" } else { "at first" }),
        None => (state.base(seat, value), "its base"),
    };
    lines.push([
        String::new(),
        format!("= {}", base.0),
        format!("{}  {}", base.1, short_origin(&state.rules[def.thing].name)),
    ]);
    lines.extend(recent.iter().flat_map(|change| rows(change)));
    let standing = state.standing_modifiers().into_iter().filter(|it| (it.seat, it.value) == (keeper, value));
    lines.extend(standing.map(|it| row(it.amount, None, &format!("while there is {}", it.cause), Some(&it.origin))));
    Ok(heading(format!("{}, {name}: {}", state.name(keeper), state.value(seat, value)))
        + columns("  ", &lines).as_str())
}
