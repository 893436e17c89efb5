//! `play` and `replay`.

use std::path::PathBuf;
use std::rc::Rc;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::common::{CliResult, open};
use crate::files::Disk;
use crate::prompt::{Autosave, Host, MatchOptions, Prompt, RuleOptions};
use crate::record::Setup;
use crate::report::Markup;
use crate::session::{Player, Session};
use crate::terminal::{self, Console};
use crate::{files, report};

#[derive(Args)]
pub struct Play {
    /// A built-in system, such as arena, or the path of your own
    system: String,
    /// The sides: a fighter each, or a team written A+B
    #[arg(required = true, num_args = 2.., value_name = "SIDE")]
    sides: Vec<String>,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    options: MatchOptions,
    /// One person plays every human side, so the keyboard is never handed over
    #[arg(long)]
    solo: bool,
    /// Save the match to this file as it goes
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

impl Play {
    pub fn run(self, console: Console) -> CliResult {
        let rules = open(&self.system, &self.rules, console)?;
        let mut session =
            self.options.start(&rules, &self.sides, Setup { seed: Disk.fresh_seed(), ..Setup::default() })?;
        console.report(&session.opening_warnings()?);
        let mut autosave = self.save.as_ref().map(|path| Autosave::of_match(path, Disk.lock(path)?)).transpose()?;
        let mut save = |session: &Session| autosave.as_mut().map(|it| it.update(session)).transpose();
        save(&session)?;
        if session.players().contains(&Player::Human) || session.fight()?.setup.rolls_by_hand {
            let mut prompt = Prompt::new(session, Rc::new(Disk));
            (prompt.autosave, prompt.is_solo) = (autosave, self.solo);
            let went_well = terminal::run(&mut prompt, Console { speaks_on_stderr: self.output.is_for_keeping() });
            if self.output.is_for_keeping() {
                self.output.print(&prompt.session, console)?;
            }
            return Ok(went_well);
        }
        if self.options.seed.is_none() {
            console.aside(&format!("The seed is {}.", session.fight()?.setup.seed));
        }
        let played = session.let_bots_play(&files::trainer(None));
        save(&session)?;
        if played.is_ok() || !self.output.json {
            self.output.print(&session, console)?;
        }
        played.map(|()| true)
    }
}

#[derive(Args)]
pub struct Replay {
    /// A file written by `save` or `play --save`
    file: PathBuf,
    #[command(flatten)]
    output: Output,
}

impl Replay {
    pub fn run(self, console: Console) -> CliResult {
        let session = Session::from_save(&self.file.display().to_string(), &files::read_text(&self.file)?)?;
        let fight = session.fight()?;
        self.output.print(&session, console)?;
        let rest =
            if fight.pending().is_some() { " The match is unfinished: `load` it at the prompt to go on." } else { "" };
        console.aside(&format!("Verified {} decisions.{rest}", fight.decisions()));
        Ok(true)
    }
}

#[derive(Args)]
struct Output {
    /// Give the result as JSON
    #[arg(long)]
    json: bool,
    /// Write the log for a forum post
    #[arg(long, value_name = "FORMAT", default_value = "text", conflicts_with = "json")]
    #[arg(value_parser = PossibleValuesParser::new(Markup::NAMES).map(|name| Markup::named(&name).unwrap_or_default()))]
    log: Markup,
    /// Write only this round of the log: a number, or `last`
    #[arg(long, value_name = "N", conflicts_with = "json")]
    round: Option<String>,
}

impl Output {
    /// Whether stdout is meant for a file or a program, so that play must go elsewhere.
    fn is_for_keeping(&self) -> bool {
        self.json || self.log != Markup::Text || self.round.is_some()
    }

    fn print(&self, session: &Session, console: Console) -> CliResult {
        if self.json {
            console.json(&report::match_json(session)?);
        } else if let Some(round) = &self.round {
            console.print(&report::round_transcript(session, self.log, round)?);
        } else {
            console.print(&report::transcript(session, self.log));
        }
        Ok(true)
    }
}
