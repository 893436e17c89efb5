//! `show --script`: a thing as it is declared, and the scripts behind it.

use itertools::Itertools;
use serde_json::{Value, json};

use super::layout::{DIM, paint};
use crate::game::Game;
use crate::ruleset::{Ruleset, ThingId};
use crate::syntax;
use crate::text::{Problems, Source, Span, printable};

fn declaration(rules: &Ruleset, id: ThingId) -> String {
    let text = Source::new("", &rules.declaration(id, rules.name(id)));
    syntax::format(&syntax::parse(&text, &mut Problems::default()), 0)
}

pub fn script_text(game: &Game, id: ThingId) -> String {
    let (rules, listing) = (&game.rules, game.listing(id));
    let note = |text: String| paint(DIM, format!("// {text}")) + "\n";
    let mut text = note(rules[id].name.to_string()) + declaration(rules, id).as_str();
    if rules.handlers.iter().all(|handler| handler.owner != id) {
        text += &note("It has no script of its own.".into());
    }
    for function in &listing.functions {
        text += &format!("\n{}{}\n", note(format!("It calls this, at {function}")), printable(function.text()));
    }
    for line in &listing.mentions {
        text += &format!("\n{}{}\n", note(format!("It is named at {line}")), printable(line.text()));
    }
    text
}

pub fn script_json(game: &Game, id: ThingId) -> Value {
    let listing = game.listing(id);
    let placed =
        |spans: &[Span]| spans.iter().map(|it| json!({ "origin": it.to_string(), "text": it.text() })).collect_vec();
    json!({
        "declaration": declaration(&game.rules, id),
        "functions": placed(&listing.functions),
        "mentions": placed(&listing.mentions),
    })
}
