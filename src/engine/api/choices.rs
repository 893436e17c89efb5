//! Questions other than menus, and what a bot can learn about the one put to it.

use std::rc::Rc;

use rhai::{Array, Dynamic};

use super::Api;
use super::arguments::{Chooser, Text, Window};
use crate::engine::action::{Action, ActionId};
use crate::engine::asking::{Item, Question};
use crate::engine::bots::Asked;
use crate::engine::host::{Cx, Res, fail};
use crate::engine::{Answer, Shape};
use crate::ruleset::worth;
use crate::state::Seat;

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
        |cx: &Cx, Chooser(me): Chooser, prompt: Text, items: Array| {
            let mut chosen = among(cx, me, prompt, items, Shape::One, Answer::One(0))?;
            Ok(chosen.pop())
        },
    );
    api.add(
        "me.choose(prompt, array, min, max)",
        "Has them pick several. The first `min` are the default.",
        |cx: &Cx, Chooser(me): Chooser, prompt: Text, items: Array, min: i64, max: i64| {
            let [min, max] = [min, max.max(min)].map(|count| count.clamp(0, items.len() as i64) as usize);
            among(cx, me, prompt, items, Shape::Several { min, max }, Answer::Several((0..min).collect()))
        },
    );
    api.add(
        "me.confirm(prompt, default)",
        "Asks for a yes or a no.",
        |cx: &Cx, Chooser(me): Chooser, prompt: Text, default: bool| {
            let chosen =
                among(cx, me, prompt, vec![true.into(), false.into()], Shape::One, Answer::One(usize::from(!default)))?;
            Ok(chosen.into_iter().next())
        },
    );
    api.add(
        "me.choose_number(prompt, min, max, default)",
        "Asks for a number.",
        |cx: &Cx, Chooser(me): Chooser, prompt: Text, min: i64, max: i64, default: i64| {
            number(cx, me, prompt, [min, max, default], false)
        },
    );
    api.add(
        "me.may_spend(prompt, max)",
        "A number from 0 that is only asked of a player who has chosen to be asked. Otherwise 0.",
        |cx: &Cx, Chooser(me): Chooser, prompt: Text, max: i64| number(cx, me, prompt, [0, max, 0], true),
    );
    api.add(
        "me.ask(prompt, default)",
        "Asks for a line of text.",
        |cx: &Cx, Chooser(me): Chooser, prompt: Text, default: Text| {
            cx.reach_choice()?;
            let question = Question::new(
                me,
                prompt,
                Shape::Text,
                Vec::new(),
                Answer::Text(crate::text::printable(default.trim())),
            );
            Ok(if let Answer::Text(text) = cx.ask(&Rc::new(question))? { text } else { String::new() })
        },
    );
}

fn among(cx: &Cx, me: Seat, prompt: Text, items: Array, shape: Shape, default: Answer) -> Res<Array> {
    if items.len() > MOST_OPTIONS || (items.is_empty() && shape == Shape::One) {
        return fail(format!("a choice has from 1 to {MOST_OPTIONS} options, not {}", items.len()));
    }
    cx.reach_choice()?;
    let question = Question::new(me, prompt, shape, items.iter().cloned().map(Item::Other).collect(), default);
    let answer = cx.ask(&Rc::new(question))?;
    Ok(answer.index().iter().chain(answer.indices()).map(|&at| items[at].clone()).collect())
}

fn number(cx: &Cx, me: Seat, prompt: Text, [min, max, default]: [i64; 3], is_detail: bool) -> Res<i64> {
    cx.reach_choice()?;
    let (max, default) = (max.max(min), default.min(max).max(min));
    let question = Question {
        is_detail,
        ..Question::new(me, prompt, Shape::Number { min, max }, Vec::new(), Answer::Number(default))
    };
    Ok(if let Answer::Number(number) = cx.ask(&Rc::new(question))? { number } else { default })
}

fn bots(api: &mut Api) {
    api.topic("Bots");
    api.add(
        "choice.kind",
        "\"move\", \"cards\", \"one\", \"several\", \"number\" or \"text\".",
        |cx: &Cx, _: Asked| {
            let question = asked(cx)?;
            Ok(Text::from(match question.shape {
                Shape::One if question.menu.is_some() => "move",
                Shape::One => "one",
                Shape::Several { .. } if matches!(question.items.first(), Some(Item::Card(_))) => "cards",
                Shape::Several { .. } => "several",
                Shape::Number { .. } => "number",
                Shape::Text => "text",
            }))
        },
    );
    api.add("choice.prompt", "What the player would be asked.", |cx: &Cx, _: Asked| Ok(asked(cx)?.prompt.clone()));
    api.add("choice.min", "The fewest items, or the least number.", |cx: &Cx, _: Asked| Ok(bounds(&*asked(cx)?)[0]));
    api.add("choice.max", "The most items, or the greatest number.", |cx: &Cx, _: Asked| Ok(bounds(&*asked(cx)?)[1]));
    api.add(
        "choice.offers(window)",
        "Whether it is a menu with that window open.",
        |cx: &Cx, _: Asked, window: Window| {
            Ok(asked(cx)?.menu.as_ref().is_some_and(|menu| menu.windows.contains(&window.0)))
        },
    );
    api.add("choice.against", "The action that a menu answers, if any.", |cx: &Cx, _: Asked| {
        Ok(asked(cx)?.menu.as_ref().and_then(|menu| menu.against))
    });
    api.add(
        "choice.options",
        "What can be picked: a menu's moves as actions, or the items of the array.",
        |cx: &Cx, _: Asked| {
            let question = asked(cx)?;
            let option = |(at, item): (usize, &Item)| match item {
                Item::Move(_) => as_action(cx, &question, at).map(|action| action.map(Dynamic::from)).transpose(),
                Item::Other(value) => Some(Ok(value.clone())),
                Item::Card(_) | Item::Pass(_) => None,
            };
            question.items.iter().enumerate().filter_map(option).collect::<Res<Array>>()
        },
    );
    api.add("choice.best", "The move that is worth most, or `()` if none is worth anything.", |cx: &Cx, _: Asked| {
        let question = asked(cx)?;
        let worth =
            |at: usize| if let Item::Move(candidate) = &question.items[at] { worth(&candidate.way.uses) } else { 0 };
        let best = (0..question.items.len()).rev().max_by_key(|&at| worth(at)).filter(|&at| worth(at) > 0);
        best.map_or(Ok(None), |at| as_action(cx, &question, at))
    });
}

fn asked(cx: &Cx) -> Res<Rc<Question>> {
    cx.world().question.clone().map_or_else(|| fail("no bot is being asked anything"), Ok)
}

fn bounds(question: &Question) -> [i64; 2] {
    match question.shape {
        Shape::Several { min, max } => [min as i64, max as i64],
        Shape::Number { min, max } => [min, max],
        Shape::One | Shape::Text => [1, 1],
    }
}

fn as_action(cx: &Cx, question: &Question, at: usize) -> Res<Option<ActionId>> {
    let (Some(menu), Item::Move(candidate)) = (&question.menu, &question.items[at]) else { return Ok(None) };
    cx.begin(Action { option: Some(at), ..cx.action_for(menu, candidate) }).map(Some)
}
