//! Charts, as SVG to stand inside a page. A plotting crate would measure text with the browser, which the studio's
//! workers cannot reach.

use itertools::Itertools;
use quick_xml::escape::escape;

use super::chart::{Bar, Chart, Curve, Whiskers};

const WIDTH: f64 = 720.0;
const ROW: f64 = 24.0;
const LONGEST_LABEL: usize = 26;
const ABOVE: &str = "#b24018";
const BELOW: &str = "#2166ac";
const NEUTRAL: &str = "#6e6e6e";
const WANTED: &str = "#e3f1e5";
const GRID: &str = "#e4e4e4";

/// Its labels are escaped. A matrix is a table, and is left to the template.
pub fn draw(chart: &Chart) -> String {
    match chart {
        Chart::Intervals { rows, mark, band, axis } => intervals(rows, *mark, *band, axis),
        Chart::Bars { bars, across, up } => columns(bars, across, up),
        Chart::Curves { lines } => curves(lines),
        Chart::Matrix { .. } => String::new(),
    }
}

/// From the least and the greatest figure to where they are drawn.
#[derive(Clone, Copy)]
struct Scale {
    figures: [f64; 2],
    pixels: [f64; 2],
}

impl Scale {
    fn at(self, figure: f64) -> f64 {
        let ([least, most], [start, end]) = (self.figures, self.pixels);
        start + (end - start) * (figure - least) / (most - least)
    }

    /// Round figures, with their places.
    fn ticks(self) -> impl Iterator<Item = (String, f64)> {
        let [least, most] = self.figures;
        let steps = (-2..16).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
        let step = steps.into_iter().find(|step| (most - least) / step <= 8.0).unwrap_or(most - least);
        let figures = ((least / step).ceil() as i64..=(most / step).floor() as i64).map(move |at| at as f64 * step);
        figures.map(move |figure| (((figure * 100.0).round() / 100.0).to_string(), self.at(figure)))
    }
}

fn line(points: impl IntoIterator<Item = (f64, f64)>, colour: &str, width: u8) -> String {
    let points = points.into_iter().map(|(x, y)| format!("{x:.1},{y:.1}")).join(" ");
    format!("<polyline points=\"{points}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\"/>\n")
}

fn text(words: &str, (x, y): (f64, f64), anchor: &str) -> String {
    format!("<text x=\"{x:.1}\" y=\"{:.1}\" text-anchor=\"{anchor}\">{}</text>\n", y + 4.0, escape(words))
}

/// Puts the lower axis under some marks, which end at `bottom`.
fn framed(x: Scale, bottom: f64, axis: &str, marks: &str) -> String {
    let ticks = x.ticks().map(|(figure, x)| text(&figure, (x, bottom + 14.0), "middle")).join("");
    let (height, title) = (bottom + 48.0, text(axis, (x.pixels.iter().sum::<f64>() / 2.0, bottom + 36.0), "middle"));
    let size = format!("width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\"");
    format!(
        "<svg {size} font-size=\"13\">\n{marks}{}{ticks}{title}</svg>",
        line(x.pixels.map(|x| (x, bottom)), "#000", 1)
    )
}

/// The scales of a chart that rises from 0, and its side axis.
fn rising(across: [f64; 2], highest: f64, axis: &str) -> (Scale, Scale, String) {
    let x = Scale { figures: across, pixels: [64.0, WIDTH - 28.0] };
    let y = Scale { figures: [0.0, highest], pixels: [212.0, 32.0] };
    let grid =
        y.ticks().map(|(figure, y)| line(x.pixels.map(|x| (x, y)), GRID, 1) + text(&figure, (56.0, y), "end").as_str());
    (x, y, grid.chain([text(axis, (8.0, 10.0), "start")]).collect())
}

fn intervals(rows: &[Whiskers], mark: f64, band: Option<[f64; 2]>, axis: &str) -> String {
    let ends = || rows.iter().flat_map(|row| [row.low, row.high]).chain([mark]).chain(band.into_iter().flatten());
    let (least, most) = (ends().fold(f64::MAX, f64::min), ends().fold(f64::MIN, f64::max));
    let (margin, bottom) = (((most - least) * 0.06).max(0.1), ROW * rows.len() as f64 + 8.0);
    let x = Scale { figures: [least - margin, most + margin], pixels: [190.0, WIDTH - 16.0] };
    let upright = |x: f64, colour: &str| line([(x, 8.0), (x, bottom)], colour, 1);
    let row = |(at, row): (usize, &Whiskers)| {
        let y = 8.0 + ROW * (at as f64 + 0.5);
        let colour = row.is_above.map_or(NEUTRAL, |is_above| if is_above { ABOVE } else { BELOW });
        let dot = format!("<circle cx=\"{:.1}\" cy=\"{y}\" r=\"4\" fill=\"{colour}\"/>\n", x.at(row.value));
        [
            line([row.low, row.high].map(|it| (x.at(it), y)), colour, 2),
            dot,
            text(&shortened(&row.label), (182.0, y), "end"),
        ]
    };
    let shade = band.map(|ends| ends.map(|it| x.at(it))).map(|[left, right]| {
        let (width, height) = (right - left, bottom - 8.0);
        format!("<rect x=\"{left:.1}\" y=\"8\" width=\"{width:.1}\" height=\"{height}\" fill=\"{WANTED}\"/>\n")
    });
    let grid = shade.into_iter().chain(x.ticks().map(|(_, x)| upright(x, GRID))).chain([upright(x.at(mark), "#000")]);
    framed(x, bottom, axis, &grid.chain(rows.iter().enumerate().flat_map(row)).join(""))
}

fn shortened(label: &str) -> String {
    label.char_indices().nth(LONGEST_LABEL).map_or_else(|| label.to_owned(), |(at, _)| format!("{}…", &label[..at]))
}

fn columns(bars: &[Bar], across: &str, up: &str) -> String {
    let ends = [bars.first().map_or(0, |bar| bar.from.min(1) - 1), bars.last().map_or(1, |bar| bar.to + 1)];
    let (x, y, axis) = rising(ends.map(|it| it as f64), bars.iter().map(|bar| bar.height).fold(1.0, f64::max), up);
    let column = |bar: &Bar| {
        let (left, top) = (x.at(bar.from as f64 - 0.5), y.at(bar.height));
        let (width, height) = (x.at(bar.to as f64 + 0.5) - left - 1.0, y.at(0.0) - top);
        format!("<rect x=\"{left:.1}\" y=\"{top:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" fill=\"{BELOW}\"/>\n")
    };
    framed(x, y.at(0.0), across, &(axis + bars.iter().map(column).join("").as_str()))
}

fn curves(lines: &[Curve]) -> String {
    let longest = lines.iter().flat_map(|line| &line.points).map(|(matches, _)| *matches).max().unwrap_or(1);
    let (x, y, axis) = rising([0.0, longest as f64], 100.0, "Won, in percent");
    let curve = |(at, (Curve { label, points }, colour)): (usize, (&Curve, &str))| {
        let (points, key) =
            (points.iter().map(|&(matches, won)| (x.at(matches as f64), y.at(won.into()))), 198.0 - 18.0 * at as f64);
        [line(points, colour, 2), line([(670.0, key), (688.0, key)], colour, 2), text(label, (664.0, key), "end")]
    };
    let drawn = lines.iter().zip([ABOVE, BELOW, NEUTRAL].into_iter().cycle()).enumerate().flat_map(curve).join("");
    framed(x, y.at(0.0), "Matches of training", &(axis + drawn.as_str()))
}
