//! Putting packs in a recipe, each after those that it requires.

use itertools::Itertools;

use super::builtin;
use super::library::Library;
use crate::ruleset::{Layer, Recipe, Requirement, Role};
use crate::text::{Key, Problem, Problems, Source};

impl Library<'_> {
    /// The core, then a system, its packs in order, and settings written `option=value`.
    pub fn recipe(self, system: &str, packs: &[String], settings: &[String]) -> Result<Recipe, Problems> {
        self.extended(builtin::over_core(self.system(system)?.layer), packs, settings)
    }

    /// A recipe with more packs and settings.
    pub fn extended(self, mut recipe: Recipe, packs: &[String], settings: &[String]) -> Result<Recipe, Problems> {
        let mut problems = Problems::default();
        let packs: Vec<Layer> =
            packs.iter().filter_map(|pack| problems.keep(self.pack(pack))).map(|bundle| bundle.layer).collect();
        for pack in &packs {
            problems.keep(self.add_after_its_needs(&mut recipe, pack, &packs, &mut Vec::new()));
        }
        if !settings.is_empty() {
            let lines = settings.iter().map(|setting| Source::new("--set", &format!("set {setting}")));
            recipe.layers.push(Layer::loose("--set", lines.collect()));
        }
        problems.or(recipe)
    }

    /// Adds or renews a pack, after any that it requires and that are not yet in the recipe.
    pub fn add_pack(self, recipe: &mut Recipe, pack: &Layer) -> Result<(), Problems> {
        self.add_after_its_needs(recipe, pack, &[], &mut Vec::new())
    }

    fn add_after_its_needs(
        self,
        recipe: &mut Recipe,
        pack: &Layer,
        given: &[Layer],
        waiting: &mut Vec<Layer>,
    ) -> Result<(), Problems> {
        waiting.push(pack.clone());
        for requirement in pack.requirements() {
            self.add_required(recipe, &requirement, given, waiting)?;
        }
        waiting.pop();
        // Only now, since one may have come bundled with a later one.
        pack.check_requirements(&recipe.layers, |name| {
            Problem::new(format!("{} requires the pack \"{name}\", which was not found", pack.name))
                .help("put it in the same folder, install it, or name it with `--with`")
        })?;
        refuse_namesakes(recipe, pack)?;
        // A save holds the core of its day, which may lack words that the system now uses.
        if pack.role == Role::System && !recipe.layers.contains(pack) {
            recipe.put(builtin::core(), None);
        }
        recipe.put(pack.clone(), waiting.first().map(|first| first.name.as_str()));
        Ok(())
    }

    /// Adds what the last of `waiting` asks for, if it can be found.
    fn add_required(
        self,
        recipe: &mut Recipe,
        requirement: &Requirement,
        given: &[Layer],
        waiting: &mut Vec<Layer>,
    ) -> Result<(), Problems> {
        for wanted in requirement.readings() {
            let is_it = |layer: &Layer| layer.answers_to(wanted.name.text());
            if let Some(first) = waiting.iter().position(is_it) {
                let circle = waiting[first..].iter().chain([&waiting[first]]).map(|it| &it.name).join(" → ");
                let problem = Problem::new(format!("these packs require each other: {circle}"));
                return Err(problem.at(&wanted.name, "here").into());
            }
            if recipe.layers.iter().any(is_it) {
                break;
            }
            let given_so = given.iter().find(|it| is_it(it)).cloned();
            if let Some(found) = given_so.map_or_else(|| self.find_required(&wanted, waiting), |it| Ok(Some(it)))? {
                return self.add_after_its_needs(recipe, &found, given, waiting);
            }
        }
        Ok(())
    }
}

fn refuse_namesakes(recipe: &Recipe, pack: &Layer) -> Result<(), Problem> {
    let name_of = |layer: &Layer| layer.header().filter(|_| layer.role == Role::Pack).map(|header| header.name);
    let Some(name) = name_of(pack) else { return Ok(()) };
    let others = recipe.layers.iter().filter(|other| other.role == Role::Pack && other.name != pack.name);
    let mut named = others.filter_map(|other| Some((other, name_of(other)?)));
    let Some((other, its_name)) = named.find(|(_, it)| Key::of(it.text()).is(name.text())) else { return Ok(()) };
    Err(Problem::new(format!("two packs share the name \"{}\": {} and {}", name.text(), other.name, pack.name))
        .at(&name, "this one")
        .at(&its_name, "and this one")
        .help("leave one out or, if they are different packs, rename one in its header"))
}
