//! What must hold for every system: each built-in one, found by itself, and the scaffold.

mod arena;
mod bots;
mod compiled;
mod effects;
mod matches;
mod natives;
mod numbers;
mod programs;
mod random_programs;
mod sessions;

use crate::files;
use crate::packs;
use crate::record::Setup;
use crate::ruleset::Ruleset;
use crate::session::{Rulebook, Session};

fn open(system: &str) -> Session {
    let opened = files::recipe(system, &[], &[]).and_then(|recipe| Session::open(Rulebook::new(recipe)));
    opened.unwrap_or_else(|problems| panic!("{problems}"))
}

/// Runs a check on every system, side by side.
fn on_every_system(check: impl Fn(&str) + Sync) {
    let folder = tempfile::tempdir().unwrap();
    let scaffold = folder.path().join("starter");
    files::write_folder(&scaffold, &packs::starting_point(None).unwrap().1).unwrap();
    std::thread::scope(|scope| {
        for system in packs::system_names().into_iter().chain([scaffold.to_str().unwrap()]) {
            std::thread::Builder::new().name(system.into()).spawn_scoped(scope, || check(system)).unwrap();
        }
    });
}

/// Every ordered pair of fighters, then teams and a free-for-all where the system allows them.
fn line_ups(rules: &Ruleset) -> Vec<Vec<Vec<String>>> {
    let names: Vec<String> = rules.names("fighter").map(str::to_owned).collect();
    let limit = |field| rules.number(rules.system().unwrap(), field).unwrap();
    let pairs = itertools::iproduct!(&names, &names).map(|(a, b)| vec![vec![a.clone()], vec![b.clone()]]);
    let mut line_ups: Vec<_> = pairs.collect();
    for first in 0..names.len() {
        let [a, b, c, d] = [0, 1, 3, 5].map(|ahead| names[(first + ahead) % names.len()].clone());
        if limit("largest team") > 1 {
            line_ups.push(vec![vec![a.clone(), b.clone()], vec![c.clone(), d]]);
        }
        if limit("most sides") > 2 {
            line_ups.push(vec![vec![a], vec![b], vec![c]]);
        }
    }
    line_ups
}

fn setup(sides: Vec<Vec<String>>, seed: u64) -> Setup {
    Setup { sides, seed, ..Setup::default() }
}
