//! The `.kata` text that an import writes, and the way back from it to the user's own.

use crate::game::Game;
use crate::ruleset::{Layer, Ruleset};
use crate::text::{Problem, Problems, Source, Span};

pub struct Imported {
    pub declarations: String,
    /// What was read, so that a misspelt owner stands out.
    pub summary: String,
    pub warnings: Problems,
}

/// Lines of `.kata`, each with the user's line that it came from.
pub type Lines<'a> = Vec<(String, &'a Span)>;

/// The lines as text, if they load over the rules. Their mistakes are shown in the user's lines.
pub fn loaded(rules: &Ruleset, lines: &Lines) -> Result<String, Problems> {
    let text: String = lines.iter().flat_map(|(text, _)| [text, "\n"]).collect();
    let source = Source::new("the imported pack", &text);
    let origin = |span: &Span| match lines.get(span.line() - 1).filter(|_| span.source == source) {
        Some((_, line)) => place_of(line, span.text()),
        None => span.clone(),
    };
    Game::load(&rules.recipe.with(Layer::loose(&source.name, vec![source.clone()])))
        .map_err(|problems| problems.without(&rules.warnings).map(|problem| relocated(problem, origin)))?;
    Ok(text)
}

/// Where the text stands in the line, or the whole line if reading has changed it.
pub fn place_of(line: &Span, text: &str) -> Span {
    line.text().find(text).map_or_else(|| line.clone(), |at| line.slice(at..at + text.len()))
}

/// A problem with text that was made from the user's, shown in the user's own.
pub fn relocated(problem: Problem, place: impl Fn(&Span) -> Span) -> Problem {
    Problem { labels: problem.labels.into_iter().map(|(span, label)| (place(&span), label)).collect(), ..problem }
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace(['"', '“', '”', '„'], "'"))
}

/// Quotes a value that a field or a table would otherwise cut short.
pub fn protected(value: &str) -> String {
    if value.contains(['|', '{', '}', '"', '“', '”', '„']) || value.contains("//") {
        quoted(value)
    } else {
        value.to_owned()
    }
}
