//! What each step toward a goal is believed to do.

use std::collections::{BTreeMap, BTreeSet};

use super::dials::Dials;
use super::goal::Goal;

/// Dials, each with how far it is turned.
pub type Turns = Vec<(usize, i64)>;

#[derive(Debug, Clone, Copy)]
pub struct Belief {
    pub effect: f64,
    pub variance: f64,
}

/// What matches have shown of the steps toward one goal.
#[derive(Default)]
pub struct Beliefs {
    pub known: BTreeMap<Turns, Belief>,
    /// For each step that has run since one was last taken: what was believed before, and in how many matches it ran.
    /// A second race plays the same matches, which must not count twice.
    pub trials: BTreeMap<Turns, (Belief, u64)>,
    /// The dials that have been turned for this goal.
    pub turned: BTreeSet<usize>,
}

impl Belief {
    /// How much nearer to its aim the step would bring a goal from a value. `hope` is in standard errors.
    pub fn promise(self, goal: &Goal, value: f64, hope: f64) -> f64 {
        let (miss, doubt) = (goal.shortfall(value + self.effect, 1.0).abs(), self.variance.sqrt());
        let miss = if hope > 0.0 { (miss - hope * doubt).max(0.3 * doubt) } else { libm::hypot(miss, doubt) };
        goal.shortfall(value, 1.0).abs() - miss
    }

    /// The same, less sure by a share of its effect and by an amount.
    pub fn doubted(self, share: f64, amount: f64) -> Self {
        Self { variance: self.variance + (share * self.effect).powi(2) + amount.powi(2), ..self }
    }
}

impl Beliefs {
    /// Once a step is taken the others may not do quite what they did, least of all those on the same thing.
    pub fn note_taken(&mut self, dials: &Dials, taken: &Turns, belief: Belief, tolerance: f64) {
        let mut halves = Vec::new();
        self.known.retain(|turns, whole| {
            let rest = other_half(turns, taken).filter(|_| dials.is_on_one_thing(turns));
            let left = Belief { effect: whole.effect - belief.effect, variance: whole.variance + belief.variance };
            halves.extend(rest.map(|turn| (vec![turn], left)));
            let (share, amount) = if dials.share_a_thing(turns, taken) { (0.5, 0.4) } else { (0.2, 0.1) };
            *whole = whole.doubted(share, amount * tolerance);
            turns.len() == 1 || !turns.iter().any(|it| taken.contains(it))
        });
        let back = taken.iter().map(|&(dial, by)| (dial, -by)).collect();
        let settled = halves.into_iter().chain([(back, Belief { effect: -belief.effect, ..belief })]);
        self.known.extend(settled.map(|(turns, it)| (turns, it.doubted(0.2, 0.1 * tolerance))));
        self.turned.extend(taken.iter().map(|it| it.0));
        self.trials.clear();
    }

    /// The bots have changed, or the seeds have shown the search to be wrong.
    pub fn shake(&mut self, tolerance: f64) {
        self.known.values_mut().for_each(|it| *it = it.doubted(0.5, 0.3 * tolerance));
        self.trials.clear();
    }
}

/// What is left of a step of two turns, once one of them has been taken.
fn other_half(turns: &Turns, taken: &Turns) -> Option<(usize, i64)> {
    match (turns.as_slice(), taken.as_slice()) {
        (&[one, other], &[it]) if it == one => Some(other),
        (&[one, other], &[it]) if it == other => Some(one),
        _ => None,
    }
}
