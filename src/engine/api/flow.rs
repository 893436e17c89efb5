//! Turns, endings, events, chance and the log.

use std::rc::Rc;

use itertools::Itertools;
use rhai::{Array, Dynamic};

use super::Api;
use super::arguments::{Ending, Event, Exact, Setting, Text, value_to_script};
use crate::dice::Dice;
use crate::engine::events::Raising;
use crate::engine::game::usual_name;
use crate::engine::host::{Cx, Halt, Res, fail};
use crate::engine::world::Mode;
use crate::ruleset::CoreEvent;
use crate::state::{Outcome, Seat};

pub fn register(api: &mut Api) {
    turns(api);
    events(api);
    chance(api);
    log(api);
}

fn turns(api: &mut Api) {
    api.topic("The match");
    api.add("option(name)", "The present value of an option.", |cx: &Cx, option: Setting| {
        Ok(value_to_script(&cx.state().rules.options[option.0].0))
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
        cx.announce(CoreEvent::TurnStart, || [Dynamic::from(me)]).map(drop)
    });
    api.add("end_turn(me)", "Raises `turn_end`, then ends the statuses whose time is up.", |cx: &Cx, me: Seat| {
        cx.announce(CoreEvent::TurnEnd, || [Dynamic::from(me)])?;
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
        (world.mode, world.sealed_at) = (Mode::Sealed, world.replayed);
        world.redeal_before_secrets();
        Ok(())
    });
    api.add("reveal()", "Ends secret choices.", |cx: &Cx| {
        let mut world = cx.world();
        if world.mode != Mode::Sealed {
            return fail("nothing is sealed");
        }
        world.mode = Mode::Play;
        world.journal.iter_mut().for_each(|journal| journal.changes.append(&mut journal.withheld));
        Ok(())
    });
    const USUAL: &str = "Inside `replace`: runs the phase as it was before, with the same number of arguments.";
    api.add("usual(...)", USUAL, |cx: &Cx| usual(cx, &mut []));
    api.add("usual(...)", USUAL, |cx: &Cx, a: Dynamic| usual(cx, &mut [a]));
    api.add("usual(...)", USUAL, |cx: &Cx, a: Dynamic, b: Dynamic| usual(cx, &mut [a, b]));
    api.add("usual(...)", USUAL, |cx: &Cx, a: Dynamic, b: Dynamic, c: Dynamic| usual(cx, &mut [a, b, c]));
}

fn finish(cx: &Cx, winner: Option<usize>, ending: Ending) -> Res<()> {
    let ending = cx.rules().names("ending").nth(ending.0).unwrap_or_default().to_owned();
    cx.write()?.position.state.outcome = Some(Outcome { winner, ending });
    Err(Halt::StepEnds)
}

fn usual(cx: &Cx, arguments: &mut [Dynamic]) -> Res<Dynamic> {
    let (rules, script) = (cx.rules(), cx.host.map.borrow().script(cx.position).cloned());
    match rules.handlers.iter().find(|handler| handler.phase.is_some() && Some(&handler.script) == script.as_ref()) {
        Some(handler) if handler.parameters.len() == arguments.len() => {
            cx.call(&usual_name(&handler.function), arguments)
        }
        Some(handler) => {
            fail(format!("this phase has {} arguments, so `usual` needs as many", handler.parameters.len()))
        }
        None => fail("`usual` belongs inside a `replace` block"),
    }
}

