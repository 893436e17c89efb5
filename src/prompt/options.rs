//! The flags that the prompt shares with the command line.

use super::line::Line;
use crate::game::Match;
use crate::packs::Library;
use crate::record::Setup;
use crate::session::{self, Player, Rulebook, Session};
use crate::text::{Problem, Problems};

/// What is laid over a system.
#[derive(Debug, Clone, Default, clap::Args)]
pub struct RuleOptions {
    /// Add a pack: a file, a folder or a built-in name. Repeat it for more, in order
    #[arg(long = "with", value_name = "PACK")]
    pub packs: Vec<String>,
    /// Set an option
    #[arg(long = "set", value_name = "OPTION=VALUE", value_parser = setting)]
    pub settings: Vec<String>,
}

impl RuleOptions {
    pub fn laid_over(&self, rulebook: &Rulebook, library: Library) -> Result<Rulebook, Problems> {
        // House rules come last, so only another can override one.
        let (in_base, typed) = self.settings.split_at(if rulebook.house.is_empty() { self.settings.len() } else { 0 });
        let mut laid =
            Rulebook { base: library.extended(rulebook.base.clone(), &self.packs, in_base)?, ..rulebook.clone() };
        for setting in typed {
            laid.add(&format!("set {setting}"));
        }
        Ok(laid)
    }

    /// As they would be typed.
    pub fn words(&self) -> Vec<String> {
        let (packs, settings) =
            (self.packs.iter().map(|it| ["--with", it]), self.settings.iter().map(|it| ["--set", it]));
        packs.chain(settings).flatten().map(str::to_owned).collect()
    }
}

fn setting(text: &str) -> Result<String, &'static str> {
    if text.contains('=') && !text.contains('\n') { Ok(text.to_owned()) } else { Err("write it as OPTION=VALUE") }
}

/// Who plays, and with what chance.
#[derive(Debug, Clone, Default, clap::Args)]
pub struct MatchOptions {
    /// Who plays each side: human, greedy, learned, expert, search or random [default: human against greedy]
    #[arg(long, value_name = "X,Y", value_delimiter = ',')]
    pub bots: Vec<String>,
    /// The seed for all chance [default: a new one, which is shown]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The faces of the first dice and coins; a coin is heads or tails. With `ask`, you roll each die
    #[arg(long, value_name = "9,2")]
    pub dice: Option<String>,
    /// The side that wins the toss for the first turn, or a tie that is left to you, from 1
    #[arg(long, value_name = "SIDE", value_parser = side)]
    pub first: Option<u8>,
}

impl MatchOptions {
    /// Starts a match under the session's rules. `usual` has the seed and the dice, for where no flag gives them.
    pub fn start(&self, session: &Session, fighters: &[String], usual: Setup) -> Result<Session, Problems> {
        let rules = &session.game().rules;
        let mut setup = Setup {
            sides: session::sides(rules, fighters),
            seed: self.seed.unwrap_or(usual.seed),
            first_wins_ties: self.first.is_some(),
            first: self.first.map(|side| usize::from(side) - 1),
            carry: session.carry(),
            ..usual
        };
        self.dice.iter().try_for_each(|dice| setup.set_dice(dice))?;
        let fight = Match::new(session.game(), setup)?;
        let players = Player::for_sides(rules, &self.bots, fight.state().sides())?;
        session.start_with(fight, players)
    }
}

fn side(text: &str) -> Result<u8, &'static str> {
    text.parse().ok().filter(|&side| side > 0).ok_or("a side is a number from 1 up")
}

pub(super) fn read_seed(text: &str) -> Result<u64, Problem> {
    text.trim().parse().map_err(|_| Problem::new("a seed is a whole number"))
}

/// A flag and its value.
type Flag<'a> = (&'a str, &'a str);

/// The words of a line that are not flags, and each of the `known` flags that it gives.
pub(super) fn split_flags<'a>(line: &'a Line, known: &[&str]) -> Result<(Vec<String>, Vec<Flag<'a>>), Problem> {
    let (mut plain, mut flags) = (Vec::new(), Vec::new());
    let mut words = line.words.iter().map(String::as_str);
    while let Some(word) = words.next() {
        if !word.starts_with('-') {
            plain.push(word.to_owned());
            continue;
        }
        let (flag, value) = word.split_once('=').map_or_else(|| (word, words.next()), |(flag, it)| (flag, Some(it)));
        let value = value.filter(|it| !it.starts_with("--"));
        match flag {
            "--" => plain.extend(value.into_iter().chain(words.by_ref()).map(str::to_owned)),
            _ if !known.contains(&flag) => return Err(Problem::unknown("flag", flag, known)),
            _ => flags.push((flag, value.ok_or_else(|| misfit(line, flag, "a value must follow it"))?)),
        }
    }
    Ok((plain, flags))
}

/// The words of a line without one flag, and that flag's value if it is given.
pub(super) fn take_flag(line: &Line, flag: &str) -> Result<(Vec<String>, Option<String>), Problem> {
    let mut words = line.words.clone();
    let Some(at) = words.iter().position(|word| word.split('=').next() == Some(flag)) else { return Ok((words, None)) };
    let value = match words.remove(at).split_once('=') {
        Some((_, value)) => value.to_owned(),
        None if at < words.len() => words.remove(at),
        None => return Err(misfit(line, flag, "a value must follow it")),
    };
    Ok((words, Some(value)))
}

fn misfit(line: &Line, flag: &str, why: &str) -> Problem {
    Problem::new(format!("`{flag}`: {why}")).help(format!("`help {}` shows how", line.command))
}

/// The words of `start` that are not flags, and its flags.
pub(super) fn read_start(line: &Line) -> Result<(Vec<String>, RuleOptions, MatchOptions), Problem> {
    let (plain, flags) = split_flags(line, &["--seed", "--bots", "--dice", "--first", "--with", "--set"])?;
    let (mut rules, mut options) = (RuleOptions::default(), MatchOptions::default());
    for (flag, value) in flags {
        let misfit = |why: &str| misfit(line, flag, why);
        match flag {
            "--seed" => options.seed = Some(read_seed(value)?),
            "--bots" => options.bots.extend(value.split(',').map(str::to_owned)),
            "--dice" => options.dice = Some(value.to_owned()),
            "--first" => options.first = Some(side(value).map_err(misfit)?),
            "--with" => rules.packs.push(value.to_owned()),
            _ => rules.settings.push(setting(value).map_err(misfit)?),
        }
    }
    Ok((plain, rules, options))
}
