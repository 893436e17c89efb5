//! `import`: a pack from pasted text or a spreadsheet.

use std::path::PathBuf;

use clap::Args;

use super::common::{CliResult, open};
use crate::packs;
use crate::prompt::RuleOptions;
use crate::terminal::Console;
use crate::text::Source;
use crate::{files, import};

#[derive(Args)]
pub struct Import {
    /// A built-in system, such as arena, or the path of your own
    system: String,
    /// Text in the rulebook's notation, or a table saved as CSV with a header row
    file: PathBuf,
    /// What a table's rows are, where its columns fit more than one kind
    #[arg(long, value_name = "KIND")]
    kind: Option<String>,
    #[command(flatten)]
    rules: RuleOptions,
}

impl Import {
    pub fn run(self, console: Console) -> CliResult {
        let session = open(&self.system, &self.rules, console)?;
        let source = Source::new(&self.file.display().to_string(), &files::read_text(&self.file)?);
        let imported = import::read(&session.game().rules, &source, self.kind.as_deref())?;
        let pack = session.pack_of(&packs::stem(&self.file), &imported.declarations);
        session.try_pack("the imported pack", &pack)?;
        console.print(&pack);
        console.aside(&imported.summary);
        Ok(true)
    }
}
