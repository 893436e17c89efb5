//! `judge`, in a shell or at the prompt.

use clap::{Args, value_parser};

use super::front_end::FrontEnd;
use super::inquiry::{Inquiry, InquiryOptions};
use super::repeat::command_to_watch;
use crate::bots::TRAINING_MATCHES;
use crate::lab::judge;
use crate::report::judgement::Report;
use crate::session::Rulebook;
use crate::text::Problems;

#[derive(Args)]
pub struct Judge {
    /// Whom to judge [default: everyone]
    #[arg(value_name = "FIGHTER")]
    fighters: Vec<String>,
    /// How many matches to play against each foe, under each sort of play [default: 1000 among them all]
    #[arg(short = 'n', long, value_name = "N", value_parser = value_parser!(u64).range(1..=5000))]
    matches: Option<u64>,
    /// In how many matches the game is learned. The hunt for a plan is in proportion [default: 40000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(TRAINING_MATCHES))]
    train: Option<u64>,
    #[command(flatten)]
    options: InquiryOptions,
}

impl Inquiry for Judge {
    fn run(&self, beneath: &Rulebook, front: &dyn FrontEnd) -> Result<Vec<String>, Problems> {
        let subject = self.options.open(beneath, &self.fighters, front)?;
        let (game, trainer, seed) = (&subject.game, &subject.trainer, subject.seed);
        let judge = judge::Judge { game, trainer, seed, matches_a_foe: self.matches, training: self.train };
        let flags =
            [("-n", self.matches), ("--train", self.train)].map(|(flag, it)| (flag, it.map(|it| it.to_string())));
        let replay = &|setup: &_, bots: &_| command_to_watch(&subject.rulebook, setup, bots);
        let sketch = |judgement: &_| front.sketch(&|| Report { judgement, command: String::new(), replay }.page());
        let judgement = &judge.judge(subject.named_or_all(), &sketch)?;
        let report = Report { judgement, command: subject.command("judge", flags), replay };
        self.options.run.show(front, || report.json(), || report.text(), || report.page())?;
        Ok(Vec::new())
    }
}
