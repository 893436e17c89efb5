//! Bots that answer from inside the script, so that nothing is replayed for them.

use std::cell::Cell;
use std::rc::Rc;

use itertools::Itertools;

use super::bot::Bot;
use crate::dice::Chance;
use crate::record::{Answer, Shape};
use crate::ruleset::{CoreEvent, Cost, ThingId};
use crate::runtime::{ActionId, Asked, Cx, Decider, Handle, Object, Offered, Question, ScriptResult};
use crate::script::Value;
use crate::state::{Seat, State};
use crate::text::Problem;

/// The bot, if any, that answers for each side.
pub struct Players {
    bots: Box<[Option<Bot>]>,
    /// How many more decisions they may make.
    budget: Cell<u64>,
}

impl Players {
    pub fn new(bots: &[Option<Bot>], budget: u64) -> Self {
        Self { bots: bots.into(), budget: budget.into() }
    }

    /// The bot that may answer for a seat now.
    pub fn bot_for(&self, state: &State, seat: Seat) -> Option<Bot> {
        self.bots.get(state.side(seat)).copied().flatten().filter(|_| self.budget.get() > 0)
    }

    pub fn count_decision(&self) {
        self.budget.set(self.budget.get() - u64::from(self.budget.get() != u64::MAX));
    }
}

impl Decider for Players {
    fn decide(&self, cx: &Cx, question: &Rc<Question>) -> ScriptResult<Option<Answer>> {
        let Some(bot) = self.bot_for(&cx.state(), question.seat).filter(|bot| bot.answers_inline()) else {
            return Ok(None);
        };
        self.count_decision();
        let stream = || {
            let position = &cx.world().position;
            position.chance.aside(position.decisions)
        };
        answer(cx, bot, question, stream).map(Some)
    }

    fn runs_to_end(&self, state: &State) -> bool {
        let answers_inline = |side: usize| self.bots.get(side).copied().flatten().is_some_and(Bot::answers_inline);
        self.budget.get() == u64::MAX && (0..state.sides().max(1)).all(answers_inline)
    }
}

/// `stream` makes the bot's own chance, which most decisions do not need.
pub fn answer(cx: &Cx, bot: Bot, question: &Rc<Question>, stream: impl FnOnce() -> Chance) -> ScriptResult<Answer> {
    const NOISE_ONE_IN: u32 = 32;
    if question.seat == cx.state().table() {
        return Ok(question.default.clone());
    }
    let at_random = |stream: &mut Chance| at_random(question.shape, question.options.len(), &question.default, stream);
    let scripted = |bot: ThingId| cx.host.meter.aside(|| ask_script(cx, bot, question));
    match bot {
        Bot::Scripted(bot) => scripted(bot),
        Bot::Noisy(bot) => {
            let mut stream = stream();
            if stream.below(NOISE_ONE_IN) == 0 { Ok(at_random(&mut stream)) } else { scripted(bot) }
        }
        Bot::Random | Bot::Search(_) => Ok(at_random(&mut stream())),
    }
}

fn ask_script(cx: &Cx, bot: ThingId, question: &Rc<Question>) -> ScriptResult<Answer> {
    cx.world_mut().scratch.set_question(Some(question.clone()));
    let answer = cx.looking(Some(question.seat), || {
        let returned = cx.consult(bot, CoreEvent::Choose, &[&question.seat.into(), &Asked.into()])?;
        interpret(cx, question, &returned).filter(|answer| question.takes(answer)).ok_or_else(|| {
            let (rules, prompt) = (cx.rules(), cx.show(&question.prompt));
            let message = format!("{} answered \"{prompt}\" with `{}`", rules.title(bot), cx.show(&returned));
            Problem::new(message).at(&rules[bot].name, "that is not one of the choices").into()
        })
    });
    cx.world_mut().scratch.set_question(None);
    answer
}

/// What a bot's script returned, as an answer. It may be one of the options itself, or its name.
fn interpret(cx: &Cx, question: &Question, returned: &Value) -> Option<Answer> {
    if returned.is_unit() {
        return Some(question.default.clone());
    }
    let is_it = |option: &Offered| match (option, returned) {
        (Offered::Other(Value::Text(offered)), Value::Text(text)) => offered == text,
        (Offered::Other(Value::Handle(offered)), Value::Handle(handle)) => offered == handle,
        _ => false,
    };
    if let Some(at) = question.options.iter().position(is_it).filter(|_| question.shape == Shape::One) {
        return Some(Answer::One(at));
    }
    if let Some(action) = ActionId::of(returned) {
        return cx.action(action).option.map(Answer::One);
    }
    match (returned, Cost::of(returned), question.shape) {
        (Value::Int(number), _, Shape::Number { .. }) => Some(Answer::Number(*number)),
        (_, Some(cards), Shape::Several { .. }) => {
            let mut wanted = cards.as_cards();
            let is_taken = |option: &Offered| matches!(option, Offered::Card(suit) if wanted.take(*suit, 1) == 1);
            Some(Answer::Several(question.options.iter().positions(is_taken).collect()))
        }
        (Value::Array(items), ..) => {
            let choice = cx.describe(question);
            let chosen: Option<Vec<usize>> = items.iter().map(|item| choice.exact(&cx.show(item))).collect();
            Some(Answer::Several(itertools::sorted(chosen?).collect()))
        }
        _ => cx.describe(question).read(&cx.show(returned)).ok(),
    }
}

pub fn at_random(shape: Shape, options: usize, default: &Answer, chance: &mut Chance) -> Answer {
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
