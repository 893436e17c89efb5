//! Colour, wrapping and columns, for 80 characters a line.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use textwrap::core::display_width;

const WIDTH: usize = 80;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const ACCENT: Style = AnsiColor::Cyan.on_default();
pub(super) const GOOD: Style = AnsiColor::Green.on_default();
pub(super) const WARY: Style = AnsiColor::Yellow.on_default();
pub(super) const BAD: Style = AnsiColor::Red.on_default();

pub fn paint(style: Style, text: impl Display) -> String {
    let text = text.to_string();
    if text.is_empty() { text } else { format!("{style}{text}{style:#}") }
}

/// Wraps `text` so that it follows `lead`, and its later lines start under its first.
pub fn wrap(lead: &str, text: &str) -> String {
    const DEEPEST_INDENT: usize = 48;
    if text.is_empty() {
        return format!("{}\n", lead.trim_end());
    }
    let indent = " ".repeat(display_width(lead).min(DEEPEST_INDENT));
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(lead)
        .subsequent_indent(&indent)
        .break_words(false)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit);
    textwrap::wrap(text, options).iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

/// Aligns rows after `indent`. Columns with nothing in them are left out, and the last one wraps.
pub fn columns<const N: usize>(indent: &str, rows: &[[String; N]]) -> String {
    let widths: [usize; N] =
        std::array::from_fn(|at| rows.iter().map(|row| display_width(&row[at])).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let padded = row[..N - 1].iter().zip(widths).filter(|(_, width)| *width > 0);
        let lead: String =
            padded.map(|(cell, width)| format!("{cell}{}", " ".repeat(width + 2 - display_width(cell)))).collect();
        wrap(&format!("{indent}{lead}"), &row[N - 1])
    };
    rows.iter().map(line).collect()
}

/// Rows under a dim header. The columns named in `figures` are set to the right.
pub fn table<const N: usize>(
    header: [&str; N],
    figures: &[usize],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let mut rows = [header.map(|title| paint(DIM, title))].into_iter().chain(rows).collect_vec();
    for &column in figures {
        let width = rows.iter().map(|row| display_width(&row[column])).max().unwrap_or(0);
        rows.iter_mut().for_each(|row| row[column].insert_str(0, &" ".repeat(width - display_width(&row[column]))));
    }
    columns("", &rows)
}
