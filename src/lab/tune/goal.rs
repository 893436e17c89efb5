//! What the tuner aims for.

use itertools::Itertools;

use super::bout::Bout;
use crate::ruleset::{Ruleset, ThingId};
use crate::text::Problem;

/// The room that a band of shares is taken to have on each side of its aim, at most.
const SHARE_TOLERANCE: f64 = 0.05;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Band {
    pub low: f64,
    pub high: f64,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Quantity {
    /// A fighter's share of the decided matches, against the rest.
    Rate(ThingId),
    MatchUp([ThingId; 2]),
    Length,
    Ending(String),
    FirstTurn,
}

#[derive(Debug, Clone)]
pub struct Goal {
    pub quantity: Quantity,
    pub band: Band,
    /// Who meets whom to measure it.
    pub pairs: Vec<[ThingId; 2]>,
}

/// The aims as they were asked for.
#[derive(Debug, Clone)]
pub struct Aims {
    pub rates: Band,
    pub length: Option<Band>,
    pub endings: Vec<(String, Band)>,
    pub first_turn: Option<Band>,
    /// The least that anyone may win against any one foe.
    pub worst: Option<f64>,
}

impl Band {
    /// Reads `45..55`, in some unit. A `most` of 100 is for percentages.
    pub fn read(text: &str, most: Option<f64>) -> Result<Self, String> {
        let end = |text: &str| text.trim().trim_end_matches('%').trim().parse::<f64>().ok().filter(|it| it.is_finite());
        let ends = ["..", "-", "–", " to "].iter().find_map(|joint| text.split_once(joint));
        let (low, high) =
            ends.and_then(|(low, high)| end(low).zip(end(high))).ok_or("write a range, such as 45..55")?;
        match most {
            _ if low >= high => Err("the first number must be the smaller".into()),
            _ if low < 0.0 => Err("it cannot be less than 0".into()),
            Some(most) if high > most => Err(format!("it cannot be more than {most}")),
            Some(_) if high <= 1.0 && low.fract() + high.fract() > 0.0 => {
                Err("write it in percent, such as 45..55".into())
            }
            _ => Ok(Self { low: low / most.unwrap_or(1.0), high: high / most.unwrap_or(1.0) }),
        }
    }

    /// A band of shares, with those that are near it.
    pub fn widened(self) -> Self {
        Self { low: (self.low - SHARE_TOLERANCE).max(0.0), high: (self.high + SHARE_TOLERANCE).min(1.0) }
    }

    pub fn holds(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }
}

impl Aims {
    pub fn goals(&self, rules: &Ruleset, fighters: &[ThingId]) -> Result<Vec<Goal>, Problem> {
        let roster = rules.all("fighter");
        if fighters.len() == roster.len() && !self.rates.holds(0.5) {
            let problem = Problem::new("a whole roster cannot be in that band, since every win is someone's loss");
            return Err(problem.help("give a `--target` that holds 50, or name the fighters to tune"));
        }
        let against = |fighter: ThingId| rules.foes_of(fighter).map(move |foe| [fighter, foe]);
        let pairs = fighters.iter().flat_map(|&it| against(it)).unique_by(|&[a, b]| (a.min(b), a.max(b))).collect_vec();
        let of_all = |quantity, band| Goal { quantity, band, pairs: pairs.clone() };
        let mut goals = fighters.iter().map(|&it| Goal::rate(rules, it, self.rates)).collect_vec();
        goals.extend(self.length.map(|band| of_all(Quantity::Length, band)));
        goals.extend(self.first_turn.map(|band| of_all(Quantity::FirstTurn, band)));
        for (ending, band) in &self.endings {
            goals.push(of_all(Quantity::Ending(rules.name(rules.require("ending", ending)?).to_owned()), *band));
        }
        let match_up = |worst: f64, &pair| Goal {
            quantity: Quantity::MatchUp(pair),
            band: Band { low: worst, high: 1.0 - worst },
            pairs: vec![pair],
        };
        goals.extend(self.worst.iter().flat_map(|&worst| pairs.iter().map(move |pair| match_up(worst, pair))));
        Ok(goals)
    }
}

impl Goal {
    pub fn rate(rules: &Ruleset, fighter: ThingId, band: Band) -> Self {
        let pairs = rules.foes_of(fighter).map(|foe| [fighter, foe]).collect();
        Self { quantity: Quantity::Rate(fighter), band, pairs }
    }

    /// The fighters whom it is about, if it is not about the game.
    pub fn fighters(&self) -> &[ThingId] {
        match &self.quantity {
            Quantity::Rate(fighter) => std::slice::from_ref(fighter),
            Quantity::MatchUp(pair) => pair,
            _ => &[],
        }
    }

    /// What one match says of it, if anything.
    pub fn read(&self, bout: &Bout) -> Option<f64> {
        Some(match &self.quantity {
            Quantity::Rate(_) | Quantity::MatchUp(_) => bout.won?.into(),
            Quantity::Length => bout.turns.into(),
            Quantity::Ending(name) => (*bout.ending == **name).into(),
            Quantity::FirstTurn => (bout.won? == bout.began).into(),
        })
    }

    /// How far a value is inside the band, beyond a margin in tolerances. It is negative outside that.
    pub fn depth(&self, value: f64, margin: f64) -> f64 {
        let inside = |end: f64| if end == self.band.low { value - end } else { end - value };
        self.ends().map(inside).fold(f64::MAX, f64::min) - margin * self.tolerance()
    }

    /// Those that a value could pass. No share can pass 0 or 1.
    fn ends(&self) -> impl Iterator<Item = f64> {
        let is_a_share = self.quantity != Quantity::Length;
        [self.band.low, self.band.high].into_iter().filter(move |&end| end != 0.0 && !(end == 1.0 && is_a_share))
    }

    /// One match-up gets a share of the matches of a whole rate, since there are so many.
    pub fn share_of(&self, matches: u64) -> u64 {
        if matches!(self.quantity, Quantity::MatchUp(_)) { matches / 8 } else { matches }
    }

    /// The size of a difference that matters.
    pub fn tolerance(&self) -> f64 {
        let half = (self.band.high - self.band.low) / 2.0;
        if self.quantity == Quantity::Length {
            half.min(self.band.low.max(1.0) / 5.0)
        } else {
            half.min(SHARE_TOLERANCE)
        }
    }

    /// How far a value must move to be inside the band by a margin, which is counted in tolerances.
    pub fn shortfall(&self, value: f64, margin: f64) -> f64 {
        let Band { low, high } = self.band;
        let room = |end: f64| if self.ends().contains(&end) { margin * self.tolerance() } else { 0.0 };
        value.max(low + room(low)).min(high - room(high)) - value
    }
}
