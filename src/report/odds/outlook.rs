//! What may come of a move or a command.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::lab::outlook::Outlook;
use crate::report::{BOLD, DIM, columns, paint, wrap};

const MOST_LINES: usize = 16;
const MOST_CHANGES: usize = 12;

pub fn outlook_text(outlook: &Outlook) -> String {
    let shown = |chance: f64| percent(chance, outlook.samples.is_none());
    let all = outlook.lines.all();
    let likeliest = all.iter().enumerate().sorted_by(|(_, a), (_, b)| b.1.total_cmp(&a.1)).take(MOST_LINES);
    let rows = likeliest
        .sorted_by_key(|(at, _)| *at)
        .map(|(_, (line, chance))| [format!("{:>7}", shown(*chance)), line.clone()]);
    let mut text = columns("  ", &rows.collect_vec());
    if all.len() > MOST_LINES {
        text += &wrap("  ", &paint(DIM, format!("and {} rarer lines", all.len() - MOST_LINES)));
    }
    for ((fighter, bar), changes) in outlook.changes.iter().filter(|(_, changes)| changes.keys().any(|&it| it != 0)) {
        let mean: f64 = changes.iter().map(|(&change, chance)| change as f64 * chance).sum();
        text += &wrap("", &paint(BOLD, format!("{fighter}'s {bar}: {mean:+.2} on average")));
        text +=
            &wrap("  ", &grouped(changes).map(|(label, chance)| format!("{label}:\u{a0}{}", shown(chance))).join(", "));
    }
    let method = outlook.samples.map_or("Exact, from every roll".into(), |count| format!("From {count} trials"));
    let footnote = method + if outlook.is_in_a_fight { ". Later moves are those that greedy would make." } else { "." };
    text.replace('\u{a0}', " ") + wrap("", &paint(DIM, footnote)).as_str()
}

/// From the greatest gain down, with neighbours put together where there are too many.
fn grouped(changes: &BTreeMap<i64, f64>) -> impl Iterator<Item = (String, f64)> {
    let all = changes.iter().rev().collect_vec();
    let signed = |change: i64| if change == 0 { "no\u{a0}change".into() } else { format!("{change:+}") };
    let group = |run: &[(&i64, &f64)]| {
        let ends = [*run[0].0, *run[run.len() - 1].0].into_iter().dedup();
        (ends.map(signed).join("\u{a0}to\u{a0}"), run.iter().map(|(_, chance)| **chance).sum())
    };
    let like_signed = all.chunk_by(|(a, _), (b, _)| a.signum() == b.signum());
    like_signed.flat_map(|run| run.chunks(all.len().div_ceil(MOST_CHANGES))).map(group).collect_vec().into_iter()
}

/// A sample earns no places after the point.
fn percent(chance: f64, is_exact: bool) -> String {
    let places = if is_exact { 2 } else { 0 };
    let (least, rounded) = (0.1_f64.powi(places as i32), format!("{:.places$}", 100.0 * chance));
    match rounded.parse::<f64>().unwrap_or_default() {
        0.0 => format!("<{least:.places$}%"),
        100.0 if chance < 1.0 - 1e-9 => format!(">{:.places$}%", 100.0 - least),
        number => format!("{number}%"),
    }
}
