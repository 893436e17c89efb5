//! The console and this machine, for the commands that play many matches.

use super::console::Console;
use crate::files::{self, Disk};
use crate::learning::Trainer;
use crate::measuring::FrontEnd;
use crate::prompt::Host;
use crate::text::Problems;

impl FrontEnd for Console {
    fn host(&self) -> &dyn Host {
        &Disk
    }

    fn trainer(&self, threads: Option<u16>) -> Trainer {
        files::trainer(threads)
    }

    fn print(&self, text: &str) {
        Console::print(self, text);
    }

    fn json(&self, json: &serde_json::Value) {
        Console::json(self, json);
    }

    fn remark(&self, text: &str) {
        Console { speaks_on_stderr: true }.print(text);
    }

    fn report(&self, problems: &Problems) {
        Console::report(self, problems);
    }
}
