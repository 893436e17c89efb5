//! `sim`, `compare` and `sweep`: which sets of rules each one measures.

use clap::{Args, FromArgMatches};
use itertools::Itertools;

use super::line::Line;
use super::trials::{Design, Trials};
use super::{Console, Outcome, Repl, RuleOptions};
use crate::engine::Game;
use crate::lab::{Field, Variant};
use crate::report::study::Form;
use crate::ruleset::{Ruleset, ThingId, Type};
use crate::session::{HouseRule, Rulebook};
use crate::text::{Key, Problem, Problems, Span, listed};

const MOST_VALUES: usize = 41;

pub trait Experiment {
    fn trials(&self) -> &Trials;

    fn design(&self, beneath: &Rulebook) -> Result<Design, Problems>;

    fn run(&self, beneath: &Rulebook, field: &Field, console: Console) -> Outcome {
        self.trials().run(beneath, field, self.design(beneath)?, console)
    }
}

#[derive(Args)]
pub struct Sim {
    #[command(flatten)]
    trials: Trials,
    #[command(flatten)]
    rules: RuleOptions,
}

impl Experiment for Sim {
    fn trials(&self) -> &Trials {
        &self.trials
    }

    fn design(&self, beneath: &Rulebook) -> Result<Design, Problems> {
        let variants = vec![Variant { label: String::new(), rulebook: self.rules.laid_over(beneath)? }];
        Ok(Design { form: Form::Sim, variants, baseline: 0, words: self.rules.words() })
    }
}

#[derive(Args)]
#[command(mut_arg("packs", |it| it.help("A pack that is part of the change")))]
#[command(mut_arg("settings", |it| it.help("A setting that is part of the change")))]
pub struct Compare {
    #[command(flatten)]
    trials: Trials,
    #[command(flatten)]
    change: RuleOptions,
    /// A pack, or OPTION=VALUE, that is in play both with and without the change
    #[arg(long, value_name = "PACK")]
    base: Vec<String>,
}

impl Experiment for Compare {
    fn trials(&self) -> &Trials {
        &self.trials
    }

    /// With no other change named, the house rules are the change.
    fn design(&self, beneath: &Rulebook) -> Result<Design, Problems> {
        let (settings, packs) = self.base.iter().cloned().partition(|word| word.contains('='));
        let base = RuleOptions { packs, settings }.laid_over(beneath)?;
        let house = base.house.iter().filter(|rule| rule.on).filter_map(HouseRule::name).collect_vec();
        let (change, without, with) = match [&self.change.packs[..], &self.change.settings].concat() {
            named if !named.is_empty() => (listed(named, "and"), base.clone(), self.change.laid_over(&base)?),
            _ if house.is_empty() => {
                let advice = "name one with `--with PACK` or `--set OPTION=VALUE`, or type a house rule at the prompt";
                return Err(Problem::new("there is no change to compare").help(advice).into());
            }
            _ => {
                let without = Rulebook::new(base.base.clone());
                (format!("the house rules: {}", listed(house, "and")), without, base)
            }
        };
        let variants = [("without", without), ("with", with)];
        let variants = variants.map(|(label, rulebook)| Variant { label: label.into(), rulebook }).into();
        let base = self.base.iter().flat_map(|word| ["--base".to_owned(), word.clone()]);
        Ok(Design {
            form: Form::Compare(change),
            variants,
            baseline: 0,
            words: base.chain(self.change.words()).collect(),
        })
    }
}

#[derive(Args)]
pub struct Sweep {
    #[command(flatten)]
    trials: Trials,
    /// The option, with a range such as finish_at=0..10 or a list such as dizzy=victim,off. Alone, all its choices
    #[arg(long, value_name = "OPTION=RANGE")]
    over: Option<String>,
    /// How far apart the numbers of a range are
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    step: u32,
    #[command(flatten)]
    rules: RuleOptions,
}

impl Experiment for Sweep {
    fn trials(&self) -> &Trials {
        &self.trials
    }

