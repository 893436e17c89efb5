//! Reads a line as one of the commands that a system declares.

use super::{Ruleset, ThingId, Value};
use crate::text::{Folded, Problem, Problems, Span, unaccented};

const LONGEST_COMMAND: usize = 400;

/// A command with its blanks filled. A blank that was left out is none.
#[derive(Debug, Clone)]
pub struct Order {
    pub command: ThingId,
    pub arguments: Vec<Option<Value>>,
}

impl Ruleset {
    pub fn read_command(&self, line: &Span) -> Result<Order, Problems> {
        let word = line.text().split_whitespace().next().unwrap_or_default();
        let command = self.require("command", word)?;
        let def = self.phrasing(command);
        let letters = Folded::letters(line.text()).map(|it| Folded { letter: unaccented(it.letter), ..it });
        let letters: Vec<Folded> = letters.take(LONGEST_COMMAND + 1).collect();
        let phrases = def.phrases.iter().filter(|_| letters.len() <= LONGEST_COMMAND);
        let fits = phrases.flat_map(|phrase| phrase.unaccented().fits(&letters, 0));
        let mut fits: Vec<_> = fits.filter(|fit| fit.end == letters.len()).collect();
        // The reading that leaves least to the blanks has matched most of the command's own words.
        fits.sort_by_key(|fit| {
            fit.blanks
                .iter()
                .map(|(_, bytes)| letters.iter().filter(|it| bytes.contains(&it.start)).count())
                .sum::<usize>()
        });

        let mut nearest_miss: Option<(usize, Problems)> = None;
        for fit in &fits {
            let mut arguments = vec![None; def.blanks.len()];
            let mut missed = None;
            let mut misses = 0;
            for (slot, bytes) in &fit.blanks {
                match self.read(&def.blanks[*slot].holds, &line.slice(bytes.clone()), None) {
                    Ok(value) => arguments[*slot] = Some(value),
                    Err(problems) => (missed, misses) = (missed.or(Some(problems)), misses + bytes.len()),
                }
            }
            match missed {
                None => return Ok(Order { command, arguments }),
                Some(problems) if nearest_miss.as_ref().is_none_or(|(fewest, _)| misses < *fewest) => {
                    nearest_miss = Some((misses, problems))
                }
                Some(_) => {}
            }
        }
        let usage = format!(
            "write it like this, leaving out what is in brackets if you wish:\n{}",
            self.usage(command).join("\n")
        );
        let problems = nearest_miss
            .map_or_else(|| Problem::new(format!("`{word}` cannot read that")).into(), |(_, problems)| problems);
        Err(problems.map(|problem| problem.note(usage.clone())))
    }

    /// Each way to write a command or a notation, with its blanks in capitals.
    pub fn usage(&self, command: ThingId) -> Vec<String> {
        let capitalise = |phrase: &str| {
            let mut pieces = phrase.split('{');
            let blank = |piece: &str| {
                piece
                    .split_once('}')
                    .map(|(blank, rest)| blank.split(':').next().unwrap_or(blank).to_uppercase() + rest)
            };
            pieces.next().map(str::to_owned).into_iter().chain(pieces.filter_map(blank)).collect::<String>()
        };
        let phrases: Vec<String> =
            self.entries(command, "phrase").iter().map(|entry| capitalise(&self.show(&entry.value))).collect();
        if phrases.is_empty() { vec![self.name(command).to_owned()] } else { phrases }
    }
}

impl Order {
    /// The fighters that it names.
    pub fn fighters(&self, rules: &Ruleset) -> Vec<ThingId> {
        let named = self.arguments.iter().flatten().flat_map(|value| match value {
            Value::Thing(thing) => vec![*thing],
            Value::Things(things) => things.clone(),
            _ => Vec::new(),
        });
        named.filter(|&thing| rules.is_a(thing, "fighter")).collect()
    }
}
