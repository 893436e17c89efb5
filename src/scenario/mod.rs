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
        let problems = |game: &Game| -> Result<Vec<Problem>, Problems> {
            Ok(game
                .inspect_all()?
                .iter()
                .filter(|it| it.severity != Severity::Remark)
                .map(|it| it.problem(&game.rules))
                .chain(game.rules.without_effect()?.iter().map(|it| it.warning(&game.rules)))
                .collect())
        };
        let found = problems(game)?;
        let without = (!is_system && !found.is_empty()).then(|| Game::load(&beneath).ok()).flatten();
        let old = without.map(|game| problems(&game)).transpose()?.unwrap_or_default();
        found
            .into_iter()
            .filter(|problem| old.iter().all(|it| it.message != problem.message))
            .for_each(|it| concerns.push(it));
        Ok(concerns)
    }

    /// Each scenario's name and result, run as they are asked for.
    pub fn run<'a>(&'a self, packs: Packs<'a>) -> impl Iterator<Item = (&'a str, Result<(), Problems>)> {
        let rules = &self.session.game().rules;
        self.scenarios.iter().map(move |&id| (rules.name(id), run::run(&self.session, &rules[id].steps, packs)))
    }
}
