//! `odds`: of dice, of a hand, or of a move or a command that has not been made yet.

use super::line::Line;
use super::state::{CommandResult, Prompt};
use crate::bots::Opening;
use crate::dice::Dice;
use crate::lab::hand::hand_odds;
use crate::lab::outlook::Outlook;
use crate::record::{Edit, Setup, Task};
use crate::report::odds::{dice_text, hand_text, outlook_text};
use crate::text::{Problem, Problems, Span, unquoted};

impl Prompt {
    pub(super) fn odds(&mut self, line: &Line) -> CommandResult {
        let (game, typed) = (self.session.game(), line.rest());
        let is_a_number = typed.text().parse::<usize>().is_ok() && self.session.to_decide().is_some();
        let text = match (line.words[0].as_str(), Dice::parse(unquoted(typed.text()))) {
            ("--hand", _) if line.words.len() == 1 => {
                return Err(Problem::new("write `odds --hand FIGHTER [MOVE]`").into());
            }
            ("--hand", _) => hand_text(&game.rules, &hand_odds(game, &line.words[1..])?),
            (_, Ok(dice)) if !is_a_number => dice_text(&dice, &dice.odds()?),
            (word, _) if game.rules.find("command", word).is_some() && !self.offers(typed.text()) => {
                outlook_text(&self.outlook_of_command(&typed)?)
            }
            (_, Err(problem)) if self.session.to_decide().is_none() => {
                return Err(problem.note("in a match it also takes a move, and in some systems a command").into());
            }
            _ => outlook_text(&self.outlook_of_move(unquoted(typed.text()))?),
        };
        self.out.print(&text);
        Ok(())
    }

    fn outlook_of_move(&self, typed: &str) -> Result<Outlook, Problems> {
        self.require_own_choice()?;
        let fight = self.session.fight()?;
        let choice = fight.pending().ok_or_else(|| Problem::new("the match is over"))?;
        let answer = choice.read(typed).map_err(|problem| match fight.why_not(typed) {
            Ok(reason) => Problem::new(format!("you cannot play {typed}: {reason}")),
            Err(_) => problem.note("or give dice, such as 2d6+1"),
        })?;
        Outlook::of_move(fight, &Opening::Answer(answer))
    }

    fn outlook_of_command(&self, command: &Span) -> Result<Outlook, Problems> {
        if self.session.is_for_the_fight(command.text()) {
            self.require_own_choice()?;
            return Outlook::of_move(self.session.fight()?, &Opening::Edit(Edit::Command(command.clone())));
        }
        let setup = self.session.task_setup(Task::Command(command.text().into()), &[], Setup::default())?;
        Outlook::of_task(self.session.game(), &setup)
    }
}
