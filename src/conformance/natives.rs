//! No call of any native, however odd its arguments, may panic.

use itertools::Itertools;

use super::{open, setup};
use crate::natives::Native;
use crate::record::{Edit, Setup, Task};
use crate::state::Seat;
use crate::text::Span;

const LOCALS: &str = "let thing = thing(\"technique\", \"Double Kick\"); let all = fighters(); \
    let me = if all.is_empty() { table() } else { all[0] };";

fn samples(parameter: &str) -> &'static [&'static str] {
    match parameter {
        "me" | "fighter" | "actor" | "whose" | "subject" => &["me", "table()"],
        "thing" | "via" => &["thing"],
        "lender" => &["thing", "thing.owner"],
        "action" => &["me.begin(thing)"],
        "menu" => &["me.menu(\"Go\")"],
        "item" => &["me.item(thing)"],
        "zone" => &["me.hand", "me.deck"],
        "other" => &["me.discard", "me.foe"],
        "cards" | "more" => &["cards(\"2P\")", "cards(\"none\")"],
        "card" => &["me.deck.top(1)[0]", "me.discard.create(thing(\"card\", \"Trick\"))"],
        "picked" => &["me.deck.top(2)", "()", "cards(\"2P\")", "[1]", "me.hand.choose(\"\", 1, 1)"],
        "card_thing" => &["thing", "thing(\"card\", \"Trick\")"],
        "dice" => &["\"2d6\"", "\"d{A, B}\""],
        "pool" => &["roll_pool(\"2d6\")", "roll_pool(\"d{A, B}\")"],
        "symbol" => &["\"A\""],
        "status" => &["\"Stun\"", "\"Distance\""],
        "tags" | "keywords" => &["\"KD\""],
        "window" => &["\"attack\""],
        "suit" => &["\"F\""],
        "kind" => &["\"fighter\""],
        "ending" => &["\"draw\""],
        "event" => &["\"turn_end\"", "\"hits_change\""],
        "name" => &["\"Hits\"", "\"Damage\"", "\"dizzy\"", "\"Goro\""],
        "array" => &["[]", "[1, me, 1]"],
        "flag" | "pays_cost" => &["true"],
        "default" => &["true", "3", "\"\""],
        "text" => &["\"{} é\"", "\"2P\"", "\"set dizzy = off\""],
        "prompt" | "reason" | "pass" | "field" | "between" => &["\"{} é\""],
        "..." => &["me"],
        _ => &["2", "-9223372036854775807", "9223372036854775807"],
    }
}

/// Calls made from the signature, with each parameter filled by its name.
fn calls(native: &Native) -> Vec<String> {
    let (path, rest) = native.signature.split_once(['(', ' ']).unwrap_or((native.signature, ""));
    let parameters = rest.trim_end_matches(')').trim_start_matches("= ").split(", ").filter(|it| !it.is_empty());
    let (receiver, name) = path.split_once('.').map_or((None, path), |(receiver, name)| (Some(receiver), name));
    let call = |arguments: Vec<&&str>| {
        let (object, arguments) = arguments.split_at(usize::from(receiver.is_some()));
        let head = object.first().map_or(name.to_owned(), |object| format!("let it = {object}; it.{name}"));
        match rest {
            "" => head,
            _ if rest.starts_with('=') => format!("{head} = {}", arguments[0]),
            _ => format!("{head}({})", arguments.iter().join(", ")),
        }
    };
    receiver.into_iter().chain(parameters).map(samples).multi_cartesian_product().map(call).collect()
}

#[test]
fn every_native_answers_or_fails_cleanly_wherever_it_is_called() {
    let mut arena = open("arena");
    let mut rulebook = arena.rulebook().clone();
    rulebook.add("deck \"Tricks\" { card \"Trick\" { count: 9 } }");
    arena.set_rules(rulebook).unwrap();
    let mut fight = arena.start(setup(vec![vec!["Goro".into()], vec!["Jax".into()]], 1), Vec::new()).unwrap();
    fight.edit(Edit::Give(Span::loose("", "Goro hand = 3K + 2P"))).unwrap();
    let mut never_worked = Vec::new();
    for native in arena.game().natives.iter().unique_by(|native| native.signature) {
        let mut worked = false;
        for script in calls(native).iter().map(|call| format!("{LOCALS} {call}")) {
            worked |=
                fight.fight().unwrap().peek(&Span::loose("", &script), Seat(0)).is_ok_and(|shown| shown.is_some());
            worked |= fight.clone().edit(Edit::Run(Span::loose("", &script), Seat(0))).is_ok();
            worked |= arena.clone().start_task(Task::Run(script), &[], Setup::default()).is_ok();
        }
        never_worked.extend((!worked).then_some(native.signature));
    }
    // These work only inside a handler, a bot, or a state that is not set up here.
    never_worked.retain(|signature| !signature.starts_with("choice."));
    let expected = [
        "reveal()",
        "usual(...)",
        "amend(number)",
        "cancel()",
        "cancel(reason)",
        "dice.highest",
        "refuse(reason)",
        "cancel(reason, ...)",
    ];
    let also = ["me.hand_over(thing, other)", "thing.derive(keywords)", "thing.summarise(text)"];
    assert_eq!(
        never_worked.into_iter().sorted().collect_vec(),
        expected.into_iter().chain(also).sorted().collect_vec()
    );
}