    /// The baseline is the option's present value, or the first if that is not among them.
    fn design(&self, beneath: &Rulebook) -> Result<Design, Problems> {
        let mut fixed = self.rules.clone();
        let ranged = fixed.settings.iter().position(|setting| setting.contains("..") || setting.contains(','));
        let over = self.over.clone().or_else(|| ranged.map(|at| fixed.settings.remove(at))).ok_or_else(|| {
            Problem::new("there is no option to sweep").help("name one with its range: `--over OPTION=0..10`")
        })?;
        let base = fixed.laid_over(beneath)?;
        let rules = &Game::load(&base.recipe())?.rules;
        let (name, range) = over.split_once('=').unwrap_or((&over, ""));
        let option = rules.require("option", name)?;
        let values = self.values(rules, option, range.trim())?;

        let (name, present) = (rules.name(option), Key::of(&rules.show(&rules.options[rules[option].index].0)));
        let variant = |value: &String| {
            let setting = RuleOptions { settings: vec![format!("{name}={value}")], ..RuleOptions::default() };
            setting.laid_over(&base).map(|rulebook| Variant { label: value.clone(), rulebook })
        };
        let step = ["--step".to_owned(), self.step.to_string()].into_iter().filter(|_| self.step > 1);
        Ok(Design {
            form: Form::Sweep(name.to_owned()),
            variants: values.iter().map(variant).try_collect()?,
            baseline: values.iter().position(|value| present.is(value)).unwrap_or(0),
            words: ["--over".to_owned(), over.clone()].into_iter().chain(step).chain(fixed.words()).collect(),
        })
    }
}

impl Sweep {
    fn values(&self, rules: &Ruleset, option: ThingId, range: &str) -> Result<Vec<String>, Problems> {
        let (name, holds) = (rules.name(option), rules.option_type(option)?);
        let misfit = |what: String| Problem::new(what).help(format!("write it like `--over {name}=0..10`"));
        let values: Vec<String> = match (&holds, range.split_once("..")) {
            (Type::OneOf(_) | Type::Flag, _) if range.is_empty() => holds.choices(),
            _ if range.is_empty() => return Err(misfit(format!("`{name}` needs a range")).into()),
            (_, Some((from, to))) => {
                let end = |text: &str| text.trim_matches([' ', '=', '.']).parse::<i64>().ok();
                let (from, to) = end(from).zip(end(to)).ok_or_else(|| misfit(format!("`{range}` is not a range")))?;
                let numbers = (from.min(to)..=from.max(to)).step_by(self.step as usize);
                numbers.take(MOST_VALUES + 1).map(|number| number.to_string()).collect()
            }
            _ => range.split(',').map(str::to_owned).collect(),
        };
        let read = |value: &String| rules.read(&holds, &Span::loose(name, value.trim()), None);
        let values: Vec<String> = values.iter().map(read).map_ok(|value| rules.show(&value)).try_collect()?;
        let values = values.into_iter().unique().collect_vec();
        if !(2..=MOST_VALUES).contains(&values.len()) {
            let problem = Problem::new(format!("a sweep takes from 2 to {MOST_VALUES} values"));
            return Err(problem.help("give a range such as 0..10, and thin a long one with `--step`").into());
        }
        Ok(values)
    }
}

impl Repl {
    /// Measures the rules at the prompt. With nobody named, the fighters are those of the last match.
    pub(super) fn experiment<E: Experiment + Args + FromArgMatches>(&mut self, line: &Line) -> Outcome {
        let experiment: E = line.arguments()?;
        let fight = self.session.fight().ok().filter(|fight| fight.setup.errand.is_none());
        let last = fight.map(|fight| Field::Named(fight.setup.side_words()));
        let mut field = experiment.trials().field().or(last).ok_or_else(|| {
            Problem::new("who is to fight?")
                .help("name two fighters, or one to meet all the others, or give --all-pairs")
        })?;
        let mut rulebook = self.session.rulebook().clone();
        // The command line names the system first, and habit carries that to the prompt.
        if let Field::Named(words) = &mut field
            && words.len() > 1
            && !self.begins_with_fighter(words)
            && let Ok(named) = self.rulebook_for(&words[0])
        {
            rulebook = named;
            words.remove(0);
        }
        experiment.run(&rulebook, &field, self.console)
    }
}
