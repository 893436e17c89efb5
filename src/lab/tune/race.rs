//! Choosing the next step toward one goal.
//!
//! Each possible step has a believed effect: a guess at first, and then what matches have shown. The
//! likeliest are raced, and after each round the less promising are dropped.

use itertools::Itertools;

use super::beliefs::{Belief, Beliefs, Turns};
use super::dials::Dial;
use super::drafts::{Draft, Drafts, Refusal};
use super::goal::{Goal, Quantity};
use super::results::Results;
use super::scoring::mean_and_variance;
use crate::script::is_interrupted;
use crate::text::Problems;

/// In each round, how many steps run, and their matches in multiples of the first round's.
const ROUNDS: [(usize, u64); 3] = [(12, 1), (5, 3), (2, 6)];
/// Once a race has shown which steps are hopeless, fewer need run.
const LATER_ENTRANTS: usize = 7;
const MOST_EXCHANGES: usize = 3;
const MOST_DOUBLES: usize = 4;
const MOST_PARTNERS_TRIED: usize = 5;
/// How many steps may be loaded to fill the first round.
const MOST_LOADED: usize = 40;

struct Runner {
    turns: Turns,
    draft: Draft,
    prior: Belief,
    belief: Belief,
    /// Those that have made the prior into the belief.
    matches: u64,
    /// How much it adds to the size and the ugliness of the fix. A lone step on a fresh move is 1.
    price: f64,
}

pub struct Race<'a, 'b> {
    pub drafts: &'a Drafts,
    pub results: &'a mut Results<'b>,
    pub beliefs: &'a mut Beliefs,
    pub goal: &'a Goal,
    pub from: &'a Draft,
    /// The goal's quantity now.
    pub value: f64,
    pub dials: Vec<usize>,
    pub first_matches: u64,
    /// The winner is tried in so many, which would be played anyway once it was taken.
    pub last_matches: u64,
    /// Whether a small gain will do, since a search for a larger one has failed.
    pub settles: bool,
}

impl Race<'_, '_> {
    /// The draft after the best step, and that step's effect. None if no step surely helps.
    pub fn run(&mut self) -> Result<Option<(Draft, f64)>, Problems> {
        let mut field = self.entrants(if self.beliefs.known.is_empty() { ROUNDS[0].0 } else { LATER_ENTRANTS }, 1.0);
        for (places, multiple) in ROUNDS {
            field.sort_by(|a, b| self.promise(b.belief, b.price, 1.0).total_cmp(&self.promise(a.belief, a.price, 1.0)));
            field.truncate(places);
            for runner in &mut field {
                self.try_out(runner, multiple * self.first_matches)?;
            }
        }
        let worth = |it: &Runner| self.promise(it.belief, it.price, 0.0);
        let Some(mut best) = field.into_iter().max_by(|a, b| worth(a).total_cmp(&worth(b))) else { return Ok(None) };
        if self.helps(&best) {
            self.try_out(&mut best, self.last_matches.max(ROUNDS[2].1 * self.first_matches))?;
        }
        if !self.helps(&best) || is_interrupted() {
            return Ok(None);
        }
        self.beliefs.note_taken(&self.drafts.dials, &best.turns, best.belief, self.goal.tolerance());
        Ok(Some((best.draft, best.belief.effect)))
    }

    /// The likeliest steps, without running them. Less hope leaves out those that probably go the wrong way.
    pub fn likeliest(&self, count: usize) -> Vec<(Turns, Belief)> {
        self.entrants(count, 0.7).into_iter().map(|it| (it.turns, it.belief)).collect()
    }

    fn helps(&self, Runner { belief, .. }: &Runner) -> bool {
        let (need, tolerance) = (self.goal.shortfall(self.value, 1.0).abs(), self.goal.tolerance());
        let enough = if self.settles { 0.16 * tolerance } else { (0.4 * need).min(0.8 * tolerance) };
        belief.effect.abs() > belief.variance.sqrt() && self.promise(*belief, 1.0, 0.0) > enough
    }

    fn promise(&self, belief: Belief, price: f64, hope: f64) -> f64 {
        belief.promise(self.goal, self.value, hope) / price
    }

