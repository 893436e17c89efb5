//! Putting packs in a recipe, each after those that it requires.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::builtin;
use super::library::Library;
use super::paths::{has_extension, stem};
use crate::ruleset::{Layer, Recipe, Role};
use crate::text::{Key, Problem, Problems, Source, Span, listed};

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
        for name in pack.requirements() {
            if let Some(first) = waiting.iter().position(|it| it.answers_to(name.text())) {
                let circle = waiting[first..].iter().chain([&waiting[first]]).map(|it| &it.name).join(" → ");
                return Err(Problem::new(format!("these packs require each other: {circle}")).at(&name, "here").into());
            }
            if !recipe.layers.iter().any(|layer| layer.answers_to(name.text())) {
                let found = self.find(&name, pack, given)?.ok_or_else(|| self.not_found(&name, pack, recipe, given))?;
                self.add_after_its_needs(recipe, &found, given, waiting)?;
            }
        }
        waiting.pop();
        refuse_namesakes(recipe, pack)?;
        // A save holds the core of its day, which may lack words that the system now uses.
        if pack.role == Role::System && !recipe.layers.contains(pack) {
            recipe.put(builtin::core(), None);
        }
        recipe.put(pack.clone(), waiting.first().map(|first| first.name.as_str()));
        Ok(())
    }

    /// A requirement is a name and never a path, so it cannot lead out of these places.
    fn find(self, name: &Span, requirer: &Layer, given: &[Layer]) -> Result<Option<Layer>, Problems> {
        if let Some(pack) = given.iter().find(|pack| pack.answers_to(name.text())) {
            return Ok(Some(pack.clone()));
        }
        let requirer = Path::new(&requirer.name);
        let neighbours = if self.0.exists(requirer) { self.beside(requirer) } else { Vec::new() };
        let is_one_file = |path: &Path| has_extension(path, "kata") || has_extension(path, "zip");
        let is_named_so = |path: &&PathBuf| {
            Key::of(name.text()) == Key::of(&stem(path)) && (is_one_file(path) || self.0.is_folder(path))
        };
        if let Some(path) = neighbours.iter().find(is_named_so) {
            return Ok(Some(self.at(path)?.layer));
        }
        if let Some(archive) = self.installed_as(name.text()) {
            return Ok(Some(self.read_installed(&archive)?.layer));
        }
        if let Some(pack) = builtin::pack(name.text()) {
            return Ok(Some(pack.layer));
        }
        // No file has the name, so it may be in a header, or be what an archive was called before it was packed.
        let answering = |layer: &Layer| layer.answers_to(name.text()) && !layer.is_system();
        let near = neighbours.iter().filter(|path| is_one_file(path)).filter_map(|path| self.at(path).ok());
        let mut found = near.map(|bundle| bundle.layer).filter(answering).collect_vec();
        if found.is_empty() {
            let installed = self.installed().into_iter().filter_map(|archive| self.read_installed(&archive).ok());
            found.extend(installed.map(|bundle| bundle.layer).filter(answering));
        }
        // A pack and its own archive are one pack.
        if found.iter().map(|layer| layer.rules.iter().map(|file| &file.text).collect_vec()).all_equal() {
            return Ok(found.into_iter().next());
        }
        let names = listed(found.iter().map(|layer| &layer.name), "or");
        Err(Problem::new(format!("more than one pack is named \"{}\"", name.text()))
            .at(name, "required here")
            .help(format!("pick {names} with `--with`"))
            .into())
    }

    fn not_found(self, name: &Span, requirer: &Layer, recipe: &Recipe, given: &[Layer]) -> Problem {
        let is_a_pack = |bare: &Span| {
            recipe.layers.iter().any(|layer| layer.answers_to(bare.text()))
                || !matches!(self.find(bare, requirer, given), Ok(None))
        };
        let missing =
            Problem::new(format!("{} requires the pack \"{}\", which was not found", requirer.name, name.text()))
                .at(name, "here")
                .help("put it in the same folder, install it, or name it with `--with`");
        match without_version(name) {
            Some(bare) if is_a_pack(&bare) => Problem::new("`requires` takes no version")
                .at(name, "here")
                .help(format!("write `requires: {}`", bare.text())),
            Some(_) => missing.note("give its name alone: `requires` takes no version"),
            None => missing,
        }
    }
}

/// The name in `base 2.0`, `base v2`, `base (2.0)` or `base >= 1.3`.
fn without_version(name: &Span) -> Option<Span> {
    const SIGNS: [char; 7] = ['<', '>', '=', '^', '~', '@', '('];
    let text = name.text();
    let is_number = |word: &str| word.trim_start_matches(['v', 'V']).starts_with(|it: char| it.is_ascii_digit());
    let end = text.find(SIGNS).or_else(|| text.rfind(' ').filter(|&at| is_number(&text[at + 1..])))?;
    Some(name.slice(0..end).trimmed().unquoted())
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
