//! Who sits where.

use std::rc::Rc;

use super::loaded::Game;
use crate::record::Setup;
use crate::state::{Seated, State};
use crate::text::{Problem, Problems};

/// Those of the setup, and then any who have joined the match `so_far`.
pub fn seats(game: &Game, setup: &Setup, so_far: &State) -> Result<Rc<[Seated]>, Problems> {
    let rules = &game.rules;
    let most_sides = rules.system().and_then(|system| rules.number(system, "most sides")).unwrap_or(0) as usize;
    let system = rules.system_name();
    if setup.task.is_none() && !(2..=most_sides).contains(&setup.sides.len()) {
        let range = if most_sides == 2 { "2".into() } else { format!("2 to {most_sides}") };
        let problem = Problem::new(format!("{system} is played by {range} sides, not {}", setup.sides.len()));
        return Err(problem.help("put quotes around a name that has a space, or write it with a hyphen").into());
    }
    if let Some(first) = setup.first.filter(|&first| setup.task.is_none() && first >= setup.sides.len()) {
        return Err(Problem::new(format!("there is no side {} to go first", first.saturating_add(1))).into());
    }
    setup.sides.iter().try_for_each(|side| State::check_team(rules, side.len()))?;
    State::check_crowd(setup.sides.iter().map(Vec::len).sum())?;
    let (mut seats, mut problems) = (Vec::<Seated>::new(), Problems::default());
    let named = setup.sides.iter().enumerate().flat_map(|(side, names)| names.iter().map(move |it| (side, &**it)));
    let joined = so_far.seats.iter().skip(named.clone().count()).map(|it| (it.side, so_far.rules.name(it.thing)));
    for (side, name) in named.chain(joined) {
        let Some(thing) = problems.keep(rules.require_fighter(name)) else {
            continue;
        };
        let name = Seated::name_among(&seats, rules, thing);
        seats.push(Seated { name, side, thing, kit: game.kit(thing) });
    }
    problems.or(seats.into())
}
