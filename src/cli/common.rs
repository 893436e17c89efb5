//! What the commands share.

use crate::files;
use crate::prompt::RuleOptions;
use crate::session::{Rulebook, Session};
use crate::terminal::Console;
use crate::text::Problems;

/// Whether a command succeeded. One that fails may have reported that already.
pub type CliResult = Result<bool, Problems>;

/// Loads a system with its packs and settings, and shows any warnings.
pub fn open(system: &str, options: &RuleOptions, console: Console) -> Result<Session, Problems> {
    let session = Session::open(Rulebook::new(files::recipe(system, &options.packs, &options.settings)?))?;
    console.report(&session.game().rules.warnings);
    Ok(session)
}

/// Shows wrong usage, or the help or the version that was asked for, and exits.
pub fn exit_with(message: &clap::Error) -> ! {
    let printed = message.print();
    if !message.use_stderr() {
        Console::note(printed);
    }
    let written = Console::check().map_err(|problem| Console::default().report(&problem.into()));
    std::process::exit(written.map_or(1, |()| message.exit_code()))
}
