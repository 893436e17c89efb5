//! Choosing the next step toward one goal.
//!
//! Each possible step has a believed effect: a guess at first, and then what matches have shown. The
//! likeliest are raced, and after each round the less promising are dropped.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::bout::Bout;
use super::dials::Dial;
use super::drafts::{Draft, Drafts, Refusal};
use super::goal::{Goal, Quantity};
use super::results::Results;
use crate::script::is_interrupted;
use crate::text::Problems;

/// In each round, how many steps run, and their matches in multiples of the first round's.
const ROUNDS: [(usize, u64); 3] = [(12, 1), (5, 3), (2, 6)];
/// Once a race has shown which steps are hopeless, fewer need run.
const LATER_ENTRANTS: usize = 7;
const MOST_EXCHANGES: usize = 3;
const MOST_PARTNERS_TRIED: usize = 5;
/// How many steps may be loaded to fill the first round.
const MOST_LOADED: usize = 40;

/// Dials, each with how far it is turned.
type Turns = Vec<(usize, i64)>;

#[derive(Debug, Clone, Copy)]
struct Belief {
    effect: f64,
    variance: f64,
}

/// What has been learned of the steps toward one goal.
#[derive(Default)]
pub struct Beliefs(BTreeMap<Turns, Belief>);

struct Runner {
    turns: Turns,
    draft: Draft,
    prior: Belief,
    belief: Belief,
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

impl Beliefs {
    /// Once a step is taken, the others may not do quite what they did.
    fn age(&mut self, tolerance: f64) {
        self.0.values_mut().for_each(|it| it.variance += (0.2 * it.effect).powi(2) + (0.1 * tolerance).powi(2));
    }
}

impl Race<'_, '_> {
    /// The draft after the best step, and that step's effect. None if no step surely helps.
    pub fn run(&mut self) -> Result<Option<(Draft, f64)>, Problems> {
        let mut field = self.entrants();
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
        Ok(Some(best).filter(|best| self.helps(best) && !is_interrupted()).map(
            |Runner { turns, draft, belief, .. }| {
                let back = turns.iter().map(|&(dial, by)| (dial, -by)).collect();
                self.beliefs.0.insert(back, Belief { effect: -belief.effect, ..belief });
                self.beliefs.age(self.goal.tolerance());
                (draft, belief.effect)
            },
        ))
    }

    fn helps(&self, Runner { belief, .. }: &Runner) -> bool {
        let (need, tolerance) = (self.goal.shortfall(self.value, 1.0).abs(), self.goal.tolerance());
        let enough = if self.settles { 0.16 * tolerance } else { (0.4 * need).min(0.8 * tolerance) };
        belief.effect.abs() > belief.variance.sqrt() && self.promise(*belief, 1.0, 0.0) > enough
    }

    /// How much nearer to the aim a step would bring the goal, for its price. `hope` is in standard errors.
    fn promise(&self, Belief { effect, variance }: Belief, price: f64, hope: f64) -> f64 {
        let (need, doubt) = (self.goal.shortfall(self.value, 1.0), variance.sqrt());
        let miss = self.goal.shortfall(self.value + effect, 1.0).abs();
        let miss = if hope > 0.0 { (miss - hope * doubt).max(0.3 * doubt) } else { libm::hypot(miss, doubt) };
        (need.abs() - miss) / price
    }

    fn entrants(&self) -> Vec<Runner> {
        let (dials, settings) = (&self.drafts.dials, &self.from.settings);
        let lone = self.dials.iter().cartesian_product([1, -1]).flat_map(|(&dial, direction)| {
            let from = dials.value(settings, dial);
            dials.0[dial].neighbours(from, direction).into_iter().map(move |to| (dial, to - from))
        });
        let lone = lone.collect_vec();
        let rank = |turns: Turns| (self.promise(self.belief(&turns), self.price(&turns), 1.0), turns);
        let exchanges = self.exchanges(&lone).map(rank).k_largest_by(MOST_EXCHANGES, |a, b| a.0.total_cmp(&b.0));
        let likeliest = lone.iter().map(|&turn| rank(vec![turn])).chain(exchanges).filter(|it| it.0 > 0.0);
        let entered =
            likeliest.sorted_by(|a, b| b.0.total_cmp(&a.0)).take(MOST_LOADED).flat_map(|(_, turns)| {
                match self.enter(turns.clone()) {
                    Err(Refusal::Illegal) if turns.len() == 1 => self.with_partners(turns[0], &lone),
                    entered => entered.into_iter().collect(),
                }
            });
        entered
            .unique_by(|it| it.turns.clone())
            .take(if self.beliefs.0.is_empty() { ROUNDS[0].0 } else { LATER_ENTRANTS })
            .collect()
    }

