//! Looking for the fewest, smallest changes to numbers that bring fighters into a band of win rates.
//!
//! A search steps toward the goals with bots that are held still. The answer is then checked on seeds
//! that the search never saw, with bots that have learned the changed rules.

mod bout;
mod dials;
mod drafts;
mod goal;
mod outcome;
mod race;
mod results;
mod search;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

pub use goal::{Aims, Band, Goal, Quantity};
use itertools::Itertools;
pub use outcome::{Check, Edit, Fix, Line, Tuning};

use self::dials::Dials;
use self::drafts::{Draft, Drafts};
use self::results::Results;
use self::search::{Progress, Search, Stage};
use super::Estimate;
use super::explain::Explainer;
use super::judge::{Case, Judge};
use crate::bots::{Bot, BotName};
use crate::dice::mix;
use crate::game::Game;
use crate::learning::Trainer;
use crate::ruleset::ThingId;
use crate::script::is_interrupted;
use crate::text::Problems;

/// With many goals each must be well inside its band, or one would fail the check by luck alone.
const STAGES_FOR_MANY: [Stage; 3] = [
    Stage { matches: 600, race: 95, margin: 0.0 },
    Stage { matches: 1600, race: 114, margin: 0.2 },
    Stage { matches: 3400, race: 152, margin: 0.36 },
];
const STAGES_FOR_FEW: [Stage; 2] =
    [Stage { matches: 600, race: 110, margin: 0.1 }, Stage { matches: 1600, race: 170, margin: 0.45 }];
const FEW: usize = 4;
/// For each goal: under the bots that were tuned for, and under the other sort of play.
const CHECKS: [u64; 2] = [2200, 600];
/// The most that a search may play: so many, and so many more for each fighter.
const BUDGET: [u64; 2] = [20_000, 9_600];
/// A plan that broke a fighter is brought down to this.
const TAMED: Band = Band { low: 0.0, high: 0.65 };

pub struct Tuner<'a> {
    pub game: &'a Rc<Game>,
    pub trainer: &'a Trainer,
    pub seed: u64,
    /// Whose numbers may change. With nobody named it is everyone's, and the game's own.
    pub named: &'a [ThingId],
    pub bot: &'a str,
    /// The matches in which the system is learned, if not as many as usual.
    pub training: Option<u64>,
    pub aims: &'a Aims,
    pub keep: &'a [String],
}

struct Work<'a> {
    tuner: &'a Tuner<'a>,
    fighters: &'a [ThingId],
    drafts: &'a Drafts,
    goals: &'a [Goal],
    /// Whether the bot learns, so that it must be trained again for each draft and can hunt for plans.
    is_skilled: bool,
    matches: &'a Cell<u64>,
    /// Each search and each check takes the next seed.
    seeds: Cell<u64>,
}

impl Tuner<'_> {
    /// After Ctrl-C it gives the best that it has so far, unchecked.
    pub fn tune(&self) -> Result<Tuning, Problems> {
        let rules = &self.game.rules;
        let fighters = if self.named.is_empty() { rules.all("fighter") } else { self.named };
        let goals = &self.aims.goals(rules, fighters)?;
        let mut dials = Dials::of(self.game, fighters, self.named.is_empty());
        dials.keep(rules, self.keep)?;
        let is_skilled = matches!(BotName::read(rules, self.bot)?, BotName::Trained { .. });
        let drafts = &Drafts::new(self.game, dials)?;
        let work =
            Work { tuner: self, fighters, drafts, goals, is_skilled, matches: &0.into(), seeds: self.seed.into() };
        let tuning = work.tune();
        self.trainer.workers.finish();
        tuning
    }
}

impl<'a> Work<'a> {
    fn tune(&self) -> Result<Tuning, Problems> {
        let (Tuner { game, bot, seed, .. }, untouched) = (self.tuner, self.drafts.untouched());
        let mut results = self.results(&untouched, [bot; 2], "Tuning")?;
        let before =
            self.measure(&mut results, &untouched, STAGES_FOR_FEW[usize::from(self.goals.len() <= FEW)].matches)?;
        let plans = self.hunt(&untouched, if self.fighters.len() <= FEW { self.fighters } else { &[] })?;
        let start = Progress { draft: untouched, effects: BTreeMap::new() };
        let mut fixes = vec![self.fix(start.clone(), &mut results, plans.clone(), &[])?];
        let is_worth_another =
            |fix: &Fix| fix.is_reached() && !fix.edits.is_empty() && !plans.iter().any(Case::is_broken);
        while self.fighters.len() == 1
            && fixes.len() < if self.is_skilled { 2 } else { 3 }
            && fixes.iter().all(is_worth_another)
        {
            let spared = fixes
                .iter()
                .flat_map(|fix| fix.edits.iter().max_by(|a, b| a.size.total_cmp(&b.size)))
                .map(|it| it.dial)
                .collect_vec();
            fixes.push(self.fix(start.clone(), &mut results, plans.clone(), &spared)?);
        }
        let others = fixes.split_off(1).into_iter().filter(|it| it.is_reached() && !it.edits.is_empty());
        fixes.extend(others);
        fixes.sort_by_key(|fix| fix.steps);
        Ok(Tuning {
            game: (*game).clone(),
            goals: self.goals.to_vec(),
            bot: bot.to_string(),
            seed: *seed,
            before,
            was_broken: plans.iter().filter(|case| case.is_broken()).map(|case| case.fighter).collect(),
            to_redesign: self.to_redesign(&fixes[0])?,
            fixes,
            matches: self.matches.get(),
            was_stopped: self.was_stopped(),
        })
    }

