//! `odds`.

use clap::error::ErrorKind;
use clap::{Args, Command, FromArgMatches};

use super::common::{CliResult, exit_with, open};
use crate::dice::Dice;
use crate::lab::hand::hand_odds;
use crate::prompt::RuleOptions;
use crate::report::odds::{dice_json, dice_text, hand_json, hand_text};
use crate::terminal::Console;

const USAGE: &str = "kumite odds [--json] EXPRESSION
       kumite odds --hand [OPTIONS] SYSTEM FIGHTER [MOVE]";

#[derive(Args)]
#[command(override_usage = USAGE)]
pub struct Odds {
    /// Dice, such as 4d6kh3 or "max(d10, d8) >= 6". With --hand: a system, a fighter and perhaps a move
    #[arg(required = true, allow_hyphen_values = true)]
    words: Vec<String>,
    /// Give the chance that a full hand from a fresh deck pays for a move or holds a named card; with none named, for each
    #[arg(long)]
    hand: bool,
    #[command(flatten)]
    rules: RuleOptions,
    /// Give the result as JSON
    #[arg(long)]
    json: bool,
}

impl Odds {
    pub fn run(self, console: Console) -> CliResult {
        let Self { words, hand, rules, json } = self.with_later_flags().unwrap_or_else(|usage| exit_with(&usage));
        if hand {
            let session = open(&words[0], &rules, console)?;
            let (rules, odds) = (&session.game().rules, hand_odds(session.game(), &words[1..])?);
            if json { console.json(&hand_json(rules, &odds)) } else { console.print(&hand_text(rules, &odds)) }
        } else {
            let dice = Dice::parse(words.join(" ").trim())?;
            let odds = dice.odds()?;
            if json { console.json(&dice_json(&dice, &odds)) } else { console.print(&dice_text(&dice, &odds)) }
        }
        Ok(true)
    }

    /// To let `-d4` through, clap takes everything after the first word as a word. So the words are
    /// read again, with a space in front of each minus sign to tell it from a flag.
    fn with_later_flags(mut self) -> Result<Self, clap::Error> {
        let mut command = Self::augment_args(Command::new("kumite odds").no_binary_name(true))
            .mut_arg("words", |words| words.allow_hyphen_values(false));
        let is_signed = |word: &str| word.len() > 1 && word.starts_with('-') && !word.starts_with("--") && word != "-h";
        let words = self.words.iter().map(|word| if is_signed(word) { format!(" {word}") } else { word.clone() });
        let later = Self::from_arg_matches(&command.try_get_matches_from_mut(words)?)?;
        self.words = later.words.iter().map(|word| word.trim_start().to_owned()).collect();
        self.hand |= later.hand;
        self.json |= later.json;
        self.rules.packs.extend(later.rules.packs);
        self.rules.settings.extend(later.rules.settings);
        if self.hand && self.words.len() < 2 {
            Err(command.error(ErrorKind::TooFewValues, "--hand needs a system and a fighter"))
        } else if !(self.hand || self.rules.packs.is_empty() && self.rules.settings.is_empty()) {
            Err(command.error(ErrorKind::MissingRequiredArgument, "--with and --set go with --hand"))
        } else {
            Ok(self)
        }
    }
}
