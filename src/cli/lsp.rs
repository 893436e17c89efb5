//! `lsp`.

use clap::Args;

use super::Outcome;
use crate::repl::Console;

#[derive(Args)]
pub struct Lsp {}

impl Lsp {
    pub fn run(self, _: Console) -> Outcome {
        Err(crate::text::Problem::new("this command is not built yet").into())
    }
}
