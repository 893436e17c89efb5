//! What the matches under one set of rules add up to. Its size does not grow with their number.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::interval::Sums;
use super::{Measure, Plan};
use crate::game::Match;
use crate::ruleset::ThingId;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Totals {
    pub matches: u64,
    pub decisions: u64,
    pub pairs: Vec<PairTotals>,
    /// For each measure, its readings.
    pub readings: Vec<Sums>,
    /// For each measure, by how much it exceeds that of the same match under the baseline.
    pub gains: Vec<Sums>,
    /// How many matches lasted each number of turns.
    pub lengths: BTreeMap<u32, u64>,
    /// Uses and damage, by contender and thing.
    pub moves: FxHashMap<(usize, ThingId), [u64; 2]>,
    /// The questions that are not menus of moves, by contender and fingerprint.
    pub questions: BTreeMap<(usize, u64), QuestionTotals>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct PairTotals {
    pub matches: u64,
    /// For each side.
    pub wins: Vec<u64>,
    pub turns: u64,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct QuestionTotals {
    /// Of its wordings, the first in the alphabet.
    pub prompt: String,
    pub asked: u64,
    pub defaults: u64,
}

impl PairTotals {
    pub fn draws(&self) -> u64 {
        self.matches - self.wins.iter().sum::<u64>()
    }
}

impl Totals {
    pub fn new(plan: &Plan, measures: &[Measure]) -> Self {
        Self {
            pairs: vec![PairTotals { wins: vec![0; plan.sides()], ..PairTotals::default() }; plan.pairs.len()],
            readings: vec![Sums::default(); measures.len()],
            gains: vec![Sums::default(); measures.len()],
            ..Self::default()
        }
    }

    /// Counts a finished match. `twin` is the same match under the baseline.
    pub fn add(&mut self, plan: &Plan, measures: &[Measure], pair: usize, [fight, twin]: [&Match; 2]) {
        let (state, sides, totals) = (fight.state(), &plan.pairs[pair], &mut self.pairs[pair]);
        self.matches += 1;
        self.decisions += fight.decisions();
        *self.lengths.entry(state.turn).or_default() += 1;
        totals.matches += 1;
        totals.turns += u64::from(state.turn);
        if let Some(winner) = fight.outcome().and_then(|outcome| outcome.winner) {
            totals.wins[winner] += 1;
        }
        for (at, measure) in measures.iter().enumerate() {
            let Some(reading) = measure.read(sides, fight) else { continue };
            self.readings[at].add(reading);
            measure.read(sides, twin).into_iter().for_each(|before| self.gains[at].add(reading - before));
        }
        for used in fight.stats.iter().flat_map(|stats| &stats.moves) {
            self.add_move((sides[state.side(used.seat)], used.thing), [used.uses, used.damage]);
        }
        for asked in fight.stats.iter().flat_map(|stats| &stats.questions).filter(|it| it.seat != state.table()) {
            self.add_question(
                (sides[state.side(asked.seat)], asked.fingerprint),
                &asked.prompt,
                [1, asked.took_default.into()],
            );
        }
    }

    fn add_question(&mut self, whose: (usize, u64), prompt: &str, [asked, defaults]: [u64; 2]) {
        let total = self.questions.entry(whose).or_insert_with(|| QuestionTotals {
            prompt: prompt.into(),
            asked: 0,
            defaults: 0,
        });
        (total.asked, total.defaults) = (total.asked + asked, total.defaults + defaults);
        if *prompt < *total.prompt {
            total.prompt = prompt.into();
        }
    }

    fn add_move(&mut self, whose: (usize, ThingId), [uses, damage]: [u64; 2]) {
        let total = self.moves.entry(whose).or_default();
        *total = [total[0] + uses, total[1].saturating_add(damage)];
    }

    pub fn merge(&mut self, other: Self) {
        self.matches += other.matches;
        self.decisions += other.decisions;
        for (pair, more) in self.pairs.iter_mut().zip(other.pairs) {
            pair.matches += more.matches;
            pair.turns += more.turns;
            pair.wins.iter_mut().zip(more.wins).for_each(|(wins, more)| *wins += more);
        }
        let (sums, more) = (self.readings.iter_mut().chain(&mut self.gains), other.readings.iter().chain(&other.gains));
        sums.zip(more).for_each(|(sums, more)| sums.merge(more));
        other.lengths.into_iter().for_each(|(turns, count)| *self.lengths.entry(turns).or_default() += count);
        other.moves.into_iter().for_each(|(whose, more)| self.add_move(whose, more));
        other
            .questions
            .into_iter()
            .for_each(|(whose, more)| self.add_question(whose, &more.prompt, [more.asked, more.defaults]));
    }
}
