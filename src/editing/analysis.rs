//! What is known of one pack or system as it stands in the editor.

use std::rc::Rc;

use crate::game::Game;
use crate::packs::check::{self, Target};
use crate::ruleset::{Recipe, Ruleset};
use crate::text::Problems;

#[derive(Default)]
pub struct Analysis {
    pub problems: Problems,
    /// As much of the rules as could be read, mistakes or not.
    pub rules: Rc<Ruleset>,
    /// The rules as they last loaded whole or, failing that, those beneath them.
    pub game: Option<Rc<Game>>,
    pub beneath: Recipe,
}

impl Analysis {
    /// Checks again. What cannot be worked out this time stays as it was.
    pub fn renew(&mut self, target: Result<Target, Problems>) {
        self.problems = Problems::default();
        let Some(target) = self.problems.keep(target) else { return };
        let suites = target.suites(&mut self.problems);
        check::add_concerns(&suites, &mut self.problems);
        self.beneath = target.beneath();
        if let Some(own) = suites.first() {
            (self.rules, self.game) = (own.game().rules.clone(), Some(own.game().clone()));
            return;
        }
        self.game = self.game.take().or_else(|| Game::load(&self.beneath).ok());
        let partial = |recipe: &Recipe| Ruleset::load(recipe, &mut Problems::default()).map(Rc::new);
        let rules = partial(&target.recipe).or_else(|| Some(self.game.as_ref()?.rules.clone()));
        self.rules = rules.or_else(|| partial(&self.beneath)).unwrap_or_default();
    }
}
