//! What `sim`, `compare` and `sweep` share: who plays how often, and running it.

use std::path::PathBuf;

use clap::{Args, value_parser};
use itertools::Itertools;

use super::front_end::FrontEnd;
use super::repeat::{command_to_repeat, command_to_watch};
use super::run_options::{RunOptions, check_place, write};
use crate::lab::{Failure, Field, Plan, Study, Variant};
use crate::prompt::{CommandResult, Design};
use crate::report::study::{self as report};
use crate::session::Rulebook;
use crate::text::{Problem, printable};

#[derive(Args)]
pub struct Trials {
    /// Two sides, or one to meet every other fighter. A team is written A+B
    #[arg(value_name = "SIDE")]
    sides: Vec<String>,
    /// Let every fighter meet every other
    #[arg(long, conflicts_with_all = ["sides", "mirrors"])]
    all_pairs: bool,
    /// Let every fighter meet themselves, to measure one bot against another
    #[arg(long, conflicts_with = "sides")]
    mirrors: bool,
    /// How many matches each pair plays [default: 1000, or fewer for many pairs]
    #[arg(short = 'n', long, value_name = "N", value_parser = value_parser!(u64).range(1..=100_000_000))]
    matches: Option<u64>,
    /// Who plays each side, or all of them: greedy, learned, expert, search or random [default: greedy]
    #[arg(long, value_name = "X,Y", value_delimiter = ',')]
    bots: Vec<String>,
    /// List every move, and not only those that do most
    #[arg(long)]
    moves: bool,
    /// Also write a table for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    run: RunOptions,
}

impl Trials {
    pub fn field(&self) -> Option<Field> {
        match (self.all_pairs, self.mirrors) {
            (true, _) => Some(Field::AllPairs),
            (_, true) => Some(Field::Mirrors),
            _ => (!self.sides.is_empty()).then(|| Field::Named(self.sides.clone())),
        }
    }

    /// `beneath` is the rules that the design was laid over.
    pub(super) fn run(&self, beneath: &Rulebook, field: &Field, design: Design, front: &dyn FrontEnd) -> CommandResult {
        [&self.csv, &self.run.html].into_iter().flatten().try_for_each(|path| check_place(path, front))?;
        let Design { form, variants, baseline, words, unedited } = design;
        let games = Variant::load_all(&variants)?;
        front.report(&games[games.len() - 1].rules.warnings);
        let plan = Plan::new(&games, field, &self.bots, self.matches, self.run.seed(front))?;
        let mut study = Study::new(plan, variants, games, baseline);
        let played = study.run(&self.run.trainer(front), &|study| front.sketch(&|| report::page(study, &form, "")));
        if let Err(Failure { problems, culprit }) = played {
            // miette would wrap the command, and it must be fit to paste.
            if let Some((number, variant)) = culprit {
                let Variant { label, rulebook } = &study.variants[variant];
                let edit = unedited.iter().map(|_| format!(", once you have made the number {label}")).join("");
                front.aside(&format!("A match failed. This repeats it{edit}:"));
                let lines = printable(&command_to_watch(
                    unedited.as_ref().unwrap_or(rulebook),
                    &study.plan.setup(number),
                    &study.plan.bots,
                ));
                front.remark(&textwrap::indent(&(lines + "\n"), "  "));
            }
            return Err(problems);
        }
        if study.matches() == 0 {
            return Err(Problem::new("stopped before any match had ended").into());
        }

        let words = [field_words(field), plan_words(&study.plan), words].concat();
        let command = command_to_repeat(beneath, [form.command(); 2], &words);
        let (study, form, command) = (&study, &form, &command);
        let (json, text) = (|| report::json(study, form, command), || report::text(study, form, self.moves));
        self.run.show(front, json, text, || report::page(study, form, command))?;
        Ok(self.csv.iter().try_for_each(|path| write(path, &report::csv(study, form)?, front))?)
    }
}

fn field_words(field: &Field) -> Vec<String> {
    match field {
        Field::Named(sides) => sides.clone(),
        Field::AllPairs => vec!["--all-pairs".into()],
        Field::Mirrors => vec!["--mirrors".into()],
    }
}

fn plan_words(plan: &Plan) -> Vec<String> {
    let flags =
        [("-n", plan.matches_a_pair.to_string()), ("--bots", plan.bots.join(",")), ("--seed", plan.seed.to_string())];
    flags.into_iter().flat_map(|(flag, value)| [flag.to_owned(), value]).collect()
}
