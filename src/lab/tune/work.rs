//! Making one fix: taming any plan, searching, and checking on fresh seeds.

use std::cell::Cell;

use itertools::Itertools;

use super::beliefs::Beliefs;
use super::budget::{Budget, FEW, Stage};
use super::drafts::{Draft, Drafts};
use super::goal::{Band, Goal, Quantity};
use super::outcome::{Check, Fix};
use super::results::{Results, Scrutiny};
use super::search::{Progress, Search};
use crate::dice::mix;
use crate::lab::Estimate;
use crate::lab::explain::Explainer;
use crate::lab::judge::{Case, Judge};
use crate::learning::Trainer;
use crate::ruleset::ThingId;
use crate::text::Problems;

/// A fighter who wins this much may be broken, so their plan is hunted for before anything is changed.
pub const SUSPICIOUS: f64 = 0.8;
/// A plan that broke a fighter is brought down to this.
const TAMED: Band = Band { low: 0.0, high: 0.65 };
/// For each goal, under the sort of play that was not tuned for.
const OTHER_CHECK: u64 = 600;
/// For each goal and each sort of play, where it was tuned for their mean.
const CHECK_OF_EACH: u64 = 1000;

pub struct Work<'a> {
    pub trainer: &'a Trainer,
    pub training: Option<u64>,
    pub fighters: &'a [ThingId],
    pub drafts: &'a Drafts,
    pub goals: &'a [Goal],
    pub bot: &'a str,
    /// The other sort of play.
    pub other_bot: &'a str,
    /// Whether it is tuned for the mean of the two.
    pub is_for_both: bool,
    /// Whether the bot learns, so that it must be trained again for each draft and can hunt for plans.
    pub is_skilled: bool,
    pub budget: Budget,
    pub matches: &'a Cell<u64>,
    /// Each search, check and hunt takes the next seed.
    pub seeds: Cell<u64>,
}

impl<'a> Work<'a> {
    /// Searches and checks, and again if the check fails. `first` has the results under the rules as they were.
    pub fn fix(&self, mut progress: Progress, first: &mut Results<'a>, plans: &[Case]) -> Result<Fix, Problems> {
        let (mut later, mut check, mut passes) = (None, None, self.budget.passes);
        for case in plans.iter().filter(|case| case.is_broken()) {
            progress = self.tame(progress, case)?;
            later = Some(self.tuned_results(&progress.draft, "Tuning")?);
            passes = &passes[..1];
        }
        let (held, start) = (progress.draft.settings.keys().copied().collect_vec(), self.matches.get());
        let (mut stages, mut beliefs) = (self.budget.stages, self.no_beliefs());
        for &matches in passes {
            let (was, budget) = (progress.draft.settings.clone(), start + self.for_all_goals(matches));
            let results = later.as_mut().unwrap_or(&mut *first);
            progress = self.search(progress, results, &held, budget, (stages, &mut beliefs))?;
            if self.trainer.should_stop() || (was == progress.draft.settings && check.is_some()) {
                break;
            }
            let fresh = later.insert(self.tuned_results(&progress.draft, "Checking")?);
            if check.insert(self.check_closely(fresh, &progress.draft)?).holds(self.goals) {
                break;
            }
            // The check has measured finely already, and the search goes on from its matches.
            stages = &stages[stages.len() - 1..];
            beliefs.iter_mut().zip(self.goals).for_each(|(it, goal)| it.shake(goal.tolerance()));
        }
        // A hunt is slow. It is wasted on a roster that has missed anyway, and on a fighter who plainly wins too much.
        let mut rates = check.iter().flat_map(|it| &it.values[..self.fighters.len()]);
        let is_in_doubt = self.fighters.len() <= FEW && !rates.any(|it| it.value >= SUSPICIOUS);
        let is_worth_hunting = is_in_doubt || check.as_ref().is_some_and(|it| it.holds(self.goals));
        let plans = self.hunt(&progress.draft, if is_worth_hunting { self.fighters } else { &[] })?;
        self.conclude(&progress, check, plans, &progress.draft)
    }

