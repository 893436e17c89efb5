//! `pack`, `diff` and the user's library of packs.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};

use super::common::CliResult;
use super::verify::{BaseOptions, run_tests};
use crate::files::{self, LIBRARY};
use crate::game::Game;
use crate::packs;
use crate::packs::check::{self, Target};
use crate::report::{self, columns};
use crate::ruleset::{Layer, Requirement, Role};
use crate::terminal::Console;
use crate::text::{Key, Problem, Problems, listed, printable};

#[derive(Args)]
pub struct PackArgs {
    /// A pack: a file, a folder, a .zip or a name
    #[arg(value_name = "PACK")]
    target: String,
    #[command(flatten)]
    base: BaseOptions,
}

impl PackArgs {
    fn place(&self) -> Result<Target, Problems> {
        self.base.with_candidates(&[]).place(LIBRARY.any(&self.target)?)
    }

    /// The pack, if it checks and its tests pass. `bundles` takes in all that it requires, and not only what it held.
    fn checked(self, bundles: bool) -> Result<Parcel, Problems> {
        let (target, mut problems, aside) = (self.place()?, Problems::default(), Console { speaks_on_stderr: true });
        let suites = target.suites(&mut problems);
        check::add_concerns(&suites, &mut problems);
        aside.report(&problems);
        if problems.has_errors() || !run_tests(&suites, &Problems::default(), aside) {
            return Err(Problem::new(format!("{} is not ready, so nothing was written", self.target)).into());
        }
        let Target { bundle, recipe } = target;
        let held = LIBRARY.bundled_in(&bundle.layer)?;
        let needed = packs::required_by(&recipe, &bundle.layer).into_iter();
        let needed = needed.filter(|&it| packs::built_in_pack(&it.name).ok().as_ref() != Some(it));
        let (inside, outside): (Vec<_>, Vec<_>) =
            needed.partition(|&pack| bundles || held.iter().any(|it| it.layer == *pack));
        for pack in outside {
            aside.say(&format!(
                "It requires the pack \"{}\", which is not inside it. Whoever uses it needs both, unless you `pack --bundle`.",
                pack.stem()
            ));
        }
        let header = bundle.layer.header().ok_or_else(|| Problem::new(format!("{} has no header", self.target)))?;
        let (stem, bytes) = (packs::file_stem_for(header.name.text()), bundle.to_archive(&inside)?);
        Ok(Parcel { stem, bytes, bundled: inside.iter().map(|it| it.stem().to_owned()).collect(), pack: bundle.layer })
    }
}

/// A pack as an archive, ready to be written.
struct Parcel {
    stem: String,
    pack: Layer,
    bytes: Vec<u8>,
    /// The names of the packs that are inside it.
    bundled: Vec<String>,
}

impl Parcel {
    /// Returns words that give both versions, if it takes the place of another version.
    fn write(&self, path: &Path) -> Result<String, Problem> {
        let version = |pack: &Layer| pack.version().map_or("no version".into(), |it| format!("version {}", it.text()));
        let (old, new) = (layer_at(path).as_ref().map(version), version(&self.pack));
        files::write_bytes(path, &self.bytes)?;
        Ok(old.filter(|old| *old != new).map(|old| format!(": it had {old}, and now has {new}")).unwrap_or_default())
    }
}

#[derive(Args)]
pub struct Diff {
    #[command(flatten)]
    pack: PackArgs,
    /// A later version of it, for release notes on what has changed between the two
    #[arg(value_name = "NEWER")]
    newer: Option<String>,
}

impl Diff {
    pub fn run(self, console: Console) -> CliResult {
        let target = self.pack.place()?;
        let game = Game::load(&target.recipe)?;
        if let Some(newer) = self.newer {
            let newer = PackArgs { target: newer, ..self.pack }.place()?;
            let later = Game::load(&newer.recipe)?;
            console.print(&report::release_notes(
                (&game.rules, &target.bundle.layer),
                (&later.rules, &newer.bundle.layer),
            ));
        } else if target.bundle.layer.role == Role::System {
            let problem = Problem::new(format!("{} is a system", self.pack.target));
            return Err(problem.help("`diff` says what a pack changes, or how two versions differ").into());
        } else {
            console.print(&report::diff(&Game::load(&target.beneath())?.rules, &game.rules));
        }
        Ok(true)
    }
}

#[derive(Args)]
pub struct Pack {
    #[command(flatten)]
    pack: PackArgs,
    /// Where to write it [default: the pack's name, with .zip]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Put the packs that it requires inside it too, so that one file is all that you send
    #[arg(long)]
    bundle: bool,
}

