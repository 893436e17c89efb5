//! Belongings, checks of sheets, and new declarations.

use super::api::Api;
use super::arguments::Words;
use crate::record::{Finding, Severity};
use crate::ruleset::{Ruleset, ThingId};
use crate::runtime::{Cx, ScriptResult, fail};
use crate::script::{Text, Value};
use crate::state::{Item, Seat};
use crate::text::printable;

/// Loads some declarations over the rules, and says what is wrong with them.
pub type FaultFinder = fn(&Ruleset, &str) -> Vec<String>;

pub fn register(api: &mut Api, faults_in: FaultFinder) {
    belongings(api);
    checks(api, faults_in);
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

fn checks(api: &mut Api, faults_in: FaultFinder) {
    api.topic("Sheets");
    api.add(
        "thing.fault(field, text)",
        "In `on inspect`: reports a broken rule at that field, or at the name if `field` is \"\".",
        |cx: &Cx, thing: ThingId, field: Text, Words(text): Words| find(cx, thing, Severity::Fault, &field, &text),
    );
    api.add(
        "thing.doubt(field, text)",
        "The same, as a warning that only `check` gives.",
        |cx: &Cx, thing: ThingId, field: Text, Words(text): Words| find(cx, thing, Severity::Doubt, &field, &text),
    );
    api.add(
        "thing.remark(text)",
        "In `on inspect`: adds a line of working to `show`.",
        |cx: &Cx, thing: ThingId, Words(text): Words| find(cx, thing, Severity::Remark, "", &text),
    );
    api.add(
        "faults_in(text)",
        "In a command: what `check` would find wrong with these declarations, as an array of texts.",
        move |cx: &Cx, text: Text| {
            const LOADING: usize = 40_000;
            in_a_command(cx)?;
            cx.host.meter.burn(LOADING)?;
            let faults = faults_in(&cx.rules(), &text);
            cx.host.meter.restart_clock();
            Ok(Value::array(faults.into_iter().map(Value::from)))
        },
    );
    api.add(
        "declare(text)",
        "In a command: adds declarations to the rules when it ends, as if they had been typed.",
        |cx: &Cx, text: Text| {
            in_a_command(cx)?;
            cx.host.meter.count_output(text.len())?;
            cx.world_mut().observers.journal().into_iter().for_each(|journal| journal.declared.push(text.to_string()));
            Ok(())
        },
    );
    api.add(
        "quote(text)",
        "The text in quotes, made safe to use as a name or a value in a declaration.",
        |_: &Cx, text: Text| Ok(format!("\"{}\"", text.replace(['"', '“', '”', '„'], "'").replace('\n', " ").trim())),
    );
}

fn in_a_command(cx: &Cx) -> ScriptResult<()> {
    if cx.write()?.activity.is_task() { Ok(()) } else { fail("only a command can do this, and not during a fight") }
}

fn find(cx: &Cx, thing: ThingId, severity: Severity, field: &str, text: &Value) -> ScriptResult<()> {
    let text = cx.show(text);
    cx.host.meter.count_output(text.len() + 1)?;
    if severity == Severity::Doubt && cx.rules().is_quiet(thing) {
        return Ok(());
    }
    let field = (!field.is_empty()).then(|| field.replace('_', " "));
    cx.world_mut().notes.findings.push(Finding { thing, severity, text: printable(&text), field });
    Ok(())
}
