//! Setting up any position, and keeping it as a test.

use std::path::Path;
use std::rc::Rc;

use itertools::Itertools;

use super::line::{FORCE, Line, without_force};
use super::options::read_seed;
use super::state::{CommandResult, Prompt};
use crate::dice::{Chance, Dice, Roll};
use crate::packs;
use crate::record::{Edit, Setup, Task};
use crate::state::Seat;
use crate::text::{Problem, for_a_shell};

impl Prompt {
    pub(super) fn edit(&mut self, edit: Edit) -> CommandResult {
        let was_bots_turn = self.waits_for_bot();
        self.session.edit(edit)?;
        if was_bots_turn { self.show_position() } else { self.play_on() }
    }

    pub(super) fn give(&mut self, line: &Line) -> CommandResult {
        if self.session.is_between_matches() {
            return self.run_task(Task::Give(line.rest().text().into()), Setup::default());
        }
        self.edit(Edit::Give(line.rest()))
    }

    pub(super) fn dice(&mut self, line: &Line) -> CommandResult {
        let is_in_progress = self.session.to_decide().is_some();
        let was_asked = self.session.waits_for_die();
        match line.optional_name().map(|text| Edit::of_dice(&text)).transpose()? {
            Some(Edit::RollByHand(asks)) => return self.ask_for_dice(asks),
            Some(edit) if was_asked => return self.edit(edit),
            Some(edit) if self.is_stalled && self.waits_for_bot() => {
                return self.session.edit(edit).and_then(|()| self.play_on());
            }
            Some(Edit::Force(faces)) if !is_in_progress => self.next_dice = faces,
            Some(edit) => self.session.edit(edit)?,
            None => {}
        }
        let forced = if is_in_progress {
            self.session.fight()?.chance().forced().join(", ")
        } else {
            self.next_dice.iter().join(", ")
        };
        self.out.say(&match forced.as_str() {
            "" => "No dice are forced.".into(),
            faces => format!("The next dice and coins will show {faces}. For a coin, 1 is heads."),
        });
        Ok(())
    }

    fn ask_for_dice(&mut self, asks: bool) -> CommandResult {
        self.asks_for_dice = asks;
        self.out.say(match asks {
            true => "You are asked for each die as it is needed. `dice auto` ends that.",
            false => "Kumite rolls the dice. `dice ask` lets you roll your own.",
        });
        match self.session.to_decide() {
            Some(_) if self.session.waits_for_die() => self.edit(Edit::RollByHand(asks)),
            Some(_) => self.session.edit(Edit::RollByHand(asks)),
            None => Ok(()),
        }
    }

    /// The chance of a match or a command that is about to begin.
    pub(super) fn next_chance(&self, seed: u64) -> Setup {
        Setup { seed, dice: self.next_dice.clone(), rolls_by_hand: self.asks_for_dice, ..Setup::default() }
    }

    pub(super) fn join(&mut self, line: &Line) -> CommandResult {
        self.session.to_decide().ok_or_else(|| Problem::new("there is no fight to join"))?;
        self.edit(self.session.fight()?.read_arrival(line.rest().text())?)
    }

    pub(super) fn eval(&mut self, line: &Line) -> CommandResult {
        if self.session.is_between_matches() {
            return self.run_task(
                Task::Run(line.rest().text().into()),
                Setup { seed: self.host.fresh_seed(), rolls_by_hand: self.asks_for_dice, ..Setup::default() },
            );
        }
        let fight = self.session.fight()?;
        let me = fight.pending().map_or(Seat(0), |choice| choice.seat);
        match fight.peek(&line.rest(), me)? {
            Some(value) => self.out.say(if value.is_empty() { "()" } else { &value }),
            None => self.edit(Edit::Run(line.rest(), me))?,
        }
        Ok(())
    }

    pub(super) fn roll(&mut self, line: &Line) -> CommandResult {
        let typed = line.name();
        let (expression, seed) = match typed.split_once("--seed") {
            Some((expression, seed)) => (expression, read_seed(seed)?),
            None => (typed.as_str(), self.host.fresh_seed()),
        };
        let (dice, mut chance, mut faces) = (Rc::new(Dice::parse(expression)?), Chance::new(seed), Vec::new());
        let roll = Roll::new(&dice, &mut |sides| chance.roll(sides).inspect(|&face| faces.push(face.to_string())))?;
        let rolled = if dice.has_own_faces() { roll.to_string() } else { faces.join(" ") };
        self.out.say(&match roll.total() {
            Ok(total) if dice.is_question() => {
                format!("{dice}: {} (rolled {rolled}; seed {seed})", if total == 1 { "yes" } else { "no" })
            }
            Ok(total) => format!("{dice}: {total} (rolled {rolled}; seed {seed})"),
            Err(_) => format!("{dice}: {rolled} (seed {seed})"),
        });
        dice.doubt().iter().for_each(|doubt| self.out.say(doubt));
        Ok(())
    }

    pub(super) fn record(&mut self, line: &Line) -> CommandResult {
        let (path, name) = self.rule_file(line)?;
        self.host.write_text(Path::new(&path), &self.session.to_scenario(&name)?)?;
        self.out.say(&format!("Wrote {path}. `kumite test {}` plays it again.", for_a_shell(&path)));
        Ok(())
    }

    /// The path of a new rule file, and a name for what it holds.
    pub(super) fn rule_file(&self, line: &Line) -> Result<(String, String), Problem> {
        let path = self.new_file(&line.words, "kata")?;
        let name = packs::stem(Path::new(&path));
        Ok((path, name))
    }

    /// The path that some words name. Such files get edited by hand, so one that exists is only
    /// replaced on request.
    pub(super) fn new_file(&self, words: &[String], extension: &str) -> Result<String, Problem> {
        let (mut path, is_forced) = without_force(words)?;
        if Path::new(&path).extension().is_none() {
            path += &format!(".{extension}");
        }
        if self.host.exists(Path::new(&path)) && !is_forced {
            return Err(Problem::new(format!("{path} exists"))
                .help(format!("choose another name, or add {FORCE} to replace it")));
        }
        Ok(path)
    }
}
