//! Bots that answer from inside the script, so that nothing is replayed for them.

use std::cell::Cell;
use std::rc::Rc;

use itertools::Itertools;

use super::bot::Bot;
use super::learned::{Policy, Thinker, Trace};
use crate::dice::{BotChance, Chance};
use crate::record::{Answer, Shape};
use crate::ruleset::{self, CoreEvent, Cost, ThingId};
use crate::runtime::{ActionId, Asked, Cx, Decider, Handle, Object, Offered, Question, ScriptResult};
use crate::script::Value;
use crate::state::{CardId, Seat, State};
use crate::text::Problem;

/// A bot tries out only the first few questions of a step, since each try replays the step.
const MOST_TRIED_OUT: usize = 16;

/// The bot, if any, that answers for each side.
pub struct Players {
    bots: Box<[Option<Bot>]>,
    /// How many more decisions they may make.
    budget: Cell<u64>,
    /// Whether a scripted bot may leave a pack's question open, to be tried out.
    may_try_out: bool,
}

impl Players {
    pub fn new(bots: &[Option<Bot>], budget: u64) -> Self {
        Self { bots: bots.into(), budget: budget.into(), may_try_out: false }
    }

    pub(super) fn trying_out(self, may_try_out: bool) -> Self {
        Self { may_try_out, ..self }
    }

    /// The bot that may answer for a seat now.
    pub fn bot_for(&self, state: &State, seat: Seat) -> Option<&Bot> {
        self.bots.get(state.side(seat))?.as_ref().filter(|_| self.budget.get() > 0)
    }

    pub fn count_decision(&self) {
        self.budget.set(self.budget.get() - u64::from(self.budget.get() != u64::MAX));
    }

    fn would_try_out(&self, cx: &Cx, bot: ThingId, question: &Question) -> bool {
        self.may_try_out
            && question.menu.is_none()
            && question.shape != Shape::Text
            && question.seat != cx.state().table()
            && cx.host.names.questions().added.contains(&question.asked_at)
            && cx.answers_given(question.seat) < MOST_TRIED_OUT
            && matches!(cx.rules().core_field(bot, "tries out").map(|it| &it.value), Some(ruleset::Value::Flag(true)))
    }
}

impl Decider for Players {
    fn decide(&self, cx: &Cx, question: &Rc<Question>) -> ScriptResult<Option<Answer>> {
        let bot = self.bot_for(&cx.state(), question.seat).filter(|bot| bot.answers_inline());
        let stream = || {
            let position = &cx.world().position;
            position.chance.aside(position.decisions)
        };
        let given = match bot {
            Some(&Bot::Scripted(bot)) if self.would_try_out(cx, bot, question) => {
                ask_script(cx, bot, question, cx.bot_chance(question.seat))?
            }
            Some(bot @ Bot::Random) => Some(answer(cx, bot, question, stream, BotChance(0))?),
            Some(bot) => Some(answer(cx, bot, question, stream, cx.bot_chance(question.seat))?),
            None => None,
        };
        given.iter().for_each(|_| self.count_decision());
        Ok(given)
    }

    fn asks_details(&self, cx: &Cx, seat: Seat) -> bool {
        self.bots.get(cx.state().side(seat)).is_some_and(|bot| bot.as_ref().is_some_and(Bot::asks_details))
    }

    fn runs_to_end(&self, state: &State) -> bool {
        let answers_inline =
            |side: usize| self.bots.get(side).is_some_and(|it| it.as_ref().is_some_and(Bot::answers_inline));
        self.budget.get() == u64::MAX && !self.may_try_out && (0..state.sides().max(1)).all(answers_inline)
    }
}

