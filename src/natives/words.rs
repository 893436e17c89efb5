//! The log, and values as text.

use std::rc::Rc;

use itertools::Itertools;
use rhai::Engine;

use super::api::Api;
use super::arguments::Words;
use crate::dice::{Dice, Roll};
use crate::ruleset::{Cost, ThingId};
use crate::runtime::{ActionId, Cx, Halt, Handle, Host, Keywords, Object, Tags, Template};
use crate::script::{Array, CallSite, Text, Type, Value};
use crate::state::{CardId, Handful, Item, Pile, Seat};
use crate::text::{Key, printable};

pub fn register(api: &mut Api) {
    api.topic("The log");
    const SAY: &str = "Logs a line. Each `{}` in it stands for the next of up to five more arguments.";
    api.add_variadic("say(text, ...)", SAY, 1..=1, |cx: &Cx, (): (), said: &[&Value]| cx.say(false, said[0], &[]));
    api.add_variadic("say(text, ...)", SAY, 1..=5, |cx: &Cx, (text,): (Text,), blanks: &[&Value]| {
        cx.say(false, &text.into(), blanks)
    });
    api.add_variadic(
        "text(text, ...)",
        "Text with up to four more arguments for its `{}`, which is only put together if someone reads it. It serves \
         as a prompt, a reason or part of a log line, and is no string until `${...}` makes it one.",
        1..=4,
        |cx: &Cx, (text,): (Text,), blanks: &[&Value]| cx.template(text, blanks),
    );
    api.add_variadic(
        "heading(text, ...)",
        "As `say`, for a line that stands out, such as the start of a turn, with up to two more arguments.",
        0..=2,
        |cx: &Cx, (Words(text),): (Words,), blanks: &[&Value]| cx.say(true, &text, blanks),
    );
    api.add(
        "caption(text)",
        "In `on depict`: adds a line under the board, spaced just as it is.",
        |cx: &Cx, Words(text): Words| {
            let text = printable(&cx.show(&text));
            cx.host.meter.count_output(text.len() + 1)?;
            cx.world_mut().notes.captions.push(text);
            Ok(())
        },
    );
    api.add(
        "refuse(reason)",
        "In a command: stops it with this message, and nothing has changed.",
        |cx: &Cx, Words(reason): Words| Err::<(), _>(Halt::refusal(&cx.show(&reason))),
    );
    api.add("join(array, between)", "The items as one text.", |cx: &Cx, items: Array, between: Text| {
        Ok(items.iter().map(|item| cx.show(item)).join(&between))
    });

    let handles = [Seat::TYPE, ActionId::TYPE, ThingId::TYPE, Pile::TYPE, Item::TYPE, CardId::TYPE, Handful::TYPE];
    let objects = [Cost::TYPE, Tags::TYPE, Keywords::TYPE, Rc::<Dice>::TYPE, Rc::<Roll>::TYPE, Template::TYPE];
    for shown in handles.into_iter().chain(objects) {
        for name in ["to_string", "to_debug"] {
            api.add_typed(name, &[shown], |cx, given| Ok(cx.worded(given[0])));
        }
        api.add_typed("+", &[Type::TEXT, shown], |cx, given| {
            Ok((cx.show(given[0]) + cx.show(given[1]).as_str()).into())
        });
    }
    for (operator, same) in [("==", true), ("!=", false)] {
        api.add_unlisted(operator, move |_: &Cx, a: Seat, b: Seat| Ok((a == b) == same));
        api.add_unlisted(operator, move |_: &Cx, a: ActionId, b: ActionId| Ok((a == b) == same));
        api.add_unlisted(operator, move |_: &Cx, a: ThingId, b: ThingId| Ok((a == b) == same));
        api.add_unlisted(operator, move |cx: &Cx, a: ThingId, name: Text| {
            Ok(cx.state().rules.answers_to(a, &name) == same)
        });
        api.add_unlisted(operator, move |cx: &Cx, a: CardId, b: CardId| {
            cx.read_card(a).and(cx.read_card(b)).map(|_| (a == b) == same)
        });
        api.add_unlisted(operator, move |cx: &Cx, a: CardId, name: Text| {
            Ok(cx.rules().answers_to(cx.read_card(a)?, &name) == same)
        });
        api.add_unlisted(operator, move |cx: &Cx, a: Seat, name: Text| {
            Ok(Key::of(&name).is(cx.state().name(a)) == same)
        });
    }
}

/// Sends rhai's own `print` to the log.
pub fn print_to_log(engine: &mut Engine, host: Rc<Host>) {
    // A limit that this trips stays tripped, so the script stops at its next operation.
    engine.on_print(move |line| drop(Cx { host: &host, site: CallSite::default() }.say(false, &line.into(), &[])));
}
