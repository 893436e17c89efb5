//! Stepping toward the goals, the farthest first, with one set of bots.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::dials::Dials;
use super::drafts::{Draft, Drafts};
use super::goal::{Goal, Quantity};
use super::race::{Beliefs, Race};
use super::results::Results;
use crate::script::is_interrupted;
use crate::text::Problems;

const MOST_STEPS_FOR_A_GOAL: u32 = 14;
/// A goal is given up after so many races in a row have found nothing.
const MOST_VAIN_RACES: u32 = 4;

/// The nearer the goals are, the more matches it takes to tell which way to go.
#[derive(Clone, Copy)]
pub struct Stage {
    /// For each goal.
    pub matches: u64,
    /// For each step, in the first round of a race.
    pub race: u64,
    /// How far inside its band a goal must be, in tolerances.
    pub margin: f64,
}

impl Stage {
    fn matches_for(&self, goal: &Goal) -> u64 {
        goal.share_of(self.matches)
    }
}

/// A draft, and how it came about.
#[derive(Clone)]
pub struct Progress {
    pub draft: Draft,
    /// For each dial that was turned, its steps in order.
    pub effects: BTreeMap<usize, Vec<Step>>,
}

#[derive(Clone)]
pub struct Step {
    from: i64,
    /// What it was taken for, and what it did to that.
    pub quantity: Quantity,
    pub effect: f64,
}

impl Progress {
    /// Moves to a draft, sharing its effect among the dials that turned. One that takes another's place takes its credit.
    fn take(&mut self, dials: &Dials, draft: Draft, quantity: &Quantity, mut effect: f64) {
        let values = |dial: usize| (dial, dials.value(&self.draft.settings, dial), dials.value(&draft.settings, dial));
        let turned = (0..dials.0.len()).map(values).filter(|(_, from, to)| from != to).collect_vec();
        let mut onward = Vec::new();
        for (dial, from, to) in turned {
            let steps = self.effects.entry(dial).or_default();
            match steps.pop_if(|last| last.from == to && last.quantity == *quantity) {
                Some(undone) => effect += undone.effect,
                None => onward.push((dial, from)),
            }
        }
        for &(dial, from) in &onward {
            let step = Step { from, quantity: quantity.clone(), effect: effect / onward.len() as f64 };
            self.effects.entry(dial).or_default().push(step);
        }
        self.move_to(draft);
    }

    fn move_to(&mut self, draft: Draft) {
        self.effects.retain(|dial, _| draft.settings.contains_key(dial));
        self.draft = draft;
    }
}

pub struct Search<'a, 'b> {
    pub drafts: &'a Drafts,
    pub results: &'a mut Results<'b>,
    pub goals: &'a [Goal],
    /// Whether a dial may be turned.
    pub is_free: &'a dyn Fn(usize) -> bool,
    /// It stops once so many matches have been played in all.
    pub budget: u64,
}

#[derive(Default)]
struct Effort {
    beliefs: Beliefs,
    steps: u32,
    vain_races: u32,
}

impl Search<'_, '_> {
    pub fn run(&mut self, mut progress: Progress, stages: &[Stage]) -> Result<Progress, Problems> {
        let mut efforts = self.goals.iter().map(|_| Effort::default()).collect_vec();
        for (at, stage) in stages.iter().enumerate() {
            while let Some((goal, value)) = self.farthest(&progress.draft, stage, &efforts)? {
                self.step(&mut progress, (&self.goals[goal], value), &mut efforts[goal], stage)?;
            }
            if at > 0 {
                self.take_back(&mut progress, &Stage { margin: stages[stages.len() - 1].margin, ..*stage })?;
            }
            efforts.iter_mut().for_each(|effort| effort.vain_races = effort.vain_races.min(MOST_VAIN_RACES - 1));
        }
        Ok(progress)
    }

    fn is_spent(&self) -> bool {
        is_interrupted() || self.results.matches() >= self.budget
    }

    fn shortfall(&mut self, draft: &Draft, goal: &Goal, stage: &Stage) -> Result<(f64, f64), Problems> {
        let value = self.results.measure(draft, goal, stage.matches_for(goal))?.value;
        Ok((goal.shortfall(value, stage.margin).abs() / goal.tolerance(), value))
    }

