//! What each part of a fighter is worth: the same matches are played with it and without it.

mod parts;

use std::rc::Rc;

use itertools::Itertools;
pub use parts::Part;

use super::Estimate;
use super::interval::Sums;
use super::rewrite::load_with;
use super::series::{Offers, Series, Tally, foes};
use crate::bots::Bot;
use crate::game::Game;
use crate::learning::Trainer;
use crate::ruleset::ThingId;
use crate::script::is_interrupted;
use crate::text::Problems;

pub const USUAL_MATCHES: u64 = 1000;
/// Of the parts that are played most, so many are also taken away two at a time.
const TRIED_IN_PAIRS: usize = 3;
/// A move that is on offer in fewer matches than this can rarely be afforded.
const RARELY: f64 = 0.25;

pub struct Explainer<'a> {
    pub game: &'a Rc<Game>,
    pub trainer: &'a Trainer,
    /// The fighter's, and the foes'.
    pub bots: [String; 2],
    pub seed: u64,
    pub matches: u64,
}

pub struct Worth {
    /// One part, or two that stand in for each other.
    pub parts: Vec<Part>,
    /// The rate without it, less the rate with it.
    pub difference: Estimate,
}

pub struct Explanation {
    pub game: Rc<Game>,
    pub fighter: ThingId,
    pub bots: [String; 2],
    pub seed: u64,
    pub whole: Tally,
    /// The largest first.
    pub worths: Vec<Worth>,
    /// Those that are worth clearly more together than apart.
    pub pairs: Vec<Worth>,
    /// Parts without which the rules do not load or play.
    pub needed: Vec<Part>,
    pub matches: u64,
    pub was_stopped: bool,
}

struct Players {
    trained: [Bot; 2],
    /// Whether a bot that learns is first let get used to the fighter as they now are.
    practise: bool,
}

impl Explainer<'_> {
    /// After Ctrl-C it gives the parts that it has got to, which `so_far` is shown after each.
    pub fn explain(&self, fighter: ThingId, so_far: &dyn Fn(&Explanation)) -> Result<Explanation, Problems> {
        self.take_apart(fighter, true, so_far)
    }

    /// No bot practises without a part. That overstates worths, but is much quicker where only the largest is wanted.
    pub fn explain_roughly(&self, fighter: ThingId) -> Result<Explanation, Problems> {
        self.take_apart(fighter, false, &|_| {})
    }

    fn take_apart(
        &self,
        fighter: ThingId,
        practise: bool,
        so_far: &dyn Fn(&Explanation),
    ) -> Result<Explanation, Problems> {
        let (game, workers, parts) = (self.game, &*self.trainer.workers, parts::parts(self.game, fighter));
        let trained = [self.trainer.bot(game, &self.bots[0])?, self.trainer.bot(game, &self.bots[1])?];
        let bots = Players { trained, practise };
        let name = game.rules.name(fighter);
        let practice = if practise { self.trainer.matches_to_adapt(&bots.trained[0]) } else { 0 };
        let trials = parts.len() + TRIED_IN_PAIRS.min(parts.iter().filter(|it| it.thing.is_some()).count());
        workers.begin(&format!("Taking {name} apart"), (trials as u64 + 1) * (self.matches + practice));
        let whole = self.measure(game, name, &bots).inspect_err(|_| workers.finish())?;
        let mut found = Explanation {
            game: game.clone(),
            fighter,
            bots: self.bots.clone(),
            seed: self.seed,
            matches: whole.matches(),
            whole,
            worths: Vec::new(),
            pairs: Vec::new(),
            needed: Vec::new(),
            was_stopped: false,
        };
        for part in parts.iter().take_while(|_| !self.trainer.should_stop()) {
            match self.weigh(vec![part.clone()], &bots, &mut found) {
                _ if is_interrupted() => {}
                Some(worth) => found.worths.push(worth),
                None => found.needed.push(part.clone()),
            }
            so_far(&found);
        }
        self.weigh_pairs(&bots, &mut found);
        workers.finish();
        found.worths.sort_by(|a, b| b.difference.value.abs().total_cmp(&a.difference.value.abs()));
        Ok(Explanation { was_stopped: self.trainer.should_stop(), ..found })
    }

    /// None if the rules do not load or play without the parts.
    fn weigh(&self, parts: Vec<Part>, bots: &Players, found: &mut Explanation) -> Option<Worth> {
        let (text, name) = (parts.iter().map(|part| &part.removal).join("\n"), self.game.rules.name(found.fighter));
        let without = load_with(self.game, &text).and_then(|game| self.measure(&game, name, bots)).ok()?;
        found.matches += without.matches();
        Some(Worth { parts, difference: difference(&found.whole, &without) })
    }

    fn weigh_pairs(&self, bots: &Players, found: &mut Explanation) {
        let times = |worth: &&Worth| {
            worth.parts[0].thing.map_or(0, |thing| (100.0 * found.whole.mean(|it| it.times(thing))) as u64)
        };
        let likeliest = found.worths.iter().filter(|it| times(it) > 0).k_largest_by_key(TRIED_IN_PAIRS, times);
        let likeliest = likeliest.map(|it| (it.parts[0].clone(), it.difference)).collect_vec();
        for pair in likeliest.iter().array_combinations::<2>().take_while(|_| !self.trainer.should_stop()) {
            let apart: f64 = pair.iter().map(|(_, it)| it.value).sum();
            let noise = pair.iter().map(|(_, it)| it.high - it.value).fold(0.0, libm::hypot);
            let both = self.weigh(pair.map(|(part, _)| part.clone()).into(), bots, found);
            found.pairs.extend(both.filter(|both| both.difference.high + noise < apart.min(0.0) && !is_interrupted()));
        }
    }

    fn measure(&self, game: &Rc<Game>, name: &str, players: &Players) -> Result<Tally, Problems> {
        let (fighter, mut bots) = (game.rules.require_fighter(name)?, players.trained.clone());
        for (bot, name) in bots.iter_mut().zip(&self.bots).filter(|(bot, _)| matches!(bot, Bot::Scripted(_))) {
            *bot = self.trainer.bot(game, name)?;
        }
        if players.practise {
            bots[0] = self.trainer.adapted(game, fighter, &bots)?;
        }
        Series { game, fighter, bots: &bots, seed: self.seed }.play(&*self.trainer.workers, self.matches)
    }
}

