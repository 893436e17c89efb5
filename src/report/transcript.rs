//! The log, for a terminal or for a forum post.

use itertools::Itertools;

use super::layout::{BOLD, paint, wrap};
use crate::game::Match;
use crate::record::Line;
use crate::session::Session;
use crate::text::Problem;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Markup {
    #[default]
    Text,
    Markdown,
    Bbcode,
}

impl Markup {
    pub const NAMES: [&str; 3] = ["text", "markdown", "bbcode"];

    pub fn named(name: &str) -> Option<Self> {
        let at = Self::NAMES.iter().position(|it| it.eq_ignore_ascii_case(name))?;
        Some([Self::Text, Self::Markdown, Self::Bbcode][at])
    }

    pub fn line(self, line: &Line) -> String {
        let text = &line.text;
        match (self, line.is_heading) {
            (Self::Text, false) => wrap("", text),
            (Self::Text, true) => wrap("", &paint(BOLD, text)),
            (Self::Markdown, false) => format!("- {}\n", markdown_safe(text)),
            (Self::Markdown, true) => format!("\n**{}**\n\n", markdown_safe(text)),
            (Self::Bbcode, false) => format!("{}\n", bbcode_safe(text)),
            (Self::Bbcode, true) => format!("\n[b]{}[/b]\n", bbcode_safe(text)),
        }
    }
}

pub(super) fn markdown_safe(text: &str) -> String {
    let mut safe = String::new();
    for (at, letter) in text.trim().replace('\n', " ").char_indices() {
        // A line that starts with a sign, or with a number and a stop, would open a list.
        let opens_list =
            matches!(letter, '-' | '+' | '.' | ')' | '=') && text.trim()[..at].chars().all(|it| it.is_ascii_digit());
        if opens_list || "\\`*_[]<>#|~&".contains(letter) {
            safe.push('\\');
        }
        safe.push(letter);
    }
    safe
}

/// BBCode has no escape, but no forum takes a bracket and a zero-width space for a tag.
fn bbcode_safe(text: &str) -> String {
    text.replace('[', "[\u{200b}")
}

/// The result of a fight that is over.
pub fn verdict(fight: &Match) -> Option<Line> {
    let (outcome, state) = (fight.outcome().filter(|_| fight.setup.task.is_none())?, fight.state());
    let result = outcome.winner.map_or("No winner".into(), |side| format!("Winner: {}", state.side_name(side)));
    Some(Line { text: format!("{result} ({})", outcome.ending), is_heading: true, round: state.round() })
}

pub fn transcript(session: &Session, markup: Markup) -> String {
    let verdict = session.fight().ok().and_then(verdict);
    session.log().chain(&verdict).map(|line| markup.line(line)).join("").trim_start().to_owned()
}

/// One round by itself: its number, or `last` for the latest in which anything has happened.
pub fn round_transcript(session: &Session, markup: Markup, wanted: &str) -> Result<String, Problem> {
    let verdict = session.fight().ok().and_then(verdict);
    let lines = session.log().chain(&verdict).collect_vec();
    let latest = lines.iter().filter(|line| !line.is_heading).map(|line| line.round).max().unwrap_or(0);
    let round = if wanted.eq_ignore_ascii_case("last") { Some(latest) } else { wanted.parse().ok() };
    let round = round.filter(|round| (1..=latest).contains(round)).ok_or_else(|| {
        let problem = Problem::new(format!("there is no round `{wanted}` to show"));
        if latest < 1 { problem } else { problem.help(format!("give a number from 1 to {latest}, or `last`")) }
    })?;
    let mut lines = lines.into_iter().filter(|line| line.round == round).collect_vec();
    // A turn that has only been announced is not news yet.
    while verdict.is_none() && lines.pop_if(|line| line.is_heading).is_some() {}
    Ok(lines.into_iter().map(|line| markup.line(line)).join("").trim_start().to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text() {
        let line = Line { text: "1. <b>x</b> *hits* [url]".into(), is_heading: false, round: 1 };
        assert_eq!(Markup::Markdown.line(&line), "- 1\\. \\<b\\>x\\</b\\> \\*hits\\* \\[url\\]\n");
        assert!(!Markup::Bbcode.line(&line).contains("[url]"));
    }
}
