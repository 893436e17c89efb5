//! The flags of `sim`, `compare` and `sweep`, in a shell or at the prompt.

use clap::Args;

use super::front_end::FrontEnd;
use super::trials::Trials;
use crate::lab::Field;
use crate::packs::Library;
use crate::prompt::{CommandResult, Design, RuleOptions};
use crate::session::Rulebook;
use crate::text::Problems;

pub trait Experiment {
    fn trials(&self) -> &Trials;

    fn design(&self, beneath: &Rulebook, library: Library) -> Result<Design, Problems>;

    fn run(&self, beneath: &Rulebook, field: &Field, front: &dyn FrontEnd) -> CommandResult {
        self.trials().run(beneath, field, self.design(beneath, front.library())?, front)
    }
}

#[derive(Args)]
pub struct Sim {
    #[command(flatten)]
    trials: Trials,
    #[command(flatten)]
    rules: RuleOptions,
}

impl Experiment for Sim {
    fn trials(&self) -> &Trials {
        &self.trials
    }

    fn design(&self, beneath: &Rulebook, library: Library) -> Result<Design, Problems> {
        Design::sim(beneath, &self.rules, library)
    }
}

#[derive(Args)]
#[command(mut_arg("packs", |it| it.help("A pack that is part of the change")))]
#[command(mut_arg("settings", |it| it.help("A setting that is part of the change")))]
pub struct Compare {
    #[command(flatten)]
    trials: Trials,
    #[command(flatten)]
    change: RuleOptions,
    /// A pack, or OPTION=VALUE, that is in play both with and without the change
    #[arg(long, value_name = "PACK")]
    base: Vec<String>,
}

impl Experiment for Compare {
    fn trials(&self) -> &Trials {
        &self.trials
    }

    fn design(&self, beneath: &Rulebook, library: Library) -> Result<Design, Problems> {
        Design::compare(beneath, &self.change, &self.base, library)
    }
}

#[derive(Args)]
pub struct Sweep {
    #[command(flatten)]
    trials: Trials,
    /// An option or a number's address, with a range such as finish_at=0..10 or a list such as dizzy=victim,off. An option alone takes all its choices
    #[arg(long, value_name = "OPTION=RANGE")]
    over: Option<String>,
    /// How far apart the numbers of a range are
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    step: u32,
    #[command(flatten)]
    rules: RuleOptions,
}

impl Experiment for Sweep {
    fn trials(&self) -> &Trials {
        &self.trials
    }

    fn design(&self, beneath: &Rulebook, library: Library) -> Result<Design, Problems> {
        Design::sweep(beneath, &self.rules, self.over.as_deref(), self.step, library)
    }
}
