//! Charts, as SVG to stand inside a page.

use std::error::Error;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::chart::{Bar, Chart, Curve, Whiskers};
use crate::text::Problem;

const WIDTH: u32 = 720;
const ROW: u32 = 24;
const LABELS: i32 = 190;
const LONGEST_LABEL: usize = 26;
const FONT: (&str, i32) = ("sans-serif", 16);

const ABOVE: RGBColor = RGBColor(178, 64, 24);
const BELOW: RGBColor = RGBColor(33, 102, 172);
const NEUTRAL: RGBColor = RGBColor(110, 110, 110);
const GRID: RGBColor = RGBColor(228, 228, 228);

type Drawn = Result<(), Box<dyn Error>>;

/// Its labels are escaped. A matrix is a table, and is left to the template.
pub fn draw(chart: &Chart) -> Result<String, Problem> {
    match chart {
        Chart::Intervals { rows, mark, axis } => intervals(rows, *mark, axis),
        Chart::Bars { bars, across, up } => columns(bars, across, up),
        Chart::Curves { lines } => curves(lines),
        Chart::Matrix { .. } => Ok(String::new()),
    }
}

fn svg(height: u32, draw: impl FnOnce(&DrawingArea<SVGBackend, Shift>) -> Drawn) -> Result<String, Problem> {
    let mut text = String::new();
    let area = SVGBackend::with_string(&mut text, (WIDTH, height)).into_drawing_area();
    draw(&area).map_err(|error| Problem::new(format!("cannot draw a chart: {error}")))?;
    drop(area);
    Ok(text)
}

fn intervals(rows: &[Whiskers], mark: f64, axis: &str) -> Result<String, Problem> {
    let ends = || rows.iter().flat_map(|row| [row.low, row.high]).chain([mark]);
    let (least, most) = (ends().fold(f64::MAX, f64::min), ends().fold(f64::MIN, f64::max));
    let (margin, count) = (((most - least) * 0.06).max(0.1), rows.len() as f64);
    svg(ROW * rows.len() as u32 + 64, |area| {
        let mut frame = ChartBuilder::on(area);
        frame.margin(8).margin_left(LABELS).x_label_area_size(48);
        let mut chart = frame.build_cartesian_2d(least - margin..most + margin, 0.0..count)?;
        let mut mesh = chart.configure_mesh();
        mesh.disable_y_mesh().light_line_style(TRANSPARENT).bold_line_style(GRID).label_style(FONT).x_desc(axis);
        mesh.x_label_formatter(&|number| format!("{}", (number * 100.0).round() / 100.0 + 0.0)).draw()?;
        chart.draw_series([PathElement::new([(mark, 0.0), (mark, count)], BLACK)])?;
        for (at, &Whiskers { ref label, low, value, high, is_above }) in rows.iter().enumerate() {
            let (y, colour) = (count - at as f64 - 0.5, is_above.map_or(NEUTRAL, |it| if it { ABOVE } else { BELOW }));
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

fn columns(bars: &[Bar], across: &str, up: &str) -> Result<String, Problem> {
    let tallest = bars.iter().map(|bar| bar.height).fold(1.0, f64::max);
    let [least, most] = [bars.first().map_or(0, |bar| bar.from.min(1) - 1), bars.last().map_or(1, |bar| bar.to + 1)];
    svg(260, |area| {
        let mut frame = ChartBuilder::on(area);
        frame.margin(8).x_label_area_size(48).y_label_area_size(72);
        let mut chart = frame.build_cartesian_2d(least as f64..most as f64, 0.0..1.1 * tallest)?;
        let mut mesh = chart.configure_mesh();
        mesh.disable_x_mesh().light_line_style(TRANSPARENT).bold_line_style(GRID).label_style(FONT).y_labels(5);
        let plainly = &|number: &f64| format!("{number}");
        mesh.x_desc(across).y_desc(up).x_label_formatter(plainly).y_label_formatter(plainly).draw()?;
        chart.draw_series(bars.iter().map(|bar| {
            let gap = 0.07 * (bar.to - bar.from + 1) as f64;
            Rectangle::new(
                [(bar.from as f64 - 0.5 + gap, 0.0), (bar.to as f64 + 0.5 - gap, bar.height)],
                BELOW.filled(),
            )
        }))?;
        Ok(())
    })
}

fn curves(lines: &[Curve]) -> Result<String, Problem> {
    let longest = lines.iter().flat_map(|line| &line.points).map(|(matches, _)| *matches).max().unwrap_or(1);
    svg(260, |area| {
        let mut frame = ChartBuilder::on(area);
        frame.margin(8).margin_right(28).x_label_area_size(48).y_label_area_size(64);
        let mut chart = frame.build_cartesian_2d(0..longest, 0.0..100.0_f32)?;
        let mut mesh = chart.configure_mesh();
        mesh.light_line_style(TRANSPARENT).bold_line_style(GRID).label_style(FONT).x_labels(6).y_labels(5);
        mesh.x_desc("Matches of training").y_desc("Won, in percent").y_label_formatter(&|it| format!("{it}")).draw()?;
        for (Curve { label, points }, colour) in lines.iter().zip([ABOVE, BELOW, NEUTRAL].into_iter().cycle()) {
            let style = colour.stroke_width(2);
            let line = chart.draw_series([PathElement::new(points.clone(), style)])?;
            line.label(label).legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], style));
        }
        let mut legend = chart.configure_series_labels();
        Ok(legend.position(SeriesLabelPosition::LowerRight).label_font(FONT).background_style(WHITE.mix(0.8)).draw()?)
    })
}