/// `stream` makes the chance of `random`, which is slow to start but may never change.
pub fn answer(
    cx: &Cx,
    bot: &Bot,
    question: &Rc<Question>,
    stream: impl FnOnce() -> Chance,
    mut chance: BotChance,
) -> ScriptResult<Answer> {
    const NOISE_ONE_IN: usize = 32;
    if question.seat == cx.state().table() {
        return Ok(question.default.clone());
    }
    match *bot {
        Bot::Learned(ref policy) | Bot::Expert(ref policy, _) => think(cx, policy, question, chance, None),
        Bot::Scripted(script) | Bot::Noisy(script)
            if matches!(bot, Bot::Scripted(_)) || chance.below(NOISE_ONE_IN) > 0 =>
        {
            Ok(ask_script(cx, script, question, chance)?.unwrap_or_else(|| question.default.clone()))
        }
        _ => Ok(at_random(question.shape, question.options.len(), &question.default, &mut stream())),
    }
}

/// A policy's answer. With a trace, it is in training.
pub fn think(
    cx: &Cx,
    policy: &Policy,
    question: &Rc<Question>,
    mut chance: BotChance,
    trace: Option<&mut Trace>,
) -> ScriptResult<Answer> {
    let adviser = cx.state().rules.guide.default_bot;
    let advice = adviser.map(|bot| ask_script(cx, bot, question, BotChance(!chance.word()))).transpose()?.flatten();
    let advice = advice.as_ref().unwrap_or(&question.default);
    Ok(cx.host.meter.unmetered(|| Thinker { cx, policy, question, advice, chance, trace }.answer()))
}

/// None if the script gives no answer.
fn ask_script(cx: &Cx, bot: ThingId, question: &Rc<Question>, chance: BotChance) -> ScriptResult<Option<Answer>> {
    cx.world_mut().scratch.begin_thinking(question.clone(), chance);
    let ask = || {
        let returned = cx.consult(bot, CoreEvent::Choose, &[&question.seat.into(), &Asked.into()])?;
        if returned.is_unit() {
            return Ok(None);
        }
        interpret(cx, question, &returned).filter(|answer| question.takes(answer)).map(Some).ok_or_else(|| {
            let (rules, prompt) = (cx.rules(), cx.show(&question.prompt));
            let message = format!("{} answered \"{prompt}\" with `{}`", rules.title(bot), cx.show(&returned));
            Problem::new(message).at(&rules[bot].name, "that is not one of the choices").into()
        })
    };
    let answer = cx.host.meter.aside(|| cx.looking(Some(question.seat), ask));
    cx.world_mut().scratch.end_thinking();
    answer
}

/// What a bot's script returned, as an answer. It may be one of the options itself, or its name.
fn interpret(cx: &Cx, question: &Question, returned: &Value) -> Option<Answer> {
    let is_it = |option: &Offered| match (option, returned) {
        (Offered::Other(Value::Text(offered)), Value::Text(text)) => offered == text,
        (Offered::Other(Value::Handle(offered)), Value::Handle(handle)) => offered == handle,
        (&Offered::Named(card), _) => CardId::of(returned) == Some(card),
        _ => false,
    };
    if let Some(at) = question.options.iter().position(is_it).filter(|_| question.shape == Shape::One) {
        return Some(Answer::One(at));
    }
    if let Some(action) = ActionId::of(returned) {
        return cx.action(action).option.map(Answer::One);
    }
    match (returned, Cost::of(returned), question.shape) {
        (Value::Array(faces), ..) if question.pool.is_some() => {
            let faces = faces.iter().map(|face| format!("\"{}\"", cx.show(face))).join(", ");
            cx.describe(question).read(&faces).ok()
        }
        (Value::Int(number), _, Shape::Number { .. }) => Some(Answer::Number(*number)),
        (_, Some(cards), Shape::Several { .. }) => {
            let mut wanted = cards.as_cards();
            let is_taken = |option: &Offered| matches!(option, Offered::Card(suit) if wanted.take(*suit, 1) == 1);
            Some(Answer::Several(question.options.iter().positions(is_taken).collect()))
        }
        (Value::Array(items), ..) if items.iter().any(|item| CardId::of(item).is_some()) => {
            let is_taken = |option: &Offered| matches!(*option, Offered::Named(card) if items.iter().any(|it| CardId::of(it) == Some(card)));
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
