//! The commands that play many matches, which the prompt has too.

use clap::Args;
use clap::error::ErrorKind;

use super::common::CliResult;
use crate::files;
use crate::measuring::{Experiment, Inquiry};
use crate::session::Rulebook;
use crate::terminal::{Console, catch_ctrl_c};

#[derive(Args)]
pub struct OnSystem<E: Args> {
    /// A built-in system, such as arena, or the path of your own
    system: String,
    #[command(flatten)]
    experiment: E,
}

impl<E: Experiment + Args> OnSystem<E> {
    pub fn run(self, console: Console) -> CliResult {
        let Some(field) = self.experiment.trials().field() else {
            let advice = "name two fighters, or one to meet all the others, or give --all-pairs\n";
            clap::Error::raw(ErrorKind::MissingRequiredArgument, advice).exit()
        };
        catch_ctrl_c();
        self.experiment.run(&Rulebook::new(files::recipe(&self.system, &[], &[])?), &field, &console).map(|()| true)
    }
}

impl<I: Inquiry + Args> OnSystem<I> {
    pub fn inquire(self, console: Console) -> CliResult {
        catch_ctrl_c();
        self.experiment.run(&Rulebook::new(files::recipe(&self.system, &[], &[])?), &console).map(|_| true)
    }
}
