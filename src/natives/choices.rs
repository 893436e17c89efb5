//! Questions other than menus, and what a bot can learn about the one put to it.

use std::rc::Rc;

use smallvec::SmallVec;

use super::api::Api;
use super::arguments::{Chooser, Window, Words};
use super::named_cards::offer;
use crate::dice::mix;
use crate::record::{Answer, Shape};
use crate::runtime::{Action, ActionId, Asked, Cx, Handle, Object, Offered, Question, ScriptResult, fail};
use crate::script::{Array, Text, Value};
use crate::state::{CardId, Seat};

const MOST_OPTIONS: usize = 500;

pub fn register(api: &mut Api) {
    questions(api);
    bots(api);
}

fn questions(api: &mut Api) {
    api.topic("Choices");
    api.add(
        "me.choose(prompt, array)",
        "Has them pick one item. The first is the default.",
        |cx: &Cx, Chooser(me): Chooser, Words(prompt): Words, items: Array| {
            Ok(among(cx, me, prompt, &items, Shape::One, Answer::One(0))?.index().map(|at| items[at].clone()))
        },
    );
    api.add(
        "me.choose(prompt, array, min, max)",
        "Has them pick several. The first `min` are the default.",
        |cx: &Cx, Chooser(me): Chooser, Words(prompt): Words, items: Array, min: i64, max: i64| {
            let [min, max] = [min, max.max(min)].map(|count| count.clamp(0, items.len() as i64) as usize);
            let answer =
                among(cx, me, prompt, &items, Shape::Several { min, max }, Answer::Several((0..min).collect()))?;
            Ok(Value::array(answer.indices().iter().map(|&at| items[at].clone())))
        },
    );
    api.add(
        "me.confirm(prompt, default)",
        "Asks for a yes or a no.",
        |cx: &Cx, Chooser(me): Chooser, Words(prompt): Words, default: bool| {
            let answer =
                among(cx, me, prompt, &[Value::True, Value::False], Shape::One, Answer::One((!default).into()))?;
            Ok(answer.index() == Some(0))
        },
    );
    api.add(
        "me.choose_number(prompt, min, max, default)",
        "Asks for a number.",
        |cx: &Cx, Chooser(me): Chooser, Words(prompt): Words, min: i64, max: i64, default: i64| {
            number(cx, me, prompt, [min, max, default], false)
        },
    );
    api.add(
        "me.may_spend(prompt, max)",
        "A number from 0 that is only asked of a player who has chosen to be asked. Otherwise 0.",
        |cx: &Cx, Chooser(me): Chooser, Words(prompt): Words, max: i64| number(cx, me, prompt, [0, max, 0], true),
    );
    api.add(
        "me.ask(prompt, default)",
        "Asks for a line of text.",
        |cx: &Cx, Chooser(me): Chooser, Words(prompt): Words, default: Text| {
            cx.reach_choice()?;
            let question =
                cx.question(me, prompt, Shape::Text, Vec::new(), Answer::Text(crate::text::printable(default.trim())));
            Ok(if let Answer::Text(text) = cx.ask(&Rc::new(question))? { text } else { String::new() })
        },
    );
    api.add(
        "name_question(name)",
        "Gives the next question its id. A function that puts different questions with one call needs it.",
        |cx: &Cx, name: Text| {
            if !cx.world().activity.is_looking() {
                cx.world_mut().scratch.name_next_question(name);
            }
            Ok(())
        },
    );
}

fn among(cx: &Cx, me: Seat, prompt: Value, items: &[Value], shape: Shape, default: Answer) -> ScriptResult<Answer> {
    if items.len() > MOST_OPTIONS || (items.is_empty() && shape == Shape::One) {
        return fail(format!("a choice has from 1 to {MOST_OPTIONS} options, not {}", items.len()));
    }
    cx.reach_choice()?;
    let offer = |it: &Value| CardId::of(it).map_or_else(|| Ok(Offered::Other(it.clone())), |card| offer(cx, me, card));
    let question = cx.question(me, prompt, shape, items.iter().map(offer).collect::<ScriptResult<_>>()?, default);
    cx.ask(&Rc::new(question))
}

fn number(cx: &Cx, me: Seat, prompt: Value, [min, max, default]: [i64; 3], is_detail: bool) -> ScriptResult<i64> {
    cx.reach_choice()?;
    let (max, default) = (max.max(min), default.min(max).max(min));
    let question = Question {
        is_detail,
        ..cx.question(me, prompt, Shape::Number { min, max }, Vec::new(), Answer::Number(default))
    };
    Ok(if let Answer::Number(number) = cx.ask(&Rc::new(question))? { number } else { default })
}