    /// A fix that leaves alone the things of some dials. To save time, no bot is trained for it.
    pub fn other_fix(&self, start: Progress, first: &mut Results<'a>, spared: &[usize]) -> Result<Fix, Problems> {
        let (untouched, budget) =
            (start.draft.clone(), self.matches.get() + self.for_all_goals(self.budget.passes[0]) * 2 / 3);
        let progress = self.search(start, first, spared, budget, (self.budget.stages, &mut self.no_beliefs()))?;
        let check = self.check_closely(&mut self.tuned_results(&untouched, "Checking")?, &progress.draft)?;
        self.conclude(&progress, Some(check), Vec::new(), &untouched)
    }

    /// Adds a check under each sort of play that has had none to itself, by bots that have learned `trained_on`.
    fn conclude(
        &self,
        progress: &Progress,
        check: Option<Check>,
        plans: Vec<Case>,
        trained_on: &Draft,
    ) -> Result<Fix, Problems> {
        let mut checks = Vec::from_iter(check);
        let (bots, matches) = match self.is_for_both {
            true => (&[self.bot, self.other_bot][..], CHECK_OF_EACH),
            false => (&[self.other_bot][..], OTHER_CHECK),
        };
        for &bot in bots.iter().take_while(|_| !self.trainer.should_stop()) {
            let results = &mut self.results(trained_on, &[[bot; 2]], "Checking")?;
            checks.push(self.check(results, &progress.draft, bot, matches)?);
        }
        checks.retain(|_| !self.trainer.should_stop());
        Ok(Fix::of(self.drafts, progress, self.goals, checks, plans))
    }

    fn for_all_goals(&self, matches: u64) -> u64 {
        self.goals.iter().map(|goal| goal.share_of(matches)).sum()
    }

    fn no_beliefs(&self) -> Vec<Beliefs> {
        self.goals.iter().map(|_| Beliefs::default()).collect()
    }

    fn search(
        &self,
        progress: Progress,
        results: &mut Results,
        held: &[usize],
        budget: u64,
        (stages, beliefs): (&[Stage], &mut [Beliefs]),
    ) -> Result<Progress, Problems> {
        let dials = &self.drafts.dials.0;
        // A move is held whole, but the numbers of a fighter's own sheet are held one by one.
        let is_with = |a: usize, b: usize| {
            a == b || (dials[a].thing == dials[b].thing && dials[a].fighter != Some(dials[a].thing))
        };
        let is_free = &|dial| !held.iter().any(|&it| is_with(it, dial));
        self.trainer.workers.begin("Tuning", budget.saturating_sub(self.matches.get()));
        Search { drafts: self.drafts, results, goals: self.goals, is_free, budget }.run(progress, stages, beliefs)
    }

    /// Steps until the plan that broke a fighter no longer wins against its answer.
    fn tame(&self, progress: Progress, case: &Case) -> Result<Progress, Problems> {
        let Some([plan, answer]) = case.answered.as_ref().map(|it| &it.bots) else { return Ok(progress) };
        let results = &mut self.results(&self.drafts.untouched(), &[[plan, answer]], "Taming the plan")?;
        let goals = &[Goal::rate(&self.drafts.original.rules, case.fighter, TAMED)];
        let budget = self.matches.get() + self.budget.passes[0];
        Search { drafts: self.drafts, results, goals, is_free: &|_| true, budget }.run(
            progress,
            &self.budget.stages[..1],
            &mut [Beliefs::default()],
        )
    }

    fn next_seed(&self) -> u64 {
        self.seeds.set(mix(self.seeds.get(), 1));
        self.seeds.get()
    }

    /// What the bots that it is tuned for are called.
    pub fn tuned_bots(&self) -> String {
        if self.is_for_both { format!("{} and {}", self.bot, self.other_bot) } else { self.bot.to_owned() }
    }

