//! Errors and warnings, shown by miette at their place in the author's file.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, NamedSource, Report, Severity};
use serde::{Deserialize, Serialize};

use super::name::{Key, listed, nearest, printable};
use super::source::{Source, Span};

/// One mistake: a short title, the places involved, and what to do about it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    pub message: String,
    pub labels: Vec<(Span, String)>,
    pub help: Option<String>,
    pub is_warning: bool,
    /// Whether it is a doubt that `quiet: yes` would settle. The help says only that.
    pub may_be_meant: bool,
    /// The sort of thing and the name, if the mistake is a name that was not found.
    pub missing: Option<Box<(String, String)>>,
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        let (message, labels) = (message.into(), Vec::new());
        Self { message, labels, help: None, is_warning: false, may_be_meant: false, missing: None }
    }

    /// A word that names none of the `valid` things of its sort.
    pub fn unknown<S: AsRef<str>>(sort: &str, word: &str, valid: impl IntoIterator<Item = S>) -> Self {
        let (guess, choices) = guess_and_choices(word, valid);
        Self::not_found(sort, word).help(guess.into_iter().chain([choices]).join("\n"))
    }

    /// As [`Problem::unknown`], for a word that has a place to point at.
    pub fn unknown_at<S: AsRef<str>>(sort: &str, word: &Span, valid: impl IntoIterator<Item = S>) -> Self {
        let (guess, choices) = guess_and_choices(word.text(), valid);
        let label = guess.unwrap_or_else(|| format!("no such {sort}"));
        Self::not_found(sort, word.text()).at(word, label).help(choices)
    }

    pub fn not_found(sort: &str, word: &str) -> Self {
        Self { missing: Some(Box::new((sort.into(), word.into()))), ..Self::new(format!("unknown {sort} `{word}`")) }
    }

    pub fn at(mut self, span: &Span, label: impl Into<String>) -> Self {
        self.labels.push((span.in_a_file().clone(), label.into()));
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Adds a line to the help.
    pub fn note(self, note: impl Into<String>) -> Self {
        let help = self.help.iter().cloned().chain([note.into()]).join("\n");
        self.help(help)
    }

    pub fn warning(mut self) -> Self {
        self.is_warning = true;
        self
    }

    /// Its words, to be shown beside the place that has this label.
    pub fn in_place(&self, label: Option<&str>) -> String {
        // These only point, and say nothing without their arrow.
        let label = label.filter(|label| !["here", "not here"].contains(label));
        [[self.message.as_str()].into_iter().chain(label).join(": ")].iter().chain(&self.help).join("\n")
    }

    /// miette shows one file a report, so places in other files follow as reports of their own.
    fn reports(&self) -> Vec<Report> {
        const LONGEST_TITLE: usize = 400;
        const LONGEST_LINE_SHOWN: usize = 2000;
        let title: String = printable(&self.message).chars().take(LONGEST_TITLE).collect();
        let mut main = MietteDiagnostic::new(title);
        main.severity = Some(if self.is_warning { Severity::Warning } else { Severity::Error });
        main.help = self.help.as_deref().map(printable);
        let mut reports = Vec::new();
        let mut heading = Some(main);
        for (source, labels) in &self.labels.iter().chunk_by(|(span, _)| span.source.clone()) {
            let mut diagnostic =
                heading.take().unwrap_or_else(|| MietteDiagnostic::new("see also").with_severity(Severity::Advice));
            let is_too_wide = source.text.lines().any(|line| line.len() > LONGEST_LINE_SHOWN);
            for (span, label) in labels {
                if is_too_wide {
                    diagnostic.message += &format!(" ({span}: {label})");
                } else {
                    diagnostic = diagnostic.and_label(LabeledSpan::at(span.start..span.end, printable(label)));
                }
            }
            reports.push(Report::new(diagnostic).with_source_code(NamedSource::new(&source.name, source.text.clone())));
        }
        reports.extend(heading.map(Report::new));
        reports
    }
}

