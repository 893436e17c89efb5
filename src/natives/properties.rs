//! A getter, and where it makes sense a setter, for each declared field, zone and value.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::api::Api;
use super::arguments::Named;
use crate::ruleset::{Holder, Ruleset, ThingId};
use crate::runtime::{ActionId, Cx, Owner, ScriptResult, Table, fail};
use crate::script::Value;
use crate::state::{CardId, Item, Pile, Seat};
use crate::text::{Key, identifier};

pub fn register(api: &mut Api, rules: &Ruleset) {
    api.topic("Values");
    api.add(
        "me.value(name)",
        "A value by its name. Each is also a property: `me.hand_size`.",
        |cx: &Cx, me: Seat, value: Named| of_fighters(cx, value).map(|value| cx.state().value(me, value)),
    );
    api.add(
        "me.set_value(name, number)",
        "Sets a value by its name.",
        |cx: &Cx, me: Seat, value: Named, number: i64| {
            cx.write_value(Owner::Seat(me), of_fighters(cx, value)?, number, None)
        },
    );
    api.add(
        "table()",
        "The match itself. It has the values `of: match`, and a command can put questions to it.",
        |_: &Cx| Ok(Table),
    );
    fields(api, rules);
    for (zone, def) in rules.zones.iter().enumerate() {
        api.add_unlisted(&getter(rules.name(def.thing)), move |_: &Cx, seat: Seat| Ok(Pile { seat, zone }));
    }
    for (value, def) in rules.values.iter().enumerate() {
        let (get, set) = (getter(rules.name(def.thing)), format!("set${}", identifier(rules.name(def.thing))));
        match (def.holder, def.is_flag) {
            (Holder::Action, false) => {
                api.add_unlisted(&get, move |cx: &Cx, id: ActionId| Ok(cx.read_action_value(id, value)));
                api.add_unlisted(&set, move |cx: &Cx, id: ActionId, number: i64| {
                    cx.write_value(Owner::Action(id), value, number, None)
                });
            }
            (Holder::Action, true) => {
                api.add_unlisted(&get, move |cx: &Cx, id: ActionId| {
                    Ok(cx.action(id).value(&cx.state().rules, value) != 0)
                });
                api.add_unlisted(&set, move |cx: &Cx, id: ActionId, flag: bool| {
                    cx.write_value(Owner::Action(id), value, flag.into(), None)
                });
            }
            (Holder::Item, false) => {
                api.add_unlisted(&get, move |cx: &Cx, item: Item| Ok(cx.state().item_value(item, value)));
                api.add_unlisted(&set, move |cx: &Cx, item: Item, number: i64| {
                    cx.write_value(Owner::Item(item), value, number, None)
                });
            }
            (Holder::Item, true) => {
                api.add_unlisted(&get, move |cx: &Cx, item: Item| Ok(cx.state().item_value(item, value) != 0));
                api.add_unlisted(&set, move |cx: &Cx, item: Item, flag: bool| {
                    cx.write_value(Owner::Item(item), value, flag.into(), None)
                });
            }
            (_, false) => {
                api.add_unlisted(&get, move |cx: &Cx, me: Seat| Ok(cx.state().value(me, value)));
                api.add_unlisted(&set, move |cx: &Cx, me: Seat, number: i64| {
                    cx.write_value(Owner::Seat(me), value, number, None)
                });
            }
            (_, true) => {
                api.add_unlisted(&get, move |cx: &Cx, me: Seat| Ok(cx.state().value(me, value) != 0));
                api.add_unlisted(&set, move |cx: &Cx, me: Seat, flag: bool| {
                    cx.write_value(Owner::Seat(me), value, flag.into(), None)
                });
            }
        }
        if def.holder == Holder::Item {
            let is_flag = def.is_flag;
            api.add_unlisted(&get, move |cx: &Cx, card: CardId| {
                let number = cx.read_card(card).map(|_| cx.state().card_value(card, value))?;
                Ok(if is_flag { Value::from(number != 0) } else { Value::from(number) })
            });
            let write = move |cx: &Cx, card: CardId, number: i64| {
                cx.read_card(card).and_then(|_| cx.write_value(Owner::Card(card), value, number, None))
            };
            api.add_unlisted(&set, write);
            api.add_unlisted(&set, move |cx: &Cx, card: CardId, flag: bool| write(cx, card, flag.into()));
        }
        if def.holder == Holder::Match {
            let (table, is_flag) = (|cx: &Cx| cx.state().table(), def.is_flag);
            api.add_unlisted(&get, move |cx: &Cx, _: Table| {
                let number = cx.state().value(table(cx), value);
                Ok(if is_flag { Value::from(number != 0) } else { Value::from(number) })
            });
            api.add_unlisted(&set, move |cx: &Cx, _: Table, number: i64| {
                cx.write_value(Owner::Seat(table(cx)), value, number, None)
            });
            api.add_unlisted(&set, move |cx: &Cx, _: Table, flag: bool| {
                cx.write_value(Owner::Seat(table(cx)), value, flag.into(), None)
            });
        }
    }
}

fn getter(name: &str) -> String {
    format!("get${}", identifier(name))
}

pub(super) fn of_fighters(cx: &Cx, Named(value): Named) -> ScriptResult<usize> {
    if !cx.state().rules.values[value].holder.is_seated() { fail("fighters do not have that value") } else { Ok(value) }
}

/// A fighter has the fields of their sheet, an action those of the thing played, and a copy those of its card.
fn fields(api: &mut Api, rules: &Ruleset) {
    let names_of = |wanted: &dyn Fn(usize) -> bool| -> BTreeSet<&str> {
        let kinds = rules.kinds.iter().enumerate().filter(|(at, _)| wanted(*at));
        kinds
            .flat_map(|(_, kind)| &kind.fields)
            .filter(|def| !def.is_newly_common())
            .map(|def| def.name.as_str())
            .collect()
    };
    let of_fighters = names_of(&|kind| Some(kind) == rules.kind("fighter"));
    let of_cards = names_of(&|kind| Some(kind) == rules.card_kind() && !rules.named_cards().is_empty());
    let of_actions = &names_of(&|kind| !rules.is_core_kind(kind)) | &of_cards;
    for name in names_of(&|_| true) {
        let places: Rc<[Option<usize>]> = rules.fields_named(&Key::of(name)).into();
        let read = move |cx: &Cx, thing: ThingId| {
            let properties = cx.properties(thing);
            Ok(places[properties.kind].map_or(Value::Unit, |at| properties.fields[at].clone()))
        };
        if of_fighters.contains(name) {
            let read = read.clone();
            api.add_unlisted(&getter(name), move |cx: &Cx, me: Seat| read(cx, cx.state().seats[me.0].thing));
        }
        if of_actions.contains(name) {
            let read = read.clone();
            api.add_unlisted(&getter(name), move |cx: &Cx, id: ActionId| read(cx, cx.action(id).thing));
        }
        if of_cards.contains(name) {
            let read = read.clone();
            api.add_unlisted(&getter(name), move |cx: &Cx, card: CardId| read(cx, cx.read_card(card)?));
        }
        api.add_unlisted(&getter(name), read);
    }
}