    pub fn tuned_results(&self, draft: &Draft, task: &str) -> Result<Results<'a>, Problems> {
        self.results(draft, &[[self.bot; 2], [self.other_bot; 2]][..=usize::from(self.is_for_both)], task)
    }

    /// An empty store of results on a seed of its own, for bots that have learned a draft.
    fn results(&self, draft: &Draft, bots: &[[&str; 2]], task: &str) -> Result<Results<'a>, Problems> {
        let trainer = self.trainer;
        let train = |[one, other]: &[&str; 2]| Ok([trainer.bot(&draft.game, one)?, trainer.bot(&draft.game, other)?]);
        let trained = bots.iter().map(train).collect::<Result<_, Problems>>()?;
        trainer.workers.begin(task, self.budget.check * self.fighters.len().div_ceil(2) as u64);
        Ok(Results::new(
            &*trainer.workers,
            &self.drafts.dials,
            (trained, bots.iter().all(|[one, other]| one == other)),
            self.next_seed(),
            self.matches,
        ))
    }

    pub fn check(&self, results: &mut Results, draft: &Draft, bot: &str, matches: u64) -> Result<Check, Problems> {
        let values =
            self.goals.iter().map(|goal| results.measure(draft, goal, goal.share_of(matches))).try_collect()?;
        Ok(Check { bot: bot.to_owned(), values })
    }

    /// The check that decides. Its matches go to the goals that are hardest to call.
    fn check_closely(&self, results: &mut Results, draft: &Draft) -> Result<Check, Problems> {
        // A miss is measured longer before it is believed, since it costs another search and another check.
        let how = Scrutiny { matches: self.budget.check, doublings: self.budget.doublings, margin: 0.0, patience: 3.0 };
        let values = self.goals.iter().map(|goal| results.scrutinise(draft, goal, how)).try_collect()?;
        Ok(Check { bot: self.tuned_bots(), values })
    }

    pub fn hunt(&self, draft: &Draft, fighters: &[ThingId]) -> Result<Vec<Case>, Problems> {
        let (trainer, training, seed) = (self.trainer, self.training, self.next_seed());
        let judge = Judge { game: &draft.game, trainer, seed, matches_a_foe: None, training };
        let hunt = |&fighter: &ThingId| {
            let mut case = Case::new(fighter);
            judge.hunt(&mut case, 1)?;
            self.matches.set(self.matches.get() + case.showings().map(|it| it.tally.matches()).sum::<u64>());
            Ok(case)
        };
        fighters.iter().filter(|_| self.is_skilled).map(hunt).collect()
    }

    /// For each of a few fighters who are still too strong, the part that is worth most to them.
    pub fn to_redesign(&self, fix: &Fix, before: &[Estimate]) -> Result<Vec<(ThingId, String)>, Problems> {
        let Some(check) = fix.checks.first().filter(|_| !self.trainer.should_stop()) else { return Ok(Vec::new()) };
        let broken = fix
            .plans
            .iter()
            .filter(|case| case.is_broken())
            .filter_map(|it| Some((it.fighter, it.answered.as_ref()?.bots.clone())));
        let strong = itertools::izip!(self.goals, before, &check.values).filter_map(|(goal, before, after)| match goal
            .quantity
        {
            Quantity::Rate(fighter) if before.value.min(after.value) > goal.band.high + goal.tolerance() => {
                Some((fighter, [self.bot; 2].map(str::to_owned)))
            }
            _ => None,
        });
        let mainstay = |(fighter, bots): (ThingId, [String; 2])| {
            let explainer =
                Explainer { game: &fix.game, trainer: self.trainer, bots, seed: self.next_seed(), matches: 200 };
            let explanation = explainer.explain_roughly(fighter)?;
            self.matches.set(self.matches.get() + explanation.matches);
            Ok(explanation.mainstay().map(|worth| (fighter, worth.parts[0].name.clone())))
        };
        broken.chain(strong).unique_by(|(fighter, _)| *fighter).take(FEW).map(mainstay).flatten_ok().collect()
    }
}
