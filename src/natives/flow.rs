//! Turns, endings, events and chance.

use std::rc::Rc;

use super::api::Api;
use super::arguments::{Ending, Event, Exact, Setting, Words};
use crate::dice::{Dice, Die};
use crate::ruleset::CoreEvent;
use crate::runtime::{Cx, EventFrame, Halt, Mode, ScriptResult, fail, script_value};
use crate::script::{Array, Text, Value};
use crate::state::{Outcome, Seat};

pub fn register(api: &mut Api) {
    turns(api);
    events(api);
    chance(api);
}

fn turns(api: &mut Api) {
    api.topic("The match");
    api.add_constant("option(name)", "The present value of an option.", |cx: &Cx, option: Setting| {
        Ok(script_value(&cx.state().rules.options[option.0].0))
    });
    api.add("turn_number()", "How many times `next_turn` has been called; 0 during `set_up`.", |cx: &Cx| {
        Ok(i64::from(cx.state().turn))
    });
    api.add("active()", "The fighter whose turn began last, if any has.", |cx: &Cx| Ok(cx.state().active));
    api.add("next_fighter()", "The foe of `active()` or, before anyone's turn, the winner of `toss()`.", |cx: &Cx| {
        let active = cx.state().active;
        active.map_or_else(|| toss(cx), |active| Ok(Some(cx.state().foe(active))))
    });
    api.add("begin_turn(me)", "Starts a fighter's turn, and raises `turn_start`.", |cx: &Cx, me: Seat| {
        cx.write()?.position.state.begin_turn(me);
        cx.announce(CoreEvent::TurnStart, &[&me.into()]).map(drop)
    });
    api.add("end_turn(me)", "Raises `turn_end`, then ends the statuses whose time is up.", |cx: &Cx, me: Seat| {
        cx.announce(CoreEvent::TurnEnd, &[&me.into()])?;
        cx.expire_statuses(me)
    });
    api.add(
        "win(me, ending)",
        "Ends the match at once, won by this fighter's side.",
        |cx: &Cx, me: Seat, ending: Ending| {
            let side = cx.state().seats[me.0].side;
            finish(cx, Some(side), ending)
        },
    );
    api.add("tie(ending)", "Ends the match at once with no winner.", |cx: &Cx, ending: Ending| {
        finish(cx, None, ending)
    });
    api.add("end_step()", "Leaves the rest of this `next_turn` unplayed.", |cx: &Cx| {
        cx.write().and(Err::<(), _>(Halt::StepEnds))
    });
    api.add(
        "reset_table()",
        "Clears statuses, sends the cards home and restarts every value that is not `kept`.",
        |cx: &Cx| {
            let rules = cx.rules();
            cx.host.meter.burn(100)?;
            cx.write()?.position.state.reset(|value| !rules.values[value].kept);
            Ok(())
        },
    );
    api.add("seal()", "Starts secret choices: nothing changes or is logged until `reveal`.", |cx: &Cx| {
        let mut world = cx.write()?;
        world.activity.enter(Mode::Sealed);
        world.replay.seal();
        world.scratch.seal();
        cx.decider().on_seal(&mut world);
        Ok(())
    });
    api.add(
        "reveal()",
        "Ends secret choices. Everyone learns the named cards that were chosen from menus.",
        |cx: &Cx| {
            let mut world = cx.world_mut();
            if !world.activity.is_sealed() {
                return fail("nothing is sealed");
            }
            world.activity.enter(Mode::Play);
            cx.host.meter.unmetered(|| world.observers.reveal());
            drop(world);
            cx.show_all_played();
            Ok(())
        },
    );
    api.add_variadic(
        "usual(...)",
        "Inside `replace`: runs the phase as it was before, with the same number of arguments.",
        0..=3,
        usual,
    );
}

fn finish(cx: &Cx, winner: Option<usize>, ending: Ending) -> ScriptResult<()> {
    let ending = cx.rules().names("ending").nth(ending.0).unwrap_or_default().to_owned();
    cx.write()?.position.state.outcome = Some(Outcome { winner, ending });
    Err(Halt::StepEnds)
}

/// The name that a phase's earlier meaning keeps once `function` has replaced it.
pub fn usual_name(function: &str) -> String {
    format!("before_{function}")
}

fn usual(cx: &Cx, (): (), arguments: &[&Value]) -> ScriptResult<Value> {
    let (rules, scripts) = (cx.rules(), cx.host.scripts()?);
    let script = scripts.map().script(cx.site.position).cloned();
    match rules.handlers.iter().find(|handler| handler.phase.is_some() && Some(&handler.script) == script.as_ref()) {
        Some(handler) if handler.parameters.len() == arguments.len() => cx
            .call(scripts.function(&usual_name(&handler.function), arguments.len()), |parameters| {
                parameters.iter_mut().zip(arguments).for_each(|(it, &given)| it.set(given.clone()))
            }),
        Some(handler) => {
            fail(format!("this phase has {} arguments, so `usual` needs as many", handler.parameters.len()))
        }
        None => fail("`usual` belongs inside a `replace` block"),
    }
}

