//! Charts, as SVG to stand inside a page.

use std::collections::BTreeMap;
use std::error::Error;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::lab::Estimate;
use crate::text::Problem;

const WIDTH: u32 = 720;
const ROW: u32 = 24;
const LABELS: i32 = 190;
const LONGEST_LABEL: usize = 26;
const MOST_BARS: u32 = 60;
const FONT: (&str, i32) = ("sans-serif", 16);

pub const ABOVE: RGBColor = RGBColor(178, 64, 24);
pub const BELOW: RGBColor = RGBColor(33, 102, 172);
const NEUTRAL: RGBColor = RGBColor(110, 110, 110);
const GRID: RGBColor = RGBColor(228, 228, 228);

type Drawn = Result<(), Box<dyn Error>>;

pub struct Row {
    pub label: String,
    pub estimate: Estimate,
    /// Whether it stands above (true) or below the mark, unless that is only noise.
    pub is_above: Option<bool>,
}

fn svg(height: u32, draw: impl FnOnce(&DrawingArea<SVGBackend, Shift>) -> Drawn) -> Result<String, Problem> {
    let mut text = String::new();
    let area = SVGBackend::with_string(&mut text, (WIDTH, height)).into_drawing_area();
    draw(&area).map_err(|error| Problem::new(format!("cannot draw a chart: {error}")))?;
    drop(area);
    Ok(text)
}

/// A dot with whiskers for each row, and a line at `mark`. Numbers are multiplied by `scale`.
pub fn intervals(rows: &[Row], mark: f64, scale: f64, axis: &str) -> Result<String, Problem> {
    let ends = || rows.iter().flat_map(|row| [row.estimate.low, row.estimate.high]).chain([mark]).map(|it| it * scale);
    let (least, most) = (ends().fold(f64::MAX, f64::min), ends().fold(f64::MIN, f64::max));
    let (margin, count) = (((most - least) * 0.06).max(0.1), rows.len() as f64);
    svg(ROW * rows.len() as u32 + 64, |area| {
        let mut frame = ChartBuilder::on(area);
        frame.margin(8).margin_left(LABELS).x_label_area_size(48);
        let mut chart = frame.build_cartesian_2d(least - margin..most + margin, 0.0..count)?;
        let mut mesh = chart.configure_mesh();
        mesh.disable_y_mesh().light_line_style(TRANSPARENT).bold_line_style(GRID).label_style(FONT).x_desc(axis);
        mesh.x_label_formatter(&|number| format!("{}", (number * 100.0).round() / 100.0 + 0.0)).draw()?;
        chart.draw_series([PathElement::new([(mark * scale, 0.0), (mark * scale, count)], BLACK)])?;
        for (at, Row { label, estimate, is_above }) in rows.iter().enumerate() {
            let (y, colour) = (count - at as f64 - 0.5, is_above.map_or(NEUTRAL, |it| if it { ABOVE } else { BELOW }));
            let [low, value, high] = [estimate.low, estimate.value, estimate.high].map(|it| it * scale);
            chart.draw_series([PathElement::new([(low, y), (high, y)], colour.stroke_width(2))])?;
            chart.draw_series([Circle::new((value, y), 4, colour.filled())])?;
            let style = TextStyle::from(FONT).pos(Pos::new(HPos::Right, VPos::Center));
            area.draw_text(&shortened(label), &style, (LABELS - 8, chart.backend_coord(&(least, y)).1))?;
        }
        Ok(())
    })
}

fn shortened(label: &str) -> String {
    label.char_indices().nth(LONGEST_LABEL).map_or_else(|| label.to_owned(), |(at, _)| format!("{}…", &label[..at]))
}

/// How many matches lasted each number of turns, up to the `longest`.
pub fn lengths(counts: &BTreeMap<u32, u64>, longest: u32) -> Result<String, Problem> {
    let (width, mut bars) = (longest.div_ceil(MOST_BARS), BTreeMap::<u32, u64>::new());
    counts.range(..=longest).for_each(|(turns, count)| *bars.entry(turns.div_ceil(width)).or_default() += count);
    let tallest = bars.values().copied().max().unwrap_or(1);
    svg(260, |area| {
        let mut frame = ChartBuilder::on(area);
        frame.margin(8).x_label_area_size(48).y_label_area_size(72);
        let mut chart = frame.build_cartesian_2d(0.0..f64::from(longest + width), 0..tallest + tallest / 10 + 1)?;
        let mut mesh = chart.configure_mesh();
        mesh.disable_x_mesh().light_line_style(TRANSPARENT).bold_line_style(GRID).label_style(FONT).y_labels(5);
        mesh.x_desc("Turns").y_desc("Matches").x_label_formatter(&|turns| format!("{turns}")).draw()?;
        chart.draw_series(bars.iter().map(|(&bar, &count)| {
            let (last, width) = (f64::from(bar * width) + 0.5, f64::from(width));
            Rectangle::new([(last - 0.93 * width, 0), (last - 0.07 * width, count)], BELOW.filled())
        }))?;
        Ok(())
    })
}

/// A line for each label: the share of matches won, as training went on.
pub fn curves(lines: &[(String, &[(u64, f32)])]) -> Result<String, Problem> {
    let longest = lines.iter().flat_map(|(_, points)| *points).map(|(matches, _)| *matches).max().unwrap_or(1);
    svg(260, |area| {
        let mut frame = ChartBuilder::on(area);
        frame.margin(8).margin_right(28).x_label_area_size(48).y_label_area_size(64);
        let mut chart = frame.build_cartesian_2d(0..longest, 0.0..100.0_f32)?;
        let mut mesh = chart.configure_mesh();
        mesh.light_line_style(TRANSPARENT).bold_line_style(GRID).label_style(FONT).x_labels(6).y_labels(5);
        mesh.x_desc("Matches of training").y_desc("Won, in percent").y_label_formatter(&|it| format!("{it}")).draw()?;
        for ((label, points), colour) in lines.iter().zip([ABOVE, BELOW, NEUTRAL].into_iter().cycle()) {
            let (style, points) = (colour.stroke_width(2), points.iter().map(|&(matches, won)| (matches, 100.0 * won)));
            let line = chart.draw_series([PathElement::new(points.collect::<Vec<_>>(), style)])?;
            line.label(label).legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], style));
        }
        let mut legend = chart.configure_series_labels();
        Ok(legend.position(SeriesLabelPosition::LowerRight).label_font(FONT).background_style(WHITE.mix(0.8)).draw()?)
    })
}
