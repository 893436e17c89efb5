//! From what was asked for to the fixes that are offered.

use std::collections::BTreeMap;
use std::rc::Rc;

use itertools::Itertools;

use super::budget::{Budget, FEW};
use super::dials::Dials;
use super::drafts::Drafts;
use super::goal::Aims;
use super::outcome::{Fix, Tuning};
use super::search::Progress;
use super::work::{SUSPICIOUS, Work};
use crate::bots::{Aim, Bot, BotName, Lesson};
use crate::game::Game;
use crate::lab::judge::Case;
use crate::learning::Trainer;
use crate::ruleset::ThingId;
use crate::text::Problems;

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
    /// Whether to tune for the mean of casual and skilled play, and stop at a fix that suits each.
    pub is_for_both: bool,
}

impl Tuner<'_> {
    /// After Ctrl-C it gives the best that it has so far, unchecked. `so_far` is shown each stage's figures.
    pub fn tune(&self, so_far: &dyn Fn(&Tuning)) -> Result<Tuning, Problems> {
        let Self { game, trainer, bot, training, seed, .. } = *self;
        let rules = &game.rules;
        let fighters = if self.named.is_empty() { rules.all("fighter") } else { self.named };
        let goals = &self.aims.goals(rules, fighters)?;
        let mut dials = Dials::of(game, fighters, self.named.is_empty());
        dials.keep(rules, self.keep)?;
        let is_skilled = matches!(BotName::read(rules, bot)?, BotName::Trained { .. });
        let skilled_bot = Lesson { aim: Aim::Play, budget: training }.name(rules);
        let work = Work {
            trainer,
            training,
            fighters,
            drafts: &Drafts::new(game, dials)?,
            goals,
            bot,
            other_bot: if is_skilled { Bot::usual_name(rules) } else { &skilled_bot },
            is_for_both: self.is_for_both,
            is_skilled,
            budget: Budget::of(fighters.len(), is_skilled || self.is_for_both),
            matches: &0.into(),
            seeds: seed.into(),
        };
        let tuning = self.offer(&work, so_far);
        trainer.workers.finish();
        tuning
    }

    fn offer(&self, work: &Work<'_>, so_far: &dyn Fn(&Tuning)) -> Result<Tuning, Problems> {
        let start = Progress { draft: work.drafts.untouched(), effects: BTreeMap::new() };
        let (mut results, is_few) = (work.tuned_results(&start.draft, "Tuning")?, work.fighters.len() <= FEW);
        let before =
            work.check(&mut results, &start.draft, self.bot, work.budget.stages[usize::from(is_few)].matches)?.values;
        let mut tuning = Tuning {
            game: self.game.clone(),
            goals: work.goals.to_vec(),
            bot: work.tuned_bots(),
            is_for_both: self.is_for_both,
            seed: self.seed,
            before,
            was_broken: Vec::new(),
            fixes: vec![Fix::of(work.drafts, &start, work.goals, Vec::new(), Vec::new())],
            to_redesign: Vec::new(),
            matches: 0,
            was_stopped: false,
        };
        so_far(&tuning);
        let suspects = work.fighters.iter().zip(&tuning.before).filter(|(_, rate)| is_few && rate.value >= SUSPICIOUS);
        let mut plans = work.hunt(&start.draft, &suspects.map(|(fighter, _)| *fighter).collect_vec())?;
        let mut fix = work.fix(start.clone(), &mut results, &plans)?;
        // A plan that only the last hunt found was there from the start, so begin again by taming it.
        if !plans.iter().any(Case::is_broken) && fix.plans.iter().any(Case::is_broken) && is_few {
            plans = work.hunt(&start.draft, work.fighters)?;
            if plans.iter().any(Case::is_broken) {
                fix = work.fix(start.clone(), &mut results, &plans)?;
            }
        }
        tuning.was_broken = plans.iter().filter(|case| case.is_broken()).map(|case| case.fighter).collect();
        (tuning.to_redesign, tuning.fixes) = (work.to_redesign(&fix, &tuning.before)?, vec![fix]);
        let is_good = |fix: &Fix| fix.is_reached() && !fix.edits.is_empty();
        let is_wanted = |fix: &Fix| self.is_for_both && fix.suits_both(work.goals);
        while work.fighters.len() == 1
            && tuning.was_broken.is_empty()
            && tuning.fixes.len() < work.budget.fixes
            && !tuning.fixes.iter().any(is_wanted)
            && tuning.fixes.iter().all(is_good)
        {
            so_far(&tuning);
            let largest =
                tuning.fixes.iter().filter_map(|fix| fix.edits.iter().max_by(|a, b| a.size.total_cmp(&b.size)));
            let spared = largest.map(|it| it.dial).collect_vec();
            tuning.fixes.push(work.other_fix(start.clone(), &mut results, &spared)?);
        }
        let others = tuning.fixes.split_off(1).into_iter().filter(is_good);
        tuning.fixes.extend(others);
        // Under skilled play only the first has been hunted through, so it stays first.
        if !work.is_skilled {
            tuning.fixes.sort_by_key(|fix| (!is_wanted(fix), fix.steps));
        }
        Ok(Tuning { matches: work.matches.get(), was_stopped: self.trainer.should_stop(), ..tuning })
    }
}
