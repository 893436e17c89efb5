//! What is known of one pack or system as it stands in the editor.

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use super::document::Document;
use super::root::{self, Documents};
use crate::game::Game;
use crate::packs::check::{self, Base, Target};
use crate::ruleset::{Recipe, Ruleset};
use crate::text::{Problems, Source};

#[derive(Default)]
pub struct Analysis {
    pub problems: Problems,
    pub files: Vec<Arc<Source>>,
    /// As much of the rules as could be read, mistakes or not.
    pub rules: Rc<Ruleset>,
    /// The rules as they last loaded whole or, failing that, those beneath them.
    pub game: Option<Rc<Game>>,
    pub beneath: Recipe,
}

impl Analysis {
    /// Checks again. What cannot be worked out this time stays as it was.
    pub fn renew(&mut self, document: &Document, folder: Option<&Path>, open: &Documents, base: Base) {
        self.problems = Problems::default();
        self.files = vec![document.source.clone()];
        let Some(bundle) = self.problems.keep(root::bundle_of(document, folder, open)) else { return };
        self.files = bundle.layer.rules.iter().chain(&bundle.layer.scripts).chain(&bundle.tests).cloned().collect();
        let candidates = &root::neighbours(&bundle);
        if let Some(target) = self.problems.keep(Base { candidates, ..base }.place(bundle)) {
            self.check(&target);
        }
    }

    fn check(&mut self, target: &Target) {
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
