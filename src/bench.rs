//! What the benchmark needs. It is built only with the `bench` feature, and is no interface.

use crate::engine::{Bot, Game, Match, Setup};
use crate::files;
use crate::ruleset::Layer;
use crate::text::Source;

/// Plays `rounds` matches of every ordered pair of fighters, and returns the number of decisions.
pub fn play_all_pairs(system: &str, bot: &str, rounds: u64) -> Result<u64, Box<dyn std::error::Error>> {
    let game = Game::load(&files::recipe(system, &[], &[])?)?;
    let bots = [Some(Bot::named(&game.rules, bot).map_err(crate::text::Problems::from)?); 2];
    let names: Vec<&str> = game.rules.names("fighter").collect();
    let mut decisions = 0;
    for (seed, (_, first, second)) in (0..).zip(itertools::iproduct!(0..rounds, &names, &names)) {
        let sides = vec![vec![first.to_string()], vec![second.to_string()]];
        let mut fight = Match::new(&game, Setup { sides, seed, ..Setup::default() })?;
        fight.narrated = false;
        fight.play(&bots, u64::MAX)?;
        decisions += fight.decisions();
    }
    Ok(decisions)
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
    let held = || crate::script::tally().allocated.wrapping_sub(crate::script::tally().freed);
    let before = held();
    let _game = Game::load(&recipe)?;
    Ok(held().wrapping_sub(before))
}
