//! Text pasted from a rulebook: every line is read by the system's notation, or reported.

use std::sync::Arc;

use itertools::Itertools;

use super::columns::NEEDS_A_HEADER;
use super::declarations::Things;
use super::notation::Notations;
use super::output::Imported;
use super::statement::Reading;
use crate::ruleset::Phrase;
use crate::text::{Problem, Problems, Source, Span};

const MOST_LINES: usize = 20_000;
const LONGEST_LINE: usize = 400;
/// More than are shown. Past this many, the text is in some other notation.
const MOST_PROBLEMS: usize = 50;

pub fn read(notations: &Notations, source: &Arc<Source>) -> Result<Imported, Problems> {
    let (mut things, mut problems) = (Things::new(notations.rules), Problems::default());
    let lines = lines(source)?;
    let mut readings = lines.iter().map(|line| (line, notations.read(line, false))).peekable();
    let mut last_order = None;
    while let Some((line, reading)) = readings.next().filter(|_| problems.iter().count() < MOST_PROBLEMS) {
        // A bare name fits any line, so it is believed only where the order of the lines starts again.
        let next_order = readings.peek().and_then(|(_, next)| next.as_ref()).map(|next| next.order);
        let starts_again = next_order.is_some_and(|next| last_order.is_none_or(|last| next < last));
        let is_bare = reading.is_none();
        match reading.or_else(|| notations.read(line, true).filter(|_| starts_again)) {
            Some(Reading { said: Ok(None), .. }) => {}
            Some(Reading { order, said }) => {
                last_order = (!is_bare).then_some(order);
                if let Some(statement) = problems.keep(said).flatten() {
                    problems.keep(things.add(statement));
                }
            }
            None => problems.push(unreadable(notations, line)),
        }
    }
    if things.is_empty() && problems.is_empty() {
        problems.push(Problem::new(format!("{} holds nothing to import", source.name)));
    }
    if last_order.is_none() && things.is_empty() {
        problems = problems.map(|problem| problem.note(NEEDS_A_HEADER));
    }
    problems.or(())?;
    things.declare()
}

/// The lines that are not blank.
fn lines(source: &Arc<Source>) -> Result<Vec<Span>, Problem> {
    let mut start = 0;
    let lines = source.text.split_inclusive('\n').map(|line| {
        start += line.len();
        source.span(start - line.len()..start).trimmed()
    });
    let lines = lines.filter(|line| !line.text().is_empty()).take(MOST_LINES + 1).collect_vec();
    if lines.len() > MOST_LINES {
        return Err(Problem::new(format!("pasted text has at most {MOST_LINES} lines")).help("import it in parts"));
    }
    match lines.iter().find(|line| line.text().chars().count() > LONGEST_LINE) {
        Some(line) => Err(Problem::new(format!("a pasted line has at most {LONGEST_LINE} characters"))
            .at(line, "too long")
            .help("its line breaks may have been lost in copying")),
        None => Ok(lines),
    }
}

fn unreadable(notations: &Notations, line: &Span) -> Problem {
    let shapes = notations.lines.iter().filter(|it| it.kind.is_some()).map(|it| {
        let caveat =
            if it.phrases.iter().any(Phrase::is_bare) { " (only above the first lines that tell of it)" } else { "" };
        format!("  {}{caveat}", notations.rules.usage(it.thing).join(" or "))
    });
    Problem::new("this line cannot be read").at(line, "mend it or take it out").help(format!(
        "{} reads lines like these:\n{}",
        notations.rules.system_name(),
        shapes.format("\n")
    ))
}
