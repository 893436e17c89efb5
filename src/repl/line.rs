//! An entry at the prompt, cut into words.

use clap::{Args, Command, FromArgMatches};
use pest::Parser;

use crate::text::{Problem, Source, Span};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/line.pest"]
struct Grammar;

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

    /// The words after the command, read as the command line would read them.
    pub fn arguments<A: Args + FromArgMatches>(&self) -> Result<A, Problem> {
        let reader = A::augment_args(Command::new("").no_binary_name(true).disable_help_flag(true));
        reader.try_get_matches_from(&self.words).and_then(|matches| A::from_arg_matches(&matches)).map_err(|error| {
            let text = error.to_string();
            Problem::new(text.lines().next().unwrap_or_default().trim_start_matches("error: "))
                .help(format!("`help {}` shows how", self.command))
        })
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

#[cfg(feature = "fuzz")]
impl super::Repl {
    /// Cuts an entry into words, and does nothing that it says.
    pub fn cut(entry: &str) -> Line {
        Line::new(entry)
    }
}
