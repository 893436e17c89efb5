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
    /// Those of the first of a pair, and of the second.
    bots: [Bot; 2],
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

impl<'a> Results<'a> {
    pub fn new(
        workers: &'a dyn Workers,
        dials: &'a Dials,
        (bots, is_even): ([Bot; 2], bool),
        seed: u64,
        matches: &'a Cell<u64>,
    ) -> Self {
        Self { workers, dials, bots, is_even, seed, bouts: FxHashMap::default(), uses: FxHashMap::default(), matches }
    }

    /// About so many matches that bear on a goal, in an order that is the same for any draft. After
    /// Ctrl-C, those that there was no time for are none.
    pub fn bouts(&mut self, draft: &Draft, goal: &Goal, matches: u64) -> Result<Vec<Option<Bout>>, Problems> {
        let each = matches.div_ceil(goal.pairs.len() as u64) as usize;
        let is_flipped = |&[one, other]: &[ThingId; 2]| self.is_even && one > other;
        let pairs =
            goal.pairs.iter().map(|pair| (if is_flipped(pair) { [pair[1], pair[0]] } else { *pair }, is_flipped(pair)));
        let pairs =
            pairs.map(|(pair, is_flipped)| (pair, pair.map(|it| self.version(draft, it)), is_flipped)).collect_vec();
        let missing = pairs.iter().flat_map(|&(pair, key, _)| {
            (self.bouts.get(&key).map_or(0, Vec::len)..each).map(move |at| (pair, key, at as u64))
        });
        self.play(draft, &missing.collect_vec())?;
        let seen = |&(_, key, is_flipped): &(_, [u64; 2], bool)| {
            let bouts =
                self.bouts.get(&key).into_iter().flatten().map(move |it| it.clone().map(|it| it.flipped(is_flipped)));
            bouts.pad_using(each, |_| None).take(each)
        };
        Ok(pairs.iter().flat_map(seen).collect())
    }

    pub fn measure(&mut self, draft: &Draft, goal: &Goal, matches: u64) -> Result<Estimate, Problems> {
        let mut sums = Sums::default();
        self.bouts(draft, goal, matches)?
            .iter()
            .flatten()
            .filter_map(|bout| goal.read(bout))
            .for_each(|it| sums.add(it as i64));
        Ok(if goal.quantity == Quantity::Length { sums.mean() } else { sums.share() })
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
