//! `new`: a starting point for a system of one's own.

use std::path::Path;

use clap::{Args, Subcommand};

use super::Outcome;
use crate::files;
use crate::repl::Console;
use crate::text::Problem;

#[derive(Subcommand)]
pub enum New {
    /// Write a small system that plays and passes its tests, in a new folder
    System(System),
}

#[derive(Args)]
pub struct System {
    /// The folder to make. The system takes its name
    name: String,
    /// Copy this built-in system instead
    #[arg(long, value_name = "SYSTEM")]
    from: Option<String>,
}

impl New {
    pub fn run(self, console: Console) -> Outcome {
        let Self::System(System { name, from }) = self;
        let folder = Path::new(&name);
        let title = folder.file_name().map(|name| name.to_string_lossy()).unwrap_or_default();
        if title.is_empty() || !title.chars().all(|letter| letter.is_alphanumeric() || " -_".contains(letter)) {
            return Err(Problem::new(format!("`{name}` cannot name a system"))
                .help("use letters, digits, spaces, - and _")
                .into());
        }
        let (original, mut sources) = files::starting_point(from.as_deref())?;
        // Packs for the original name it in their headers, and should go on working.
        let also = from.map(|_| format!("\n  also: {original}")).unwrap_or_default();
        for (_, text) in &mut sources {
            *text = text.replacen(&format!("system \"{original}\" {{"), &format!("system \"{title}\" {{{also}"), 1);
        }
        files::write_folder(folder, &sources)?;
        let path = if name.contains(['/', '\\']) { name.clone() } else { format!("./{name}") };
        let session = super::open(&path, &Default::default(), console)?;
        let fighters = session.game().rules.names("fighter").take(2).map(|name| name.to_lowercase().replace(' ', "-"));
        let path = if path.contains(' ') { format!("\"{path}\"") } else { path };
        console.say(&format!("Wrote {} files in {name}. Try:", sources.len()));
        console.say(&format!("  kumite play {path} {}", fighters.collect::<Vec<_>>().join(" ")));
        console.say(&format!("  kumite test {path}"));
        Ok(true)
    }
}
