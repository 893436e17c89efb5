//! `tune`, in a shell or at the prompt.

use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use itertools::Itertools;

use super::front_end::FrontEnd;
use super::inquiry::{Inquiry, InquiryOptions, Subject};
use super::run_options::{check_folder, write};
use crate::bots::{Aim, BotName, Lesson, TRAINING_MATCHES};
use crate::lab::tune::{Aims, Band, Tuner, Tuning};
use crate::report::tuning::Report;
use crate::ruleset::Role;
use crate::session::{Rulebook, pack_over};
use crate::text::{Key, Problem, Problems, for_a_shell};

/// How a pack that `tune` wrote begins. It replaces no other file.
const MARK: &str = "// Made by Kumite's `tune`";

#[derive(Args)]
pub struct Tune {
    /// Whose numbers may change [default: everyone's, and the game's own]
    #[arg(value_name = "FIGHTER")]
    fighters: Vec<String>,
    /// Write the fix as a pack
    #[arg(short, long, value_name = "PACK")]
    output: Option<PathBuf>,
    /// The play to tune for: learned, greedy or any other one bot [default: learned]
    #[arg(long, value_name = "X")]
    bots: Option<String>,
    /// The band of win rates, in percent
    #[arg(long, value_name = "45..55", default_value = "45..55", value_parser = percentages)]
    target: Written<Band>,
    /// Leave a move, a field or an address as it is. Repeat it for more
    #[arg(long, value_name = "NAME")]
    keep: Vec<String>,
    /// Also aim for matches of so many turns, on average
    #[arg(long, value_name = "10..14", value_parser = turns)]
    length: Option<Written<Band>>,
    /// Also aim for an ending in so many percent of matches. Repeat it for more
    #[arg(long, value_name = "NAME=5..15", value_parser = ending)]
    ending: Vec<Written<(String, Band)>>,
    /// Also aim for the first turn to win so many percent
    #[arg(long, value_name = "47..53", value_parser = percentages)]
    first_turn: Option<Written<Band>>,
    /// Also aim for nobody to win less than this percent against any one foe
    #[arg(long, value_name = "30", value_parser = value_parser!(u8).range(1..50))]
    worst: Option<u8>,
    /// Tune for the mean of casual and skilled play, both of which `judge` goes by
    #[arg(long)]
    both: bool,
    /// Which of the fixes for one fighter to write
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=3))]
    fix: Option<u8>,
    /// In how many matches skilled play is learned [default: 40000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(TRAINING_MATCHES))]
    train: Option<u64>,
    #[command(flatten)]
    options: InquiryOptions,
}

/// A value, and the text that it was read from.
type Written<T> = (T, String);

fn percentages(text: &str) -> Result<Written<Band>, String> {
    Ok((Band::read(text, Some(100.0))?, text.to_owned()))
}

fn turns(text: &str) -> Result<Written<Band>, String> {
    Ok((Band::read(text, None)?, text.to_owned()))
}

fn ending(text: &str) -> Result<Written<(String, Band)>, String> {
    let (name, band) = text.split_once('=').ok_or("write an ending's name and a range, such as draw=0..5")?;
    Ok(((name.trim().to_owned(), Band::read(band, Some(100.0))?), text.to_owned()))
}

