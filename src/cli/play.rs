//! `play` and `replay`.

use std::path::PathBuf;

use clap::Args;

use super::{Outcome, open};
use crate::repl::{Console, MatchOptions, Repl, RuleOptions};
use crate::report::Markup;
use crate::session::{Player, Session};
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
    /// Save the match to this file as it goes
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

impl Play {
    pub fn run(self, console: Console) -> Outcome {
        let mut session = self.options.start(&open(&self.system, &self.rules, console)?, &self.sides)?;
        let save = |session: &Session| self.save.as_ref().map_or(Ok(()), |path| files::write_save(path, session));
        console.report(&session.sheet_faults()?);
        save(&session)?;
        if session.players().contains(&Player::Human) {
            let mut repl = Repl::new(session, Console { speaks_on_stderr: self.output.is_for_keeping() });
            repl.autosave.clone_from(&self.save);
            let went_well = repl.run();
            if self.output.is_for_keeping() {
                self.output.tell(&repl.session, console)?;
            }
            return Ok(went_well);
        }
        if self.options.seed.is_none() {
            console.aside(&format!("The seed is {}.", session.fight()?.setup.seed));
        }
        let played = session.let_bots_play();
        save(&session)?;
        if played.is_ok() || !self.output.json {
            self.output.tell(&session, console)?;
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
    pub fn run(self, console: Console) -> Outcome {
        let session = Session::from_save(&self.file.display().to_string(), &files::read_text(&self.file)?)?;
        let fight = session.fight()?;
        self.output.tell(&session, console)?;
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
    #[arg(long, value_name = "FORMAT", value_enum, default_value_t, conflicts_with = "json")]
    log: Markup,
}

impl Output {
    /// Whether stdout is meant for a file or a program, so that play must go elsewhere.
    fn is_for_keeping(&self) -> bool {
        self.json || self.log != Markup::Text
    }

    fn tell(&self, session: &Session, console: Console) -> Outcome {
        if self.json {
            console.json(&report::match_json(session)?);
        } else {
            console.print(&report::transcript(session, self.log));
        }
        Ok(true)
    }
}
