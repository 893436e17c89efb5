//! What must hold for every system: each built-in one, found by itself, and each starting point.

mod arena;
mod bots;
mod compiled;
mod effects;
mod matches;
mod named_cards;
mod natives;
mod numbers;
mod programs;
mod random_programs;
mod sessions;

use std::path::Path;

use crate::files;
use crate::packs;
use crate::record::Setup;
use crate::ruleset::Ruleset;
use crate::session::{Rulebook, Session};

fn open(system: &str) -> Session {
    let opened = files::recipe(system, &[], &[]).and_then(|recipe| Session::open(Rulebook::new(recipe)));
    opened.unwrap_or_else(|problems| panic!("{problems}"))
}

/// Writes a starting point into a folder, and gives its path.
fn copy_of(name: &str, folder: &Path) -> String {
    let path = folder.join(name);
    files::write_folder(&path, &packs::starting_point(name).unwrap().1).unwrap();
    path.to_str().unwrap().to_owned()
}

/// Runs a check on every system, side by side, or on the one that `KUMITE_SYSTEM` names.
fn on_every_system(check: impl Fn(&str) + Sync) {
    let is_wanted = |system: &&str| std::env::var("KUMITE_SYSTEM").ok().is_none_or(|name| system.ends_with(&name));
    let folder = tempfile::tempdir().unwrap();
    let copies: Vec<_> = packs::starting_points().into_iter().map(|name| copy_of(name, folder.path())).collect();
    std::thread::scope(|scope| {
        for system in packs::system_names().into_iter().chain(copies.iter().map(String::as_str)).filter(is_wanted) {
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
