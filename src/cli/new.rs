//! `new`: starting points.

use std::path::Path;

use clap::{Args, Subcommand};

use super::common::{CliResult, open};
use crate::files;
use crate::packs;
use crate::ruleset::Ruleset;
use crate::terminal::Console;
use crate::text::{Problem, for_a_shell};

#[derive(Subcommand)]
pub enum New {
    /// Write a small system that plays and passes its tests, in a new folder
    System(System),
    /// Write a pack with a new fighter, who starts as a copy of another
    Fighter {
        #[command(flatten)]
        pack: Pack,
        /// The fighter to copy [default: the system's starter]
        #[arg(long, value_name = "FIGHTER")]
        like: Option<String>,
    },
    /// Write a pack with one house rule and a test of it
    Pack(Pack),
}

#[derive(Args)]
pub struct Pack {
    /// A built-in system, such as arena, or the path of your own
    system: String,
    /// Its name, which the file takes too
    name: String,
}

#[derive(Args)]
pub struct System {
    /// The folder to make. The system takes its name
    name: String,
    /// Start from another small game, such as card-duel, or from a copy of a built-in system
    #[arg(long, value_name = "SYSTEM")]
    from: Option<String>,
}

impl New {
    pub fn run(self, console: Console) -> CliResult {
        match self {
            Self::System(system) => system.write(console),
            Self::Fighter { pack, like } => pack.write(console, |rules, name| {
                if let Some(namesake) = rules.find("fighter", name).filter(|&it| rules.answers_to(it, name)) {
                    let advice = format!(
                        "choose another name, or alter them in a pack: `change {} {{ ... }}`",
                        rules.title(namesake)
                    );
                    return Err(
                        Problem::new(format!("there is already a fighter named {}", rules.name(namesake))).help(advice)
                    );
                }
                let model = like.as_deref().or(rules.starter().map(|it| rules.name(it))).unwrap_or_default();
                Ok(rules.declaration(rules.require("fighter", model)?, name))
            }),
            Self::Pack(pack) => pack.write(console, |rules, _| {
                let fighter = rules.names("fighter").next().unwrap_or_default();
                Ok(packs::starter_pack(rules.system_name(), fighter))
            }),
        }
    }
}

impl Pack {
    fn write(self, console: Console, body: impl FnOnce(&Ruleset, &str) -> Result<String, Problem>) -> CliResult {
        let session = open(&self.system, &Default::default(), console)?;
        let path = format!("{}.kata", packs::file_stem_for(&self.name));
        if files::exists(Path::new(&path)) {
            return Err(Problem::new(format!("{path} exists")).help("choose another name").into());
        }
        let text = session.pack_of(&self.name, &body(&session.game().rules, self.name.trim())?);
        // A name that is taken, or cannot be written, shows up here and not after the file is made.
        session.try_pack(&path, &text)?;
        files::write_text(Path::new(&path), &text)?;
        console.say(&format!("Wrote {path}. Edit it, and add `--with {path}` to play with it."));
        Ok(true)
    }
}

impl System {
    fn write(self, console: Console) -> CliResult {
        let Self { name, from } = self;
        let folder = Path::new(&name);
        let title = folder.file_name().map(|name| name.to_string_lossy()).unwrap_or_default();
        let sources = packs::new_system(&title, from.as_deref().unwrap_or(packs::STARTER))?;
        files::write_folder(folder, &sources)?;
        let path = if name.contains(['/', '\\']) { name.clone() } else { format!("./{name}") };
        let session = open(&path, &Default::default(), console)?;
        let fighters = session.game().rules.names("fighter").take(2).map(|name| name.to_lowercase().replace(' ', "-"));
        let path = for_a_shell(&path);
        console.say(&format!("Wrote {} files in {name}. Try:", sources.len()));
        console.say(&format!("  kumite play {path} {}", fighters.collect::<Vec<_>>().join(" ")));
        console.say(&format!("  kumite test {path}"));
        Ok(true)
    }
}