    fn farthest(&mut self, draft: &Draft, stage: &Stage, efforts: &[Effort]) -> Result<Option<(usize, f64)>, Problems> {
        let mut open = Vec::new();
        for (at, (goal, effort)) in self.goals.iter().zip(efforts).enumerate() {
            if effort.steps < MOST_STEPS_FOR_A_GOAL && effort.vain_races < MOST_VAIN_RACES && !self.is_spent() {
                let (shortfall, value) = self.shortfall(draft, goal, stage)?;
                let urgency = match goal.quantity {
                    // A match-up often mends itself as its fighters' rates do.
                    Quantity::MatchUp(_) => shortfall / 100.0,
                    // Raising takes fewer steps than lowering, since players turn from a weakened move to the next best.
                    _ if value < goal.band.low + goal.tolerance() => shortfall * 1.4,
                    _ => shortfall,
                };
                open.extend((shortfall > 0.0).then_some((urgency, at, value)));
            }
        }
        let farthest = open.into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
        Ok(farthest.filter(|_| !self.is_spent()).map(|(_, at, value)| (at, value)))
    }

    fn step(
        &mut self,
        progress: &mut Progress,
        (goal, value): (&Goal, f64),
        effort: &mut Effort,
        stage: &Stage,
    ) -> Result<(), Problems> {
        let (drafts, all) = (self.drafts, &self.drafts.dials.0);
        let owned_by = |owners: &[_]| {
            (0..all.len()).filter(|&dial| (self.is_free)(dial) && owners.contains(&all[dial].fighter)).collect_vec()
        };
        let dials = match (goal.fighters(), owned_by(&[None])) {
            ([], of_the_game) if !of_the_game.is_empty() && effort.vain_races == 0 => of_the_game,
            ([], _) => (0..all.len()).filter(|&dial| (self.is_free)(dial)).collect(),
            (fighters, _) => owned_by(&fighters.iter().copied().map(Some).collect_vec()),
        };
        let (results, beliefs, from) = (&mut *self.results, &mut effort.beliefs, &progress.draft);
        let first_matches = stage.race * u64::from(effort.vain_races.max(1));
        let (last_matches, settles) = (stage.matches_for(goal), effort.vain_races > 0);
        let Some((draft, effect)) =
            (Race { drafts, results, beliefs, goal, from, value, dials, first_matches, last_matches, settles })
                .run()?
        else {
            effort.vain_races += 1;
            return Ok(());
        };
        progress.take(&drafts.dials, draft, &goal.quantity, effect);
        (effort.steps, effort.vain_races) = (effort.steps + 1, 0);
        Ok(())
    }

    /// Undoes each step that later ones have made needless, those that did least first.
    fn take_back(&mut self, progress: &mut Progress, stage: &Stage) -> Result<(), Problems> {
        let steps = progress.effects.iter().filter_map(|(&dial, steps)| Some((dial, steps.last()?.clone())));
        for (dial, step) in steps.sorted_by(|a, b| a.1.effect.abs().total_cmp(&b.1.effect.abs())) {
            let owner = self.drafts.dials.0[dial].fighter;
            let is_touched =
                |goal: &&Goal| goal.fighters().is_empty() || owner.is_none_or(|it| goal.fighters().contains(&it));
            let touched = self.goals.iter().filter(is_touched).collect_vec();
            let Some(aim) = touched.iter().find(|goal| goal.quantity == step.quantity) else { continue };
            if self.is_spent() || !(self.is_free)(dial) {
                continue;
            }
            let (_, value) = self.shortfall(&progress.draft, aim, stage)?;
            let seems_needless = aim.shortfall(value - step.effect, stage.margin).abs() < 0.1 * aim.tolerance();
            let Some(Ok(draft)) = seems_needless.then(|| self.drafts.turned(&progress.draft, &[(dial, step.from)]))
            else {
                continue;
            };
            let shortfalls: Vec<_> = touched.iter().map(|goal| self.shortfall(&draft, goal, stage)).try_collect()?;
            if shortfalls.iter().all(|(shortfall, _)| *shortfall == 0.0) && !is_interrupted() {
                progress.effects.entry(dial).or_default().pop();
                progress.move_to(draft);
            }
        }
        Ok(())
    }
}
