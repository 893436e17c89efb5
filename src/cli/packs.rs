//! `pack`, `diff` and the user's library of packs.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};

use super::common::CliResult;
use super::verify::{BaseOptions, run_tests};
use crate::files::{self, LIBRARY};
use crate::game::Game;
use crate::packs::check::{self, Target};
use crate::packs::{self, Bundle};
use crate::report::{self, columns};
use crate::ruleset::{Layer, Role};
use crate::terminal::Console;
use crate::text::{Key, Problem, Problems, printable};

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

    pub fn diff(self, console: Console) -> CliResult {
        let target = self.place()?;
        let after = Game::load(&target.recipe)?;
        if target.bundle.layer.role == Role::System {
            let problem = Problem::new(format!("{} is a system", self.target));
            return Err(problem.help("`diff` says what a pack changes").into());
        }
        console.print(&report::diff(&Game::load(&target.beneath())?.rules, &after.rules));
        Ok(true)
    }

    /// The pack and a stem for its file, if it checks and its tests pass.
    fn checked(self) -> Result<(String, Bundle), Problems> {
        let (target, mut problems, aside) = (self.place()?, Problems::default(), Console { speaks_on_stderr: true });
        let suites = target.suites(&mut problems);
        check::add_concerns(&suites, &mut problems);
        aside.report(&problems);
        if problems.has_errors() || !run_tests(&suites, &Problems::default(), aside) {
            return Err(Problem::new(format!("{} is not ready, so nothing was written", self.target)).into());
        }
        let bundle = target.bundle;
        let needed = bundle.layer.requirements().into_iter().filter(|name| packs::built_in_pack(name.text()).is_err());
        for name in needed {
            aside.say(&format!(
                "It requires the pack \"{}\", which is not inside it. Whoever uses it needs both.",
                name.text()
            ));
        }
        let header = bundle.layer.header().ok_or_else(|| Problem::new(format!("{} has no header", self.target)))?;
        Ok((packs::file_stem_for(header.name.text()), bundle))
    }
}

#[derive(Args)]
pub struct Pack {
    #[command(flatten)]
    pack: PackArgs,
    /// Where to write it [default: the pack's name, with .zip]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Pack {
    pub fn run(self, console: Console) -> CliResult {
        let (stem, bundle) = self.pack.checked()?;
        let path = self.output.unwrap_or_else(|| format!("{stem}.zip").into());
        if !packs::has_extension(&path, "zip") {
            return Err(Problem::new(format!("{} must end in .zip", path.display())).into());
        }
        let versions = write_archive(&bundle, &path)?;
        console.say(&format!("Wrote {}{versions}.", path.display()));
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
                let (stem, bundle) = pack.checked()?;
                if packs::built_in_pack(&stem).is_ok() && !packs::gives_way(&stem) {
                    return Err(Problem::new(format!("a built-in pack is already named `{stem}`"))
                        .help("rename yours in its header")
                        .into());
                }
                let folder = files::data_folder("packs")
                    .ok_or_else(|| Problem::new("there is no data folder").help("set KUMITE_HOME"))?;
                // A name that differs by an accent is another pack's.
                let earlier = LIBRARY.installed_as(&stem).filter(|path| Key::of(&packs::stem(path)).is(&stem));
                let path = earlier.clone().unwrap_or_else(|| folder.join(format!("{stem}.zip")));
                let versions = write_archive(&bundle, &path)?;
                console.say(&format!(
                    "{} {stem}{versions}. Use it with `--with {stem}`.",
                    if earlier.is_some() { "Replaced" } else { "Installed" }
                ));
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

/// Returns words that give both versions, if it takes the place of another version.
fn write_archive(bundle: &Bundle, path: &Path) -> Result<String, Problem> {
    let version =
        |pack: &Layer| header_field(pack, "version").map_or("no version".into(), |it| format!("version {it}"));
    let (old, new) = (layer_at(path).as_ref().map(version), version(&bundle.layer));
    files::write_bytes(path, &bundle.to_archive()?)?;
    Ok(old.filter(|old| *old != new).map(|old| format!(": it had {old}, and now has {new}")).unwrap_or_default())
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
