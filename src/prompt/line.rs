//! An entry at the prompt, cut into words.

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

    /// A command and its words, which need no quotes.
    pub fn of_words(mut words: Vec<String>) -> Self {
        let text = words.join(" ");
        Self { text, command: words.drain(..words.len().min(1)).collect(), words }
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
    let (forced, rest): (Vec<_>, Vec<_>) = words.iter().cloned().partition(|word| word == FORCE);
    Ok((file_name(&rest)?, !forced.is_empty()))
}

/// The path that some words name. A flag that nothing has read is a mistake, and never part of a name.
pub(super) fn file_name(words: &[String]) -> Result<String, Problem> {
    let is_flag =
        |word: &&String| word.starts_with('-') && word.trim_start_matches('-').starts_with(char::is_alphabetic);
    match (words.iter().find(is_flag), words.join(" ")) {
        (Some(flag), _) => {
            Err(Problem::new(format!("unknown flag `{flag}`"))
                .help(format!("a file of that name is written `./{flag}`")))
        }
        (None, path) if path.is_empty() => Err(Problem::new("name a file")),
        (None, path) => Ok(path),
    }
}
