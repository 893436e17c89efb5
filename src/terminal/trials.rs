//! What `sim`, `compare` and `sweep` share: who plays how often, running it, and where results go.

use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use itertools::Itertools;

use super::console::Console;
use super::workers::Threads;
use crate::files::{self, Disk};
use crate::lab::{Failure, Field, Plan, Study, Variant};
use crate::prompt::{CommandResult, Design, Host};
use crate::report::study::{self as report};
use crate::ruleset::Role;
use crate::session::Rulebook;
use crate::text::{Problem, for_a_shell, printable};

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
    /// Who plays each side, or all of them: greedy, search or random [default: greedy]
    #[arg(long, value_name = "X,Y", value_delimiter = ',')]
    bots: Vec<String>,
    /// The seed for all chance [default: a new one, which is shown]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many matches to play at once. It makes no difference to the results [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// List every move, and not only those that do most
    #[arg(long)]
    moves: bool,
    /// Give the result as JSON
    #[arg(long)]
    json: bool,
    /// Also write a table for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Also write a page with charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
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
    pub(super) fn run(&self, beneath: &Rulebook, field: &Field, design: Design, console: Console) -> CommandResult {
        [&self.csv, &self.html].into_iter().flatten().try_for_each(|path| check_place(path))?;
        let Design { form, variants, baseline, words, unedited } = design;
        let games = Variant::load_all(&variants)?;
        console.report(&games[games.len() - 1].rules.warnings);
        let plan = Plan::new(&games, field, &self.bots, self.matches, self.seed.unwrap_or_else(|| Disk.fresh_seed()))?;
        let mut study = Study::new(plan, variants, games, baseline);
        let played = study.run(&Threads::new(self.threads, study.plan.matches()));
        if let Err(Failure { problems, culprit }) = played {
            // miette would wrap the command, and it must be fit to paste.
            if let Some((number, variant)) = culprit {
                let Variant { label, rulebook } = &study.variants[variant];
                let edit = unedited.iter().map(|_| format!(", once you have made the number {label}")).join("");
                console.aside(&format!("A match failed. This repeats it{edit}:"));
                let lines = printable(&replay(&study.plan, number, unedited.as_ref().unwrap_or(rulebook)));
                Console { speaks_on_stderr: true }.print(&textwrap::indent(&(lines + "\n"), "  "));
            }
            return Err(problems);
        }
        if study.matches() == 0 {
            return Err(Problem::new("stopped before any match had ended").into());
        }

        let words = [field_words(field), plan_words(&study.plan), words].concat();
        let command = command_to_repeat(beneath, [form.command(); 2], &words);
        if self.json {
            console.json(&report::json(&study, &form, &command));
        } else {
            console.print(&report::text(&study, &form, self.moves));
        }
        let write = |path: &PathBuf, text: String| {
            files::write_text(path, &text).map(|()| console.aside(&format!("Wrote {}.", path.display())))
        };
        self.csv.iter().try_for_each(|path| write(path, report::csv(&study, &form)?))?;
        Ok(self.html.iter().try_for_each(|path| write(path, report::html(&study, &form, &command)?))?)
    }
}

/// A slip in the name should show before the wait, and must not put a report over rules or a save.
fn check_place(path: &Path) -> Result<(), Problem> {
    files::refuse_own_sorts(path, "a report", ".csv or .html")?;
    match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !files::exists(folder)) {
        Some(folder) => Err(Problem::new(format!("there is no folder {}", folder.display()))),
        None => Ok(()),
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

fn replay(plan: &Plan, number: u64, rulebook: &Rulebook) -> String {
    let setup = plan.setup(number);
    let first = setup.first.unwrap_or_default() + 1;
    let flags = [("--bots", plan.bots.join(",")), ("--seed", setup.seed.to_string()), ("--first", first.to_string())];
    let flags = flags.into_iter().flat_map(|(flag, value)| [flag.to_owned(), value]);
    let words = setup.side_words().into_iter().chain(flags).collect_vec();
    command_to_repeat(rulebook, ["play", "start"], &words) + if rulebook.house.is_empty() { "" } else { "\nauto all" }
}

/// What to type for a command under some rules: one line for a shell or, where there are house
/// rules, several for the prompt. The command has a name for each.
fn command_to_repeat(rulebook: &Rulebook, [in_shell, at_prompt]: [&str; 2], words: &[String]) -> String {
    let packs = rulebook.layers(Role::Pack).map(|pack| pack.name.as_str());
    let settings = rulebook.layers(Role::Loose).flat_map(|layer| &layer.rules).map(|line| line.text.as_str());
    if rulebook.house.is_empty() {
        let [with, set] = if in_shell == "compare" { ["--base"; 2] } else { ["--with", "--set"] };
        let rules = packs.map(|pack| [with, pack]).chain(settings.map(|line| [set, line.trim_start_matches("set ")]));
        let all = ["kumite", in_shell, rulebook.system()].into_iter().chain(words.iter().map(String::as_str));
        return all.chain(rules.flatten()).map(for_a_shell).join(" ");
    }
    let house = rulebook.house.iter().filter(|rule| rule.on).map(|rule| rule.text.as_str());
    let quoted = |word: &String| if word.contains(' ') { format!("\"{word}\"") } else { word.clone() };
    let opening = [format!("system {}", rulebook.system())].into_iter().chain(packs.map(|pack| format!("use {pack}")));
    let command = format!("{at_prompt} {}", words.iter().map(quoted).join(" "));
    opening.chain(settings.chain(house).map(str::to_owned)).chain([command]).join("\n")
}
