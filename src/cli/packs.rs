//! `pack`, `diff` and the user's library of packs.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};

use super::Outcome;
use super::verify::{Over, run_tests};
use crate::check::{self, Target};
use crate::engine::Game;
use crate::files::{self, Bundle};
use crate::repl::Console;
use crate::report::{self, columns};
use crate::ruleset::{Layer, Role};
use crate::text::{Problem, Problems, printable};

#[derive(Args)]
pub struct One {
    /// A pack: a file, a folder, a .zip or a name
    #[arg(value_name = "PACK")]
    target: String,
    #[command(flatten)]
    over: Over,
}

impl One {
    fn place(&self) -> Result<Target, Problems> {
        self.over.ground(&[]).place(Bundle::any(&self.target)?)
    }

    pub fn diff(self, console: Console) -> Outcome {
        let target = self.place()?;
        let after = Game::load(&target.recipe)?;
        if target.bundle.layer.role == Role::System {
            let problem = Problem::new(format!("{} is a system", self.target));
            return Err(problem.help("`diff` says what a pack changes").into());
        }
        console.print(&report::diff(&Game::load(&target.beneath())?.rules, &after.rules));
        Ok(true)
    }

    /// The stem for its file and its archive, if it checks and its tests pass.
    fn vetted(self) -> Result<(String, Vec<u8>), Problems> {
        let (target, mut problems, aside) = (self.place()?, Problems::default(), Console { speaks_on_stderr: true });
        let suites = target.suites(&mut problems);
        check::add_concerns(&suites, &mut problems);
        aside.report(&problems);
        if problems.has_errors() || !run_tests(&suites, &Problems::default(), aside) {
            return Err(Problem::new(format!("{} is not ready, so nothing was written", self.target)).into());
        }
        let bundle = target.bundle;
        let needed = bundle.layer.requirements().into_iter().filter(|name| files::built_in_pack(name.text()).is_err());
        for name in needed {
            aside.say(&format!(
                "It requires the pack \"{}\", which is not inside it. Whoever uses it needs both.",
                name.text()
            ));
        }
        let header = bundle.layer.header().ok_or_else(|| Problem::new(format!("{} has no header", self.target)))?;
        Ok((files::file_stem_for(header.name.text()), bundle.to_archive()?))
    }
}

#[derive(Args)]
pub struct Pack {
    #[command(flatten)]
    pack: One,
    /// Where to write it [default: the pack's name, with .zip]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Pack {
    pub fn run(self, console: Console) -> Outcome {
        let (stem, archive) = self.pack.vetted()?;
        let path = self.output.unwrap_or_else(|| format!("{stem}.zip").into());
        if path.extension().is_none_or(|extension| extension != "zip") {
            return Err(Problem::new(format!("{} must end in .zip", path.display())).into());
        }
        files::write_bytes(&path, &archive)?;
        console.say(&format!("Wrote {}.", path.display()));
        Ok(true)
    }
}

#[derive(Subcommand)]
pub enum Library {
    /// Check a pack and copy it to your data folder, so that `--with` finds it by name
    Install(One),
    /// List the built-in and the installed packs
    List,
    /// Remove an installed pack
    Remove {
        /// Its name, as `packs list` gives it
        name: String,
    },
}

impl Library {
    pub fn run(self, console: Console) -> Outcome {
        match self {
            Self::Install(pack) => {
                let (stem, archive) = pack.vetted()?;
                if files::built_in_pack(&stem).is_ok() {
                    return Err(Problem::new(format!("a built-in pack is already named `{stem}`"))
                        .help("rename yours in its header")
                        .into());
                }
                let folder = files::data_folder("packs")
                    .ok_or_else(|| Problem::new("there is no data folder").help("set KUMITE_HOME"))?;
                let earlier = files::installed_as(&stem);
                files::write_bytes(&earlier.clone().unwrap_or_else(|| folder.join(format!("{stem}.zip"))), &archive)?;
                console.say(&format!(
                    "{} {stem}. Use it with `--with {stem}`.",
                    if earlier.is_some() { "Replaced" } else { "Installed" }
                ));
            }
            Self::List => {
                let built_in =
                    files::pack_names().into_iter().map(|name| row(name, "built in", files::built_in_pack(name).ok()));
                let installed = files::installed();
                let installed = installed.iter().map(|path| row(&files::stem(path), "installed", layer_at(path)));
                console.print(&columns("", &built_in.chain(installed).collect::<Vec<_>>()));
            }
            Self::Remove { name } => {
                let unknown = || {
                    Problem::unknown("installed pack", &name, files::installed().iter().map(|path| files::stem(path)))
                };
                files::remove(&files::installed_as(&name).ok_or_else(unknown)?)?;
                console.say(&format!("Removed {name}."));
            }
        }
        Ok(true)
    }
}

fn layer_at(path: &Path) -> Option<Layer> {
    Bundle::at(&path.display().to_string()).ok().map(|bundle| bundle.layer)
}

fn row(name: &str, place: &str, pack: Option<Layer>) -> [String; 3] {
    let header = pack.and_then(|pack| pack.header());
    let field = |name: &str| Some(header.as_ref()?.field(name)?.unquoted().text().to_owned());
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
