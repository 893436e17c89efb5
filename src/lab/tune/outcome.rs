//! What the tuner hands back.

use std::rc::Rc;

use itertools::Itertools;

use super::drafts::Drafts;
use super::goal::{Goal, Quantity};
use super::search::Progress;
use crate::game::Game;
use crate::lab::judge::Case;
use crate::lab::{Estimate, FEWEST_TO_JUDGE};
use crate::ruleset::ThingId;

pub struct Tuning {
    pub game: Rc<Game>,
    pub goals: Vec<Goal>,
    pub bot: String,
    /// Whether that is two bots, and `before` and each fix's first check are their mean.
    pub is_for_both: bool,
    pub seed: u64,
    /// For each goal.
    pub before: Vec<Estimate>,
    pub was_broken: Vec<ThingId>,
    /// The best found, or several that reach the goals, the smallest first.
    pub fixes: Vec<Fix>,
    /// Fighters whom numbers did not mend, each with the part that is worth most to them.
    pub to_redesign: Vec<(ThingId, String)>,
    /// Those that were played to measure. A bot's training is not counted.
    pub matches: u64,
    pub was_stopped: bool,
}

pub struct Fix {
    /// The rules with it.
    pub game: Rc<Game>,
    pub edits: Vec<Edit>,
    pub lines: Vec<Line>,
    /// The things that `check` would now doubt, and why. The fix says that they are meant.
    pub doubts: Vec<(ThingId, String)>,
    pub steps: u64,
    /// On fresh seeds: under the bots that it was tuned for, and then under each sort of play that those were not.
    pub checks: Vec<Check>,
    /// Each fighter's best plan under it, where one was hunted for.
    pub plans: Vec<Case>,
    is_in_bands: bool,
}

/// One number that is changed.
pub struct Edit {
    pub thing: ThingId,
    pub field: String,
    pub address: String,
    pub from: i64,
    pub to: i64,
    pub(super) dial: usize,
    /// How much it did, whatever toward.
    pub(super) size: f64,
}

/// One declaration.
pub struct Line {
    pub text: String,
    pub was: String,
    /// What it did toward each goal that it was made for.
    pub effects: Vec<(Quantity, f64)>,
}

pub struct Check {
    pub bot: String,
    /// For each goal.
    pub values: Vec<Estimate>,
}

impl Check {
    pub fn holds(&self, goals: &[Goal]) -> bool {
        goals.iter().zip(&self.values).all(|(goal, it)| it.readings >= FEWEST_TO_JUDGE && goal.band.holds(it.value))
    }
}

impl Fix {
    pub(super) fn of(
        drafts: &Drafts,
        progress: &Progress,
        goals: &[Goal],
        checks: Vec<Check>,
        plans: Vec<Case>,
    ) -> Self {
        let (Progress { draft, effects }, dials) = (progress, &drafts.dials);
        let effects_of = |dial: &usize| effects.get(dial).into_iter().flatten();
        let edit = |(&dial, &to): (&usize, &i64)| {
            let (it, size) = (&dials.0[dial], effects_of(&dial).map(|step| step.effect.abs()).sum());
            Edit {
                thing: it.thing,
                field: it.field.clone(),
                address: it.address.clone(),
                from: it.literal.value,
                to,
                dial,
                size,
            }
        };
        let lines = dials.rewritten(&drafts.original.rules, &draft.settings).into_iter().flatten().map(|it| {
            let all = it.dials.iter().flat_map(effects_of).map(|step| (step.quantity.clone(), step.effect));
            let effects = all.coalesce(|a, b| if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) }).collect();
            Line { text: it.text, was: it.was, effects }
        });
        let doubts = drafts.new_complaints(&draft.game, draft.game.rules.all("fighter")).into_iter().flatten();
        Self {
            game: draft.game.clone(),
            edits: draft.settings.iter().map(edit).collect(),
            lines: lines.collect(),
            doubts: doubts.map(|it| (it.thing, it.text)).unique_by(|(thing, _)| *thing).collect(),
            steps: dials.steps(&draft.settings),
            is_in_bands: checks.first().is_some_and(|check| check.holds(goals)),
            checks,
            plans,
        }
    }

    pub fn is_reached(&self) -> bool {
        self.is_in_bands && !self.plans.iter().any(Case::is_broken)
    }

    /// Whether it is reached, and leaves each win rate near its band in both sorts of play.
    pub fn suits_both(&self, goals: &[Goal]) -> bool {
        let is_near = |(goal, it): (&Goal, &Estimate)| {
            !matches!(goal.quantity, Quantity::Rate(_)) || goal.band.widened().holds(it.value)
        };
        self.is_reached() && self.checks.iter().all(|check| goals.iter().zip(&check.values).all(is_near))
    }

    /// Under casual play and skilled play, in either order.
    pub fn checks_of_each_play(&self) -> &[Check] {
        &self.checks[self.checks.len().saturating_sub(2)..]
    }
}