    /// `hope` is in standard errors.
    fn entrants(&self, count: usize, hope: f64) -> Vec<Runner> {
        let (dials, settings) = (&self.drafts.dials, &self.from.settings);
        let lone = self.dials.iter().cartesian_product([1, -1]).flat_map(|(&dial, direction)| {
            let from = dials.value(settings, dial);
            dials.0[dial].neighbours(from, direction).into_iter().map(move |to| (dial, to - from))
        });
        let lone = lone.collect_vec();
        let rank = |turns: Turns| (self.promise(self.belief(&turns), self.price(&turns), hope), turns);
        let exchanges = self.exchanges(&lone).map(rank).k_largest_by(MOST_EXCHANGES, |a, b| a.0.total_cmp(&b.0));
        let doubles = self.doubles(&lone).map(rank).k_largest_by(MOST_DOUBLES, |a, b| a.0.total_cmp(&b.0));
        let likeliest =
            lone.iter().map(|&turn| rank(vec![turn])).chain(exchanges).chain(doubles).filter(|it| it.0 > 0.0);
        let entered =
            likeliest.sorted_by(|a, b| b.0.total_cmp(&a.0)).take(MOST_LOADED).flat_map(|(_, turns)| {
                match self.enter(turns.clone()) {
                    Err(Refusal::Illegal) if turns.len() == 1 => self.with_partners(turns[0], &lone),
                    entered => entered.into_iter().collect(),
                }
            });
        entered.unique_by(|it| it.turns.clone()).take(count).collect()
    }

    /// A step that was taken may give way to another, which moves the goal and makes the fix no larger.
    fn exchanges(&self, lone: &[(usize, i64)]) -> impl Iterator<Item = Turns> {
        let was_measured = |turn: &&(usize, i64)| self.beliefs.known.contains_key(&vec![**turn]);
        let (back, onward): (Vec<_>, Vec<_>) = lone.iter().filter(was_measured).partition(|&&it| self.goes_back(it));
        // One that was taken for another goal is not this one's to trade, or the two would swap steps for ever.
        let back = back.into_iter().filter(|it: &(usize, i64)| self.beliefs.turned.contains(&it.0));
        let pairs = back.cartesian_product(onward).filter(|(back, onward): &((_, _), (_, _))| back.0 != onward.0);
        pairs.map(|(back, onward)| [back, onward].into_iter().sorted().collect())
    }

    /// A move may come into its own only when it is cheaper by two, which no single step would show.
    fn doubles(&self, lone: &[(usize, i64)]) -> impl Iterator<Item = Turns> {
        let (dials, settings) = (&self.drafts.dials, &self.from.settings);
        let measured =
            lone.iter().copied().filter(|&it| self.beliefs.known.contains_key(&vec![it]) && !self.goes_back(it));
        let is_in_reach = |turns: &Turns| {
            let (dial, by) = turns[0];
            dial != turns[1].0
                || dials.0[dial]
                    .neighbours(dials.value(settings, dial) + by, -1)
                    .contains(&(dials.value(settings, dial) + 2 * by))
        };
        measured.combinations_with_replacement(2).filter(move |turns| dials.is_a_double(turns) && is_in_reach(turns))
    }

    fn goes_back(&self, (dial, by): (usize, i64)) -> bool {
        self.drafts.dials.goes_back(&self.from.settings, dial, by)
    }

    /// Points that are taken from one number must go to another, so a step may need a second the other way.
    fn with_partners(&self, (dial, by): (usize, i64), lone: &[(usize, i64)]) -> Vec<Runner> {
        let (dials, rules) = (&self.drafts.dials.0, &self.from.game.rules);
        let is_alike = |other: usize| {
            dials[other].fighter == dials[dial].fighter
                && rules[dials[other].thing].kind == rules[dials[dial].thing].kind
        };
        let partners =
            lone.iter().filter(|&&(other, back)| other != dial && back.signum() != by.signum() && is_alike(other));
        let pairs = partners.map(|&partner| [(dial, by), partner].into_iter().sorted().collect_vec());
        let rank =
            |turns: &Turns| (self.drafts.dials.is_on_one_thing(turns), self.promise(self.belief(turns), 1.0, 1.0));
        let pairs = pairs.sorted_by(|a, b| rank(b).partial_cmp(&rank(a)).unwrap_or(std::cmp::Ordering::Equal));
        self.swaps(dial, by)
            .chain(pairs)
            .take(MOST_PARTNERS_TRIED)
            .filter_map(|turns| self.enter(turns).ok())
            .take(2)
            .collect()
    }

    /// Where a sheet has one die of each size, two can only change places.
    fn swaps(&self, dial: usize, by: i64) -> impl Iterator<Item = Turns> {
        let (dials, rules) = (&self.drafts.dials, &self.from.game.rules);
        let sort = move |dial: &Dial| (dial.is_a_die(), dial.fighter, rules[dial.thing].kind);
        let gap = move |other: usize| dials.value(&self.from.settings, other) - dials.value(&self.from.settings, dial);
        let is_a_partner = move |&other: &usize| {
            dials.0[dial].is_a_die()
                && sort(&dials.0[other]) == sort(&dials.0[dial])
                && gap(other).signum() == by.signum()
        };
        self.dials
            .iter()
            .copied()
            .filter(is_a_partner)
            .map(move |other| [(dial, gap(other)), (other, -gap(other))].into_iter().sorted().collect())
    }

