//! Every match that has been played with some bots, kept for as long as neither fighter changes.
//!
//! A pair's matches have the same seeds under every draft, so that luck cancels out between drafts.

use std::cell::Cell;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::bout::Bout;
use super::dials::Dials;
use super::drafts::Draft;
use super::goal::{Goal, Quantity};
use super::scoring::Scoring;
use crate::bots::Bot;
use crate::dice::mix;
use crate::lab::Estimate;
use crate::lab::interval::Sums;
use crate::lab::series::play_duel;
use crate::learning::{Workers, duel, play_all};
use crate::record::MatchStats;
use crate::ruleset::ThingId;
use crate::text::Problems;

pub struct Results<'a> {
    workers: &'a dyn Workers,
    dials: &'a Dials,
    /// For each sort of play, which take turns: the bot of the first of a pair, and of the second.
    bots: Vec<[Bot; 2]>,
    /// Whether they are the same, so that a pair's matches tell of both its fighters.
    is_even: bool,
    seed: u64,
    /// By the version of each fighter. A match that failed is none.
    bouts: FxHashMap<[u64; 2], Vec<Option<Bout>>>,
    /// How often each thing has been played, and for a fighter how many matches they have had.
    uses: FxHashMap<ThingId, u64>,
    /// Counts the matches played, here and elsewhere.
    matches: &'a Cell<u64>,
}

/// How closely to measure whether a goal is inside its band.
#[derive(Clone, Copy)]
pub struct Scrutiny {
    pub matches: u64,
    pub doublings: u32,
    /// How far inside it must be, in tolerances.
    pub margin: f64,
    /// By how many standard errors it must miss that, for the miss to be believed. A hit is believed at one.
    pub patience: f64,
}

/// The matches that a goal wants of one pair.
struct Meeting {
    /// In the order in which they are kept, which is the other way round if `is_flipped`.
    pair: [ThingId; 2],
    is_flipped: bool,
    key: [u64; 2],
    count: usize,
}

impl<'a> Results<'a> {
    pub fn new(
        workers: &'a dyn Workers,
        dials: &'a Dials,
        (bots, is_even): (Vec<[Bot; 2]>, bool),
        seed: u64,
        matches: &'a Cell<u64>,
    ) -> Self {
        Self { workers, dials, bots, is_even, seed, bouts: FxHashMap::default(), uses: FxHashMap::default(), matches }
    }

    /// An empty store for the same bots.
    pub fn on_other_seeds(&self, salt: u64) -> Self {
        Self::new(self.workers, self.dials, (self.bots.clone(), self.is_even), mix(self.seed, salt), self.matches)
    }

    /// About so many matches that bear on a goal, in an order that is the same for any draft. After
    /// Ctrl-C, those that there was no time for are none.
    pub fn bouts(&mut self, draft: &Draft, goal: &Goal, matches: u64) -> Result<Vec<Option<Bout>>, Problems> {
        self.play_for(draft, &[goal], matches)?;
        let seen = |Meeting { key, is_flipped, count, .. }| {
            let bouts =
                self.bouts.get(&key).into_iter().flatten().map(move |it| it.clone().map(|it| it.flipped(is_flipped)));
            bouts.pad_using(count, |_| None).take(count)
        };
        Ok(self.meetings(draft, goal, matches).flat_map(seen).collect())
    }

    /// Plays, in one batch, those that are lacking for each goal to have about so many.
    pub fn play_for(&mut self, draft: &Draft, goals: &[&Goal], matches: u64) -> Result<(), Problems> {
        let meetings = goals.iter().flat_map(|goal| self.meetings(draft, goal, matches)).unique_by(|it| it.key);
        let missing = meetings.flat_map(|Meeting { pair, key, count, .. }| {
            (self.bouts.get(&key).map_or(0, Vec::len)..count).map(move |at| (pair, key, at as u64))
        });
        self.play(draft, &missing.collect_vec())
    }

    fn meetings(&self, draft: &Draft, goal: &Goal, matches: u64) -> impl Iterator<Item = Meeting> {
        goal.pairs.iter().map(move |&[one, other]| {
            let is_flipped = self.is_even && one > other;
            let pair = if is_flipped { [other, one] } else { [one, other] };
            let count = matches.div_ceil(goal.pairs.len() as u64) as usize;
            Meeting { pair, key: pair.map(|it| self.version(draft, it)), is_flipped, count }
        })
    }

    /// What the second draft gains over the first in each of about so many matches, for a goal that is near a value.
    pub fn gains(
        &mut self,
        drafts: [&Draft; 2],
        (goal, value): (&Goal, f64),
        matches: u64,
    ) -> Result<Vec<f64>, Problems> {
        let (before, after) = (self.bouts(drafts[0], goal, matches)?, self.bouts(drafts[1], goal, matches)?);
        let scoring = Scoring::new(goal, value, &before);
        let gain =
            |(old, new): (&Option<_>, &Option<_>)| Some(scoring.score(new.as_ref()?) - scoring.score(old.as_ref()?));
        Ok(before.iter().zip(&after).filter_map(gain).collect())
    }

