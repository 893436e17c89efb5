//! Installed packs, and finding the packs that a pack requires.

use std::path::{Path, PathBuf};

use super::{Bundle, builtin, data_folder, files_in};
use crate::ruleset::{Layer, Recipe};
use crate::text::{Key, Problem, Problems, Source, Span, identifier};

/// The archives in the user's data folder.
pub fn installed() -> Vec<PathBuf> {
    let files = data_folder("packs").map(|folder| files_in(&folder)).unwrap_or_default();
    files.into_iter().filter(|file| file.extension().is_some_and(|extension| extension == "zip")).collect()
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn installed_as(name: &str) -> Option<PathBuf> {
    let name = Key::of(name);
    installed().into_iter().find(|file| name.is(&stem(file)))
}

/// A name that is safe for a file, made from a pack's or a fighter's.
pub fn file_stem_for(name: &str) -> String {
    Some(identifier(name).replace('_', "-")).filter(|stem| !stem.is_empty()).unwrap_or_else(|| "new".into())
}

/// The core, then a system, its packs in order, and settings written `option=value`.
pub fn recipe(system: &str, packs: &[String], settings: &[String]) -> Result<Recipe, Problems> {
    extended(over_core(Bundle::system(system)?.layer), packs, settings)
}

pub fn over_core(system: Layer) -> Recipe {
    Recipe { layers: vec![builtin::core(), system] }
}

/// A recipe with more packs and settings.
pub fn extended(mut recipe: Recipe, packs: &[String], settings: &[String]) -> Result<Recipe, Problems> {
    let mut problems = Problems::default();
    let packs: Vec<Layer> =
        packs.iter().filter_map(|pack| problems.keep(Bundle::pack(pack))).map(|bundle| bundle.layer).collect();
    for pack in &packs {
        problems.keep(add_after_its_needs(&mut recipe, pack, &packs, &mut Vec::new()));
    }
    if !settings.is_empty() {
        let lines = settings.iter().map(|setting| Source::new("--set", &format!("set {setting}")));
        recipe.layers.push(Layer::loose("--set", lines.collect()));
    }
    problems.or(recipe)
}

/// Adds or renews a pack, after any that it requires and that are not yet in the recipe.
pub fn add_pack(recipe: &mut Recipe, pack: &Layer) -> Result<(), Problems> {
    add_after_its_needs(recipe, pack, &[], &mut Vec::new())
}

fn add_after_its_needs(
    recipe: &mut Recipe,
    pack: &Layer,
    given: &[Layer],
    waiting: &mut Vec<Layer>,
) -> Result<(), Problems> {
    waiting.push(pack.clone());
    for name in pack.requirements() {
        if let Some(first) = waiting.iter().position(|it| it.answers_to(name.text())) {
            let circle: Vec<&str> =
                waiting[first..].iter().chain([&waiting[first]]).map(|it| it.name.as_str()).collect();
            return Err(Problem::new(format!("these packs require each other: {}", circle.join(" → ")))
                .at(&name, "here")
                .into());
        }
        if !recipe.layers.iter().any(|layer| layer.answers_to(name.text())) {
            add_after_its_needs(recipe, &find(&name, pack, given)?, given, waiting)?;
        }
    }
    waiting.pop();
    recipe.put(pack.clone(), waiting.first().map(|first| first.name.as_str()));
    Ok(())
}

/// A requirement is a name and never a path, so it cannot lead out of these places.
fn find(name: &Span, requirer: &Layer, given: &[Layer]) -> Result<Layer, Problems> {
    if let Some(pack) = given.iter().find(|pack| pack.answers_to(name.text())) {
        return Ok(pack.clone());
    }
    let (key, requirer_path) = (Key::of(name.text()), Path::new(&requirer.name));
    let folder = requirer_path.parent().filter(|_| requirer_path.exists());
    let neighbours = folder.into_iter().flat_map(|folder| {
        files_in(&Path::new(".").join(folder)).into_iter().filter_map(|file| Some(folder.join(file.file_name()?)))
    });
    let is_pack = |path: &PathBuf| path.is_dir() || path.extension().is_some_and(|it| it == "kata" || it == "zip");
    if let Some(path) = neighbours.filter(is_pack).find(|path| key.is(&stem(path))) {
        return Ok(Bundle::at(&path.display().to_string())?.layer);
    }
    let elsewhere = installed_as(name.text())
        .map(|path| stem(&path))
        .or_else(|| builtin::pack(name.text()).map(|it| it.layer.name));
    let missing = || {
        Problem::new(format!("{} requires the pack \"{}\", which was not found", requirer.name, name.text()))
            .at(name, "here")
            .help("put it in the same folder, install it, or name it with `--with`")
    };
    Ok(Bundle::pack(&elsewhere.ok_or_else(missing)?)?.layer)
}