impl Inquiry for Tune {
    fn run(&self, beneath: &Rulebook, front: &dyn FrontEnd) -> Result<Vec<String>, Problems> {
        let subject = self.options.open(beneath, &self.fighters, front)?;
        self.output.iter().try_for_each(|path| check_output(path, &subject.rulebook, front))?;
        let (Subject { game, trainer, seed, fighters, .. }, aims) = (&subject, &self.aims());
        let usual = Lesson { aim: Aim::Play, budget: self.train }.name(&game.rules);
        let bot =
            self.bots.as_ref().map_or(Ok(usual.as_str()), |bots| bots.split(',').map(str::trim).all_equal_value());
        let bot = bot.map_err(|_| Problem::new("`tune` takes one bot, which plays both sides"))?;
        let bot = if game.rules.find("bot", bot).is_none() && Key::of(bot).is("learned") { &usual } else { bot };
        let training = match BotName::read(&game.rules, bot)? {
            BotName::Trained { lesson, .. } if self.train.is_some_and(|it| lesson.budget != Some(it)) => {
                let problem = Problem::new(format!("`--bots {bot}` and `--train` ask for different training"));
                return Err(problem.help("leave out one of them").into());
            }
            BotName::Trained { lesson, .. } => lesson.budget,
            BotName::Ready(_) => self.train,
        };
        let (keep, is_for_both) = (&self.keep, self.both);
        let tuner = Tuner { game, trainer, seed: *seed, named: fighters, bot, training, aims, keep, is_for_both };
        let sketch = |tuning: &Tuning| {
            front.sketch(&|| Report { tuning, chosen: &tuning.fixes[0], command: String::new() }.page())
        };
        let tuning = &tuner.tune(&sketch)?;
        let wanted = usize::from(self.fix.unwrap_or(1));
        let report = Report {
            tuning,
            chosen: tuning.fixes.get(wanted - 1).unwrap_or(&tuning.fixes[0]),
            command: self.command(&subject),
        };
        self.options.run.show(front, || report.json(), || report.text(), || report.page())?;
        if wanted > tuning.fixes.len() {
            return Err(Problem::new(format!("there is no fix {wanted}, so no pack was written")).into());
        }
        self.output.iter().try_for_each(|path| write_pack(path, &subject, &report, front))?;
        Ok(tuning.fixes.iter().filter(|fix| !fix.edits.is_empty()).map(|fix| report.declarations(fix)).collect())
    }
}

impl Tune {
    fn aims(&self) -> Aims {
        Aims {
            rates: self.target.0,
            length: self.length.as_ref().map(|(band, _)| *band),
            endings: self.ending.iter().map(|(ending, _)| ending.clone()).collect(),
            first_turn: self.first_turn.as_ref().map(|(band, _)| *band),
            worst: self.worst.map(|it| f64::from(it) / 100.0),
        }
    }

    fn command(&self, subject: &Subject) -> String {
        let text = |it: &Option<Written<Band>>| it.as_ref().map(|(_, text)| text.clone());
        let once = [
            ("--bots", self.bots.clone()),
            ("--target", Some(self.target.1.clone())),
            ("--length", text(&self.length)),
            ("--first-turn", text(&self.first_turn)),
            ("--worst", self.worst.map(|it| it.to_string())),
            ("--train", self.train.map(|it| it.to_string())),
            ("--both", self.both.then(String::new)),
            ("--fix", self.fix.map(|it| it.to_string())),
        ];
        let endings = self.ending.iter().map(|(_, text)| ("--ending", Some(text.clone())));
        subject.command(
            "tune",
            once.into_iter().chain(endings).chain(self.keep.iter().map(|it| ("--keep", Some(it.clone())))),
        )
    }
}

fn check_output(path: &Path, rulebook: &Rulebook, front: &dyn FrontEnd) -> Result<(), Problem> {
    let host = front.host();
    let refusal = |why: &str| {
        Err(Problem::new(format!("{} {why}", path.display())).help("give `-o` another name, ending in .kata"))
    };
    let is_in_use = rulebook.layers(Role::Pack).any(|pack| host.is_same_file(pack.name.as_ref(), path));
    match host.exists(path) {
        _ if !path.extension().is_some_and(|it| it.eq_ignore_ascii_case("kata")) => {
            refusal("would not be read as a pack")
        }
        true if is_in_use => refusal("is one of the packs being tuned"),
        true if !host.read_bytes(path).is_ok_and(|bytes| bytes.starts_with(MARK.as_bytes())) => {
            refusal("is there already, and `tune` did not write it")
        }
        _ => check_folder(path, front),
    }
}

fn write_pack(path: &Path, subject: &Subject, report: &Report, front: &dyn FrontEnd) -> Result<(), Problem> {
    let Subject { rulebook, game, .. } = subject;
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let command = report.command.lines().map(|line| format!("//   {line}\n")).join("");
    let about = format!("Numbers tuned for {} bots.", report.tuning.bot);
    let pack = pack_over(
        rulebook,
        &game.rules,
        &name,
        &[("about", &about), ("invented", "yes")],
        &report.declarations(report.chosen),
    );
    write(path, &format!("{MARK}, which this repeats:\n{command}\n{pack}"), front)?;
    if report.tuning.fixes.len() > 1 {
        front.aside(&format!(
            "It has the fix that `--fix` names, or else the first. With `--seed {}` they come out the same.",
            subject.seed
        ));
    }
    front.aside(&format!("Try it by adding `--with {}` to any command.", for_a_shell(&path.to_string_lossy())));
    Ok(())
}
