//! A deck list as players write one: a count and the name of a card on each line.

use std::path::Path;
use std::sync::Arc;

use super::output::{Imported, Lines, loaded, protected, quoted};
use crate::ruleset::Ruleset;
use crate::text::{Problems, Source, Span, capitalised};

/// A deck goes by the name of its file.
pub fn deck_name(source: &Source) -> String {
    let stem = Path::new(&source.name).file_stem().unwrap_or_default();
    capitalised(&stem.to_string_lossy().replace(['-', '_'], " "))
}

pub fn deck_heading(rules: &Ruleset, name: &str) -> String {
    format!("{}deck {} {{", if rules.find("deck", name).is_some() { "change " } else { "" }, quoted(name))
}

pub fn deck_advice(name: &str) -> String {
    format!("The cards are in the deck {}. To give it to a fighter, write `deck: {name}` inside them.", quoted(name))
}

/// Its lines, less blank ones and notes.
fn entries(source: &Arc<Source>) -> Vec<Span> {
    let (whole, mut start) = (source.whole(), 0);
    let line = |text: &str| {
        whole
            .slice(
                start..{
                    start += text.len();
                    start
                },
            )
            .trimmed()
    };
    let lines = source.text.split_inclusive('\n').map(line);
    lines.filter(|it| !it.text().is_empty() && !it.text().starts_with('#') && !it.text().starts_with("//")).collect()
}

pub fn is_one(rules: &Ruleset, source: &Arc<Source>) -> bool {
    let has_a_count = |line: &Span| line.text().starts_with(|letter: char| letter.is_ascii_digit());
    !rules.named_cards().is_empty() && entries(source).first().is_some_and(has_a_count)
}

pub fn read(rules: &Ruleset, source: &Arc<Source>) -> Result<Imported, Problems> {
    let (name, entries, whole) = (deck_name(source), entries(source), source.whole());
    let mut lines: Lines = vec![(deck_heading(rules, &name), &whole)];
    for entry in &entries {
        let (count, card) = entry.text().split_once(char::is_whitespace).unwrap_or(("", entry.text()));
        let card = if card.contains(',') { quoted(card.trim()) } else { protected(card.trim()) };
        lines.push((format!("cards: {count} {card}"), entry));
    }
    lines.push(("}".into(), &whole));
    let summary = format!("Read a list of {} different cards.\n{}", entries.len(), deck_advice(&name));
    Ok(Imported { declarations: loaded(rules, &lines)?, summary, warnings: Problems::default() })
}