    /// Searches and checks, and again if the check fails. `spared` are dials whose things it leaves alone.
    fn fix(
        &self,
        mut progress: Progress,
        first: &mut Results<'a>,
        mut plans: Vec<Case>,
        spared: &[usize],
    ) -> Result<Fix, Problems> {
        let dials = &self.drafts.dials.0;
        // The numbers of a fighter's own sheet are no one thing.
        let is_with = |a: usize, b: usize| {
            a == b || (dials[a].thing == dials[b].thing && dials[a].fighter != Some(dials[a].thing))
        };
        let (mut held, is_many) = (spared.to_vec(), self.goals.len() > FEW);
        let passes = match self.is_skilled {
            true if is_many => 5,
            _ if spared.is_empty() => 2 + usize::from(plans.iter().any(Case::is_broken)),
            _ => 1,
        };
        let (mut checks, mut later) = (Vec::new(), None);
        for _ in 0..passes {
            for case in plans.iter().filter(|case| case.is_broken()) {
                let before = progress.draft.settings.clone();
                progress = self.tame(progress, case, &|dial| !spared.iter().any(|&it| is_with(it, dial)))?;
                held.extend(
                    progress
                        .draft
                        .settings
                        .iter()
                        .filter(|&(dial, value)| before.get(dial) != Some(value))
                        .map(|(dial, _)| *dial),
                );
                later = Some(self.results(&progress.draft, [self.tuner.bot; 2], "Tuning")?);
            }
            let results = later.as_mut().unwrap_or(&mut *first);
            // A roster's passes share one budget, unless the bots change between them.
            let spent = if is_many && !self.is_skilled { 0 } else { self.matches.get() };
            let budget = spent + BUDGET[0] + BUDGET[1] * self.fighters.len() as u64;
            let is_free = &|dial| !held.iter().any(|&it| is_with(it, dial));
            let stages = if is_many { &STAGES_FOR_MANY[..] } else { &STAGES_FOR_FEW };
            self.tuner.trainer.workers.begin("Tuning", budget.saturating_sub(self.matches.get()));
            let was = progress.draft.settings.clone();
            progress =
                Search { drafts: self.drafts, results, goals: self.goals, is_free, budget }.run(progress, stages)?;
            if self.was_stopped() {
                checks.clear();
                break;
            }
            if was == progress.draft.settings && !checks.is_empty() {
                break;
            }
            let mut fresh = self.results(&progress.draft, [self.tuner.bot; 2], "Checking")?;
            checks = vec![self.check(&mut fresh, &progress.draft, self.tuner.bot, CHECKS[0])?];
            later = Some(fresh);
            let is_in_bands = checks[0].holds(self.goals);
            plans = if is_in_bands || !is_many { self.hunt_again(&progress, plans)? } else { Vec::new() };
            if is_in_bands && !plans.iter().any(Case::is_broken) {
                break;
            }
        }
        if !checks.is_empty() {
            let rules = &self.tuner.game.rules;
            let other = if self.is_skilled { Bot::usual_name(rules).to_owned() } else { self.skilled_bot() };
            let mut results = self.results(&progress.draft, [&other; 2], "Checking")?;
            checks.push(self.check(&mut results, &progress.draft, &other, CHECKS[1])?);
        }
        checks.retain(|_| !self.was_stopped());
        Ok(Fix::of(self.drafts, &progress, self.goals, checks, plans))
    }

    fn skilled_bot(&self) -> String {
        self.tuner.training.map_or("learned".into(), |matches| format!("learned:{matches}"))
    }