    /// From at least so many matches. A share also uses any more that were played for other goals.
    pub fn measure(&mut self, draft: &Draft, goal: &Goal, matches: u64) -> Result<Estimate, Problems> {
        let sums = |bouts: &[Option<Bout>], is_flipped: bool| {
            let mut sums = Sums::default();
            let readings = bouts.iter().flatten().filter_map(|bout| goal.read(&bout.clone().flipped(is_flipped)));
            readings.for_each(|it| sums.add(it as i64));
            sums
        };
        if goal.quantity == Quantity::Length {
            return Ok(sums(&self.bouts(draft, goal, matches)?, false).mean());
        }
        self.play_for(draft, &[goal], matches)?;
        let played =
            self.meetings(draft, goal, matches).filter_map(|it| Some((self.bouts.get(&it.key)?, it.is_flipped)));
        Ok(even_share(&played.map(|(bouts, is_flipped)| (bouts.len(), sums(bouts, is_flipped))).collect_vec()))
    }

    /// Measures, and doubles the matches for as long as the answer is too near to call.
    pub fn scrutinise(&mut self, draft: &Draft, goal: &Goal, how: Scrutiny) -> Result<Estimate, Problems> {
        let estimate = self.measure(draft, goal, goal.share_of(how.matches))?;
        let (depth, error) = (goal.depth(estimate.value, how.margin), (estimate.high - estimate.low) / 4.0);
        if how.doublings > 0 && (-how.patience * error..error).contains(&depth) {
            return self.scrutinise(
                draft,
                goal,
                Scrutiny { matches: 2 * how.matches, doublings: how.doublings - 1, ..how },
            );
        }
        Ok(estimate)
    }

    pub fn matches(&self) -> u64 {
        self.matches.get()
    }

    /// How often a fighter plays a thing in a match.
    pub fn uses(&self, fighter: ThingId, thing: ThingId) -> f64 {
        let count = |thing| self.uses.get(&thing).copied().unwrap_or(0) as f64;
        count(thing) / count(fighter).max(1.0)
    }

    fn version(&self, draft: &Draft, fighter: ThingId) -> u64 {
        let bears_on =
            |dial: usize| self.dials.0[dial].fighters(&draft.game.rules).is_none_or(|it| it.contains(&fighter));
        let own = draft.settings.iter().filter(|(dial, _)| bears_on(**dial));
        own.fold(draft.game.rules[fighter].fingerprint, |version, (&dial, &value)| {
            mix(mix(version, dial as u64), value as u64)
        })
    }

    fn play(&mut self, draft: &Draft, missing: &[([ThingId; 2], [u64; 2], u64)]) -> Result<(), Problems> {
        if missing.is_empty() {
            return Ok(());
        }
        let (bots, seed) = (&self.bots, self.seed);
        let played = play_all(self.workers, &draft.game, missing.len() as u64, |game, at| {
            let (pair, _, number) = missing[at as usize];
            let of_the_pair = pair.iter().fold(seed, |seed, &it| mix(seed, game.rules[it].fingerprint));
            let (setup, side) = duel(&game.rules, pair, number + of_the_pair % 4, mix(of_the_pair, number));
            // Four matches in a row have each seat and each first turn.
            let bots = &bots[((number / 4 + of_the_pair / 4) % bots.len() as u64) as usize];
            let fight = play_duel(game, setup, bots, side, MatchStats::default())?;
            let moves = fight.stats.iter().flat_map(|it| &it.moves).filter(|it| it.uses > 0).map(|it| it.thing);
            Ok::<_, Problems>((Bout::of(&fight, side), moves.chain(pair).collect_vec()))
        });
        // A few failures are no reason to stop: see `Tally::failed`.
        if 4 * played.iter().filter(|it| it.is_err()).count() > played.len().max(40) {
            return Err(played.into_iter().find_map(Result::err).unwrap_or_default());
        }
        for ((_, key, _), result) in missing.iter().zip(played) {
            let (bout, used) = result.ok().unzip();
            used.into_iter().flatten().for_each(|thing| *self.uses.entry(thing).or_default() += 1);
            self.bouts.entry(*key).or_default().push(bout);
            self.matches.set(self.matches.get() + 1);
        }
        Ok(())
    }
}

/// A share in which each pair counts alike, however many matches it has had. Each comes as that number, and its readings.
fn even_share(pairs: &[(usize, Sums)]) -> Estimate {
    let mean = |of: fn(&Sums) -> f64| {
        pairs.iter().map(|(matches, sums)| of(sums) / *matches as f64).sum::<f64>() / pairs.len().max(1) as f64
    };
    // So many, shared equally, would be as exact.
    let matches = if pairs.is_empty() { 0.0 } else { pairs.len() as f64 / mean(|_| 1.0) };
    let scaled = |of| (mean(of) * matches).round() as u64;
    Estimate::share(scaled(|it| it.sum as f64), scaled(|it| it.count as f64))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 80% of 100 and 40% of 300 are 60% together, with the variance of 4 / (1/100 + 1/300) = 300 matches.
    #[test]
    fn a_pair_that_has_met_more_often_counts_no_more() {
        let pair = |wins: usize, matches: usize| {
            let mut sums = Sums::default();
            (0..matches).for_each(|at| sums.add((at < wins).into()));
            (matches, sums)
        };
        assert_eq!(even_share(&[pair(80, 100), pair(120, 300)]), Estimate::share(180, 300));
        assert_eq!(even_share(&[]).readings, 0);
    }
}
