//! A histogram that fits a screen, however wide the distribution.

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::percent::percent;
use crate::report::{ACCENT, DIM, paint};

/// With a heading and a summary, this fills a screen of 24 lines.
const MOST_ROWS: usize = 21;
/// The results at either end that together come up at most once in so many share a row.
const TAIL_RARITY: u32 = 2000;
/// The same where there is no end, which leaves more rows for the likely results.
const OPEN_TAIL_RARITY: u32 = 100;
const WIDTH: usize = 80;
const LONGEST_BAR: usize = 40;

type Counts = [(i64, BigUint)];

pub struct Row {
    pub from: i64,
    pub to: i64,
    pub count: BigUint,
}

/// Draws how often each value comes up. The values rise, and no count is 0. At an open end, the last
/// value stands for all those past it too.
pub fn histogram(counts: &Counts, [is_open_below, is_open_above]: [bool; 2]) -> String {
    let (total, rows) = (sum(counts), rows(counts, is_open_below || is_open_above));
    let label = |(at, row): (usize, &Row)| match at {
        0 if is_open_below => format!("{} or less", row.to),
        _ if is_open_above && at + 1 == rows.len() => format!("{} or more", row.from),
        _ => row.label(),
    };
    let labels: Vec<String> = rows.iter().enumerate().map(label).collect();
    let width = labels.iter().map(String::len).fold("Result".len(), usize::max);
    let figures = |label: &str, chance: &str, at_least: &str| format!("  {label:>width$}  {chance:>7}  {at_least:>8}");
    let heading = figures("Result", "Chance", "At least");
    let longest_bar = LONGEST_BAR.min(WIDTH - heading.len() - 2);
    let tallest = rows.iter().map(|row| &row.count).max().unwrap_or(&total);
    let (mut text, mut at_least) = (paint(DIM, heading) + "\n", total.clone());
    for (row, label) in rows.iter().zip(&labels) {
        let eighths = (&row.count * (8 * longest_bar) / tallest).to_usize().unwrap_or_default();
        let figures = figures(label, &percent(&row.count, &total), &percent(&at_least, &total));
        text += format!("{figures}  {}", paint(ACCENT, bar(eighths))).trim_end();
        text.push('\n');
        at_least -= &row.count;
    }
    text
}

pub fn rows(counts: &Counts, is_open: bool) -> Vec<Row> {
    if counts.len() <= MOST_ROWS {
        counts.chunks(1).filter_map(Row::of).collect()
    } else {
        grouped(counts, if is_open { OPEN_TAIL_RARITY } else { TAIL_RARITY })
    }
}

fn bar(eighths: usize) -> String {
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

fn sum(counts: &Counts) -> BigUint {
    counts.iter().map(|(_, count)| count).sum()
}

impl Row {
    fn of(counts: &Counts) -> Option<Self> {
        Some(Self { from: counts.first()?.0, to: counts.last()?.0, count: sum(counts) })
    }

    fn label(&self) -> String {
        if self.from == self.to { self.from.to_string() } else { format!("{} to {}", self.from, self.to) }
    }
}

/// A row for each thin tail, and rows of equal width between them. Nothing is left out.
fn grouped(counts: &Counts, rarity: u32) -> Vec<Row> {
    let rare = sum(counts) / rarity;
    let (low, rest) = counts.split_at(tail_length(counts.iter(), &rare));
    let (body, high) = rest.split_at(rest.len() - tail_length(rest.iter().rev(), &rare));
    let (low, high) = (Row::of(low), Row::of(high));
    let middle = even_rows(body, MOST_ROWS - low.iter().chain(&high).count());
    low.into_iter().chain(middle).chain(high).collect()
}

fn tail_length<'a>(from_the_end: impl Iterator<Item = &'a (i64, BigUint)>, rare: &BigUint) -> usize {
    let mut so_far = BigUint::zero();
    let is_rare = |(_, count): &&(i64, BigUint)| {
        so_far += count;
        so_far <= *rare
    };
    from_the_end.take_while(is_rare).count()
}

/// Values that come in strides, as those of `10d6 * 3` do, are shared evenly, or the bars would be jagged.
fn even_rows(counts: &Counts, most_rows: usize) -> Vec<Row> {
    if counts.len() <= most_rows {
        return counts.chunks(1).filter_map(Row::of).collect();
    }
    let (first, last) = (counts[0].0, counts[counts.len() - 1].0);
    let stride = counts.iter().map(|(value, _)| value.abs_diff(first)).fold(0, num_integer::gcd);
    let width = (last.abs_diff(first) / stride / most_rows as u64 + 1) * stride;
    let row = |from: i64| {
        let to = from.saturating_add_unsigned(width - stride).min(last);
        let within =
            counts.partition_point(|(value, _)| *value < from)..counts.partition_point(|(value, _)| *value <= to);
        Row { from, to, count: sum(&counts[within]) }
    };
    let starts = std::iter::successors(Some(first), |from| from.checked_add_unsigned(width));
    starts.take_while(|&from| from <= last).map(row).collect()
}
