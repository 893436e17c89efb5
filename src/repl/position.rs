//! Setting up any position, and keeping it as a test.

use std::path::Path;

use itertools::Itertools;

use super::line::Line;
use super::start::{fresh_seed, read_seed};
use super::{Outcome, Repl};
use crate::dice::{Chance, Dice, Face};
use crate::engine::{Edit, Errand, Setup};
use crate::files;
use crate::state::Seat;
use crate::text::{Problem, for_a_shell};

impl Repl {
    pub(super) fn edit(&mut self, edit: Edit) -> Outcome {
        let was_bots_turn = self.waits_for_bot();
        self.session.edit(edit)?;
        if was_bots_turn { self.show_position() } else { self.play_on() }
    }

    pub(super) fn give(&mut self, line: &Line) -> Outcome {
        if self.session.is_between_matches() {
            return self.errand(Errand::Give(line.rest().text().into()), Setup::default());
        }
        self.edit(Edit::Give(line.rest()))
    }

    pub(super) fn dice(&mut self, line: &Line) -> Outcome {
        let is_in_progress = self.session.to_decide().is_some();
        match line.optional_name().map(|faces| Face::parse_all(&faces)).transpose()? {
            Some(faces) if is_in_progress => self.session.edit(Edit::Force(faces))?,
            Some(faces) => self.next_dice = faces,
            None => {}
        }
        let forced = if is_in_progress {
            self.session.fight()?.chance().forced().join(", ")
        } else {
            self.next_dice.iter().join(", ")
        };
        self.console.say(&match forced.as_str() {
            "" => "No dice are forced.".into(),
            faces => format!("The next dice and coins will show {faces}. For a coin, 1 is heads."),
        });
        Ok(())
    }

    pub(super) fn eval(&mut self, line: &Line) -> Outcome {
        if self.session.is_between_matches() {
            return self
                .errand(Errand::Run(line.rest().text().into()), Setup { seed: fresh_seed(), ..Setup::default() });
        }
        let fight = self.session.fight()?;
        let me = fight.pending().map_or(Seat(0), |choice| choice.seat);
        match fight.peek(&line.rest(), me)? {
            Some(value) => self.console.say(if value.is_empty() { "()" } else { &value }),
            None => self.edit(Edit::Run(line.rest(), me))?,
        }
        Ok(())
    }

    pub(super) fn roll(&mut self, line: &Line) -> Outcome {
        let typed = line.name();
        let (expression, seed) = match typed.split_once("--seed") {
            Some((expression, seed)) => (expression, read_seed(seed)?),
            None => (typed.as_str(), fresh_seed()),
        };
        let (dice, mut chance, mut faces) = (Dice::parse(expression)?, Chance::new(seed), Vec::new());
        let total = dice.roll(&mut |sides| chance.roll(sides).inspect(|&face| faces.push(face)))?;
        let result = if dice.is_question() { if total == 1 { "yes" } else { "no" }.into() } else { total.to_string() };
        self.console.say(&format!("{dice}: {result} (rolled {}; seed {seed})", faces.iter().join(" ")));
        Ok(())
    }

    pub(super) fn record(&mut self, line: &Line) -> Outcome {
        let (path, name) = rule_file(line)?;
        files::write_text(Path::new(&path), &self.session.to_scenario(&name)?)?;
        self.console.say(&format!("Wrote {path}. `kumite test {}` plays it again.", for_a_shell(&path)));
        Ok(())
    }
}

/// The path of a new rule file, and a name for what it holds.
pub(super) fn rule_file(line: &Line) -> Result<(String, String), Problem> {
    let path = new_file(&line.words, "kata")?;
    let name = files::stem(Path::new(&path));
    Ok((path, name))
}

/// The path that some words name. Such files get edited by hand, so one that exists is only
/// replaced on request.
pub(super) fn new_file(words: &[String], extension: &str) -> Result<String, Problem> {
    const FORCE: &str = "--force";
    let mut path = words.iter().filter(|word| *word != FORCE).join(" ");
    if Path::new(&path).extension().is_none() {
        path += &format!(".{extension}");
    }
    if files::exists(Path::new(&path)) && !words.iter().any(|word| word == FORCE) {
        return Err(
            Problem::new(format!("{path} exists")).help(format!("choose another name, or add {FORCE} to replace it"))
        );
    }
    Ok(path)
}
