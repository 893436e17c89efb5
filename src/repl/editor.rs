//! The line editor: history, hints, highlighting and entries of several lines.

use std::borrow::Cow;

use anstyle::{AnsiColor, Style};
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::history::FileHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{ColorMode, CompletionType, Config, Context, Editor};

use super::commands::{Command, RULE_WORDS};
use super::complete::Vocabulary;
use super::line::Line;
use super::{Outcome, Repl, is_unfinished};
use crate::files;
use crate::report::{ACCENT, BOLD, DIM, paint};
use crate::text::Problem;

const PROMPT: &str = "kumite> ";
const HISTORY_KEPT: usize = 2000;
const QUOTED: Style = AnsiColor::Green.on_default();

/// Reads entries from the terminal until the person leaves.
pub(super) fn converse(repl: &mut Repl) -> Outcome {
    let broken = |error: ReadlineError| Problem::new(format!("cannot use the terminal: {error}"));
    let colour = if repl.console.has_colour() { ColorMode::Enabled } else { ColorMode::Disabled };
    let config =
        Config::builder().completion_type(CompletionType::List).color_mode(colour).max_history_size(HISTORY_KEPT);
    let mut editor: Editor<Assistant, FileHistory> =
        Editor::with_config(config.map_err(broken)?.build()).map_err(broken)?;
    // History is a comfort: without a data folder, or with a damaged file, the prompt still works.
    let history = files::data_folder("").map(|folder| folder.join("history"));
    history.iter().for_each(|path| drop(editor.load_history(path)));

    while !repl.is_done {
        repl.notice_edits();
        editor.set_helper(Some(Assistant { vocabulary: Vocabulary::of(repl), has_colour: repl.console.has_colour() }));
        match editor.readline(PROMPT) {
            Ok(entry) => {
                // The next player could call up a secret answer.
                let is_secret = repl.is_shared()
                    && Command::named(&Line::new(&entry).command).is_none()
                    && !entry.contains(['{', '=']);
                if !is_secret && editor.add_history_entry(entry.trim_end()).unwrap_or(false) {
                    history.iter().for_each(|path| drop(editor.append_history(path)));
                }
                repl.enter(&entry);
            }
            Err(ReadlineError::Interrupted) => repl.console.say("(`quit` or Ctrl-D leaves)"),
            Err(ReadlineError::Eof) => break,
            Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                repl.console.say("That was not UTF-8 text.")
            }
            Err(error) => return Err(broken(error).into()),
        }
    }
    Ok(())
}

#[derive(rustyline::Helper)]
struct Assistant {
    vocabulary: Vocabulary,
    /// A hint that is not dimmed looks like something typed, so without colour there are none.
    has_colour: bool,
}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<Pair>)> {
        let (start, words) = self.vocabulary.complete(&line[..cursor]);
        if words.is_empty() && Vocabulary::wants_file(&line[..cursor]) {
            return FilenameCompleter::new().complete_path(line, cursor);
        }
        Ok((start, words.into_iter().map(|word| Pair { display: word.clone(), replacement: word }).collect()))
    }
}

/// Dim text after the cursor. The right arrow takes it, unless it only describes what to type.
struct Suggestion {
    text: String,
    completes: bool,
}

impl Hint for Suggestion {
    fn display(&self) -> &str {
        &self.text
    }

    fn completion(&self) -> Option<&str> {
        self.completes.then_some(&self.text)
    }
}

impl Hinter for Assistant {
    type Hint = Suggestion;

    fn hint(&self, line: &str, cursor: usize, _: &Context<'_>) -> Option<Suggestion> {
        if !self.has_colour || line.trim().is_empty() || cursor < line.len() {
            return None;
        }
        if let Some(command) = Command::named(line.trim_end()) {
            let text = if line.ends_with(' ') { command.arguments().trim_start() } else { command.arguments() };
            return Some(Suggestion { text: text.into(), completes: false });
        }
        let (start, words) = self.vocabulary.complete(line);
        let [word] = words.as_slice() else { return None };
        Some(Suggestion { text: word.chars().skip(line[start..].chars().count()).collect(), completes: true })
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        line.split_inclusive('\n').map(|line| self.highlight_line(line)).collect::<String>().into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        paint(DIM, hint).into()
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor
    }
}

impl Assistant {
    fn highlight_line(&self, line: &str) -> String {
        let (mut painted, mut rest, mut is_first) = (String::new(), line, true);
        while let Some(first) = rest.chars().next() {
            let is_word = |letter: char| letter.is_alphanumeric() || letter == '_' || letter == '-';
            let (length, style) = match first {
                '/' if rest.starts_with("//") => (rest.trim_end_matches('\n').len(), DIM),
                '"' => (rest[1..].find('"').map_or(rest.trim_end_matches('\n').len(), |end| end + 2), QUOTED),
                _ if is_word(first) => {
                    let word = &rest[..rest.find(|letter| !is_word(letter)).unwrap_or(rest.len())];
                    let is_known =
                        Command::named(word).is_some() || RULE_WORDS.contains(&word) || self.vocabulary.is_kind(word);
                    let style = if first.is_ascii_digit() { ACCENT } else { Style::new() };
                    (word.len(), if std::mem::take(&mut is_first) && is_known { BOLD } else { style })
                }
                _ => (first.len_utf8(), Style::new()),
            };
            painted += &paint(style, &rest[..length]);
            rest = &rest[length..];
        }
        painted
    }
}

impl Validator for Assistant {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        Ok(if is_unfinished(context.input()) { ValidationResult::Incomplete } else { ValidationResult::Valid(None) })
    }
}
