//! `import`: a pack from a spreadsheet or pasted text.

use std::path::{Path, PathBuf};

use clap::Args;
use same_file::is_same_file;

use super::common::{CliResult, open};
use crate::files::{self, Disk};
use crate::packs::{has_extension, stem};
use crate::prompt::{ImportOptions, RuleOptions};
use crate::ruleset::Recipe;
use crate::terminal::Console;
use crate::text::Problem;

#[derive(Args)]
pub struct Import {
    /// A built-in system, such as arena, or the path of your own
    system: String,
    #[command(flatten)]
    input: ImportOptions,
    /// Write the pack to a file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleOptions,
}

impl Import {
    pub fn run(self, console: Console) -> CliResult {
        let session = open(&self.system, &self.rules, console)?;
        let rules = &session.game().rules;
        self.output.iter().try_for_each(|path| self.check_output(path, &rules.recipe))?;
        let imported = self.input.read(rules, &Disk)?;
        console.report(&imported.warnings);
        let pack = session.pack_of(&stem(&self.input.file), &imported.declarations);
        session.try_pack("the imported pack", &pack)?;
        let Some(path) = &self.output else {
            console.print(&pack);
            console.aside(&imported.summary);
            return Ok(true);
        };
        let verb = if files::exists(path) { "Replaced" } else { "Wrote" };
        files::write_text(path, &pack)?;
        console.aside(&format!("{}\n{verb} {}.", imported.summary, path.display()));
        Ok(true)
    }

    /// A slip of the keyboard must not put the pack over the table, or over rules that it builds on.
    fn check_output(&self, path: &Path, recipe: &Recipe) -> Result<(), Problem> {
        if !has_extension(path, "kata") {
            return Err(Problem::new(format!("a pack does not belong in {}", path.display()))
                .help("give a name that ends in .kata"));
        }
        let loaded = recipe.layers.iter().flat_map(|layer| &layer.rules).map(|source| Path::new(&source.name));
        if loaded.chain([self.input.file.as_path()]).any(|input| is_same_file(input, path).unwrap_or(false)) {
            return Err(Problem::new(format!("{} is read to make this pack, and would be lost", path.display()))
                .help("choose another name"));
        }
        Ok(())
    }
}
