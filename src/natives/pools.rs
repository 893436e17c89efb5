//! Pools: rolls that keep their faces.

use std::rc::Rc;

use itertools::Itertools;

use super::api::Api;
use super::arguments::{Chooser, Exact, Words};
use crate::dice::{Dice, Roll};
use crate::record::{Answer, Shape};
use crate::runtime::{Cx, Object, Offered, Question, ScriptResult, fail};
use crate::script::{Array, Text, Value};
use crate::state::Seat;
use crate::text::{Key, Problem};

/// More would not fit a question.
const MOST_TO_CHOOSE_AMONG: usize = 100;

type Pool = Exact<Rc<Roll>>;

pub fn register(api: &mut Api) {
    api.topic("Pools of dice");
    api.add("roll_pool(dice)", "Rolls an expression, and keeps the face of each die that it keeps.", roll);
    api.add(
        "roll_pool(dice, count)",
        "The same for so many of one die, such as \"d6\". A count below 1 gives no dice.",
        |cx: &Cx, die: Rc<Dice>, count: i64| roll(cx, Rc::new(die.times(count)?)),
    );
    api.add("pool.faces", "What each die shows, in order: a number, or its symbols as text.", |cx: &Cx, pool: Pool| {
        let dice = read(cx, &pool)?.dice();
        Ok(Value::array(dice.iter().map(|die| die.number().map_or_else(|| die.to_string().into(), Value::from))))
    });
    api.add("pool.total", "What `roll` would have given for these faces.", |cx: &Cx, pool: Pool| {
        Ok(read(cx, &pool)?.total()?)
    });
    api.add("pool.symbols", "Each symbol that its dice could show.", |cx: &Cx, pool: Pool| {
        Ok(Value::array(read(cx, &pool)?.symbols().into_iter().map(Value::from)))
    });
    api.add("pool.showing(symbol)", "How many of a symbol show.", |cx: &Cx, pool: Pool, symbol: Text| {
        let (roll, key) = (read(cx, &pool)?, Key::of(&symbol));
        // A value may stand for a symbol that only some fighters' dice have.
        match roll.count(&key) {
            0 if !roll.symbols().iter().any(|it| key.is(it)) && cx.rules().find("value", &symbol).is_none() => {
                Err(Problem::unknown("symbol", &symbol, roll.symbols()).into())
            }
            count => Ok(count),
        }
    });
    api.add("pool.showing(number)", "How many dice show a number.", |cx: &Cx, pool: Pool, number: i64| {
        Ok(read(cx, &pool)?.count(&Key::of(&number.to_string())))
    });
    api.add(
        "pool.reroll(array)",
        "The pool with the dice at these places of `faces` rolled again. The first place is 0.",
        |cx: &Cx, Exact(roll): Pool, places: Array| {
            let place = |it: &Value| usize::try_from(it.as_int()?).ok().filter(|&at| at < roll.len());
            match places.iter().map(place).collect::<Option<Vec<_>>>() {
                Some(places) => reroll(cx, &roll, &places.into_iter().sorted().dedup().collect_vec()),
                None => fail(format!("this pool has {} dice, and their places are numbered from 0", roll.len())),
            }
        },
    );
    api.add(
        "me.reroll(prompt, pool)",
        "Has them keep some dice and roll the rest again, and gives the new pool. The default keeps all.",
        |cx: &Cx, Chooser(me): Chooser, Words(prompt): Words, Exact(roll): Pool| ask(cx, me, prompt, &roll, i64::MAX),
    );
    api.add(
        "me.reroll(prompt, pool, max)",
        "The same, for at most so many dice.",
        |cx: &Cx, Chooser(me): Chooser, Words(prompt): Words, Exact(roll): Pool, max: i64| {
            ask(cx, me, prompt, &roll, max)
        },
    );
    api.add("pool.rerolled", "How many dice were rolled again to make it.", |_: &Cx, Exact(roll): Pool| {
        Ok(roll.rerolled as i64)
    });
}

/// Charges for going through its dice.
fn read<'a>(cx: &Cx, Exact(roll): &'a Pool) -> ScriptResult<&'a Roll> {
    cx.host.meter.burn(roll.len())?;
    Ok(roll)
}

fn roll(cx: &Cx, dice: Rc<Dice>) -> ScriptResult<Value> {
    Ok(Rc::new(Roll::new(&dice, &mut |die| cx.roll(die))?).into_value())
}

fn reroll(cx: &Cx, roll: &Roll, places: &[usize]) -> ScriptResult<Value> {
    cx.host.meter.burn(roll.len())?;
    Ok(Rc::new(roll.again(places, &mut |die| cx.roll(die))?).into_value())
}

fn ask(cx: &Cx, me: Seat, prompt: Value, roll: &Rc<Roll>, max: i64) -> ScriptResult<Value> {
    if roll.len() > MOST_TO_CHOOSE_AMONG {
        return fail(format!("a player can choose among at most {MOST_TO_CHOOSE_AMONG} dice, not {}", roll.len()));
    }
    cx.reach_choice()?;
    let shape = Shape::Several { min: 0, max: max.clamp(0, roll.len() as i64) as usize };
    let options = roll.labels().into_iter().map(|label| Offered::Other(label.into())).collect();
    let question = cx.question(me, prompt, shape, options, Answer::Several(Vec::new()));
    reroll(cx, roll, cx.ask(&Rc::new(Question { pool: Some(roll.clone()), ..question }))?.indices())
}