fn events(api: &mut Api) {
    api.topic("Events");
    const RAISE: &str = "Raises an event with up to four arguments. Gives false if a handler cancelled it.";
    let raise = |cx: &Cx, event: Event, arguments: &[Dynamic]| Ok(cx.raise(event.0, arguments)?.cancelled.is_none());
    api.add("raise(event, ...)", RAISE, move |cx: &Cx, event: Event| raise(cx, event, &[]));
    api.add("raise(event, ...)", RAISE, move |cx: &Cx, event: Event, a: Dynamic| raise(cx, event, &[a]));
    api.add("raise(event, ...)", RAISE, move |cx: &Cx, event: Event, a: Dynamic, b: Dynamic| raise(cx, event, &[a, b]));
    api.add("raise(event, ...)", RAISE, move |cx: &Cx, event: Event, a: Dynamic, b: Dynamic, c: Dynamic| {
        raise(cx, event, &[a, b, c])
    });
    api.add(
        "raise(event, ...)",
        RAISE,
        move |cx: &Cx, event: Event, a: Dynamic, b: Dynamic, c: Dynamic, d: Dynamic| raise(cx, event, &[a, b, c, d]),
    );
    api.add(
        "adjust(event, subject, number)",
        "Raises an event and gives the number as its handlers amended it, or 0 if one cancelled it.",
        |cx: &Cx, event: Event, subject: Dynamic, number: i64| {
            let raised = cx.raise(event.0, &[subject, number.into()])?;
            Ok(raised.amount.filter(|_| raised.cancelled.is_none()).unwrap_or(0))
        },
    );
    api.add(
        "amend(number)",
        "In a handler: replaces the event's last argument, if that is a number.",
        |cx: &Cx, number: i64| {
            if cx.world().raising.last().is_none_or(|raising| raising.amount.is_none()) {
                return fail("there is no event with a number to amend");
            }
            intervene(cx, number, |raising| raising.amount = Some(number))
        },
    );
    let cancel = |cx: &Cx, reason: Text| intervene(cx, 0, |raising| raising.cancelled = Some(reason));
    api.add("cancel()", "In a handler: cancels the event. Later handlers do not hear it.", move |cx: &Cx| {
        cancel(cx, "a rule forbids it".into())
    });
    api.add("cancel(reason)", "The same, with the reason that `why-not` gives.", cancel);
    const FILLED: &str = "The same, with up to three more arguments for the `{}` in the reason.";
    api.add("cancel(reason, ...)", FILLED, move |cx: &Cx, text: Text, a: Dynamic| {
        cancel(cx, fill(cx, &text, &[a]).into())
    });
    api.add("cancel(reason, ...)", FILLED, move |cx: &Cx, text: Text, a: Dynamic, b: Dynamic| {
        cancel(cx, fill(cx, &text, &[a, b]).into())
    });
    api.add("cancel(reason, ...)", FILLED, move |cx: &Cx, text: Text, a: Dynamic, b: Dynamic, c: Dynamic| {
        cancel(cx, fill(cx, &text, &[a, b, c]).into())
    });
}

/// Changes the event being heard, and notes who made its number `amount`.
fn intervene(cx: &Cx, amount: i64, change: impl FnOnce(&mut Raising)) -> Res<()> {
    let is_told = cx.world().journal().is_some();
    let step = is_told.then(|| cx.step(amount));
    let mut world = cx.world();
    let Some(raising) = world.raising.last_mut() else { return fail("there is no event to cancel") };
    raising.amendments.extend(step);
    change(raising);
    Ok(())
}

fn chance(api: &mut Api) {
    api.topic("Chance");
    api.add(
        "roll(dice)",
        "Rolls an expression such as \"2d6+1\". A comparison gives 1 or 0.",
        |cx: &Cx, dice: Rc<Dice>| dice.roll(&mut |sides| cx.die(sides)),
    );
    api.add("dice.highest", "The total when every die shows its top face.", |_: &Cx, dice: Exact<Rc<Dice>>| {
        dice.0.roll(&mut Ok)
    });
    api.add("flip()", "Flips a coin. Heads is true.", |cx: &Cx| Ok(cx.die(2)? == 1));
    api.add("pick(array)", "One item of an array, by the roll of a die.", |cx: &Cx, mut items: Array| {
        match items.len() {
            0 => fail("there is nothing to pick from"),
            count => Ok(items.swap_remove(cx.die(count as u32)? as usize - 1)),
        }
    });
    api.add("toss()", "The first fighter of the side that wins the toss. Tests give it to the first side.", toss);
}

fn toss(cx: &Cx) -> Res<Option<Seat>> {
    let (fixed, sides) = (cx.write().map(|world| world.first)?, cx.state().sides());
    let side = fixed.map_or_else(|| cx.die(sides as u32).map(|face| face as usize - 1), Ok)?;
    cx.world().tally.iter_mut().for_each(|tally| tally.note_toss(side));
    Ok(cx.state().seats.iter().position(|seated| seated.side == side).map(Seat))
}

impl Cx<'_> {
    fn die(&self, sides: u32) -> Res<u32> {
        self.host.meter.burn(1)?;
        let mut world = self.write()?;
        let face = world.position.chance.roll(sides)?;
        world.journal().into_iter().for_each(|journal| journal.outcomes.push(face));
        Ok(face)
    }
}