    /// A step that was taken may give way to another, which moves the goal and makes the fix no larger.
    fn exchanges(&self, lone: &[(usize, i64)]) -> impl Iterator<Item = Turns> {
        let was_measured = |turn: &&(usize, i64)| self.beliefs.0.contains_key(&vec![**turn]);
        let (back, onward): (Vec<_>, Vec<_>) = lone.iter().filter(was_measured).partition(|&&it| self.goes_back(it));
        let pairs =
            back.into_iter().cartesian_product(onward).filter(|(back, onward): &((_, _), (_, _))| back.0 != onward.0);
        pairs.map(|(back, onward)| [back, onward].into_iter().sorted().collect())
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
        let rank = |turns: &Turns| {
            (turns.iter().map(|it| dials[it.0].thing).all_equal(), self.promise(self.belief(turns), 1.0, 1.0))
        };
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
        let values = turns.iter().map(|&(dial, by)| (dial, self.drafts.dials.value(&self.from.settings, dial) + by));
        let (draft, prior) = (self.drafts.turned(self.from, &values.collect_vec())?, self.belief(&turns));
        let doubts = |draft: &Draft| {
            let owners = turns.iter().filter_map(|(dial, _)| self.drafts.dials.0[*dial].fighter).dedup().collect_vec();
            self.drafts.new_complaints(&draft.game, &owners).map_or(0.0, |all| all.len() as f64)
        };
        Ok(Runner {
            price: self.price(&turns) + 0.05 * (doubts(&draft) - doubts(self.from)),
            turns,
            draft,
            prior,
            belief: prior,
        })
    }

    fn price(&self, turns: &Turns) -> f64 {
        let (dials, settings) = (&self.drafts.dials, &self.from.settings);
        let price = |&(dial, by): &(usize, i64)| {
            let beside = settings.keys().filter(|&&other| dials.0[other].thing == dials.0[dial].thing).count();
            if self.goes_back((dial, by)) { -0.55 } else { 0.95 + 0.05 * by.abs() as f64 + 0.1 * beside as f64 }
        };
        turns.iter().map(price).sum::<f64>().max(0.3)
    }

    /// What matches have shown of it or of its opposite, or else a guess from how much the thing is used.
    fn belief(&self, turns: &Turns) -> Belief {
        let opposite = || self.beliefs.0.get(&turns.iter().map(|&(dial, by)| (dial, -by)).collect_vec());
        if let Some(&known) = self.beliefs.0.get(turns) {
            return known;
        }
        let alone = |&turn: &(usize, i64)| self.beliefs.0.get(&vec![turn]).copied().unwrap_or_else(|| self.guess(turn));
        let guesses = turns.iter().map(alone).collect_vec();
        let guess = Belief {
            effect: guesses.iter().map(|it| it.effect).sum(),
            variance: guesses.iter().map(|it| it.variance).sum(),
        };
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
        if runner.belief.variance < 0.12 * unit * unit / matches as f64 {
            return Ok(());
        }
        let [before, after] = [self.from, &runner.draft].map(|draft| self.results.bouts(draft, self.goal, matches));
        let (before, after) = (before?, after?);
        let gains = self.gains(&before, &after);
        let count = gains.len().max(1) as f64;
        let effect = gains.iter().sum::<f64>() / count;
        let variance =
            (gains.iter().map(|gain| (gain - effect).powi(2)).sum::<f64>() + 0.15 * unit * unit) / count / count;
        let weight = runner.prior.variance / (runner.prior.variance + variance);
        runner.belief = Belief {
            effect: runner.prior.effect + weight * (effect - runner.prior.effect),
            variance: weight * variance,
        };
        self.beliefs.0.insert(runner.turns.clone(), runner.belief);
        Ok(())
    }

    /// What a step gained in each match. The margin of a win tells more than the win, above all where nearly every match goes one way. So
    /// it counts too, scaled as if margins were spread normally.
    fn gains(&self, before: &[Option<Bout>], after: &[Option<Bout>]) -> Vec<f64> {
        let leads = before.iter().flatten().map(|it| f64::from(it.lead)).collect_vec();
        let mean_of = |power: i32| leads.iter().map(|it| it.powi(power)).sum::<f64>() / leads.len().max(1) as f64;
        let spread = (mean_of(2) - mean_of(1).powi(2)).sqrt();
        let share = if !self.goal.fighters().is_empty() && spread > 0.05 { 0.6 } else { 0.0 };
        let density = (0.4 * libm::pow(4.0 * self.value * (1.0 - self.value), 0.8)).max(0.15);
        let score = |bout: &Bout| {
            let by_margin = if share > 0.0 { f64::from(bout.lead) * density / spread } else { 0.0 };
            (1.0 - share) * self.goal.read(bout).unwrap_or(self.value) + share * by_margin
        };
        before.iter().zip(after).filter_map(|(old, new)| Some(score(new.as_ref()?) - score(old.as_ref()?))).collect()
    }
}
