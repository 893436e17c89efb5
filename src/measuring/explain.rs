//! `explain`, in a shell or at the prompt.

use clap::{Args, value_parser};

use super::front_end::FrontEnd;
use super::inquiry::{Inquiry, InquiryOptions};
use crate::lab::explain::{Explainer, USUAL_MATCHES};
use crate::report::explanation::Report;
use crate::session::Rulebook;
use crate::text::{Problem, Problems};

#[derive(Args)]
pub struct Explain {
    /// Whom to explain
    #[arg(value_name = "FIGHTER", required = true)]
    fighter: Vec<String>,
    /// Who plays them and their foes, or both: learned, greedy, search or random
    #[arg(long, value_name = "X,Y", value_delimiter = ',', default_value = "learned")]
    bots: Vec<String>,
    /// How many matches to play against each foe, for each part [default: 1000 among them all]
    #[arg(short = 'n', long, value_name = "N", value_parser = value_parser!(u64).range(1..=5000))]
    matches: Option<u64>,
    #[command(flatten)]
    options: InquiryOptions,
}

impl Inquiry for Explain {
    fn run(&self, beneath: &Rulebook, front: &dyn FrontEnd) -> Result<Vec<String>, Problems> {
        let subject = self.options.open(beneath, &self.fighter, front)?;
        let (game, trainer, seed) = (&subject.game, &subject.trainer, subject.seed);
        let [fighter] = subject.fighters[..] else {
            return Err(Problem::new("`explain` takes one fighter at a time").into());
        };
        let bots = match &self.bots[..] {
            [bot] => [bot, bot],
            [own, other] => [own, other],
            _ => return Err(Problem::new("`--bots` takes one bot, or two: the fighter's and the foes'").into()),
        };
        let matches = self.matches.map_or(USUAL_MATCHES, |each| each * (game.rules.all("fighter").len() as u64 - 1));
        let explainer = Explainer { game, trainer, bots: bots.map(|it| it.trim().to_owned()), seed, matches };
        let sketch = |explanation: &_| front.sketch(&|| Report { explanation, command: String::new() }.page());
        let explanation = &explainer.explain(fighter, &sketch)?;
        if explanation.whole.matches() == 0 {
            return Err(Problem::new("stopped before any match had ended").into());
        }
        let flags = [("--bots", Some(self.bots.join(","))), ("-n", self.matches.map(|it| it.to_string()))];
        let report = Report { explanation, command: subject.command("explain", flags) };
        self.options.run.show(front, || report.json(), || report.text(), || report.page())?;
        Ok(Vec::new())
    }
}
