//! What a designer wants to know of the matches under one set of rules.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;

use super::totals::{PairTotals, Totals};
use super::{Estimate, Measure, Plan};
use crate::game::Game;
use crate::ruleset::ThingId;

/// A lead that is real, but no greater than this, is nothing to mend.
const TOLERANCE: f64 = 0.05;

#[derive(Clone, Copy)]
pub struct Figures<'a> {
    pub plan: &'a Plan,
    pub game: &'a Game,
    pub(super) measures: &'a [Measure],
    pub(super) totals: &'a Totals,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    TooStrong,
    Ahead,
    Noise,
    Behind,
    TooWeak,
}

pub struct Standing<'a> {
    pub contender: usize,
    pub name: &'a str,
    pub matches: u64,
    pub wins: u64,
    pub draws: u64,
    pub rate: Estimate,
    pub verdict: Verdict,
}

pub struct MoveUse {
    pub thing: ThingId,
    pub uses: u64,
    pub damage: u64,
}

impl Verdict {
    /// Draws say nothing of who is stronger, so this goes by the share of the matches that were won.
    pub fn of(won: Estimate, sides: usize) -> Self {
        let fair = 1.0 / sides as f64;
        match won.value - fair {
            _ if !won.excludes(fair) => Self::Noise,
            lead if lead > TOLERANCE => Self::TooStrong,
            lead if lead < -TOLERANCE => Self::TooWeak,
            lead if lead > 0.0 => Self::Ahead,
            _ => Self::Behind,
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::TooStrong => "too strong",
            Self::Ahead => "a little ahead",
            Self::Noise => "within noise",
            Self::Behind => "a little behind",
            Self::TooWeak => "too weak",
        }
    }
}

impl<'a> Figures<'a> {
    pub fn matches(&self) -> u64 {
        self.totals.matches
    }

    pub fn decisions(&self) -> u64 {
        self.totals.decisions
    }

    pub fn lengths(&self) -> &'a BTreeMap<u32, u64> {
        &self.totals.lengths
    }

    /// The length that this share of the matches do not exceed.
    pub fn length_at(&self, share: f64) -> u32 {
        let mut so_far = 0;
        let reaches = |(_, count): &(&u32, &u64)| {
            so_far += **count;
            so_far as f64 >= share * self.matches() as f64
        };
        self.lengths().iter().find(reaches).map_or(0, |(turns, _)| *turns)
    }

    /// None if no match gave a reading.
    pub fn estimate(&self, measure: &Measure) -> Option<Estimate> {
        let readings = self.totals.readings[self.measures.iter().position(|it| it == measure)?];
        (readings.count > 0).then(|| if measure.is_share() { readings.share() } else { readings.mean() })
    }

    pub fn endings(&self) -> impl Iterator<Item = (&'a str, u64)> {
        self.measures.iter().zip(&self.totals.readings).filter_map(|(measure, readings)| match measure {
            Measure::Ending(name) => Some((name.as_str(), readings.sum.unsigned_abs())),
            _ => None,
        })
    }

    /// Each bot's rate of wins, where the sides have different ones.
    pub fn bots(&self) -> impl Iterator<Item = (&'a str, Estimate)> {
        let rate = |side: usize| Some((self.plan.bots[side].as_str(), self.estimate(&Measure::BotWins(side))?));
        (0..self.plan.sides()).filter_map(rate)
    }

    /// The contender on each side of each pair, and how the pair went.
    pub fn pairs(&self) -> impl Iterator<Item = (&'a [usize], &'a PairTotals)> + use<'a> {
        self.plan.pairs.iter().map(Vec::as_slice).zip(&self.totals.pairs)
    }

    /// In the order of the contenders. Against itself, a contender counts as the first side.
    pub fn standings(&self) -> Vec<Standing<'a>> {
        let mut counts = vec![[0; 3]; self.plan.contenders.len()];
        for (sides, pair) in self.pairs() {
            for (side, &contender) in sides.iter().enumerate().unique_by(|(_, contender)| **contender) {
                let [matches, wins, draws] = counts[contender];
                counts[contender] = [matches + pair.matches, wins + pair.wins[side], draws + pair.draws()];
            }
        }
        let standing = |(contender, [matches, wins, draws]): (usize, [u64; 3])| Standing {
            contender,
            name: &self.plan.contenders[contender].name,
            matches,
            wins,
            draws,
            rate: Estimate::share(wins, matches),
            verdict: Verdict::of(Estimate::share(wins, matches - draws), self.plan.sides()),
        };
        counts.into_iter().enumerate().map(standing).collect()
    }

    /// From the highest rate down.
    pub fn ranking(&self) -> Vec<Standing<'a>> {
        self.standings().into_iter().sorted_by(|a, b| b.rate.value.total_cmp(&a.rate.value)).collect()
    }

    /// For each two contenders who met, how often the first beat the second.
    pub fn matrix(&self) -> BTreeMap<[usize; 2], Estimate> {
        let mut counts = BTreeMap::<[usize; 2], [u64; 2]>::new();
        for (sides, pair) in self.pairs().filter(|(sides, _)| sides.len() == 2 && sides[0] != sides[1]) {
            for side in 0..2 {
                let cell = counts.entry([sides[side], sides[1 - side]]).or_default();
                *cell = [cell[0] + pair.wins[side], cell[1] + pair.matches];
            }
        }
        let met = counts.into_iter().filter(|(_, [_, matches])| *matches > 0);
        met.map(|(sides, [wins, matches])| (sides, Estimate::share(wins, matches))).collect()
    }

    /// All that the measured fighters played or could have, from the most damage down. A fighter
    /// who is measured against the rest is the only one counted.
    pub fn moves(&self) -> Vec<MoveUse> {
        let counted = self.counted();
        let fighters = self.plan.contenders[..counted].iter().flat_map(|contender| &contender.fighters);
        let kits = fighters.filter_map(|name| self.game.rules.find("fighter", name)).map(|it| self.game.repertoire(it));
        let offered = kits.flat_map(|kit| kit.playables.iter().flatten().map(|it| it.thing).collect_vec());
        let mut all: BTreeMap<ThingId, [u64; 2]> = offered.map(|thing| (thing, [0, 0])).collect();
        for ((_, thing), [uses, damage]) in self.totals.moves.iter().filter(|((whose, _), _)| *whose < counted) {
            let total = all.entry(*thing).or_default();
            *total = [total[0] + uses, total[1].saturating_add(*damage)];
        }
        let moves = all.into_iter().map(|(thing, [uses, damage])| MoveUse { thing, uses, damage });
        moves.sorted_by_key(|it| Reverse((it.damage, it.uses))).collect()
    }

    /// The prompts of the questions at which the measured fighters only ever took the default.
    pub fn never_varied(&self) -> Vec<&'a str> {
        let counted = self.totals.questions.iter().filter(|((whose, _), _)| *whose < self.counted());
        let alike = counted.map(|((_, question), totals)| (question, totals)).into_group_map().into_values();
        let unvaried = alike.filter(|all| all.iter().all(|it| it.defaults == it.asked));
        unvaried.filter_map(|all| all.iter().map(|it| it.prompt.as_str()).min()).sorted().dedup().collect()
    }

    fn counted(&self) -> usize {
        if self.plan.has_focus { 1 } else { self.plan.contenders.len() }
    }
}

impl MoveUse {
    pub fn was_never_used(&self) -> bool {
        self.uses == 0 && self.damage == 0
    }
}
