//! Whether a fighter is fair, however well or badly people play.
//!
//! Each is measured under casual play and under skilled play. Then a bot hunts for a plan that breaks
//! them, and the plan is believed only if it still wins once the foes have learned an answer.

mod findings;
mod habits;
mod verdict;

use std::rc::Rc;

pub use findings::{Finding, MANY_DRAWS, findings};
pub use habits::{Habit, Habits};
pub use verdict::{FAIR_RATES, Ruling};

use super::Estimate;
use super::series::{Series, Tally, foes};
use crate::bots::{Aim, Bot, Lesson};
use crate::game::Game;
use crate::learning::Trainer;
use crate::record::Setup;
use crate::ruleset::{Ruleset, ThingId};
use crate::text::Problems;

/// For each fighter under each sort of play, unless told how many.
const USUAL_MATCHES: u64 = 1000;

pub struct Judge<'a> {
    pub game: &'a Rc<Game>,
    pub trainer: &'a Trainer,
    pub seed: u64,
    pub matches_a_foe: Option<u64>,
    /// The matches in which the system is learned, if not as many as usual.
    pub training: Option<u64>,
}

/// How a fighter did under one sort of play.
#[derive(Debug, Clone)]
pub struct Showing {
    /// The fighter's bot and the foes', as `--bots` names them.
    pub bots: [String; 2],
    pub tally: Tally,
    pub rate: Estimate,
    /// How the bot that was trained for this got on: matches played, and the share then won.
    pub curve: Vec<(u64, f32)>,
}

#[derive(Debug, Clone)]
pub struct Case {
    pub fighter: ThingId,
    pub casual: Option<Showing>,
    pub skilled: Option<Showing>,
    /// The best plan that was found, against skilled foes who have never met it.
    pub plan: Option<Showing>,
    /// The same, against foes who have learned an answer.
    pub answered: Option<Showing>,
}

pub struct Judgement {
    pub game: Rc<Game>,
    pub seed: u64,
    pub cases: Vec<Case>,
    pub was_stopped: bool,
}

impl Judge<'_> {
    /// After Ctrl-C it gives what it has found so far, which `so_far` is shown after each measurement.
    pub fn judge(&self, fighters: &[ThingId], so_far: &dyn Fn(&Judgement)) -> Result<Judgement, Problems> {
        let (cases, intervals) = (fighters.iter().copied().map(Case::new).collect(), fighters.len());
        let mut judgement = Judgement { game: self.game.clone(), seed: self.seed, cases, was_stopped: false };
        let mut for_each_case = |measure: &dyn Fn(&mut Case) -> Result<(), Problems>| {
            (0..fighters.len()).try_for_each(|at| measure(&mut judgement.cases[at]).map(|()| so_far(&judgement)))
        };
        for_each_case(&|case| self.show(case.fighter, None, intervals).map(|it| case.casual = it))?;
        for_each_case(&|case| self.show(case.fighter, Some([Aim::Play; 2]), intervals).map(|it| case.skilled = it))?;
        for_each_case(&|case| self.hunt(case, intervals))?;
        Ok(Judgement { was_stopped: self.trainer.should_stop(), ..judgement })
    }

    pub fn hunt(&self, case: &mut Case, intervals: usize) -> Result<(), Problems> {
        let (fighter, plan) = (case.fighter, Aim::Exploit(Some(case.fighter)));
        case.plan = self.show(fighter, Some([plan, Aim::Play]), intervals)?;
        if case.needs_an_answer() {
            case.answered = self.show(fighter, Some([plan, Aim::Counter(fighter)]), intervals)?;
        }
        Ok(())
    }

    /// With no aims, the system's usual bot plays.
    fn show(&self, fighter: ThingId, aims: Option<[Aim; 2]>, intervals: usize) -> Result<Option<Showing>, Problems> {
        let (game, rules, workers) = (self.game, &self.game.rules, &*self.trainer.workers);
        let foes = foes(rules, fighter)?.len() as u64;
        let (mut bots, mut curve) = ([Bot::usual(rules), Bot::usual(rules)], Vec::new());
        let mut names = [Bot::usual_name(rules); 2].map(str::to_owned);
        for (side, aim) in aims.into_iter().flatten().enumerate().filter(|_| !self.trainer.should_stop()) {
            let lesson = Lesson { aim, budget: self.training };
            let policy = self.trainer.policy(game, lesson)?;
            if side == 0 || aim != Aim::Play {
                curve.clone_from(&policy.curve);
            }
            (bots[side], names[side]) = (Bot::Learned(policy), lesson.name(rules));
        }
        if self.trainer.should_stop() {
            return Ok(None);
        }
        let matches = self.matches_a_foe.map_or(USUAL_MATCHES, |each| each * foes);
        workers.begin(&format!("Measuring {}", rules.name(fighter)), matches);
        let tally = Series { game, fighter, bots: &bots, seed: self.seed }.play(workers, matches);
        workers.finish();
        let tally = Some(tally?).filter(|tally| tally.matches() > 0);
        Ok(tally.map(|tally| Showing { bots: names, rate: tally.rate(intervals), tally, curve }))
    }
}

impl Case {
    pub fn new(fighter: ThingId) -> Self {
        Self { fighter, casual: None, skilled: None, plan: None, answered: None }
    }

    pub fn showings(&self) -> impl Iterator<Item = &Showing> {
        [&self.casual, &self.skilled, &self.plan, &self.answered].into_iter().flatten()
    }
}

impl Judgement {
    pub fn is_of_everyone(&self) -> bool {
        self.cases.len() == self.game.rules.all("fighter").len()
    }

    /// How to set up one of a showing's matches again, and the bot of each side.
    pub fn replay(&self, case: &Case, showing: &Showing, number: u64) -> Option<(Setup, [String; 2])> {
        let rules: &Ruleset = &self.game.rules;
        let (setup, _, side) =
            Series::setup(rules, (case.fighter, &foes(rules, case.fighter).ok()?), self.seed, number);
        let mut bots = showing.bots.clone();
        bots.swap(0, side);
        Some((setup, bots))
    }
}