fn log(api: &mut Api) {
    api.topic("The log");
    const SAY: &str = "Logs a line. Each `{}` in it stands for the next of up to five more arguments.";
    api.add("say(text, ...)", SAY, |cx: &Cx, text: Dynamic| cx.tell(|| cx.show(&text)));
    api.add("say(text, ...)", SAY, |cx: &Cx, text: Text, a: Dynamic| say(cx, &text, &[a]));
    api.add("say(text, ...)", SAY, |cx: &Cx, text: Text, a: Dynamic, b: Dynamic| say(cx, &text, &[a, b]));
    api.add("say(text, ...)", SAY, |cx: &Cx, text: Text, a: Dynamic, b: Dynamic, c: Dynamic| {
        say(cx, &text, &[a, b, c])
    });
    api.add("say(text, ...)", SAY, |cx: &Cx, text: Text, a: Dynamic, b: Dynamic, c: Dynamic, d: Dynamic| {
        say(cx, &text, &[a, b, c, d])
    });
    api.add(
        "say(text, ...)",
        SAY,
        |cx: &Cx, text: Text, a: Dynamic, b: Dynamic, c: Dynamic, d: Dynamic, e: Dynamic| {
            say(cx, &text, &[a, b, c, d, e])
        },
    );
    const TEXT: &str = "Text with up to four more arguments for its `{}`, which is only put together if someone reads it. It serves as a prompt, a reason or part of a log line, and is no string until `${...}` makes it one.";
    api.add("text(text, ...)", TEXT, |cx: &Cx, text: Text, a: Dynamic| Ok(fill(cx, &text, &[a])));
    api.add("text(text, ...)", TEXT, |cx: &Cx, text: Text, a: Dynamic, b: Dynamic| Ok(fill(cx, &text, &[a, b])));
    api.add("text(text, ...)", TEXT, |cx: &Cx, text: Text, a: Dynamic, b: Dynamic, c: Dynamic| {
        Ok(fill(cx, &text, &[a, b, c]))
    });
    api.add("text(text, ...)", TEXT, |cx: &Cx, text: Text, a: Dynamic, b: Dynamic, c: Dynamic, d: Dynamic| {
        Ok(fill(cx, &text, &[a, b, c, d]))
    });
    const HEADING: &str =
        "The same for a line that stands out, such as the start of a turn, with up to two more arguments.";
    api.add("heading(text, ...)", HEADING, |cx: &Cx, text: Text| cx.log(true, || text.into()));
    api.add("heading(text, ...)", HEADING, |cx: &Cx, text: Text, a: Dynamic| cx.log(true, || fill(cx, &text, &[a])));
    api.add("heading(text, ...)", HEADING, |cx: &Cx, text: Text, a: Dynamic, b: Dynamic| {
        cx.log(true, || fill(cx, &text, &[a, b]))
    });
    api.add(
        "caption(text)",
        "In `on depict`: adds a line under the board, spaced just as it is.",
        |cx: &Cx, text: Text| {
            cx.host.meter.count_output(text.len() + 1)?;
            cx.world().captions.push(crate::text::printable(&text));
            Ok(())
        },
    );
    api.add(
        "refuse(reason)",
        "In a command: stops it with this message, and nothing has changed.",
        |_: &Cx, reason: Text| Err::<(), _>(Halt::refusal(&reason)),
    );
    api.add("join(array, between)", "The items as one text.", |cx: &Cx, items: Array, between: Text| {
        Ok(items.iter().map(|item| cx.show(item)).join(&between))
    });
}

fn say(cx: &Cx, text: &str, values: &[Dynamic]) -> Res<()> {
    cx.tell(|| fill(cx, text, values))
}

fn fill(cx: &Cx, text: &str, values: &[Dynamic]) -> String {
    let shown = values.iter().map(|value| cx.show(value)).chain(std::iter::repeat("{}".to_owned()));
    text.split("{}").map(str::to_owned).interleave_shortest(shown.take(text.matches("{}").count())).collect()
}

/// Sends rhai's own `print` to the log.
pub fn print_to_log(engine: &mut rhai::Engine, host: Rc<crate::engine::host::Host>) {
    engine.on_print(move |line| {
        if host.meter.count_output(line.len() + 1).is_ok() {
            host.world.borrow_mut().journal().into_iter().for_each(|journal| {
                journal.log.push(crate::engine::Line { text: crate::text::printable(line), is_heading: false })
            });
        }
    });
}
