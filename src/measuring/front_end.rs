//! What a command that plays many matches needs from the program that it runs in.

use crate::learning::Trainer;
use crate::packs::Library;
use crate::prompt::Host;
use crate::report::{Page, wrap};
use crate::text::{Problems, printable};

pub trait FrontEnd {
    fn host(&self) -> &dyn Host;

    fn trainer(&self, threads: Option<u16>) -> Trainer;

    /// Shows a result that is already laid out.
    fn print(&self, text: &str);

    fn json(&self, json: &serde_json::Value);

    /// Shows text that is laid out, and is not a result.
    fn remark(&self, text: &str);

    fn report(&self, problems: &Problems);

    /// For a front end that has charts: what has been measured so far.
    fn sketch(&self, _page: &dyn Fn() -> Page) {}

    /// The same, for the result.
    fn draw(&self, _page: &dyn Fn() -> Page) {}

    /// Remarks a sentence, which may hold the user's own words.
    fn aside(&self, sentence: &str) {
        self.remark(&wrap("", &printable(sentence)));
    }

    fn library(&self) -> Library<'_> {
        Library(self.host())
    }
}
