//! `numbers`.

use super::line::Line;
use super::options::{RuleOptions, split_flags};
use super::state::{CommandResult, Prompt};
use crate::game::Game;
use crate::report;
use crate::ruleset::Numbers;

impl Prompt {
    pub(super) fn numbers(&mut self, line: &Line) -> CommandResult {
        let (json, words): (Vec<_>, _) = self.without_system(line).iter().cloned().partition(|word| word == "--json");
        let line = Line { words, ..line.clone() };
        let (words, flags) = split_flags(&line, &["--with", "--set"])?;
        let values = |wanted: &str| flags.iter().filter(|it| it.0 == wanted).map(|it| it.1.to_owned()).collect();
        let options = RuleOptions { packs: values("--with"), settings: values("--set") };
        let rules = &Game::load(&options.laid_over(self.session.rulebook(), self.library())?.recipe())?.rules;
        let numbers = Numbers::of(rules);
        let found = numbers.of_subject(&words)?;
        if json.is_empty() {
            self.out.print(&report::numbers_text(rules, &found));
        } else {
            self.out.json(report::numbers_json(rules, &found));
        }
        Ok(())
    }
}