fn events(api: &mut Api) {
    api.topic("Events");
    api.add_variadic(
        "raise(event, ...)",
        "Raises an event with up to four arguments. Gives false if a handler cancelled it.",
        0..=4,
        |cx: &Cx, (event,): (Event,), arguments: &[&Value]| Ok(cx.raise(event.0, arguments)?.cancelled.is_none()),
    );
    api.add(
        "adjust(event, subject, number)",
        "Raises an event and gives the number as its handlers amended it, or 0 if one cancelled it.",
        |cx: &Cx, event: Event, subject: Value, number: i64| {
            let raised = cx.raise(event.0, &[&subject, &number.into()])?;
            Ok(raised.amount.filter(|_| raised.cancelled.is_none()).unwrap_or(0))
        },
    );
    api.add(
        "amend(number)",
        "In a handler: replaces the event's last argument, if that is a number.",
        |cx: &Cx, number: i64| {
            if cx.world().scratch.events().last().is_none_or(|event| event.amount.is_none()) {
                return fail("there is no event with a number to amend");
            }
            intervene(cx, number, |event| event.amount = Some(number))
        },
    );
    let cancel = |cx: &Cx, reason: Value| intervene(cx, 0, |event| event.cancelled = Some(reason));
    api.add("cancel()", "In a handler: cancels the event. Later handlers do not hear it.", move |cx: &Cx| {
        cancel(cx, "a rule forbids it".into())
    });
    api.add(
        "cancel(reason)",
        "The same, with the reason that `why-not` gives.",
        move |cx: &Cx, Words(reason): Words| cancel(cx, reason),
    );
    api.add_variadic(
        "cancel(reason, ...)",
        "The same, with up to three more arguments for the `{}` in the reason.",
        1..=3,
        move |cx: &Cx, (reason,): (Text,), blanks: &[&Value]| cancel(cx, cx.template(reason, blanks)?),
    );
}

/// Changes the event being heard, and notes who made its number `amount`.
fn intervene(cx: &Cx, amount: i64, change: impl FnOnce(&mut EventFrame)) -> ScriptResult<()> {
    let contribution = cx.if_tracing(|| cx.contribution(amount));
    let mut world = cx.world_mut();
    let Some(event) = world.scratch.event_mut() else { return fail("there is no event to cancel") };
    event.amendments.extend(contribution);
    change(event);
    Ok(())
}

fn chance(api: &mut Api) {
    api.topic("Chance");
    api.add(
        "roll(dice)",
        "Rolls an expression such as \"2d6+1\". A comparison gives 1 or 0. A bot has dice of its own.",
        |cx: &Cx, dice: Rc<Dice>| dice.roll(&mut |die| cx.roll(die)),
    );
    api.add(
        "dice.highest",
        "The total when every die shows its best face, and none explodes.",
        |_: &Cx, dice: Exact<Rc<Dice>>| Ok(dice.0.highest()),
    );
    api.add("flip()", "Flips a coin. Heads is true.", |cx: &Cx| Ok(cx.roll(Die::Plain(2))? == 1));
    api.add("pick(array)", "One item of an array, by the roll of a die.", |cx: &Cx, items: Array| match items.len() {
        0 => fail("there is nothing to pick from"),
        count => Ok(items[cx.roll(Die::Plain(count as u32))? as usize - 1].clone()),
    });
    api.add_variadic(
        "name_roll(me, reason, ...)",
        "Says whose the next roll is and what it is for, to people who roll real dice. `me` may be `()`. \
         Up to three more arguments fill the `{}` in the reason.",
        0..=3,
        |cx: &Cx, (me, why): (Value, Text), blanks: &[&Value]| {
            if cx.world().position.chance.is_by_hand && !cx.world().activity.is_looking() {
                let why = cx.show(&cx.template(why, blanks)?);
                let name = if me.is_unit() { why } else { format!("{}: {why}", cx.show(&me)) };
                cx.world_mut().scratch.name_next_roll(name);
            }
            Ok(())
        },
    );
    api.add(
        "wins_tie(me, other)",
        "For a tie that the game master settles: whether `--first` gives it to this fighter.",
        |cx: &Cx, me: Seat, other: Seat| {
            let position = &mut cx.write()?.position;
            let is_first = position.first_wins_ties && position.first == Some(position.state.side(me));
            let wins = is_first && position.state.are_foes(me, other);
            position.has_used_first |= wins;
            Ok(wins)
        },
    );
    api.add("toss()", "The first fighter of the side that wins the toss. Tests give it to the first side.", toss);
}

fn toss(cx: &Cx) -> ScriptResult<Option<Seat>> {
    let (fixed, sides) = (cx.write().map(|world| world.position.first)?, cx.state().sides());
    cx.world_mut().position.has_used_first = true;
    let side = fixed.map_or_else(|| cx.roll(Die::Plain(sides as u32)).map(|face| face as usize - 1), Ok)?;
    cx.world_mut().observers.stats().into_iter().for_each(|stats| stats.toss = stats.toss.or(Some(side)));
    Ok(cx.state().seats.iter().position(|seated| seated.side == side).map(Seat))
}
