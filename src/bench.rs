//! What the benchmark needs. It is built only with the `bench` feature, and is no interface.

use crate::dice::Dice;
use crate::files;
use crate::game::Game;
use crate::ruleset::Layer;
use crate::script::allocated;
use crate::text::Source;

/// Reads an expression and works out its odds.
pub fn odds(expression: &str) -> Result<(), String> {
    Dice::parse(expression)
        .and_then(|dice| dice.odds())
        .map(|odds| drop(std::hint::black_box(odds)))
        .map_err(|it| it.message)
}

/// Loads Arena with a pack of so many fighters, and returns the bytes that the loaded game holds.
pub fn load_fighters(count: usize) -> Result<u64, Box<dyn std::error::Error>> {
    let rows: String =
        (1..=9).map(|row| format!("Move {row} | 1F + {row}P | {row} Dam + Stun (Energy Ranged)\n")).collect();
    let fighter = |at| {
        format!("fighter \"Guest {at}\" {{\nability: Hits +5\ntable technique {{\nname | cost | effect\n{rows}}}\n}}\n")
    };
    let guests = Source::new("guests", &(0..count).map(fighter).collect::<String>());
    let recipe = files::recipe("arena", &[], &[])?.with(Layer::loose("guests", vec![guests]));
    let held = || allocated().bytes.wrapping_sub(allocated().freed);
    let before = held();
    let _game = Game::load(&recipe)?;
    Ok(held().wrapping_sub(before))
}
