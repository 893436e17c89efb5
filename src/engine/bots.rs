//! The players that are not people.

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
    /// The same, but now and then it plays at random. It stands in for everyone when `search` looks ahead.
    Wayward(ThingId),
    /// Tries its options in so many iterations.
    Search(u32),
}

/// The handle through which a bot's script sees the question.
#[derive(Debug, Clone, Copy)]
pub struct Asked;

impl Bot {
    pub const DEFAULT: &str = "greedy";
    const USUAL_ITERATIONS: u32 = 600;
    const MOST_ITERATIONS: u32 = 1_000_000;

    pub fn names(rules: &Ruleset) -> impl Iterator<Item = &str> {
        rules.names("bot").chain(["random", "search"])
    }

    /// A declared bot comes before a built-in one. `search:N` gives the search its iterations.
    pub fn named(rules: &Ruleset, name: &str) -> Result<Self, Problem> {
        let key = Key::of(name);
        match (rules.find("bot", name), key.as_str(), key.as_str().strip_prefix("search:")) {
            (Some(bot), ..) => Ok(Self::Scripted(bot)),
            (_, "random", _) => Ok(Self::Random),
            (_, "search", _) => Ok(Self::Search(Self::USUAL_ITERATIONS)),
            (_, _, Some(count)) => {
                let count = count.parse().ok().filter(|count| (1..=Self::MOST_ITERATIONS).contains(count));
                count.map(Self::Search).ok_or_else(|| {
                    Problem::new(format!("`{name}` needs from 1 to {} iterations", Self::MOST_ITERATIONS))
                        .help(format!("`search` alone is `search:{}`", Self::USUAL_ITERATIONS))
                })
            }
            _ => Err(Problem::unknown("bot", name, Self::names(rules))),
        }
    }

    /// The one that stands in for everyone when play is looked ahead to.
    pub fn usual(rules: &Ruleset) -> Self {
        Self::named(rules, Self::DEFAULT).unwrap_or(Self::Random)
    }

    /// Whether it can answer from inside the script. A search must run the script itself.
    pub(super) fn answers_inline(self) -> bool {
        !matches!(self, Self::Search(_))
    }
}

impl Cx<'_> {
    /// `stream` makes the bot's own chance, which most decisions do not need.
    pub fn consult_bot(&self, bot: Bot, question: &Rc<Question>, stream: impl FnOnce() -> Chance) -> Res<Answer> {
        const WAYWARD_ONE_IN: u32 = 32;
        if question.seat == self.state().table() {
            return Ok(question.default.clone());
        }
        let at_random =
            |stream: &mut Chance| at_random(question.shape, question.items.len(), &question.default, stream);
        let scripted = |bot: ThingId| self.host.meter.aside(|| self.consult_script(bot, question));
        match bot {
            Bot::Scripted(bot) => scripted(bot),
            Bot::Wayward(bot) => {
                let mut stream = stream();
                if stream.below(WAYWARD_ONE_IN) == 0 { Ok(at_random(&mut stream)) } else { scripted(bot) }
            }
            Bot::Random | Bot::Search(_) => Ok(at_random(&mut stream())),
        }
    }

    fn consult_script(&self, bot: ThingId, question: &Rc<Question>) -> Res<Answer> {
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

pub(super) fn at_random(shape: Shape, options: usize, default: &Answer, chance: &mut Chance) -> Answer {
    let mut below = |bound: usize| chance.below(bound.try_into().unwrap_or(u32::MAX)) as usize;
    match shape {
        Shape::One => Answer::One(below(options)),
        Shape::Number { min, max } => {
            Answer::Number(min + below((max.abs_diff(min) as usize).saturating_add(1)) as i64)
        }
        Shape::Text => default.clone(),
        Shape::Several { min, max } => {
            let mut chosen: Vec<usize> = (0..options).collect();
            for _ in min + below(max - min + 1)..chosen.len() {
                chosen.remove(below(chosen.len()));
            }
            Answer::Several(chosen)
        }
    }
}
