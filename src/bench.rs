//! What the benchmark needs. It is built only with the `bench` feature, and is no interface.

use crate::engine::{Bot, Game, Match, Setup};
use crate::files;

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
