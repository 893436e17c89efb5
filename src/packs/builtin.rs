//! The rules and scripts that are embedded in the program.

use std::path::{Path, PathBuf};

use include_dir::{Dir, File, include_dir};

use super::bundle::Bundle;
use crate::ruleset::{Layer, Recipe, Role};
use crate::text::{Key, Problem, Source, listed};

static RULES: Dir = include_dir!("$CARGO_MANIFEST_DIR/rules");
static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");
static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");
const PACKS: &str = "packs";
/// The game that a new system starts as, if no other is named.
pub const STARTER: &str = "starter";

/// Texts, each with its path in a folder.
type Files = Vec<(PathBuf, String)>;

pub fn system_names() -> Vec<&'static str> {
    RULES.dirs().filter_map(|folder| stem(folder.path())).filter(|&name| name != PACKS).collect()
}

/// Whether a pack's name was free in an earlier release, so that a user's own pack keeps it.
pub fn gives_way(name: &str) -> bool {
    Key::of(name).is("rebalanced")
}

pub fn pack_names() -> Vec<&'static str> {
    RULES.get_dir(PACKS).into_iter().flat_map(Dir::files).filter_map(|file| stem(file.path())).collect()
}

fn stem(path: &Path) -> Option<&str> {
    path.file_stem()?.to_str()
}

/// The declarations that every system starts from, and the script modules that any may call.
pub(super) fn core() -> Layer {
    let mut core = Bundle::empty("core", Role::Core);
    add(&mut core, "rules", RULES.files());
    add(&mut core, "scripts", within(SCRIPTS.get_dir("common")));
    core.layer
}

pub fn over_core(system: Layer) -> Recipe {
    Recipe { layers: vec![core(), system] }
}

pub(super) fn system(name: &str) -> Option<Bundle> {
    let name = system_names().into_iter().find(|it| Key::of(it).is(name))?;
    let mut system = Bundle::empty(name, Role::System);
    add(&mut system, "rules", within(RULES.get_dir(name)));
    add(&mut system, "scripts", within(SCRIPTS.get_dir(name)));
    Some(system)
}

pub(super) fn pack(name: &str) -> Option<Bundle> {
    let name = pack_names().into_iter().find(|it| Key::of(it).is(name))?;
    let mut pack = Bundle::empty(name, Role::Pack);
    add(&mut pack, "rules", RULES.get_file(format!("{PACKS}/{name}.kata")));
    Some(pack)
}

/// A ready-made pack, by name only, so that a stranger's test cannot name a file.
pub fn built_in_pack(name: &str) -> Result<Layer, Problem> {
    pack(name).map(|pack| pack.layer).ok_or_else(|| Problem::unknown("built-in pack", name, pack_names()))
}

/// The small games that are only there to be copied.
pub fn starting_points() -> Vec<&'static str> {
    TEMPLATES.dirs().filter_map(|folder| stem(folder.path())).collect()
}

/// The files of a system with this title, which starts as a copy of another.
pub fn new_system(title: &str, model: &str) -> Result<Files, Problem> {
    if title.is_empty() || !title.chars().all(|letter| letter.is_alphanumeric() || " -_".contains(letter)) {
        return Err(
            Problem::new(format!("`{title}` cannot name a system")).help("use letters, digits, spaces, - and _")
        );
    }
    let (original, mut sources) = starting_point(model)?;
    // Packs for a built-in system name it in their headers, and should go on working.
    let also = if system_names().contains(&original) { format!("\n  also: {original}") } else { String::new() };
    for (_, text) in &mut sources {
        *text = text.replacen(&format!("system \"{original}\" {{"), &format!("system \"{title}\" {{{also}"), 1);
    }
    Ok(sources)
}

/// The name and the files of a starting point or a built-in system, to copy.
pub fn starting_point(wanted: &str) -> Result<(&'static str, Files), Problem> {
    let names = [starting_points(), system_names()].concat();
    let Some(&name) = names.iter().find(|it| Key::of(it).is(wanted)) else {
        let problem = Problem::unknown("system", wanted, &names);
        return Err(problem.note(format!("a new system can start from {}", listed(names, "or"))));
    };
    let copy = |file: &File, to: &str| {
        (
            Path::new(to).join(file.path().strip_prefix(name).unwrap_or(file.path())),
            Source::new("", file.contents_utf8().unwrap_or_default()).text.clone(),
        )
    };
    let rules = within(TEMPLATES.get_dir(name).or(RULES.get_dir(name))).into_iter().map(|file| copy(file, ""));
    Ok((name, rules.chain(within(SCRIPTS.get_dir(name)).into_iter().map(|file| copy(file, "scripts"))).collect()))
}

/// A rule and a test of it, for a new pack.
pub fn starter_pack(system: &str, fighter: &str) -> String {
    include_str!("../../templates/pack.kata").replace("SYSTEM", system).replace("FIGHTER", fighter)
}

fn within(folder: Option<&'static Dir>) -> Vec<&'static File<'static>> {
    let nested = folder.into_iter().flat_map(Dir::dirs).flat_map(|inner| within(Some(inner)));
    folder.into_iter().flat_map(Dir::files).chain(nested).collect()
}

fn add(bundle: &mut Bundle, root: &str, files: impl IntoIterator<Item = &'static File<'static>>) {
    for file in files {
        let name = format!("{root}/{}", file.path().display()).replace('\\', "/");
        bundle.add(file.path(), Source::new(&name, file.contents_utf8().unwrap_or_default()));
    }
}