impl Source {
    pub fn refuse_control_characters(self: &Arc<Self>) -> Result<(), Problem> {
        let Some(place) = self.first_control() else { return Ok(()) };
        Err(Problem::new("the text holds a control character")
            .at(&place, "here, though an editor may not show it")
            .help("delete it, and save the file as plain UTF-8 text"))
    }
}

/// The first of `all` that is named as `typed`, or else the only one that is so but for its accents.
pub fn find_named<T, S: AsRef<str>>(typed: &str, all: impl IntoIterator<Item = (T, S)>) -> Result<Option<T>, Problem> {
    let all = all.into_iter().map(|(item, name)| ((item, name.as_ref().to_owned()), name));
    let found = Key::of(typed).pick(all);
    if found.iter().map(|(_, name)| Key::of(name)).all_equal() {
        return Ok(found.into_iter().next().map(|(item, _)| item));
    }
    Err(Problem::new(format!("`{typed}` could be {}", listed(found.iter().map(|(_, name)| name).unique(), "or"))))
}

fn guess_and_choices<S: AsRef<str>>(word: &str, valid: impl IntoIterator<Item = S>) -> (Option<String>, String) {
    let valid: Vec<S> = valid.into_iter().collect();
    let names = || valid.iter().map(AsRef::as_ref).unique();
    let guess = nearest(word, names()).map(|name| format!("did you mean `{name}`?"));
    let choices = if valid.is_empty() { "there are none".into() } else { format!("use {}", listed(names(), "or")) };
    (guess, choices)
}

/// Everything that went wrong in one attempt.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problems(Vec<Problem>);

impl Problems {
    /// More than this are counted but not shown.
    const MOST_SHOWN: usize = 30;
    /// Past this many, the input is not a rule file, and more would only cost time.
    const MOST_KEPT: usize = 200;

    pub fn push(&mut self, problem: Problem) {
        let has_room = self.0.len() < Self::MOST_KEPT || !(problem.is_warning || self.has_errors());
        if has_room && !self.0.contains(&problem) {
            self.0.push(problem);
        }
    }

    /// Whether no more will be kept. Looking on is a waste, since each suggestion searches every name.
    pub fn is_full(&self) -> bool {
        self.0.len() >= Self::MOST_KEPT && self.has_errors()
    }

    pub fn extend(&mut self, other: Problems) {
        other.0.into_iter().for_each(|problem| self.push(problem));
    }

    /// Keeps the error, if there is one, and carries on.
    pub fn keep<T>(&mut self, result: Result<T, impl Into<Problems>>) -> Option<T> {
        result.map_err(|error| self.extend(error.into())).ok()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Problem> {
        self.0.iter()
    }

    pub fn map(self, change: impl FnMut(Problem) -> Problem) -> Self {
        Self(self.0.into_iter().map(change).collect())
    }

    pub fn without(&self, known: &Problems) -> Self {
        Self(self.0.iter().filter(|problem| !known.0.contains(problem)).cloned().collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has_errors(&self) -> bool {
        self.0.iter().any(|problem| !problem.is_warning)
    }

    /// `value`, unless an error was found.
    pub fn or<T>(self, value: T) -> Result<T, Self> {
        if self.has_errors() { Err(self) } else { Ok(value) }
    }

    /// Puts the problems of each file in the order of its lines.
    pub fn sort(&mut self) {
        self.0.sort_by_key(|problem| problem.labels.first().map(|(span, _)| (span.source.name.clone(), span.start)));
    }

    pub fn render(&self, colour: bool) -> String {
        let theme = if colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
        let handler =
            GraphicalReportHandler::new_themed(theme).with_width(80).with_break_words(false).with_links(false);
        let mut text = String::new();
        for report in self.0.iter().take(Self::MOST_SHOWN).flat_map(Problem::reports) {
            // Writing to a string cannot fail.
            let _ = handler.render_report(&mut text, report.as_ref());
        }
        if self.0.len() > Self::MOST_SHOWN {
            text += &format!("  and at least {} more\n", self.0.len() - Self::MOST_SHOWN);
        }
        text
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl std::error::Error for Problems {}
