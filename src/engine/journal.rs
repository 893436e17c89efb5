//! What happened, for those who will read it: the log, the decisions, the dice and the origin
//! of every number.

use super::host::{Cx, Res};
use super::world::Mode;
use crate::ruleset::Shown;
use crate::state::{Item, Seat};
use crate::text::{Span, printable};

#[derive(Debug, Clone, Default)]
pub struct Journal {
    pub log: Vec<Line>,
    pub answers: Vec<Given>,
    /// Each outcome of chance: a die's face, or the place of a drawn card in its pile.
    pub outcomes: Vec<u32>,
    pub changes: Vec<Change>,
    /// Rule text for the session to take up when the errand ends.
    pub declared: Vec<String>,
    /// Changes to actions chosen in secret, until they are revealed.
    pub(super) withheld: Vec<Change>,
    /// The action's value that a script read last, and what it was.
    pub(super) last_read: Option<(Subject, usize, i64)>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Line {
    pub text: String,
    pub is_heading: bool,
}

/// A decision, in the words that make it again.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Given {
    pub seat: Seat,
    pub said: String,
    pub careful: bool,
    pub sealed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Seat(Seat),
    Item(Item),
    Action { turn: u32, index: usize, part: usize },
}

/// An amount, and the rule or keyword that made it so.
#[derive(Debug, Clone)]
pub struct Step {
    pub amount: i64,
    pub cause: String,
    pub origin: Option<Span>,
}

/// One writing of a value.
#[derive(Debug, Clone)]
pub struct Change {
    pub subject: Subject,
    pub subject_name: String,
    pub value_name: String,
    pub shown: Shown,
    pub is_flag: bool,
    /// Whether a campaign would keep this change.
    pub is_lasting: bool,
    pub before: i64,
    pub after: i64,
    /// The amount first asked for, then each amendment of it.
    pub steps: Vec<Step>,
    /// The action's value that gave the amount.
    pub fed_by: Option<(Subject, String)>,
}

impl Journal {
    /// Adds what `later` holds beyond `earlier`, of which it is a continuation.
    pub(super) fn add_news(&mut self, earlier: &Journal, later: &Journal) {
        fn news<T>(earlier: &[T], later: &[T]) -> Vec<T>
        where
            T: Clone,
        {
            later.get(earlier.len()..).unwrap_or_default().to_vec()
        }
        self.log.extend(news(&earlier.log, &later.log));
        self.answers.extend(news(&earlier.answers, &later.answers));
        self.outcomes.extend(news(&earlier.outcomes, &later.outcomes));
        self.declared.extend(news(&earlier.declared, &later.declared));
        self.changes.extend(news(&earlier.changes, &later.changes));
    }
}

impl Cx<'_> {
    /// Logs a line. It is only built if someone will read it.
    pub fn tell(&self, line: impl FnOnce() -> String) -> Res<()> {
        self.log(false, line)
    }

    pub fn log(&self, is_heading: bool, line: impl FnOnce() -> String) -> Res<()> {
        if self.world().journal().is_some() {
            if self.world().is_joining {
                return Ok(());
            }
            let text = printable(&line());
            self.host.meter.count_output(text.len() + 1)?;
            if let Some(journal) = self.world().journal() {
                journal.log.push(Line { text, is_heading });
            }
        }
        Ok(())
    }

    /// Records a change to a value.
    pub fn record(
        &self,
        subject: Subject,
        value: usize,
        [before, after]: [i64; 2],
        steps: Vec<Step>,
        fed_by: Option<(Subject, usize)>,
    ) {
        const MOST_CHANGES: usize = 10_000;
        let has_room =
            self.world().journal.as_ref().is_some_and(|it| it.changes.len() + it.withheld.len() < MOST_CHANGES);
        if !has_room || matches!(self.world().mode, Mode::Look { .. }) {
            return;
        }
        let rules = self.rules();
        let name = |value: usize| rules.name(rules.values[value].thing).to_owned();
        let def = &rules.values[value];
        let change = Change {
            subject,
            subject_name: match subject {
                Subject::Seat(seat) => self.state().name(seat).to_owned(),
                Subject::Item(item) => format!("{}'s {}", self.state().name(item.seat), rules.name(item.thing)),
                Subject::Action { index, .. } => self.world().actions[index].name(&rules),
            },
            value_name: name(value),
            shown: if self.world().is_joining { Shown::No } else { def.shown },
            is_flag: def.is_flag,
            is_lasting: def.lasting && before != after && !self.world().is_joining,
            before,
            after,
            steps,
            fed_by: fed_by.map(|(reader, value)| (reader, name(value))),
        };
        let world = &mut *self.world();
        if let Some(journal) = &mut world.journal {
            if world.mode == Mode::Sealed { &mut journal.withheld } else { &mut journal.changes }.push(change);
        }
    }

    /// An amount that is the doing of whatever is running.
    pub fn step(&self, amount: i64) -> Step {
        let (cause, origin) = self.running();
        Step { amount, cause, origin }
    }

    /// The keyword, rule or function that the calling line belongs to.
    fn running(&self) -> (String, Option<Span>) {
        let (rules, map) = (self.rules(), self.host.map.borrow());
        let here = map.locate(self.position);
        let listener = self.world().raising.last().and_then(|raising| raising.listener.clone());
        let handler = rules.handlers.iter().find(|handler| Some(&handler.script) == map.script(self.position));
        match (listener, handler) {
            (Some(crate::ruleset::Listener { through: Some(used), .. }), _) => {
                (used.span.text().to_owned(), Some(used.origin().clone()))
            }
            (_, Some(handler)) => (rules.title(handler.owner), here),
            (Some(listener), None) => {
                let function = here.as_ref().and_then(enclosing_function).map(|name| format!(": {name}"));
                (rules.title(listener.source) + function.unwrap_or_default().as_str(), here)
            }
            (None, None) => (here.as_ref().and_then(enclosing_function).unwrap_or_else(|| "the prompt".into()), here),
        }
    }
}

fn enclosing_function(place: &Span) -> Option<String> {
    let heading = place.source.text[..place.start].lines().rev().find_map(|line| line.strip_prefix("fn "))?;
    Some(heading.split('(').next()?.replace('_', " "))
}
