//! The rules and scripts that are embedded in the program.

use std::path::{Path, PathBuf};

use include_dir::{Dir, File, include_dir};

use super::bundle::Bundle;
use crate::ruleset::{Layer, Recipe, Role};
use crate::text::{Key, Problem, Source};

static RULES: Dir = include_dir!("$CARGO_MANIFEST_DIR/rules");
static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");
static STARTER: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates/system");
const PACKS: &str = "packs";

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

/// The name and the files of a built-in system to copy, or of the small one to start from.
pub fn starting_point(system: Option<&str>) -> Result<(&'static str, Files), Problem> {
    let copy = |file: &File, from: &str, to: &str| {
        (
            Path::new(to).join(file.path().strip_prefix(from).unwrap_or(file.path())),
            Source::new("", file.contents_utf8().unwrap_or_default()).text.clone(),
        )
    };
    let Some(wanted) = system else {
        return Ok(("starter", within(Some(&STARTER)).into_iter().map(|file| copy(file, "", "")).collect()));
    };
    let name = system_names()
        .into_iter()
        .find(|it| Key::of(it).is(wanted))
        .ok_or_else(|| Problem::unknown("system", wanted, system_names()))?;
    let rules = within(RULES.get_dir(name)).into_iter().map(|file| copy(file, name, ""));
    Ok((name, rules.chain(within(SCRIPTS.get_dir(name)).into_iter().map(|file| copy(file, name, "scripts"))).collect()))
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
