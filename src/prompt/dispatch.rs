//! How an entry is told to be a command, a move or a rule.

use super::commands::{Command, RULE_WORDS};
use super::file_names::expand_home;
use super::line::Line;
use super::output::Request;
use super::state::{CommandResult, Prompt};
use crate::record::Shape;
use crate::syntax::{self, Item};
use crate::text::{Key, Problem, Problems, Source, nearest};

impl Prompt {
    /// Does what one entry says.
    pub fn enter(&mut self, entry: &str) -> Option<Request> {
        let rolls_a_die = !entry.is_empty() && self.session.waits_for_die();
        if self.is_interactive || rolls_a_die || !entry.trim().is_empty() {
            let was_half_trained = self.trainer.was_stopped();
            self.attempt(|prompt| prompt.dispatch(&Line::new(entry)));
            if self.trainer.was_stopped() && !was_half_trained {
                self.out.say("Training was cut short, so the bot is weaker than usual until the next `start`.");
            }
        }
        self.request.take()
    }

    fn dispatch(&mut self, line: &Line) -> CommandResult {
        let command = Command::named(&line.command).filter(|command| !self.has_own_meaning(command, line));
        let list = self.offered();
        if command.is_none_or(|command| !matches!(command.name(), "reload" | "quit")) {
            self.notice_edits();
        }
        if list != self.offered() && line.text.parse::<usize>().is_ok() {
            return Err(Problem::new("the list has changed, so that number may mean something else")
                .help("choose again")
                .into());
        }
        let is_declared = self.session.game().rules.find("command", &line.command).is_some();
        if self.is_answer(line, command.is_some()) || (is_declared && self.offers(&line.text)) {
            return self.answer(&line.text);
        }
        let is_rule = self.is_rule(line, command.is_some() || is_declared);
        match command {
            _ if is_rule => self.add_rule(&line.text),
            Some(command) => {
                command.check(line)?;
                let words = line.words.iter().map(|word| expand_home(word, &*self.host)).collect();
                (command.run)(self, &Line { words, ..line.clone() })
            }
            None if is_declared => self.run_declared(line),
            None if self.is_setting(line) => self.add_rule(&format!("set {}", line.text)),
            None if line.text.is_empty() => self.carry_on(),
            None if line.command.is_empty() && line.words.is_empty() && line.text.starts_with("//") => Ok(()),
            None if self.reads_as_answer(line) => self.answer(&line.text),
            None => self.answer(&line.text).map_err(|problems| self.explain_unknown(line, problems)),
        }
    }

    fn has_own_meaning(&self, command: &Command, line: &Line) -> bool {
        command.gives_way()
            && (self.session.game().rules.find("command", &line.command).is_some()
                || self.is_setting(line)
                || self.reads_as_answer(line))
    }

    fn reads_as_answer(&self, line: &Line) -> bool {
        let choice = self.session.fight().ok().and_then(|fight| fight.pending());
        choice.is_some_and(|choice| choice.read(&line.text).is_ok())
    }

    /// Whether a line is meant for the pending choice although it looks like something else, as
    /// `Roll to your Feet` does.
    fn is_answer(&self, line: &Line, is_command: bool) -> bool {
        let Some(choice) = self.session.fight().ok().and_then(|fight| fight.pending()) else { return false };
        let typed = Key::of(&line.text).unaccented();
        let begins_a_label = || {
            choice.options.iter().any(|option| Key::of(&option.label).unaccented().as_str().starts_with(typed.as_str()))
        };
        match choice.shape {
            Shape::Text => !line.text.is_empty() && (!is_command || line.words.len() >= 2),
            _ if line.words.is_empty() && !matches!(line.command.as_str(), "quit" | "help" | "undo") => {
                is_command && choice.exact(&line.text).is_some()
            }
            _ => !line.words.is_empty() && begins_a_label(),
        }
    }

    /// `option = value`, with its `set` left off.
    fn is_setting(&self, line: &Line) -> bool {
        line.text.split_once('=').is_some_and(|(name, _)| self.session.game().rules.find("option", name).is_some())
    }

    pub(super) fn offers(&self, name: &str) -> bool {
        self.session.fight().is_ok_and(|fight| fight.option_named(name).is_some())
    }

    fn is_rule(&self, line: &Line, is_command: bool) -> bool {
        let items = syntax::parse(&Source::new("", &line.text), &mut Problems::default());
        let is_kind = |name: &str| self.session.game().rules.kind(name).is_some();
        match items.iter().find(|item| !matches!(item, Item::Comment(_))) {
            Some(Item::Handler(_)) => line.command != "eval",
            Some(Item::Declare(block)) if is_command => is_kind(block.kind.text()) && line.text.contains('{'),
            _ if is_command => line.command == "on" && line.text.contains('{'),
            Some(Item::Field(_)) | None => line.text.contains('{') || RULE_WORDS.contains(&line.command.as_str()),
            Some(_) => true,
        }
    }

    /// Explains a line that is no command, no rule and no answer.
    fn explain_unknown(&self, line: &Line, problems: Problems) -> Problems {
        let fight = self.session.fight().ok().filter(|fight| fight.pending().is_some());
        if let Some(reason) = fight
            .filter(|fight| fight.setup.task.is_none() && !fight.waits_for_die())
            .and_then(|fight| fight.why_not(&line.text).ok())
        {
            return Problem::new(format!("you cannot play {}: {reason}", line.text)).into();
        }
        let guess = nearest(
            &line.command,
            self.session.game().rules.names("command").chain(Command::all().map(|it| it.name())).chain(RULE_WORDS),
        );
        let unknown = Problem::new(format!("unknown command `{}`", line.command));
        match guess {
            Some(guess) if fight.is_none() => unknown.help(format!("did you mean `{guess}`?")).into(),
            None if fight.is_none() && line.command.parse::<u64>().is_err() => {
                unknown.help("`help` lists the commands").into()
            }
            Some(guess) if line.command.parse::<i64>().is_err() => {
                problems.map(|problem| problem.note(format!("or did you mean the command `{guess}`?")))
            }
            _ => problems,
        }
    }

    pub(super) fn quit(&mut self, _: &Line) -> CommandResult {
        self.request = Some(Request::Quit);
        Ok(())
    }
}
