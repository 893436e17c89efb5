//! What is to be measured from the prompt, and adopting a fix that comes of it.

use super::line::Line;
use super::output::Request;
use super::state::{CommandResult, Prompt};
use crate::lab::Field;
use crate::session::Rulebook;
use crate::text::Problem;

impl Prompt {
    pub(super) fn experiment(&mut self, line: &Line) -> CommandResult {
        self.request = Some(Request::Experiment(line.clone()));
        Ok(())
    }

    /// The rules to measure, and who is to fight. With nobody named, it is those of the last match.
    pub fn subject_of_experiment(&self, named: Option<Field>) -> Result<(Rulebook, Field), Problem> {
        let fight = self.session.fight().ok().filter(|fight| fight.setup.task.is_none());
        let last = fight.map(|fight| Field::Named(fight.setup.side_words()));
        match named.or(last) {
            Some(Field::Named(words)) if words.len() > 1 => {
                let (rulebook, words) = self.subject_of_inquiry(&words);
                Ok((rulebook, Field::Named(words.to_vec())))
            }
            Some(field) => Ok((self.session.rulebook().clone(), field)),
            None => Err(Problem::new("who is to fight?")
                .help("name two fighters, or one to meet all the others, or give --all-pairs")),
        }
    }

    /// The rules to measure, and the rest of the words. The command line names the system first, and
    /// habit carries that to the prompt.
    pub fn subject_of_inquiry<'a>(&self, words: &'a [String]) -> (Rulebook, &'a [String]) {
        let names = &words[..words.iter().position(|word| word.starts_with('-')).unwrap_or(words.len())];
        let system = names.first().filter(|_| !self.begins_with_fighter(names));
        match system.and_then(|system| self.rulebook_for(system).ok()) {
            Some(named) => (named, &words[1..]),
            None => (self.session.rulebook().clone(), words),
        }
    }

    /// Keeps the fixes for `adopt`. With none, it keeps those that it had.
    pub fn propose(&mut self, fixes: Vec<String>) {
        if !fixes.is_empty() {
            let which = if fixes.len() > 1 { "the first" } else { "it" };
            let others = if fixes.len() > 1 { ", and `adopt 2` the second" } else { "" };
            self.out.say(&format!("`adopt` makes {which} a house rule{others}."));
            self.fixes = fixes;
        }
    }

    pub(super) fn adopt(&mut self, line: &Line) -> CommandResult {
        let number = line.words.first().map_or(Some(1), |word| word.parse::<usize>().ok());
        match number.and_then(|number| self.fixes.get(number.checked_sub(1)?)).cloned() {
            Some(fix) => self.add_rule(&fix),
            None if self.fixes.is_empty() => {
                Err(Problem::new("no fix has been proposed").help("`tune FIGHTER` looks for one").into())
            }
            None => Err(Problem::new(format!("write `adopt`, or a number from 1 to {}", self.fixes.len())).into()),
        }
    }
}
