//! The results of many matches: for a terminal, a program, a spreadsheet and a browser.

mod chart;
mod csv;
mod html;
mod json;
mod text;
mod words;

pub use self::csv::csv;
pub use self::html::html;
pub use self::json::json;
pub use self::text::text;

/// What a study set out to learn.
pub enum Form {
    Sim,
    /// What this change does.
    Compare(String),
    /// What this option does.
    Sweep(String),
}

impl Form {
    pub fn command(&self) -> &'static str {
        match self {
            Self::Sim => "sim",
            Self::Compare(_) => "compare",
            Self::Sweep(_) => "sweep",
        }
    }
}
