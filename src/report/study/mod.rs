//! The results of many matches: for a terminal, a program, a spreadsheet and a browser.

mod csv;
mod form;
mod json;
mod page;
mod text;
mod words;

pub use self::csv::csv;
pub use self::form::Form;
pub use self::json::json;
pub use self::page::page;
pub use self::text::text;