/// A draw counts as half a win, so that every match has its twin.
fn difference(with: &Tally, without: &Tally) -> Estimate {
    let halves = |won: Option<bool>| won.map_or(1, |won| 2 * i64::from(won));
    let twins =
        with.played.iter().merge_join_by(&without.played, |a, b| a.number.cmp(&b.number)).filter_map(|it| it.both());
    let mut sums = Sums::default();
    twins.for_each(|(with, without)| sums.add(halves(without.won) - halves(with.won)));
    let Estimate { readings, value, low, high } = sums.difference();
    Estimate { readings, value: value / 2.0, low: low / 2.0, high: high / 2.0 }
}

impl Worth {
    pub fn is_real(&self) -> bool {
        self.difference.excludes(0.0)
    }
}

impl Explanation {
    /// The part whose loss surely costs most.
    pub fn mainstay(&self) -> Option<&Worth> {
        self.worths.iter().find(|it| it.is_real() && it.difference.value < 0.0)
    }

    /// The fighter's own moves that are seldom on offer, each with the share of matches in which it is.
    pub fn rarely_affordable(&self) -> Vec<(ThingId, f64)> {
        let (rules, kit) = (&self.game.rules, self.game.repertoire(self.fighter));
        let own = kit.playables.iter().flatten().map(|it| it.thing).filter(|&it| rules[it].owner == Some(self.fighter));
        let is_offered = |offers: &[(ThingId, Offers)], thing| offers.iter().any(|(offered, _)| *offered == thing);
        let share =
            |thing: ThingId| self.whole.mean(|it| (is_offered(&it.offers, thing) || it.times(thing) > 0).into());
        own.unique().map(|thing| (thing, share(thing))).filter(|(_, share)| *share < RARELY).collect()
    }

    /// The rate against each foe, the worst first.
    pub fn match_ups(&self) -> Vec<(ThingId, Estimate)> {
        let rate = |foe: ThingId| {
            let decided = self.whole.played.iter().filter(|it| it.foe == foe).filter_map(|it| it.won).collect_vec();
            (foe, Estimate::share(decided.iter().filter(|&&won| won).count() as u64, decided.len() as u64))
        };
        let all = foes(&self.game.rules, self.fighter)
            .unwrap_or_default()
            .into_iter()
            .map(rate)
            .filter(|(_, it)| it.readings > 0);
        all.sorted_by(|a, b| a.1.value.total_cmp(&b.1.value)).collect()
    }
}
