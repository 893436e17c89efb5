//! The flags of every command that plays many matches, and where its results go.

use std::path::{Path, PathBuf};

use clap::{Args, value_parser};

use super::console::Console;
use crate::files::{self, Disk};
use crate::learning::Trainer;
use crate::prompt::Host;
use crate::text::Problem;

#[derive(Args)]
pub struct RunOptions {
    /// The seed for all chance [default: a new one, which is shown]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many matches to play at once. It makes no difference to the results [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Give the result as JSON
    #[arg(long)]
    json: bool,
    /// Also write a page with charts
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
}

impl RunOptions {
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| Disk.fresh_seed())
    }

    pub fn trainer(&self) -> Trainer {
        files::trainer(self.threads)
    }

    pub fn show(&self, console: Console, json: impl FnOnce() -> serde_json::Value, text: impl FnOnce() -> String) {
        if self.json { console.json(&json()) } else { console.print(&text()) }
    }

    pub fn write_page(&self, console: Console, html: impl FnOnce() -> Result<String, Problem>) -> Result<(), Problem> {
        self.html.as_ref().map_or(Ok(()), |path| write(path, &html()?, console))
    }
}

pub fn write(path: &Path, text: &str, console: Console) -> Result<(), Problem> {
    files::write_text(path, text).map(|()| console.aside(&format!("Wrote {}.", path.display())))
}

/// A slip in the name should show before the wait, and must not put a report over rules or a save.
pub fn check_place(path: &Path) -> Result<(), Problem> {
    files::refuse_own_sorts(path, "a report", ".csv or .html")?;
    check_folder(path)
}

pub fn check_folder(path: &Path) -> Result<(), Problem> {
    match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !files::exists(folder)) {
        Some(folder) => Err(Problem::new(format!("there is no folder {}", folder.display()))),
        None => Ok(()),
    }
}
