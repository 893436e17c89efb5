//! `fmt`.

use std::path::Path;

use clap::Args;

use super::common::CliResult;
use crate::files::{self, LIBRARY};
use crate::syntax;
use crate::terminal::Console;
use crate::text::{Problem, Problems};

#[derive(Args)]
pub struct Format {
    /// Files or folders
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<String>,
    /// Change nothing, and fail if anything would change
    #[arg(long)]
    check: bool,
}

impl Format {
    pub fn run(self, console: Console) -> CliResult {
        let (mut problems, mut is_tidy) = (Problems::default(), true);
        for bundle in self.paths.iter().filter_map(|path| problems.keep(LIBRARY.at(path.as_ref()))).collect::<Vec<_>>()
        {
            if crate::packs::has_extension(bundle.layer.name.as_ref(), "zip") {
                problems.push(Problem::new(format!(
                    "{} is an archive, which cannot be tidied in place",
                    bundle.layer.name
                )));
                continue;
            }
            for source in bundle.layer.rules.iter().chain(&bundle.tests) {
                let mut unread = Problems::default();
                let tidy = syntax::format(&syntax::parse(source, &mut unread), 0);
                if unread.is_empty() && tidy != source.text {
                    is_tidy = false;
                    if self.check || problems.keep(files::write_text(Path::new(&source.name), &tidy)).is_some() {
                        console.say(&format!("{} {}", if self.check { "would tidy" } else { "tidied" }, source.name));
                    }
                }
                problems.extend(unread);
            }
        }
        problems.or(is_tidy || !self.check)
    }
}
