//! An entry at the prompt, cut into words.

use itertools::Itertools;
use pest::Parser;

use crate::syntax;
use crate::text::{Problem, Source, Span};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/line.pest"]
struct Grammar;

#[derive(Clone)]
pub struct Line {
    pub text: String,
    /// The first word, in lower case.
    pub command: String,
    /// The words after it, without their quotes.
    pub words: Vec<String>,
}

impl Line {
    pub fn new(entry: &str) -> Self {
        let text = Source::new("", entry).text.trim().to_owned();
        let pairs = Grammar::parse(Rule::line, &text).into_iter().flatten().flat_map(|line| line.into_inner());
        let mut words = pairs
            .filter(|pair| pair.as_rule() == Rule::word)
            .map(|word| word.into_inner().map(|piece| piece.as_str()).collect());
        let command: String = words.next().unwrap_or_default();
        Self { command: command.to_lowercase(), words: words.collect(), text }
    }

    /// Everything after the command, as typed.
    pub fn rest(&self) -> Span {
        Span::loose(&self.command, self.text.split_once(char::is_whitespace).map_or("", |(_, rest)| rest.trim()))
    }

    /// The words after the command as one name or path.
    pub fn name(&self) -> String {
        self.words.join(" ")
    }

    pub fn optional_name(&self) -> Option<String> {
        (!self.words.is_empty()).then(|| self.name())
    }

    /// The first word after the command as a count from 1, if there is such a word.
    pub fn count(&self) -> Result<Option<usize>, Problem> {
        let count = |word: &String| {
            let number = word.parse().ok().filter(|&number: &usize| number > 0);
            number.ok_or_else(|| Problem::new(format!("`{}` takes a number from 1 up, not `{word}`", self.command)))
        };
        self.words.first().map(count).transpose()
    }
}

/// Whether an entry stops inside braces. Past a size, waiting for more would only cost time.
pub fn is_unfinished(entry: &str) -> bool {
    const LONGEST_ENTRY: usize = 64 << 10;
    entry.len() < LONGEST_ENTRY && entry.contains('{') && syntax::is_unfinished(entry)
}

/// The flag that lets a file be replaced.
pub(super) const FORCE: &str = "--force";

/// The path that some words name, and whether [`FORCE`] is among them.
pub(super) fn without_force(words: &[String]) -> Result<(String, bool), Problem> {
    let path = words.iter().filter(|word| *word != FORCE).join(" ");
    if path.is_empty() { Err(Problem::new("name a file")) } else { Ok((path, words.iter().any(|word| word == FORCE))) }
}