    fn enter(&self, turns: Turns) -> Result<Runner, Refusal> {
        let values = self.drafts.dials.values_after(&self.from.settings, &turns);
        let (draft, belief) = (self.drafts.turned(self.from, &values)?, self.belief(&turns));
        let (prior, matches) = self.beliefs.trials.get(&turns).copied().unwrap_or((belief, 0));
        let doubts = |draft: &Draft| {
            let owners = turns.iter().filter_map(|(dial, _)| self.drafts.dials.0[*dial].fighter).dedup().collect_vec();
            self.drafts.new_complaints(&draft.game, &owners).map_or(0.0, |all| all.len() as f64)
        };
        Ok(Runner {
            price: self.price(&turns) + 0.05 * (doubts(&draft) - doubts(self.from)),
            turns,
            draft,
            prior,
            belief,
            matches,
        })
    }

    fn price(&self, turns: &Turns) -> f64 {
        let (dials, settings) = (&self.drafts.dials, &self.from.settings);
        let price = |&(dial, by): &(usize, i64)| {
            let beside = settings.keys().filter(|&&other| dials.0[other].thing == dials.0[dial].thing).count();
            if self.goes_back((dial, by)) { -0.55 } else { 0.95 + 0.05 * by.abs() as f64 + 0.1 * beside as f64 }
        };
        (turns.iter().map(price).sum::<f64>() + if dials.is_a_double(turns) { 0.1 } else { 0.0 }).max(0.3)
    }

    /// What matches have shown of it or of its opposite, or else a guess from how much the thing is used.
    fn belief(&self, turns: &Turns) -> Belief {
        let opposite = || self.beliefs.known.get(&turns.iter().map(|&(dial, by)| (dial, -by)).collect_vec());
        if let Some(&known) = self.beliefs.known.get(turns) {
            return known;
        }
        let alone =
            |&turn: &(usize, i64)| self.beliefs.known.get(&vec![turn]).copied().unwrap_or_else(|| self.guess(turn));
        let guesses = turns.iter().map(alone).collect_vec();
        let guess = Belief {
            effect: guesses.iter().map(|it| it.effect).sum(),
            variance: guesses.iter().map(|it| it.variance).sum(),
        };
        if self.drafts.dials.is_a_double(turns) {
            return Belief { effect: 1.2 * guess.effect, ..guess }.doubted(0.5, 0.5 * self.goal.tolerance());
        }
        opposite().map_or(guess, |it| Belief {
            effect: -0.8 * it.effect,
            variance: it.variance + 0.25 * it.effect.powi(2) + 0.1 * guess.variance,
        })
    }

    fn guess(&self, (dial, by): (usize, i64)) -> Belief {
        let dial = &self.drafts.dials.0[dial];
        let is_cheaper = dial.is_a_cost && by < 0;
        let is_a_move =
            |fighter| self.from.game.repertoire(fighter).playables.iter().flatten().any(|it| it.thing == dial.thing);
        let uses = dial.fighter.filter(|&it| is_a_move(it)).map_or(2.5, |it| self.results.uses(it, dial.thing));
        let size = if is_cheaper {
            0.06 + 0.02 * uses
        } else if dial.is_a_cost {
            0.05 * uses
        } else {
            0.03 * uses
        };
        let size = size.clamp(0.002, 0.15);
        let size = if self.goal.quantity == Quantity::Length { size * self.value } else { size };
        let good_for_owner = by.signum() as f64 * if dial.is_a_cost { -1.0 } else { 1.0 };
        let sign = match self.goal.fighters().iter().position(|&it| Some(it) == dial.fighter) {
            Some(0) => good_for_owner,
            Some(_) => -good_for_owner,
            None => 0.0,
        };
        Belief { effect: 0.8 * sign * size, variance: size * size }
    }

    fn try_out(&mut self, runner: &mut Runner, matches: u64) -> Result<(), Problems> {
        let unit = if self.goal.quantity == Quantity::Length { self.value } else { 1.0 };
        // What is known already may be as good as these matches would give.
        if matches <= runner.matches || runner.belief.variance < 0.16 * unit * unit / matches as f64 {
            return Ok(());
        }
        let gains = self.results.gains([self.from, &runner.draft], (self.goal, self.value), matches)?;
        let ((effect, spread), count) = (mean_and_variance(&gains), gains.len().max(1) as f64);
        let variance = (spread + 0.15 * unit * unit / count) / count;
        let weight = runner.prior.variance / (runner.prior.variance + variance);
        runner.belief = Belief {
            effect: runner.prior.effect + weight * (effect - runner.prior.effect),
            variance: weight * variance,
        };
        runner.matches = matches;
        self.beliefs.known.insert(runner.turns.clone(), runner.belief);
        self.beliefs.trials.insert(runner.turns.clone(), (runner.prior, matches));
        Ok(())
    }
}