impl Pack {
    pub fn run(self, console: Console) -> CliResult {
        let parcel = self.pack.checked(self.bundle)?;
        let path = self.output.unwrap_or_else(|| format!("{}.zip", parcel.stem).into());
        if !packs::has_extension(&path, "zip") {
            return Err(Problem::new(format!("{} must end in .zip", path.display())).into());
        }
        let versions = parcel.write(&path)?;
        console.say(&format!("Wrote {}{versions}.", path.display()));
        if !parcel.bundled.is_empty() {
            console.say(&format!("It holds {} too.", listed(&parcel.bundled, "and")));
        }
        Ok(true)
    }
}

#[derive(Subcommand)]
pub enum Packs {
    /// Check a pack and copy it to your data folder, so that `--with` finds it by name
    Install(PackArgs),
    /// List the built-in and the installed packs
    List,
    /// Remove an installed pack
    Remove {
        /// Its name, as `packs list` gives it
        name: String,
    },
}

impl Packs {
    pub fn run(self, console: Console) -> CliResult {
        match self {
            Self::Install(pack) => {
                let parcel = pack.checked(false)?;
                let stem = &parcel.stem;
                if packs::built_in_pack(stem).is_ok() && !packs::gives_way(stem) {
                    return Err(Problem::new(format!("a built-in pack is already named `{stem}`"))
                        .help("rename yours in its header")
                        .into());
                }
                let folder = files::data_folder("packs")
                    .ok_or_else(|| Problem::new("there is no data folder").help("set KUMITE_HOME"))?;
                // A name that differs by an accent is another pack's.
                let earlier = LIBRARY.installed_as(stem).filter(|path| Key::of(&packs::stem(path)).is(stem));
                let path = earlier.clone().unwrap_or_else(|| folder.join(format!("{stem}.zip")));
                let (old, versions) = (layer_at(&path), parcel.write(&path)?);
                console.say(&format!(
                    "{} {stem}{versions}. Use it with `--with {stem}`.",
                    if earlier.is_some() { "Replaced" } else { "Installed" }
                ));
                old.inspect(|old| warn_of_dependents(old, &path, console));
            }
            Self::List => {
                let built_in =
                    packs::pack_names().into_iter().map(|name| row(name, "built in", packs::built_in_pack(name).ok()));
                let installed = LIBRARY.installed();
                let installed = installed.iter().map(|path| row(&packs::stem(path), "installed", layer_at(path)));
                console.print(&columns("", &built_in.chain(installed).collect::<Vec<_>>()));
            }
            Self::Remove { name } => {
                let unknown = || {
                    Problem::unknown("installed pack", &name, LIBRARY.installed().iter().map(|path| packs::stem(path)))
                };
                files::remove(&LIBRARY.installed_as(&name).ok_or_else(unknown)?)?;
                console.say(&format!("Removed {name}."));
            }
        }
        Ok(true)
    }
}

/// Warns of each installed pack that the one at `path` was right for, and its successor is not.
fn warn_of_dependents(old: &Layer, path: &Path, console: Console) {
    let Some(new) = layer_at(path) else { return };
    for other in LIBRARY.installed().iter().filter_map(|path| layer_at(path)) {
        let held = LIBRARY.bundled_in(&other).unwrap_or_default();
        let is_lost = |it: &Requirement| old.meets(it) && !new.meets(it) && !held.iter().any(|own| own.layer.meets(it));
        for lost in other.requirements().into_iter().filter(is_lost) {
            console.say(&format!("{} requires `{}`, so it no longer loads.", other.stem(), lost.0.text()));
        }
    }
}

fn header_field(pack: &Layer, name: &str) -> Option<String> {
    Some(pack.header()?.field(name)?.unquoted().text().to_owned())
}

fn layer_at(path: &Path) -> Option<Layer> {
    LIBRARY.at(path).ok().map(|bundle| bundle.layer)
}

fn row(name: &str, place: &str, pack: Option<Layer>) -> [String; 3] {
    let field = |name: &str| header_field(pack.as_ref()?, name);
    let details = [
        Some(place.to_owned()),
        field("version"),
        field("author").map(|author| format!("by {author}")),
        field("licence"),
    ];
    [
        printable(name),
        field("system").unwrap_or_else(|| "unreadable".into()),
        itertools::join(details.into_iter().flatten(), ", "),
    ]
}
