//! Charts as plain figures. A report's file has them drawn as SVG, and the studio draws them itself.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::lab::Estimate;

const MOST_BARS: u32 = 60;

#[derive(Serialize)]
#[serde(tag = "sort", rename_all = "lowercase")]
pub enum Chart {
    /// A dot with whiskers for each row, and a line at `mark`.
    Intervals {
        rows: Vec<Whiskers>,
        mark: f64,
        /// Where the dots should lie, which is shaded.
        band: Option<[f64; 2]>,
        axis: &'static str,
    },
    Bars {
        bars: Vec<Bar>,
        across: &'static str,
        up: &'static str,
    },
    /// The percentage of matches won, as training went on.
    Curves {
        lines: Vec<Curve>,
    },
    /// How each row does against each column.
    Matrix {
        columns: Vec<String>,
        rows: Vec<(String, Vec<Option<Cell>>)>,
    },
}

pub struct Row {
    pub label: String,
    pub estimate: Estimate,
    /// Whether it stands above (true) or below the mark, unless that is only noise.
    pub is_above: Option<bool>,
}

#[derive(Serialize)]
pub struct Whiskers {
    pub label: String,
    pub low: f64,
    pub value: f64,
    pub high: f64,
    pub is_above: Option<bool>,
}

/// It covers the whole numbers from `from` to `to`.
#[derive(Serialize)]
pub struct Bar {
    pub from: i64,
    pub to: i64,
    pub height: f64,
}

#[derive(Serialize)]
pub struct Curve {
    pub label: String,
    pub points: Vec<(u64, f32)>,
}

#[derive(Serialize)]
pub struct Cell {
    pub text: String,
    pub tip: String,
    /// From -1 if the column always wins to 1 if the row does.
    pub lead: f64,
}

impl Chart {
    /// Numbers are multiplied by `scale`. With no rows there is no chart.
    pub fn intervals(rows: impl IntoIterator<Item = Row>, mark: f64, scale: f64, axis: &'static str) -> Option<Self> {
        let scaled = |Row { label, estimate, is_above }| {
            let [low, value, high] = [estimate.low, estimate.value, estimate.high].map(|it| it * scale);
            Whiskers { label, low, value, high, is_above }
        };
        let rows: Vec<Whiskers> = rows.into_iter().map(scaled).collect();
        (!rows.is_empty()).then_some(Self::Intervals { rows, mark: mark * scale, band: None, axis })
    }

    /// Win rates against an even share.
    pub fn rates(rows: impl IntoIterator<Item = Row>) -> Option<Self> {
        Self::intervals(rows, 0.5, 100.0, "Decided matches won, in percent")
    }

    /// The same, with the rates that are wanted.
    pub fn rates_in(wanted: [f64; 2], rows: impl IntoIterator<Item = Row>) -> Option<Self> {
        let Self::Intervals { rows, mark, axis, .. } = Self::rates(rows)? else { return None };
        Some(Self::Intervals { rows, mark, band: Some(wanted.map(|it| 100.0 * it)), axis })
    }

    /// How many matches lasted each number of turns, up to the `longest`.
    pub fn lengths(counts: &BTreeMap<u32, u64>, longest: u32) -> Self {
        let (width, mut bars) = (longest.div_ceil(MOST_BARS), BTreeMap::<u32, u64>::new());
        counts.range(..=longest).for_each(|(turns, count)| *bars.entry(turns.div_ceil(width)).or_default() += count);
        let bar = |(at, count): (u32, u64)| {
            let to = i64::from(at * width);
            Bar { from: to - i64::from(width) + 1, to, height: count as f64 }
        };
        Self::Bars { bars: bars.into_iter().map(bar).collect(), across: "Turns", up: "Matches" }
    }

    /// Each line has matches played, and the share then won.
    pub fn curves<'a>(lines: impl IntoIterator<Item = (&'a str, &'a [(u64, f32)])>) -> Option<Self> {
        let curve = |(label, points): (&str, &[(u64, f32)])| Curve {
            label: label.to_owned(),
            points: points.iter().map(|&(matches, won)| (matches, 100.0 * won)).collect(),
        };
        let lines: Vec<Curve> = lines.into_iter().map(curve).collect();
        (!lines.is_empty()).then_some(Self::Curves { lines })
    }
}
