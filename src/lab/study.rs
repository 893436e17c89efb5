//! Playing a plan under one or more sets of rules, on whatever threads it is handed.
//!
//! A loaded game belongs to one thread, so each worker loads its own. Workers take matches by
//! number and add up whole numbers, so the result does not depend on how many there are.

use std::ops::Range;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::totals::Totals;
use super::{Estimate, Figures, Measure, Plan};
use crate::bots::Bot;
use crate::game::{Game, Match};
use crate::learning::{Share, Trainer, Workers, gather, rounds};
use crate::record::MatchStats;
use crate::script::is_interrupted;
use crate::session::Rulebook;
use crate::text::Problems;

/// When Ctrl-C has stopped a bot's training, it is measured in only so many matches.
pub const MATCHES_IN_A_HURRY: u64 = 200;

/// One set of rules to be measured.
#[derive(Debug, Clone)]
pub struct Variant {
    pub label: String,
    pub rulebook: Rulebook,
}

pub struct Study {
    pub plan: Plan,
    pub variants: Vec<Variant>,
    /// The variant that the others are compared with.
    pub baseline: usize,
    pub measures: Vec<Measure>,
    /// Whether Ctrl-C stopped the training of a bot.
    pub is_half_trained: bool,
    games: Vec<Rc<Game>>,
    totals: Vec<Totals>,
}

/// What stopped a study.
#[derive(Serialize, Deserialize)]
pub struct Failure {
    pub problems: Problems,
    /// The number of the first match that failed, and its variant.
    pub culprit: Option<(u64, usize)>,
}

/// How one measure under a variant stands against the baseline.
pub struct Shift<'a> {
    pub measure: &'a Measure,
    pub before: Estimate,
    pub after: Estimate,
    pub difference: Estimate,
}

/// What the workers share.
struct Queue<'a> {
    plan: &'a Plan,
    variants: &'a [Variant],
    baseline: usize,
    measures: &'a [Measure],
    /// For each variant, the bot of each side.
    bots: &'a [Vec<Option<Bot>>],
    has_failed: AtomicBool,
    on_match: &'a (dyn Fn() + Sync),
}

impl Variant {
    pub fn load_all(variants: &[Self]) -> Result<Vec<Rc<Game>>, Problems> {
        variants.iter().map(|variant| Game::load(&variant.rulebook.recipe())).collect()
    }
}

impl Shift<'_> {
    pub fn is_real(&self) -> bool {
        self.difference.excludes(0.0)
    }
}

impl Study {
    /// A study in which nothing has been played. `games` are the variants, loaded.
    pub fn new(plan: Plan, variants: Vec<Variant>, games: Vec<Rc<Game>>, baseline: usize) -> Self {
        let measures = Measure::all(&plan, &games);
        let totals = vec![Totals::new(&plan, &measures); games.len()];
        Self { plan, variants, baseline, measures, is_half_trained: false, games, totals }
    }

    /// Plays every match, or those that there is time for before Ctrl-C. `so_far` is shown it after each round.
    pub fn run(&mut self, trainer: &Trainer, so_far: &dyn Fn(&Self)) -> Result<(), Failure> {
        let bots = |game| self.plan.bots.iter().map(|bot| trainer.bot(game, bot).map(Some)).try_collect();
        let bots: Vec<_> = self.games.iter().map(bots).collect::<Result<_, Problems>>()?;
        self.is_half_trained = trainer.was_stopped();
        let matches = self.plan.matches().min(if self.is_half_trained { MATCHES_IN_A_HURRY } else { u64::MAX });
        let workers = &*trainer.workers;
        workers.begin("", matches);
        let played =
            rounds(workers, matches).try_for_each(|round| self.play(workers, round, &bots).map(|()| so_far(self)));
        workers.finish();
        played
    }

    fn play(&mut self, workers: &dyn Workers, round: Range<u64>, bots: &[Vec<Option<Bot>>]) -> Result<(), Failure> {
        let Self { plan, variants, baseline, measures, games, totals, .. } = self;
        let (has_failed, on_match) = (false.into(), &|| workers.count_matches(1));
        let queue = &Queue { plan, variants, baseline: *baseline, measures, bots, has_failed, on_match };
        let load_and_work = |share: Share| match Variant::load_all(queue.variants) {
            Err(_) if is_interrupted() => Ok(Vec::new()),
            games => queue.work(&games?, share),
        };
        let shares = gather(workers, round, |share| queue.work(games, share), load_and_work);
        let (shares, failures): (Vec<_>, Vec<_>) = shares.into_iter().partition_result();
        if let Some(failure) = failures.into_iter().min_by_key(|failure| failure.culprit) {
            return Err(failure);
        }
        shares.into_iter().for_each(|share| totals.iter_mut().zip(share).for_each(|(all, more)| all.merge(more)));
        Ok(())
    }

    /// How many matches were played under each variant.
    pub fn matches(&self) -> u64 {
        self.totals[0].matches
    }

    pub fn was_cut_short(&self) -> bool {
        self.is_half_trained || self.matches() < self.plan.matches()
    }

    pub fn figures(&self, variant: usize) -> Figures<'_> {
        Figures {
            plan: &self.plan,
            measures: &self.measures,
            game: &self.games[variant],
            totals: &self.totals[variant],
        }
    }

    /// Each measure that both the variant and the baseline give.
    pub fn shifts(&self, variant: usize) -> Vec<Shift<'_>> {
        let (before, after) = (self.figures(self.baseline), self.figures(variant));
        let gains = self.measures.iter().zip(&after.totals.gains).filter(|(_, gains)| gains.count > 0);
        gains
            .filter_map(|(measure, gains)| {
                let (before, after) = before.estimate(measure).zip(after.estimate(measure))?;
                Some(Shift { measure, before, after, difference: gains.difference() })
            })
            .collect()
    }
}

impl From<Problems> for Failure {
    fn from(problems: Problems) -> Self {
        Self { problems, culprit: None }
    }
}

impl Queue<'_> {
    fn work(&self, games: &[Rc<Game>], mut share: Share) -> Result<Vec<Totals>, Failure> {
        let mut totals = vec![Totals::new(self.plan, self.measures); games.len()];
        // Every earlier match is in hand by the time one fails, so the first failure is always found.
        while !self.has_failed.load(Ordering::Relaxed)
            && !is_interrupted()
            && let Some(number) = share.next()
        {
            let play = |at: usize| {
                let played = self.play(number, &games[at], &self.bots[at]);
                played.map_err(|problems| Failure { problems, culprit: Some((number, at)) })
            };
            let fights: Vec<Match> = match (0..games.len()).map(play).collect() {
                Ok(fights) => fights,
                Err(_) if is_interrupted() => break,
                Err(failure) => {
                    self.has_failed.store(true, Ordering::Relaxed);
                    return Err(failure);
                }
            };
            for (totals, fight) in totals.iter_mut().zip(&fights) {
                totals.add(self.plan, self.measures, self.plan.pair_of(number), [fight, &fights[self.baseline]]);
            }
            (self.on_match)();
        }
        Ok(totals)
    }

    fn play(&self, number: u64, game: &Rc<Game>, bots: &[Option<Bot>]) -> Result<Match, Problems> {
        let mut fight = Match::new(game, self.plan.setup(number))?;
        (fight.keeps_journal, fight.stats) = (false, Some(MatchStats::default()));
        fight.play(bots, u64::MAX)?;
        Ok(fight)
    }
}
