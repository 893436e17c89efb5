//! `sheet`: pages to print or to post.

use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};

use super::common::{CliResult, open};
use crate::files;
use crate::prompt::RuleOptions;
use crate::report::Format;
use crate::sheet::{self, Subject};
use crate::terminal::Console;
use crate::text::{Problem, Problems};

#[derive(Args)]
#[command(group(ArgGroup::new("subject").required(true).multiple(true).args(["fighters", "reference", "deck"])))]
#[command(override_usage = "kumite sheet [OPTIONS] <SYSTEM> <FIGHTER...|--rules|--deck>")]
pub struct Sheet {
    /// A built-in system, such as arena, or the path of your own
    system: String,
    /// The fighters to write sheets for, each on a new page
    #[arg(value_name = "FIGHTER")]
    fighters: Vec<String>,
    /// Write the rules reference
    #[arg(long = "rules", conflicts_with_all = ["fighters", "deck"])]
    reference: bool,
    /// Write the deck, as cards to cut out. With fighters, only their named cards
    #[arg(long)]
    deck: bool,
    #[command(flatten)]
    rules: RuleOptions,
    /// Write Markdown, for a forum, in place of HTML
    #[arg(long)]
    markdown: bool,
    /// Write to a file. A name that ends in .md gets Markdown
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Sheet {
    pub fn run(self, console: Console) -> CliResult {
        let format = self.format()?;
        let session = open(&self.system, &self.rules, console)?;
        let subject = match (self.reference, self.deck) {
            (true, _) => Subject::Reference,
            (_, true) => Subject::Deck(&self.fighters),
            _ => Subject::Fighters(&self.fighters),
        };
        let mut warnings = Problems::default();
        let text = sheet::write(session.game(), subject, format, &mut warnings)?;
        console.report(&warnings);
        match &self.output {
            Some(path) => {
                files::write_text(path, &text)?;
                let advice = if format == Format::Html { " Open it in a browser to print it." } else { "" };
                console.aside(&format!("Wrote {}.{advice}", path.display()));
            }
            None => console.print(&text),
        }
        Ok(true)
    }

    fn format(&self) -> Result<Format, Problem> {
        self.output.iter().try_for_each(|path| files::refuse_own_sorts(path, "a sheet", ".html or .md"))?;
        let extension = self.output.as_deref().and_then(Path::extension).unwrap_or_default();
        match extension.to_string_lossy().to_lowercase().as_str() {
            "pdf" => Err(Problem::new("a sheet is written as HTML or Markdown, not as a PDF")
                .help("write a .html file, open it in a browser, and print it to a PDF from there")),
            "md" | "markdown" => Ok(Format::Markdown),
            _ => Ok(if self.markdown { Format::Markdown } else { Format::Html }),
        }
    }
}
