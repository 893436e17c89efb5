//! The flags of every command that plays many matches, and where its results go.

use std::path::{Path, PathBuf};

use clap::{Args, value_parser};

use super::front_end::FrontEnd;
use crate::learning::Trainer;
use crate::packs::refuse_own_sorts;
use crate::report::Page;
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
    pub fn seed(&self, front: &dyn FrontEnd) -> u64 {
        self.seed.unwrap_or_else(|| front.host().fresh_seed())
    }

    pub fn trainer(&self, front: &dyn FrontEnd) -> Trainer {
        front.trainer(self.threads)
    }

    /// Gives a result in the forms that were asked for.
    pub fn show(
        &self,
        front: &dyn FrontEnd,
        json: impl FnOnce() -> serde_json::Value,
        text: impl FnOnce() -> String,
        page: impl Fn() -> Page,
    ) -> Result<(), Problem> {
        if self.json {
            front.json(&json())
        } else {
            front.print(&text())
        }
        front.draw(&page);
        self.html.as_ref().map_or(Ok(()), |path| write(path, &page().html()?, front))
    }
}

pub fn write(path: &Path, text: &str, front: &dyn FrontEnd) -> Result<(), Problem> {
    front.host().write_text(path, text).map(|()| front.aside(&format!("Wrote {}.", path.display())))
}

/// A slip in the name should show before the wait, and must not put a report over rules or a save.
pub fn check_place(path: &Path, front: &dyn FrontEnd) -> Result<(), Problem> {
    refuse_own_sorts(path, "a report", ".csv or .html")?;
    check_folder(path, front)
}

pub fn check_folder(path: &Path, front: &dyn FrontEnd) -> Result<(), Problem> {
    match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !front.host().exists(folder)) {
        Some(folder) => Err(Problem::new(format!("there is no folder {}", folder.display()))),
        None => Ok(()),
    }
}
