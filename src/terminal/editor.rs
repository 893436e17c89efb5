//! The line editor: history, hints, highlighting and entries of several lines.

use std::borrow::Cow;
use std::io::IsTerminal;

use anstyle::{AnsiColor, Style};
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::history::FileHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Behavior, ColorMode, CompletionType, Config, Context, Editor};

use super::console::Console;
use super::repl::Repl;
use crate::files;
use crate::prompt::{Command, RULE_WORDS, Vocabulary, is_unfinished};
use crate::report::{ACCENT, BOLD, DIM, paint};
use crate::text::Problem;

const PROMPT: &str = "kumite> ";
const PLAIN_TERMINALS: [&str; 3] = ["dumb", "cons25", "emacs"];
const HISTORY_KEPT: usize = 2000;
const QUOTED: Style = AnsiColor::Green.on_default();

/// Reads entries from the terminal until the person leaves.
pub(super) fn read_all(repl: &mut Repl) -> Result<(), Problem> {
    let broken = |error: ReadlineError| Problem::new(format!("cannot use the terminal: {error}"));
    let colour = if repl.console.has_colour() { ColorMode::Enabled } else { ColorMode::Disabled };
    // The editor draws on stdout unless it is told to find the terminal, and without cursor keys it always does.
    let is_redirected = !std::io::stdout().is_terminal();
    let is_plain = std::env::var("TERM").is_ok_and(|term| PLAIN_TERMINALS.contains(&term.to_lowercase().as_str()));
    let behavior = if is_redirected { Behavior::PreferTerm } else { Behavior::Stdio };
    let config = Config::builder()
        .behavior(behavior)
        .completion_type(CompletionType::List)
        .color_mode(colour)
        .max_history_size(HISTORY_KEPT);
    let mut editor: Editor<Helper, FileHistory> =
        Editor::with_config(config.map_err(broken)?.build()).map_err(broken)?;
    // History is a comfort: without a data folder, or with a damaged file, the prompt still works.
    let history = files::data_folder("").map(|folder| folder.join("history"));
    history.iter().for_each(|path| drop(editor.load_history(path)));

    while !repl.is_done {
        repl.prompt.notice_edits();
        repl.save_and_show();
        editor.set_helper(Some(Helper {
            vocabulary: Vocabulary::of(repl.prompt),
            has_colour: repl.console.has_colour(),
        }));
        if is_redirected && is_plain {
            Console { speaks_on_stderr: true }.print(PROMPT);
        }
        match editor.readline(if is_redirected && is_plain { "" } else { PROMPT }) {
            Ok(entry) => {
                if !repl.prompt.is_secret(&entry) && editor.add_history_entry(entry.trim_end()).unwrap_or(false) {
                    history.iter().for_each(|path| drop(editor.append_history(path)));
                }
                repl.enter(&entry);
            }
            Err(ReadlineError::Interrupted) => repl.console.say("(`quit` or Ctrl-D leaves)"),
            Err(ReadlineError::Eof) => break,
            Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                repl.console.say("That was not UTF-8 text.")
            }
            Err(error) => return Err(broken(error)),
        }
    }
    Ok(())
}

#[derive(rustyline::Helper)]
struct Helper {
    vocabulary: Vocabulary,
    /// A hint that is not dimmed looks like something typed, so without colour there are none.
    has_colour: bool,
}

impl Completer for Helper {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(self.vocabulary.complete(&line[..cursor]))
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

impl Hinter for Helper {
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
        // A hint can only add to the line, and a quoted path starts with more than was typed.
        word.to_lowercase().strip_prefix(&line[start..].to_lowercase())?;
        Some(Suggestion { text: word.chars().skip(line[start..].chars().count()).collect(), completes: true })
    }
}

impl Highlighter for Helper {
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

impl Helper {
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

impl Validator for Helper {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        Ok(if is_unfinished(context.input()) { ValidationResult::Incomplete } else { ValidationResult::Valid(None) })
    }
}
