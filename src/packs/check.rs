//! Loading a pack or a system to be checked, with the rules beneath it and the tests beside it.
//! `check`, `test`, `pack` and the language server all go through here.

use super::builtin::{over_core, system_names};
use super::bundle::Bundle;
use super::library::Library;
use crate::ruleset::{Layer, Recipe, Role};
use crate::scenario::Suite;
use crate::sheet;
use crate::text::{Key, Problem, Problems, Span};

/// What a pack is loaded over.
#[derive(Clone, Copy)]
pub struct Base<'a> {
    pub library: Library<'a>,
    /// The system, if it is not to be found from the pack's header.
    pub system: Option<&'a str>,
    /// Paths at which that header's system may be.
    pub candidates: &'a [String],
    pub packs: &'a [String],
    pub settings: &'a [String],
}

/// A pack or a system, in its place among the rules that it is loaded with.
pub struct Target {
    pub bundle: Bundle,
    pub recipe: Recipe,
}

impl Base<'_> {
    pub fn place(&self, mut bundle: Bundle) -> Result<Target, Problems> {
        if bundle.layer.role == Role::System {
            let recipe = self.library.extended(over_core(bundle.layer.clone()), self.packs, self.settings)?;
            return Ok(Target { bundle, recipe });
        }
        if bundle.layer.header().is_none() && self.system.is_some() {
            bundle.layer.role = Role::Loose;
        }
        let mut recipe = self.library.recipe(self.system_for(&bundle.layer)?, self.packs, self.settings)?;
        self.library.add_pack(&mut recipe, &bundle.layer)?;
        Ok(Target { bundle, recipe })
    }

    pub fn system_for(&self, pack: &Layer) -> Result<&str, Problem> {
        match (self.system, pack.header().as_ref().and_then(|header| header.field("system"))) {
            (Some(path), _) => Ok(path),
            (None, Some(name)) => self.system_named(&name.unquoted()),
            // Loading it over any system says what is wrong with its header.
            (None, None) => Ok(system_names().first().copied().unwrap_or_default()),
        }
    }

    /// A system among the candidates, or a built-in one. A pack's header never leads to a path.
    fn system_named(&self, name: &Span) -> Result<&str, Problem> {
        let key = Key::of(name.text());
        let is_it = |path: &&str| {
            let system = self.library.any(path).ok().filter(|bundle| bundle.layer.role == Role::System);
            system.and_then(|system| system.layer.header()).is_some_and(|header| key.is(header.name.text()))
        };
        let built_in = || system_names().into_iter().find(|system| key.is(system));
        self.candidates.iter().map(String::as_str).find(is_it).or_else(built_in).ok_or_else(|| {
            Problem::unknown_at("system", name, system_names()).note("for a system of your own, add `--system PATH`")
        })
    }
}

impl Target {
    /// Loads the target, and then each of its test files over it.
    pub fn suites(&self, problems: &mut Problems) -> Vec<Suite> {
        let layer = self.recipe.layers.iter().rposition(|layer| *layer == self.bundle.layer).unwrap_or(0);
        let Some(own) = problems.keep(Suite::load(self.recipe.clone(), layer)) else { return Vec::new() };
        let tests = self.bundle.tests.iter().filter_map(|file| problems.keep(Suite::of_file(&self.recipe, file)));
        [own].into_iter().chain(tests).collect()
    }

    /// The rules without it.
    pub fn beneath(&self) -> Recipe {
        Recipe { layers: self.recipe.layers.iter().filter(|layer| **layer != self.bundle.layer).cloned().collect() }
    }
}

/// Adds the warnings and the broken rules of what has loaded.
pub fn add_concerns(suites: &[Suite], problems: &mut Problems) {
    suites.iter().for_each(|suite| problems.extend(suite.concerns().unwrap_or_else(|problems| problems)));
    suites.iter().take(1).for_each(|own| problems.extend(sheet::check_designs(&own.game().rules)));
}

/// A bundle as it is or, if each of its files is a pack by itself, as so many.
pub fn separated(bundle: Bundle) -> Vec<Bundle> {
    let alone = |file| Bundle { layer: Layer { role: Role::Pack, ..Layer::of_file(file) }, tests: Vec::new() };
    let packs: Vec<Bundle> = bundle.layer.rules.iter().map(alone).collect();
    if packs.len() > 1 && packs.iter().all(|pack| pack.layer.header().is_some()) { packs } else { vec![bundle] }
}
