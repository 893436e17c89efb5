//! `import`: rules from a spreadsheet or pasted text.

use std::path::PathBuf;

use super::line::Line;
use super::options::split_flags;
use super::state::{CommandResult, Prompt};
use crate::import::{self, Imported};
use crate::packs::{Storage, has_extension};
use crate::ruleset::Ruleset;
use crate::syntax;
use crate::text::{Problem, Problems, Source};

#[derive(clap::Args)]
pub struct ImportOptions {
    /// A table with a header row (.xlsx, .xls, .ods or CSV), a deck list, or text in the rulebook's notation
    pub file: PathBuf,
    /// A workbook's sheet, by name or number [default: the first that holds a table]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// What a table's rows are, where its columns fit more than one kind
    #[arg(long, value_name = "KIND")]
    kind: Option<String>,
}

impl ImportOptions {
    pub fn of(file: PathBuf) -> Self {
        Self { file, sheet: None, kind: None }
    }

    pub fn read(&self, rules: &Ruleset, storage: &dyn Storage) -> Result<Imported, Problems> {
        let (name, kind) = (self.file.display().to_string(), self.kind.as_deref());
        if import::WORKBOOK_EXTENSIONS.iter().any(|it| has_extension(&self.file, it)) {
            return import::read_workbook(rules, &name, &storage.read_bytes(&self.file)?, self.sheet.as_deref(), kind);
        }
        if self.sheet.is_some() {
            let advice = "`--sheet` is for a workbook: .xlsx, .xls or .ods";
            return Err(Problem::new(format!("{name} has no sheets")).help(advice).into());
        }
        import::read(rules, &Source::new(&name, &storage.read_text(&self.file)?), kind)
    }
}

impl Prompt {
    /// What is read becomes one house rule.
    pub(super) fn import(&mut self, line: &Line) -> CommandResult {
        let (words, flags) = split_flags(line, &["--sheet", "--kind"])?;
        if words.is_empty() {
            return Err(Problem::new("name a file").into());
        }
        let value = |wanted: &str| flags.iter().rfind(|(flag, _)| *flag == wanted).map(|(_, it)| it.to_string());
        let options = ImportOptions { file: words.join(" ").into(), sheet: value("--sheet"), kind: value("--kind") };
        let imported = options.read(&self.session.game().rules, &*self.host)?;
        self.out.report(&imported.warnings);
        self.out.say(&imported.summary);
        let items = syntax::parse(&Source::new("", &imported.declarations), &mut Problems::default());
        self.add_rule(&syntax::format(&items, 0))
    }
}
