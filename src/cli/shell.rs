//! `completions` and `man`.

use clap::Args;

use super::Outcome;
use crate::repl::Console;

#[derive(Args)]
pub struct Completions {}

impl Completions {
    pub fn run(self, _: Console) -> Outcome {
        Err(crate::text::Problem::new("this command is not built yet").into())
    }
}

#[derive(Args)]
pub struct Man {}

impl Man {
    pub fn run(self, _: Console) -> Outcome {
        Err(crate::text::Problem::new("this command is not built yet").into())
    }
}
