//! Players that answer without the script unwinding.

use std::rc::Rc;

use rhai::Dynamic;

use super::action::ActionId;
use super::asking::{Item, Question};
use super::host::{Cx, Res};
use super::{Answer, Shape};
use crate::dice::Chance;
use crate::ruleset::{CoreEvent, Cost, Ruleset, ThingId};
use crate::text::{Key, Problem};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bot {
    Random,
    /// A `bot` that the rules declare.
    Scripted(ThingId),
}

/// The handle through which a bot's script sees the question.
#[derive(Debug, Clone, Copy)]
pub struct Asked;

impl Bot {
    pub const DEFAULT: &str = "greedy";

    pub fn named(rules: &Ruleset, name: &str) -> Result<Self, Problem> {
        match rules.find("bot", name) {
            Some(bot) => Ok(Self::Scripted(bot)),
            None if Key::of(name).as_str() == "random" => Ok(Self::Random),
            None => Err(Problem::unknown("bot", name, rules.names("bot").chain(["random"]))),
        }
    }
}

impl Cx<'_> {
    pub fn consult_bot(&self, bot: Bot, question: &Rc<Question>) -> Res<Answer> {
        if question.seat == self.state().table() {
            return Ok(question.default.clone());
        }
        let Bot::Scripted(bot) = bot else {
            let world = self.world();
            return Ok(at_random(question, &mut world.position.chance.aside(world.position.decisions)));
        };
        self.world().question = Some(question.clone());
        let answer = self.looking(Some(question.seat), || {
            let returned =
                self.consult(bot, CoreEvent::Choose, &[Dynamic::from(question.seat), Dynamic::from(Asked)])?;
            let answer =
                self.interpret(question, &returned).filter(|answer| answer.suits(question.shape, question.items.len()));
            answer.ok_or_else(|| {
                let rules = self.rules();
                let message =
                    format!("{} answered \"{}\" with `{}`", rules.title(bot), question.prompt, self.show(&returned));
                Problem::new(message).at(&rules[bot].name, "that is not one of the choices").into()
            })
        });
        self.world().question = None;
        answer
    }

    fn interpret(&self, question: &Question, returned: &Dynamic) -> Option<Answer> {
        if returned.is_unit() {
            return Some(question.default.clone());
        }
        if let Some(action) = returned.read_lock::<ActionId>() {
            return self.action(*action).option.map(Answer::One);
        }
        if let (Some(cards), Shape::Several { .. }) = (returned.read_lock::<Cost>(), question.shape) {
            let mut wanted = cards.as_cards();
            let taken = |item: &Item| matches!(item, Item::Card(suit) if wanted.take(*suit, 1) == 1);
            return Some(Answer::Several(itertools::Itertools::positions(question.items.iter(), taken).collect()));
        }
        let choice = self.describe(question);
        match returned.as_array_ref() {
            Ok(items) => {
                let chosen: Option<Vec<usize>> = items.iter().map(|item| choice.exact(&self.show(item))).collect();
                Some(Answer::Several(itertools::sorted(chosen?).collect()))
            }
            Err(_) => choice.read(&self.show(returned)).ok(),
        }
    }
}

fn at_random(question: &Question, chance: &mut Chance) -> Answer {
    let mut below = |bound: usize| chance.below(bound.try_into().unwrap_or(u32::MAX)) as usize;
    match question.shape {
        Shape::One => Answer::One(below(question.items.len())),
        Shape::Number { min, max } => {
            Answer::Number(min + below((max.abs_diff(min) as usize).saturating_add(1)) as i64)
        }
        Shape::Text => question.default.clone(),
        Shape::Several { min, max } => {
            let mut chosen: Vec<usize> = (0..question.items.len()).collect();
            for _ in min + below(max - min + 1)..chosen.len() {
                chosen.remove(below(chosen.len()));
            }
            Answer::Several(chosen)
        }
    }
}
