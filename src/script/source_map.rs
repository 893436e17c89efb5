//! Every script gets its own range of line numbers, so a rhai position alone names a place in
//! an author's file.

use rhai::{EvalAltResult, LexError, ParseError, ParseErrorType, Position};

use super::sandbox::FORBIDDEN;
use crate::text::{Problem, Span};

#[derive(Debug, Clone, Default)]
pub struct SourceMap {
    /// Each script with the number of its first line, in rising order.
    scripts: Vec<(usize, Span)>,
    lines: usize,
}

impl SourceMap {
    /// rhai keeps a line number in 16 bits. The rest is left for lines typed at the prompt.
    pub(super) const MOST_LINES: usize = 60_000;

    /// Reserves lines for a script, with one before and one after for a function's braces.
    pub(super) fn add(&mut self, script: &Span) -> usize {
        let first = self.lines + 2;
        self.lines += script.text().matches('\n').count() + 3;
        self.scripts.push((first, script.clone()));
        first
    }

    pub(super) fn lines(&self) -> usize {
        self.lines
    }

    /// The script that a position falls in.
    pub fn script(&self, position: Position) -> Option<&Span> {
        self.entry(position).map(|(_, script)| script)
    }

    fn entry(&self, position: Position) -> Option<&(usize, Span)> {
        let line = position.line()?;
        self.scripts.get(self.scripts.partition_point(|(first, _)| first - 1 <= line).checked_sub(1)?)
    }

    /// The word or symbol at a position.
    pub fn locate(&self, position: Position) -> Option<Span> {
        let (first, script) = self.entry(position)?;
        let text = script.text();
        let Some(line) = position.line()?.checked_sub(*first) else { return Some(script.slice(0..0)) };
        let line_start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
        let column = position.position().unwrap_or(1) - 1;
        let start = text[line_start..].char_indices().nth(column).map_or(text.len(), |(at, _)| line_start + at);
        let rest = &text[start..];
        let length = match rest.chars().next() {
            Some('"') => rest[1..].find(['"', '\n']).map_or(1, |end| end + 2),
            Some(letter) if !is_word(letter) => letter.len_utf8(),
            _ => rest.find(|letter| !is_word(letter)).unwrap_or(rest.len()),
        };
        Some(script.slice(start..start + length))
    }

    /// Points a problem at a position, unless it has a place in a file already.
    pub fn place(&self, mut problem: Problem, position: Position) -> Problem {
        if problem.labels.iter().all(|(span, _)| span.source.name.is_empty())
            && let Some(span) = self.locate(position)
        {
            let label = problem.labels.pop().map_or("here".into(), |(_, label)| label);
            problem.labels = vec![(span, label)];
        }
        problem
    }

    pub(super) fn syntax_error(&self, error: &ParseError) -> Problem {
        let word = self.locate(error.position()).map(|span| span.text().to_owned()).unwrap_or_default();
        let problem = match error.err_type() {
            _ if FORBIDDEN.contains(&word.as_str()) => Problem::new(format!("scripts cannot use `{word}`"))
                .help("scripts run in a sandbox, so that any pack is safe to try"),
            ParseErrorType::VariableUndefined(name) => unknown_variable(name),
            ParseErrorType::BadInput(LexError::UnexpectedInput(quote)) if "“”‘’".contains(quote.as_str()) => {
                Problem::new("a script needs straight quotes").help("a word processor has curled this one")
            }
            ParseErrorType::AssignmentToInvalidLHS(_) => Problem::new("this cannot be assigned to")
                .help("put the result of a call in a variable first: `let it = f(); it.value += 1;`"),
            ParseErrorType::Reserved(word) => {
                Problem::new(format!("rhai keeps the word `{word}` for itself")).help("choose another name")
            }
            other => Problem::new(format!("script syntax: {other}")),
        };
        self.place(problem, error.position())
    }

    pub fn run_error(&self, error: &EvalAltResult) -> Problem {
        let (mut error, mut position) = (error, error.position());
        while let EvalAltResult::ErrorInFunctionCall(_, _, inner, _) | EvalAltResult::ErrorInModule(_, inner, _) = error
        {
            error = inner;
            position = if inner.position().is_none() { position } else { inner.position() };
        }
        let described = error.to_string();
        let described = described.rsplit_once(" (line ").map_or(described.as_str(), |(text, _)| text);
        let problem = match error {
            EvalAltResult::ErrorRuntime(thrown, _) => Problem::new(thrown.to_string()),
            EvalAltResult::ErrorFunctionNotFound(call, _) => Problem::new(format!("nothing fits the call `{call}`"))
                .help("check the number and the order of its arguments"),
            EvalAltResult::ErrorModuleNotFound(name, _) => Problem::new(format!("there is no script module `{name}`"))
                .help("a script can import only the .rhai files of the loaded packs, and the common modules"),
            EvalAltResult::ErrorVariableNotFound(name, _) => unknown_variable(name),
            EvalAltResult::ErrorStackOverflow(_) => Problem::new("a script's calls are nested too deeply"),
            EvalAltResult::ErrorDataTooLarge(..) => Problem::new("a script built a value that is too large"),
            _ => Problem::new(described.split(" - a ").next().unwrap_or(described)),
        };
        // rhai moves these to the outermost call as it unwinds, which would mislead.
        if error.is_system_exception() { problem } else { self.place(problem, position) }
    }
}

fn unknown_variable(name: &str) -> Problem {
    Problem::new(format!("unknown variable `{name}`")).help(if name.starts_with(char::is_uppercase) {
        format!("a name goes in quotes: \"{name}\"")
    } else {
        format!(
            "name it in the brackets after the event, as in `on turn_start({name})`, or declare it with `let`\n\
             functions and `|x| ...` closures see only their own arguments"
        )
    })
}

fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}
