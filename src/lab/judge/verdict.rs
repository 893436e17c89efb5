//! From a fighter's rates to a verdict.

use super::{Case, Showing};
use crate::lab::{Estimate, FEWEST_TO_JUDGE};

/// A lead of ten points over an even share is too much, once it is surely more than five.
const TOO_MUCH: f64 = 0.10;
const SURELY: f64 = 0.05;
pub const FAIR_RATES: [f64; 2] = [0.5 - TOO_MUCH, 0.5 + TOO_MUCH];
/// A fighter is fair only if their lead is surely less than this.
const AT_MOST: f64 = 0.15;
/// What a plan must still win against its answer to be broken, and the least that its interval may allow.
const BROKEN: f64 = 0.9;
const SURELY_BROKEN: f64 = 0.85;
/// A plan that surely wins more than this against its answer matters, though it breaks nothing.
const STRONG_PLAN: f64 = 0.75;
/// So does one that surely adds this much to skilled play.
const MUCH_BETTER: f64 = 0.15;
/// The foes learn an answer to any plan that wins this much, in case it is stronger than it seems.
const WORTH_ANSWERING: f64 = 0.7;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ruling {
    Broken,
    TooStrong,
    DependsOnPlay,
    Fair,
    TooWeak,
    Unsure,
}

impl Ruling {
    pub fn words(self) -> &'static str {
        match self {
            Self::Broken => "broken",
            Self::TooStrong => "too strong",
            Self::DependsOnPlay => "depends on play",
            Self::Fair => "fair",
            Self::TooWeak => "too weak",
            Self::Unsure => "unsure",
        }
    }

    /// What one rate says by itself.
    pub fn of(rate: Estimate) -> Self {
        let [lead, least, most] = [rate.value, rate.low, rate.high].map(|it| it - 0.5);
        match lead {
            _ if rate.readings < FEWEST_TO_JUDGE => Self::Unsure,
            _ if lead > TOO_MUCH && least > SURELY => Self::TooStrong,
            _ if lead < -TOO_MUCH && most < -SURELY => Self::TooWeak,
            _ if least > -AT_MOST && most < AT_MOST => Self::Fair,
            _ => Self::Unsure,
        }
    }

    /// Two rates on either side of a line do not disagree unless there is a gap between their intervals.
    fn of_both(casual: Estimate, skilled: Estimate) -> Self {
        match [casual, skilled].map(Self::of) {
            [one, other] if one == other => one,
            _ if casual.readings.min(skilled.readings) < FEWEST_TO_JUDGE => Self::Unsure,
            _ if !casual.overlaps(&skilled) => Self::DependsOnPlay,
            [_, Self::Fair] | [Self::Fair, _] if (casual.value + skilled.value - 1.0).abs() <= 2.0 * TOO_MUCH => {
                // Wide intervals can overlap though one rate is far out.
                if [casual, skilled].iter().all(|it| (it.value - 0.5).abs() < AT_MOST) {
                    Self::Fair
                } else {
                    Self::Unsure
                }
            }
            [Self::Fair, other] | [other, Self::Fair] => other,
            _ => Self::Unsure,
        }
    }
}

impl Case {
    /// The plan against the foes who did better against it. None until they have had their chance to learn.
    pub fn tested_plan(&self) -> Option<&Showing> {
        let plan = self.plan.as_ref()?;
        match &self.answered {
            Some(answered) => Some(if answered.rate.value <= plan.rate.value { answered } else { plan }),
            None => Some(plan).filter(|_| !self.needs_an_answer()),
        }
    }

    pub(super) fn needs_an_answer(&self) -> bool {
        self.plan.as_ref().is_some_and(|plan| plan.rate.value >= WORTH_ANSWERING || self.is_strong(plan.rate))
    }

    fn is_strong(&self, plan: Estimate) -> bool {
        plan.low > STRONG_PLAN.min(self.skilled.as_ref().map_or(1.0, |it| it.rate.high) + MUCH_BETTER)
    }

    /// A plan that mostly draws is a finding about the game, and breaks no fighter.
    fn winning_plan(&self) -> Option<Estimate> {
        let plan = self.tested_plan().filter(|plan| 2 * plan.tally.count(Some(true)) >= plan.tally.matches())?;
        Some(plan.rate)
    }

    pub fn is_broken(&self) -> bool {
        self.winning_plan().is_some_and(|rate| rate.value >= BROKEN && rate.low >= SURELY_BROKEN)
    }

    pub fn has_strong_plan(&self) -> bool {
        self.winning_plan().is_some_and(|rate| self.is_strong(rate))
    }

    pub fn ruling(&self) -> Ruling {
        let (Some(casual), Some(skilled), Some(_)) = (&self.casual, &self.skilled, self.tested_plan()) else {
            return Ruling::Unsure;
        };
        match Ruling::of_both(casual.rate, skilled.rate) {
            _ if self.is_broken() => Ruling::Broken,
            Ruling::TooStrong => Ruling::TooStrong,
            _ if self.winning_plan().is_some_and(|rate| rate.value >= BROKEN) => Ruling::Unsure,
            Ruling::Fair | Ruling::TooWeak if self.has_strong_plan() => Ruling::DependsOnPlay,
            ruling => ruling,
        }
    }

    /// The play that the verdict rests on most: the plan if that is strong, or else the best measured.
    pub fn telling(&self) -> Option<&Showing> {
        self.tested_plan().filter(|_| self.has_strong_plan()).or(self.skilled.as_ref()).or(self.casual.as_ref())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In 1,000 matches an interval reaches about 3 points each way, and in 30 about 17.
    #[test]
    fn a_verdict_needs_both_sorts_of_play_and_enough_matches() {
        let ruling = |casual, skilled, of| Ruling::of_both(Estimate::share(casual, of), Estimate::share(skilled, of));
        assert_eq!(ruling(520, 470, 1000), Ruling::Fair);
        assert_eq!(ruling(700, 640, 1000), Ruling::TooStrong);
        assert_eq!(ruling(300, 360, 1000), Ruling::TooWeak);
        assert_eq!(ruling(770, 210, 1000), Ruling::DependsOnPlay);
        assert_eq!(ruling(500, 660, 1000), Ruling::DependsOnPlay);
        assert_eq!(ruling(580, 610, 1000), Ruling::Fair);
        assert_eq!(ruling(595, 630, 1000), Ruling::TooStrong);
        assert_eq!(ruling(59, 80, 120), Ruling::Unsure);
        assert_eq!(ruling(15, 17, 30), Ruling::Unsure);
        assert_eq!(ruling(10, 10, 10), Ruling::Unsure);
    }
}
