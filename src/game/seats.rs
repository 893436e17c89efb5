//! Who sits where.

use std::rc::Rc;

use super::loaded::Game;
use crate::record::Setup;
use crate::state::{Seated, State};
use crate::text::{Problem, Problems};

pub fn seats(game: &Game, setup: &Setup) -> Result<Rc<[Seated]>, Problems> {
    let rules = &game.rules;
    let limit = |field: &str| rules.system().and_then(|system| rules.number(system, field)).unwrap_or(0) as usize;
    let (system, most_sides, largest_team) = (rules.system_name(), limit("most sides"), limit("largest team"));
    if setup.task.is_none() && !(2..=most_sides).contains(&setup.sides.len()) {
        let range = if most_sides == 2 { "2".into() } else { format!("2 to {most_sides}") };
        let problem = Problem::new(format!("{system} is played by {range} sides, not {}", setup.sides.len()));
        return Err(problem.help("put quotes around a name that has a space, or write it with a hyphen").into());
    }
    if let Some(first) = setup.first.filter(|&first| setup.task.is_none() && first >= setup.sides.len()) {
        return Err(Problem::new(format!("there is no side {} to go first", first.saturating_add(1))).into());
    }
    if setup.sides.iter().any(|side| !(1..=largest_team).contains(&side.len())) {
        let size = if largest_team == 1 { "one fighter".into() } else { format!("1 to {largest_team} fighters") };
        return Err(Problem::new(format!("a side in {system} is {size}")).into());
    }
    if setup.sides.iter().map(Vec::len).sum::<usize>() > State::MOST_FIGHTERS {
        return Err(Problem::new(format!("a match has at most {} fighters", State::MOST_FIGHTERS)).into());
    }
    let (mut seats, mut problems) = (Vec::<Seated>::new(), Problems::default());
    for (side, name) in
        setup.sides.iter().enumerate().flat_map(|(side, names)| names.iter().map(move |name| (side, name)))
    {
        let Some(thing) = problems.keep(rules.require_fighter(name)) else {
            continue;
        };
        let name = match seats.iter().filter(|seated| seated.thing == thing).count() {
            0 => rules.name(thing).to_owned(),
            earlier => format!("{} ({})", rules.name(thing), earlier + 1),
        };
        seats.push(Seated { name, side, thing, kit: game.kit(thing) });
    }
    problems.or(seats.into())
}
