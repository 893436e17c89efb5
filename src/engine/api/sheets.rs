//! Belongings, checks of sheets, and new declarations.

use super::Api;
use super::arguments::Text;
use crate::engine::Game;
use crate::engine::host::{Cx, Res, fail};
use crate::engine::inspect::{Finding, Weight};
use crate::ruleset::ThingId;
use crate::state::{Item, Seat};
use crate::text::printable;

pub fn register(api: &mut Api) {
    belongings(api);
    checks(api);
}

fn belongings(api: &mut Api) {
    /// Building a kit again costs about as much as this many operations.
    const REFIT: usize = 500;
    api.topic("Belongings");
    api.add(
        "me.item(thing)",
        "The thing as they hold it. Values `of: item` are its properties.",
        |_: &Cx, seat: Seat, thing: ThingId| Ok(Item { seat, thing }),
    );
    api.add("item.thing", "What it is.", |_: &Cx, item: Item| Ok(item.thing));
    api.add("item.holder", "Whose it is.", |_: &Cx, item: Item| Ok(item.seat));
    api.add("me.holds(thing)", "Whether they know or carry it.", |cx: &Cx, seat: Seat, thing: ThingId| {
        Ok(cx.state().knows(Item { seat, thing }))
    });
    let set_known = |cx: &Cx, item: Item, known: bool| {
        cx.host.meter.burn(REFIT)?;
        cx.write()?.position.state.set_known(item, known);
        Ok(())
    };
    api.add(
        "me.acquire(thing)",
        "Gives them a thing, with its moves, handlers and modifiers.",
        move |cx: &Cx, seat: Seat, thing: ThingId| set_known(cx, Item { seat, thing }, true),
    );
    api.add("me.give_up(thing)", "Takes it away.", move |cx: &Cx, seat: Seat, thing: ThingId| {
        set_known(cx, Item { seat, thing }, false)
    });
    api.add(
        "me.hand_over(thing, other)",
        "Passes it to another fighter with its values, in place of one they have.",
        |cx: &Cx, seat: Seat, thing: ThingId, to: Seat| {
            cx.host.meter.burn(2 * REFIT)?;
            if !cx.state().knows(Item { seat, thing }) {
                return fail(format!("{} does not have {}", cx.state().name(seat), cx.rules().name(thing)));
            }
            cx.write()?.position.state.hand_over(Item { seat, thing }, to);
            Ok(())
        },
    );
}

fn checks(api: &mut Api) {
    api.topic("Sheets");
    api.add(
        "thing.fault(field, text)",
        "In `on inspect`: reports a broken rule at that field, or at the name if `field` is \"\".",
        |cx: &Cx, thing: ThingId, field: Text, text: Text| find(cx, thing, Weight::Fault, &field, &text),
    );
    api.add(
        "thing.doubt(field, text)",
        "The same, as a warning that only `check` gives.",
        |cx: &Cx, thing: ThingId, field: Text, text: Text| find(cx, thing, Weight::Doubt, &field, &text),
    );
    api.add(
        "thing.remark(text)",
        "In `on inspect`: adds a line of working to `show`.",
        |cx: &Cx, thing: ThingId, text: Text| find(cx, thing, Weight::Remark, "", &text),
    );
    api.add(
        "faults_in(text)",
        "In a command: what `check` would find wrong with these declarations, as an array of texts.",
        |cx: &Cx, text: Text| {
            const LOADING: usize = 40_000;
            in_a_command(cx)?;
            cx.host.meter.burn(LOADING)?;
            let faults = Game::faults_in(&cx.rules(), &text);
            cx.host.meter.restart_clock();
            Ok(faults)
        },
    );
    api.add(
        "declare(text)",
        "In a command: adds declarations to the rules when it ends, as if they had been typed.",
        |cx: &Cx, text: Text| {
            in_a_command(cx)?;
            cx.host.meter.count_output(text.len())?;
            cx.world().journal().into_iter().for_each(|journal| journal.declared.push(text.to_string()));
            Ok(())
        },
    );
    api.add(
        "quote(text)",
        "The text in quotes, made safe to use as a name or a value in a declaration.",
        |_: &Cx, text: Text| Ok(format!("\"{}\"", text.replace(['"', '“', '”', '„'], "'").replace('\n', " ").trim())),
    );
}

fn in_a_command(cx: &Cx) -> Res<()> {
    if cx.write()?.is_errand { Ok(()) } else { fail("only a command can do this, and not during a fight") }
}

fn find(cx: &Cx, thing: ThingId, weight: Weight, field: &str, text: &str) -> Res<()> {
    cx.host.meter.count_output(text.len() + 1)?;
    if weight == Weight::Doubt && cx.rules().is_quiet(thing) {
        return Ok(());
    }
    let field = (!field.is_empty()).then(|| field.replace('_', " "));
    cx.world().findings.push(Finding { thing, weight, text: printable(text), field });
    Ok(())
}