fn bots(api: &mut Api) {
    api.topic("Bots");
    let kinds = ["move", "one", "cards", "dice", "several", "number", "text"].map(Value::from);
    api.add(
        "choice.kind",
        "\"move\", \"cards\", \"dice\", \"one\", \"several\", \"number\" or \"text\".",
        move |cx: &Cx, _: Asked| {
            let (question, [a_move, one, cards, dice, several, number, text]) = (asked(cx)?, &kinds);
            Ok(Value::clone(match question.shape {
                Shape::One if question.menu.is_some() => a_move,
                Shape::One => one,
                Shape::Several { .. } if matches!(question.options.first(), Some(Offered::Card(_))) => cards,
                Shape::Several { .. } if question.pool.is_some() => dice,
                Shape::Several { .. } => several,
                Shape::Number { .. } => number,
                Shape::Text => text,
            }))
        },
    );
    api.add("choice.prompt", "What the player would be asked.", |cx: &Cx, _: Asked| Ok(cx.worded(&asked(cx)?.prompt)));
    api.add("choice.id", "What the question is, however its prompt is worded.", |cx: &Cx, _: Asked| {
        Ok(cx.question_id(&*asked(cx)?))
    });
    api.add("choice.min", "The fewest items, or the least number.", |cx: &Cx, _: Asked| Ok(bounds(&*asked(cx)?)[0]));
    api.add("choice.max", "The most items, or the greatest number.", |cx: &Cx, _: Asked| Ok(bounds(&*asked(cx)?)[1]));
    api.add(
        "choice.offers(window)",
        "Whether it is a menu with that window open.",
        |cx: &Cx, _: Asked, window: Window| {
            Ok(asked(cx)?.menu.is_some_and(|menu| cx.menu(menu).windows.contains(&window.0)))
        },
    );
    api.add("choice.against", "The action that a menu answers, if any.", |cx: &Cx, _: Asked| {
        Ok(asked(cx)?.menu.and_then(|menu| cx.menu(menu).against))
    });
    api.add(
        "choice.options",
        "What can be picked: a menu's moves as actions, named cards, or the items of the array.",
        |cx: &Cx, _: Asked| {
            let question = asked(cx)?;
            options(cx, &question, 0..question.options.len())
        },
    );
    api.add(
        "choice.shuffled",
        "The same in a random order, so that no tie goes by the order of rows.",
        |cx: &Cx, _: Asked| {
            let (question, salt) = (asked(cx)?, salt(cx));
            let mut order: SmallVec<[_; 16]> =
                (0..question.options.len()).map(|at| (lot(cx, &question, at, salt), at)).collect();
            order.sort_unstable();
            options(cx, &question, order.into_iter().map(|(_, at)| at))
        },
    );
    api.add(
        "choice.best",
        "The move that is worth most, or `()` if none is worth anything. A tie goes by chance. \
         Of dice, those to roll again: low numbers, or symbols that the likeliest good move does not cost.",
        |cx: &Cx, _: Asked| {
            let question = asked(cx)?;
            if let Some(roll) = &question.pool {
                let worst = cx.worst_dice(question.seat, roll, bounds(&question)[1] as usize);
                return options(cx, &question, worst.into_iter());
            }
            let worth = |at: usize| {
                if let Offered::Move(candidate) = &question.options[at] { candidate.playable.worth } else { 0 }
            };
            let worthy = (0..question.options.len()).map(|at| (worth(at), at)).filter(|(worth, _)| *worth > 0);
            let lot = |at: usize| lot(cx, &question, at, salt(cx));
            let best = worthy.max_by(|a, b| a.0.cmp(&b.0).then_with(|| lot(a.1).cmp(&lot(b.1))));
            best.map_or(Ok(None), |(_, at)| as_action(cx, &question, at)).map(Value::from)
        },
    );
    api.add("choice.pool", "The pool whose dice may be rolled again, if any.", |cx: &Cx, _: Asked| {
        Ok(asked(cx)?.pool.clone().map(Object::into_value))
    });
}

fn options(cx: &Cx, question: &Question, order: impl Iterator<Item = usize>) -> ScriptResult<Value> {
    let mut options = Vec::with_capacity(question.options.len());
    for at in order {
        match &question.options[at] {
            Offered::Move(_) => options.push(as_action(cx, question, at)?.into()),
            Offered::Other(value) => options.push(value.clone()),
            Offered::Named(card) => options.push((*card).into()),
            Offered::Card(_) | Offered::Pass(_) => {}
        }
    }
    Ok(Value::Array(options.into()))
}

/// The same throughout a decision, so that `choice.best` can be read twice.
fn salt(cx: &Cx) -> u64 {
    cx.world().scratch.question().map_or(0, |question| cx.bot_chance(question.seat).0)
}

/// What an option draws to break a tie. It goes by its name, and not by its place.
fn lot(cx: &Cx, question: &Question, at: usize, salt: u64) -> u64 {
    mix(salt, cx.option_fingerprint(question.seat, &question.options[at]))
}

fn asked(cx: &Cx) -> ScriptResult<Rc<Question>> {
    cx.world().scratch.question().cloned().map_or_else(|| fail("no bot is being asked anything"), Ok)
}

fn bounds(question: &Question) -> [i64; 2] {
    match question.shape {
        Shape::Several { min, max } => [min as i64, max as i64],
        Shape::Number { min, max } => [min, max],
        Shape::One | Shape::Text => [1, 1],
    }
}

fn as_action(cx: &Cx, question: &Question, at: usize) -> ScriptResult<Option<ActionId>> {
    let (Some(menu), Offered::Move(candidate)) = (question.menu, &question.options[at]) else { return Ok(None) };
    cx.begin(Action { option: Some(at), ..cx.action_for(menu, candidate) }).map(Some)
}
