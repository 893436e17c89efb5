//! One fighter against the rest, match after match. Each match follows from its number.

use std::rc::Rc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Estimate;
use crate::bots::Bot;
use crate::dice::mix;
use crate::game::{Game, Match};
use crate::learning::{Workers, duel, play_all};
use crate::record::{MatchStats, Setup};
use crate::ruleset::{Ruleset, ThingId};
use crate::text::{Problem, Problems};

pub struct Series<'a> {
    pub game: &'a Rc<Game>,
    pub fighter: ThingId,
    /// The fighter's, and the foes'.
    pub bots: &'a [Bot; 2],
    pub seed: u64,
}

/// A finished match, as the fighter saw it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Played {
    pub number: u64,
    pub foe: ThingId,
    /// None for a draw.
    pub won: Option<bool>,
    /// Whether they won the toss or, in a game that has none, were named first.
    pub began: bool,
    pub turns: u32,
    pub ending: String,
    /// What they played and how often, in the order first played.
    pub moves: Vec<(ThingId, u32)>,
    pub last_move: Option<ThingId>,
    pub offers: Vec<(ThingId, Offers)>,
}

/// How often a move was on a menu.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Offers {
    pub offered: u64,
    pub taken: u64,
    /// The same two, where there was another move to play.
    pub contested: u64,
    pub preferred: u64,
}

/// The matches of a series, in order.
#[derive(Debug, Clone, Default)]
pub struct Tally {
    pub played: Vec<Played>,
    /// The matches that stopped with an error, by number. A bot that has learned may go where no tester has.
    pub failed: Vec<(u64, Problems)>,
}

/// Everyone else. It is an error if there is nobody.
pub fn foes(rules: &Ruleset, fighter: ThingId) -> Result<Vec<ThingId>, Problem> {
    let foes = rules.foes_of(fighter).collect_vec();
    if foes.is_empty() {
        Err(Problem::new(format!("{} has nobody to fight against", rules.name(fighter))))
    } else {
        Ok(foes)
    }
}

impl Series<'_> {
    /// A match, its foe and the fighter's side. It goes by names, so it is the same under a change of rules.
    pub fn setup(
        rules: &Ruleset,
        (fighter, foes): (ThingId, &[ThingId]),
        seed: u64,
        number: u64,
    ) -> (Setup, ThingId, usize) {
        let (round, place) = (number / foes.len() as u64, number % foes.len() as u64);
        let (foe, seed) = (foes[place as usize], mix(mix(seed, rules[fighter].fingerprint), number));
        let (setup, side) = duel(rules, [fighter, foe], round + place, seed);
        (setup, foe, side)
    }

    /// After Ctrl-C it has only the first few. It is an error if more than a quarter fail.
    pub fn play(&self, workers: &dyn Workers, matches: u64) -> Result<Tally, Problems> {
        let (fighter, bots, seed, foes) = (self.fighter, self.bots, self.seed, foes(&self.game.rules, self.fighter)?);
        let results = play_all(workers, self.game, matches, |game, number| {
            let (setup, foe, side) = Self::setup(&game.rules, (fighter, &foes), seed, number);
            let stats = MatchStats { offers: Some(Vec::new()), ..MatchStats::default() };
            let fight = play_duel(game, setup, bots, side, stats).map_err(|problems| (number, problems))?;
            Ok(Played::of(&fight, number, foe, side))
        });
        let (played, mut failed): (Vec<Played>, Vec<(u64, Problems)>) = results.into_iter().partition_result();
        if 3 * failed.len() > played.len() { Err(failed.swap_remove(0).1) } else { Ok(Tally { played, failed }) }
    }
}

/// Plays a match to its end, with the first bot on `side`.
pub fn play_duel(
    game: &Rc<Game>,
    setup: Setup,
    bots: &[Bot; 2],
    side: usize,
    stats: MatchStats,
) -> Result<Match, Problems> {
    let mut fight = Match::new(game, setup)?;
    (fight.keeps_journal, fight.stats) = (false, Some(stats));
    fight.play(&[0, 1].map(|at| Some(bots[usize::from(at != side)].clone())), u64::MAX)?;
    Ok(fight)
}

impl Played {
    fn of(fight: &Match, number: u64, foe: ThingId, side: usize) -> Self {
        let (state, no_stats) = (fight.state(), MatchStats::default());
        let stats = fight.stats.as_ref().unwrap_or(&no_stats);
        let own = stats.moves.iter().filter(|it| it.uses > 0 && state.side(it.seat) == side).collect_vec();
        let times = |thing: ThingId| own.iter().filter(|it| it.thing == thing).count() as u32;
        let offers = stats.offers.iter().flatten().filter(|it| state.side(it.seat) == side).map(|it| {
            let [taken, contested] = [it.was_taken, it.had_rival].map(u64::from);
            (it.thing, Offers { offered: 1, taken, contested, preferred: taken * contested })
        });
        Self {
            number,
            foe,
            won: fight.outcome().and_then(|outcome| outcome.winner).map(|winner| winner == side),
            began: stats.toss.unwrap_or(0) == side,
            turns: state.turn,
            ending: fight.outcome().map(|outcome| outcome.ending.clone()).unwrap_or_default(),
            moves: own.iter().map(|it| it.thing).unique().map(|thing| (thing, times(thing))).collect(),
            last_move: own.last().map(|it| it.thing),
            offers: Offers::by_move(offers),
        }
    }

    pub fn times(&self, thing: ThingId) -> u32 {
        self.moves.iter().find(|(played, _)| *played == thing).map_or(0, |(_, times)| *times)
    }
}

impl Offers {
    /// Adds up those of each move, and gives them in the order declared.
    pub fn by_move(all: impl Iterator<Item = (ThingId, Self)>) -> Vec<(ThingId, Self)> {
        let sums = all.into_grouping_map().reduce(|sum, _, more| Self {
            offered: sum.offered + more.offered,
            taken: sum.taken + more.taken,
            contested: sum.contested + more.contested,
            preferred: sum.preferred + more.preferred,
        });
        sums.into_iter().sorted_by_key(|(thing, _)| *thing).collect()
    }
}

impl Tally {
    pub fn matches(&self) -> u64 {
        self.played.len() as u64
    }

    pub fn count(&self, result: Option<bool>) -> u64 {
        self.played.iter().filter(|it| it.won == result).count() as u64
    }

    /// The share won of the matches that someone won, as one of so many intervals.
    pub fn rate(&self, intervals: usize) -> Estimate {
        Estimate::share_among(self.count(Some(true)), self.matches() - self.count(None), intervals)
    }

    pub fn mean(&self, reading: impl Fn(&Played) -> u32) -> f64 {
        self.played.iter().map(|it| f64::from(reading(it))).sum::<f64>() / self.played.len().max(1) as f64
    }

    /// One of middling length, among those with the commonest result.
    pub fn typical(&self) -> Option<&Played> {
        let usual = [None, Some(false), Some(true)].into_iter().max_by_key(|&result| self.count(result))?;
        let alike = self.played.iter().filter(|it| it.won == usual).sorted_by_key(|it| it.turns).collect_vec();
        alike.get(alike.len() / 2).copied()
    }
}