    /// Steps until the plan that broke a fighter no longer wins against its answer.
    fn tame(&self, progress: Progress, case: &Case, is_free: &dyn Fn(usize) -> bool) -> Result<Progress, Problems> {
        let Some([plan, answer]) = case.answered.as_ref().map(|it| &it.bots) else { return Ok(progress) };
        let mut results = self.results(&progress.draft, [plan, answer], "Taming the plan")?;
        let goals = &[Goal::rate(&self.tuner.game.rules, case.fighter, TAMED)];
        let budget = self.matches.get() + BUDGET[0];
        Search { drafts: self.drafts, results: &mut results, goals, is_free, budget }
            .run(progress, &STAGES_FOR_FEW[..1])
    }

    /// An empty store of results on a seed of its own, for bots that have learned a draft.
    fn results(&self, draft: &Draft, bots: [&str; 2], task: &str) -> Result<Results<'a>, Problems> {
        let trainer = self.tuner.trainer;
        let trained = [trainer.bot(&draft.game, bots[0])?, trainer.bot(&draft.game, bots[1])?];
        self.seeds.set(mix(self.seeds.get(), 1));
        trainer.workers.begin(task, CHECKS[0] * self.fighters.len().div_ceil(2) as u64);
        Ok(Results::new(
            &*trainer.workers,
            &self.drafts.dials,
            (trained, bots[0] == bots[1]),
            self.seeds.get(),
            self.matches,
        ))
    }

    fn measure(&self, results: &mut Results, draft: &Draft, matches: u64) -> Result<Vec<Estimate>, Problems> {
        self.goals.iter().map(|goal| results.measure(draft, goal, goal.share_of(matches))).collect()
    }

    fn check(&self, results: &mut Results, draft: &Draft, bot: &str, matches: u64) -> Result<Check, Problems> {
        Ok(Check { bot: bot.to_owned(), values: self.measure(results, draft, matches)? })
    }

    fn hunt(&self, draft: &Draft, fighters: &[ThingId]) -> Result<Vec<Case>, Problems> {
        let Tuner { trainer, training, seed, .. } = *self.tuner;
        let judge = Judge { game: &draft.game, trainer, seed, matches_a_foe: None, training };
        let hunt = |&fighter: &ThingId| {
            let mut case = Case { fighter, casual: None, skilled: None, plan: None, answered: None };
            judge.hunt(&mut case, 1)?;
            self.matches.set(self.matches.get() + case.showings().map(|it| it.tally.matches()).sum::<u64>());
            Ok(case)
        };
        fighters.iter().filter(|_| self.is_skilled).map(hunt).collect()
    }

    /// A fighter who had no strong plan, and has only been weakened, has none now.
    fn hunt_again(&self, progress: &Progress, earlier: Vec<Case>) -> Result<Vec<Case>, Problems> {
        let is_weakened = |fighter: ThingId| {
            progress
                .effects
                .values()
                .flatten()
                .all(|step| step.quantity == Quantity::Rate(fighter) && step.effect < 0.0)
        };
        let safe =
            earlier.into_iter().filter(|case| !case.has_strong_plan() && is_weakened(case.fighter)).collect_vec();
        let rest = self.fighters.iter().copied().filter(|&it| safe.iter().all(|case| case.fighter != it)).collect_vec();
        Ok([self.hunt(&progress.draft, &rest)?, safe].concat())
    }

    /// For each of a few fighters who are still too strong, the part that is worth most to them.
    fn to_redesign(&self, fix: &Fix) -> Result<Vec<(ThingId, String)>, Problems> {
        let Some(check) = fix.checks.first().filter(|_| !self.was_stopped()) else { return Ok(Vec::new()) };
        let broken = fix
            .plans
            .iter()
            .filter(|case| case.is_broken())
            .filter_map(|it| Some((it.fighter, it.answered.as_ref()?.bots.clone())));
        let strong = self.goals.iter().zip(&check.values).filter_map(|(goal, rate)| match goal.quantity {
            Quantity::Rate(fighter) if rate.value > goal.band.high + goal.tolerance() => {
                Some((fighter, [0, 1].map(|_| check.bot.clone())))
            }
            _ => None,
        });
        let mainstay = |(fighter, bots): (ThingId, [String; 2])| {
            let explainer =
                Explainer { game: &fix.game, trainer: self.tuner.trainer, bots, seed: self.tuner.seed, matches: 300 };
            let explanation = explainer.explain(fighter)?;
            self.matches.set(self.matches.get() + explanation.matches);
            Ok(explanation.mainstay().map(|worth| (fighter, worth.parts[0].name.clone())))
        };
        broken.chain(strong).unique_by(|(fighter, _)| *fighter).take(FEW).map(mainstay).flatten_ok().collect()
    }

    fn was_stopped(&self) -> bool {
        is_interrupted() || self.tuner.trainer.was_stopped()
    }
}
