//! Tests written in `.kata`: set a position, play, and say what should follow.

mod expect;
mod run;
mod step;

use std::sync::Arc;

pub use run::Packs;
pub use step::STEPS;

use crate::game::Game;
use crate::record::Severity;
use crate::ruleset::{Layer, Recipe, Role, ThingId};
use crate::session::{Rulebook, Session};
use crate::text::{Problem, Problems, Source};

/// The scenarios of one layer, loaded with the rules beneath it.
pub struct Suite {
    session: Session,
    layer: usize,
    is_test_file: bool,
    scenarios: Vec<ThingId>,
}

/// What is illegal, doubtful or without effect.
struct Complaint {
    problem: Problem,
    /// The name of a move, and the doubt about it.
    doubt: Option<(String, String)>,
}

impl Complaint {
    /// Someone who copies a fighter is not to blame for the quirks of their moves.
    fn repeats(&self, older: &Self) -> bool {
        self.problem.message == older.problem.message || (self.doubt.is_some() && self.doubt == older.doubt)
    }
}

fn complaints(game: &Game) -> Result<Vec<Complaint>, Problems> {
    let (rules, findings) = (&game.rules, game.inspect_all()?);
    let found = findings.iter().filter(|it| it.severity != Severity::Remark).map(|it| {
        let is_of_a_move = it.severity == Severity::Doubt && rules[it.thing].owner.is_some();
        let doubt = is_of_a_move.then(|| (rules.name(it.thing).to_owned(), it.text.clone()));
        Complaint { problem: it.problem(rules), doubt }
    });
    let idle = rules.without_effect()?.into_iter().map(|it| Complaint { problem: it.warning(rules), doubt: None });
    Ok(found.chain(idle).collect())
}

impl Suite {
    /// The scenarios that the recipe's layer number `layer` declares.
    pub fn load(recipe: Recipe, layer: usize) -> Result<Self, Problems> {
        let session = Session::open(Rulebook::new(recipe))?;
        let rules = &session.game().rules;
        let scenarios: Vec<ThingId> =
            rules.all("scenario").iter().copied().filter(|&id| rules[id].layer == layer).collect();
        let mut problems = Problems::default();
        scenarios.iter().for_each(|&id| step::check(&rules[id], &mut problems));
        problems.or(Self { session, layer, is_test_file: false, scenarios })
    }

    /// A file from a `tests` folder, which may declare what its scenarios need.
    pub fn of_file(recipe: &Recipe, file: &Arc<Source>) -> Result<Self, Problems> {
        let mut layer = Layer::of_file(file);
        if layer.header().is_some() {
            layer.role = Role::Pack;
        }
        Ok(Self { is_test_file: true, ..Self::load(recipe.with(layer), recipe.layers.len())? })
    }

    pub fn game(&self) -> &std::rc::Rc<Game> {
        self.session.game()
    }

    /// The warnings from loading, and what the system's own checks find that this layer brought.
    /// A test file may declare illegal things on purpose.
    pub fn concerns(&self) -> Result<Problems, Problems> {
        let game = self.session.game();
        let (mut concerns, mut beneath) = (game.rules.warnings.clone(), game.rules.recipe.clone());
        if self.is_test_file {
            return Ok(concerns);
        }
        let is_system = beneath.layers.remove(self.layer).role == Role::System;
        let found = complaints(game)?;
        let without = (!is_system && !found.is_empty()).then(|| Game::load(&beneath).ok()).flatten();
        let old = without.map(|game| complaints(&game)).transpose()?.unwrap_or_default();
        found.into_iter().filter(|it| !old.iter().any(|old| it.repeats(old))).for_each(|it| concerns.push(it.problem));
        Ok(concerns)
    }

    /// Each scenario's name and result, run as they are asked for.
    pub fn run<'a>(&'a self, packs: Packs<'a>) -> impl Iterator<Item = (&'a str, Result<(), Problems>)> {
        let rules = &self.session.game().rules;
        self.scenarios.iter().map(move |&id| (rules.name(id), run::run(&self.session, &rules[id].steps, packs)))
    }
}
