//! Trying other rules, by writing the lines that a designer would.

use std::rc::Rc;

use itertools::Itertools;

use crate::game::{Game, Match};
use crate::learning::duel;
use crate::ruleset::{Holder, Layer, Ruleset, ThingId, Type, ValueDef};
use crate::state::Seat;
use crate::text::{Problems, Source};

/// The `change` that gives a field these lines. With none, it is emptied.
pub fn change(rules: &Ruleset, thing: ThingId, field: &str, lines: &[String]) -> String {
    match lines {
        [] => change(rules, thing, field, &["none".to_owned()]),
        [line] => format!("change {} {{ {field}: {line} }}", rules.title(thing)),
        lines => format!(
            "change {} {{\n{}}}",
            rules.title(thing),
            lines.iter().map(|it| format!("  {field}: {it}\n")).join("")
        ),
    }
}

/// The game with some more declarations.
pub fn load_with(game: &Game, text: &str) -> Result<Rc<Game>, Problems> {
    Game::load(&game.rules.recipe.with(Layer::of_file(&Source::new("a trial", text))))
}

/// The number fields that a fighter's sheet leaves out, and that something else fills in, such as a class.
/// Each comes with the number that could be written there to no effect.
pub fn unwritten_numbers(game: &Rc<Game>, fighter: ThingId) -> Vec<(String, i64)> {
    let (rules, Some(values)) = (&game.rules, starting_values(game, fighter)) else { return Vec::new() };
    let fields = rules.kinds[rules[fighter].kind].fields.iter().zip(&rules[fighter].fields);
    let unwritten = fields.filter(|(def, entries)| entries.is_empty() && matches!(def.holds, Type::Number { .. }));
    let number = |field: &str| {
        let value = rules[rules.find("value", field)?].index;
        let with = |number: i64| {
            starting_values(&load_with(game, &change(rules, fighter, field, &[number.to_string()])).ok()?, fighter)
        };
        // Gear may add to what is written.
        let written = 2 * values[value] - with(values[value])?[value];
        (rules.values[value].holder == Holder::Fighter && written > 0 && with(written)? == values).then_some(written)
    };
    unwritten.filter_map(|(def, _)| Some((def.name.clone(), number(&def.name)?))).collect()
}

fn starting_values(game: &Rc<Game>, fighter: ThingId) -> Option<Vec<i64>> {
    let mut fight = Match::new(game, duel(&game.rules, [fighter; 2], 0, 0).0).ok()?;
    fight.play(&[], 0).ok()?;
    let value = |(at, def): (usize, &ValueDef)| {
        if def.holder == Holder::Fighter { fight.state().value(Seat(0), at) } else { 0 }
    };
    Some(game.rules.values.iter().enumerate().map(value).collect())
}
