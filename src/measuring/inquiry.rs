//! What `judge`, `explain` and `tune` share: the rules, the fighters and the bots that they ask about.

use std::rc::Rc;

use clap::Args;
use itertools::Itertools;

use super::front_end::FrontEnd;
use super::repeat::command_to_repeat;
use super::run_options::{RunOptions, check_place};
use crate::game::Game;
use crate::learning::Trainer;
use crate::prompt::RuleOptions;
use crate::ruleset::ThingId;
use crate::session::{self, Rulebook};
use crate::text::{Problem, Problems};

pub trait Inquiry {
    /// Gives the fixes that it proposes, each as the text of a house rule.
    fn run(&self, beneath: &Rulebook, front: &dyn FrontEnd) -> Result<Vec<String>, Problems>;
}

#[derive(Args)]
pub struct InquiryOptions {
    #[command(flatten)]
    pub run: RunOptions,
    #[command(flatten)]
    rules: RuleOptions,
}

pub struct Subject {
    pub rulebook: Rulebook,
    pub game: Rc<Game>,
    /// Those who were named, if any.
    pub fighters: Vec<ThingId>,
    pub trainer: Trainer,
    pub seed: u64,
}

impl InquiryOptions {
    pub fn open(&self, beneath: &Rulebook, names: &[String], front: &dyn FrontEnd) -> Result<Subject, Problems> {
        self.run.html.iter().try_for_each(|path| check_place(path, front))?;
        let rulebook = self.rules.laid_over(beneath, front.library())?;
        let game = Game::load(&rulebook.recipe())?;
        let rules = &game.rules;
        front.report(&rules.warnings);
        if rules.all("fighter").len() < 2 {
            return Err(Problem::new(format!("{} has nobody to fight against", rules.system_name())).into());
        }
        let fighter = |side: Vec<String>| match side.as_slice() {
            [name] => rules.require_fighter(name),
            team => Err(Problem::new(format!("{} is a team, and this takes single fighters", team.join("+")))
                .help("`sim` measures teams")),
        };
        let sides = if names.is_empty() { Vec::new() } else { session::sides(rules, names) };
        let fighters = sides.into_iter().map(fighter).process_results(|all| all.unique().collect())?;
        Ok(Subject { rulebook, fighters, game, trainer: self.run.trainer(front), seed: self.run.seed(front) })
    }
}

impl Subject {
    pub fn named_or_all(&self) -> &[ThingId] {
        if self.fighters.is_empty() { self.game.rules.all("fighter") } else { &self.fighters }
    }

    /// What to type to repeat a command. A flag with no value is left out.
    pub fn command<'a>(&self, name: &str, flags: impl IntoIterator<Item = (&'a str, Option<String>)>) -> String {
        let fighters = self.fighters.iter().map(|&it| self.game.rules.name(it).to_owned());
        let flags = flags.into_iter().chain([("--seed", Some(self.seed.to_string()))]);
        let flags = flags.filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten();
        // A switch has no value.
        let flags = flags.filter(|word| !word.is_empty());
        command_to_repeat(&self.rulebook, [name; 2], &fighters.chain(flags).collect_vec())
    }
}
