//! Stepping toward the goals, the farthest first, with one set of bots.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::beliefs::Beliefs;
use super::budget::Stage;
use super::dials::Dials;
use super::drafts::{Draft, Drafts};
use super::goal::{Goal, Quantity};
use super::race::Race;
use super::results::{Results, Scrutiny};
use super::scoring::mean_and_variance;
use super::survey::{Subject, survey};
use crate::script::is_interrupted;
use crate::text::Problems;

const MOST_STEPS_FOR_A_GOAL: u32 = 14;
/// A goal is given up after so many races in a row have found nothing.
const MOST_VAIN_RACES: u32 = 4;
/// Even a fighter who is inside the band may come to need a step, as the others change.
const SURVEYED_MARGIN: f64 = 0.7;
const SURVEYED_STEPS: usize = 18;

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

struct Effort<'a> {
    beliefs: &'a mut Beliefs,
    steps: u32,
    vain_races: u32,
}

impl<'b> Search<'_, 'b> {
    /// `beliefs` has those of each goal.
    pub fn run(
        &mut self,
        mut progress: Progress,
        stages: &[Stage],
        beliefs: &mut [Beliefs],
    ) -> Result<Progress, Problems> {
        let mut efforts = beliefs.iter_mut().map(|beliefs| Effort { beliefs, steps: 0, vain_races: 0 }).collect_vec();
        for stage in stages {
            for goal in self.goals {
                if !self.is_spent() {
                    self.results.play_for(&progress.draft, &[goal], goal.share_of(stage.opening))?;
                }
            }
            self.survey(&progress.draft, &mut efforts, stage)?;
            while let Some((goal, value)) = self.farthest(&progress.draft, stage, &efforts)? {
                self.step(&mut progress, (&self.goals[goal], value), &mut efforts[goal], stage)?;
            }
            if stage.takes_back {
                self.take_back(&mut progress, stage)?;
            }
            efforts.iter_mut().for_each(|effort| effort.vain_races = effort.vain_races.min(MOST_VAIN_RACES - 1));
        }
        Ok(progress)
    }

    /// Learns what the likely steps do, for all the fighters who need any.
    fn survey(&mut self, draft: &Draft, efforts: &mut [Effort], stage: &Stage) -> Result<(), Problems> {
        let (mut subjects, mut beliefs) = (Vec::new(), Vec::new());
        for (goal, effort) in self.goals.iter().zip(efforts) {
            if stage.survey == 0 || !matches!(goal.quantity, Quantity::Rate(_)) || self.is_spent() {
                continue;
            }
            let (shortfall, value) = self.shortfall(draft, goal, &Stage { margin: SURVEYED_MARGIN, ..*stage })?;
            if shortfall > 0.0 {
                let steps = self.race(draft, (goal, value), effort, stage).likeliest(SURVEYED_STEPS);
                subjects.push(Subject::new(goal, value, &self.results.bouts(draft, goal, stage.matches)?, steps));
                beliefs.push(&mut *effort.beliefs);
            }
        }
        survey(self.drafts, self.results, draft, &mut subjects, stage.survey)?;
        subjects.into_iter().zip(beliefs).for_each(|(subject, beliefs)| subject.report_to(beliefs));
        Ok(())
    }

    fn is_spent(&self) -> bool {
        is_interrupted() || self.results.matches() >= self.budget
    }

    fn shortfall(&mut self, draft: &Draft, goal: &Goal, stage: &Stage) -> Result<(f64, f64), Problems> {
        let Stage { matches, doublings, margin, .. } = *stage;
        let value = self.results.scrutinise(draft, goal, Scrutiny { matches, doublings, margin, patience: 1.0 })?.value;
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
        let Some((draft, effect)) = self.race(&progress.draft, (goal, value), effort, stage).run()? else {
            effort.vain_races += 1;
            return Ok(());
        };
        progress.take(&self.drafts.dials, draft, &goal.quantity, effect);
        (effort.steps, effort.vain_races) = (effort.steps + 1, 0);
        Ok(())
    }

    fn race<'r>(
        &'r mut self,
        from: &'r Draft,
        (goal, value): (&'r Goal, f64),
        effort: &'r mut Effort,
        stage: &Stage,
    ) -> Race<'r, 'b> {
        let (drafts, all) = (self.drafts, &self.drafts.dials.0);
        let owned_by = |owners: &[_]| {
            (0..all.len()).filter(|&dial| (self.is_free)(dial) && owners.contains(&all[dial].fighter)).collect_vec()
        };
        let dials = match (goal.fighters(), owned_by(&[None])) {
            ([], of_the_game) if !of_the_game.is_empty() && effort.vain_races == 0 => of_the_game,
            ([], _) => (0..all.len()).filter(|&dial| (self.is_free)(dial)).collect(),
            (fighters, _) => owned_by(&fighters.iter().copied().map(Some).collect_vec()),
        };
        let first_matches = stage.race * u64::from(effort.vain_races.max(1));
        let (last_matches, settles) = (goal.share_of(stage.matches), effort.vain_races > 0);
        let (results, beliefs) = (&mut *self.results, &mut *effort.beliefs);
        Race { drafts, results, beliefs, goal, from, value, dials, first_matches, last_matches, settles }
    }

    /// Undoes each step that later ones have made needless, those that did least first.
    fn take_back(&mut self, progress: &mut Progress, stage: &Stage) -> Result<(), Problems> {
        if self.is_spent() {
            return Ok(());
        }
        let mut values: Vec<f64> =
            self.goals.iter().map(|goal| self.shortfall(&progress.draft, goal, stage).map(|it| it.1)).try_collect()?;
        let steps = progress.effects.iter().filter_map(|(&dial, steps)| Some((dial, steps.last()?.clone())));
        for (dial, step) in steps.sorted_by(|a, b| a.1.effect.abs().total_cmp(&b.1.effect.abs())) {
            let seems_needless = |(goal, value): (&Goal, &f64)| {
                goal.quantity == step.quantity && goal.shortfall(value - step.effect, stage.margin) == 0.0
            };
            if self.is_spent() || !(self.is_free)(dial) || !self.goals.iter().zip(&values).any(seems_needless) {
                continue;
            }
            let Ok(draft) = self.drafts.turned(&progress.draft, &[(dial, step.from)]) else { continue };
            let owner = self.drafts.dials.0[dial].fighter;
            let (mut after, mut is_needless) = (values.clone(), true);
            for (goal, value) in self.goals.iter().zip(&mut after) {
                if goal.fighters().is_empty() || owner.is_none_or(|it| goal.fighters().contains(&it)) {
                    // On the same seeds a small step changes few matches, so few are needed to show what it did.
                    let matches = goal.share_of(stage.matches / 2);
                    *value +=
                        mean_and_variance(&self.results.gains([&progress.draft, &draft], (goal, *value), matches)?).0;
                    is_needless &= goal.shortfall(*value, stage.margin) == 0.0;
                }
            }
            if is_needless && !is_interrupted() {
                values = after;
                progress.effects.entry(dial).or_default().pop();
                progress.move_to(draft);
            }
        }
        Ok(())
    }
}
