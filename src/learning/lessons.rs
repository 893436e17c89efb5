//! What each sort of trained bot is taught, and for how long.

use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;

use super::course::{Course, Moment};
use super::gradient::Pace;
use super::hunt::promising_leanings;
use super::league::changed_fighters;
use super::workers::{Workers, play_all};
use crate::bots::Bot;
use crate::bots::learned::Policy;
use crate::dice::{BotChance, mix};
use crate::game::Game;
use crate::ruleset::ThingId;
use crate::text::{Problem, Problems};

const USUAL_MATCHES: u64 = 40_000;
const MATCHES_FOR_A_SMALL_GAME: u64 = 160_000;
const PILOT_MATCHES: u64 = 400;
/// A game is small if the pilot meets each position so often, on average.
const REPEATS_IN_A_SMALL_GAME: usize = 3;
const PLANS_TRAINED: usize = 3;

pub struct School<'a> {
    pub workers: &'a dyn Workers,
    pub game: &'a Rc<Game>,
}

/// `experience` is 0 for a blank policy, and nearer 1 for one that needs only touching up.
fn paces(is_small: bool, experience: f32) -> [Pace; 2] {
    // With longer steps, a small game's mix swings round its balance, and may stick at one end.
    let (rates, openness, patience) =
        if is_small { ([0.02, 0.004], [0.1, 0.014], 0.7) } else { ([0.03, 0.006], [0.012, 0.002], 0.85) };
    let from = |[start, end]: [f32; 2]| [start * libm::powf(end / start, experience), end];
    let scatter = if experience == 0.0 { 0.1 } else { 0.0 };
    [0, 1].map(|at| Pace { rate: from(rates)[at], openness: from(openness)[at], patience, scatter })
}

pub fn matches_to_adapt(learned: &Policy) -> u64 {
    learned.budget.div_ceil(80)
}

impl School<'_> {
    /// Learns a game from nothing.
    pub fn system(&self, budget: Option<u64>) -> Result<Policy, Problems> {
        let rules = &self.game.rules;
        if rules.all("fighter").is_empty() {
            return Err(Problem::new(format!("{} has no fighters to learn with", rules.system_name())).into());
        }
        let is_small = self.is_small();
        let budget = budget.unwrap_or(if is_small { MATCHES_FOR_A_SMALL_GAME } else { USUAL_MATCHES });
        self.workers.begin(&format!("Learning {}", rules.system_name()), budget);
        let arrange = &|moment: &mut Moment| moment.league_bout(&[], is_small);
        let course = Course { seed: 1, matches: budget, paces: paces(is_small, 0.0), arrange };
        course.teach(self.workers, self.game, Policy { is_small, budget, ..Policy::default() })
    }

    fn is_small(&self) -> bool {
        let pupil = Arc::new(Policy { is_small: true, ..Policy::default() });
        self.workers.begin("Sizing up the game", PILOT_MATCHES);
        let met = play_all(self.workers, self.game, PILOT_MATCHES, |game, number| {
            let mut moment =
                Moment { rules: &game.rules, chance: BotChance(mix(0, number)), progress: 1.0, past_selves: &[] };
            let traces = moment.league_bout(&[], true).play(game, &pupil).map(|(_, traces)| traces).unwrap_or_default();
            traces.into_iter().flat_map(|trace| trace.positions).unique().collect_vec()
        });
        met.iter().flatten().unique().count() * REPEATS_IN_A_SMALL_GAME <= met.iter().flatten().count()
    }

    /// Learns what packs and house rules have changed. In a small game the least change can overturn all.
    pub fn changes(&self, learned: &Policy, budget: Option<u64>) -> Result<Policy, Problems> {
        if learned.is_small {
            return self.system(budget);
        }
        let (focus, matches) = (changed_fighters(&self.game.rules), learned.budget.div_ceil(8));
        self.workers.begin("Learning the changes", matches);
        let arrange = &|moment: &mut Moment| moment.league_bout(&focus, false);
        Course { seed: 2, matches, paces: paces(false, 0.5), arrange }.teach(self.workers, self.game, learned.clone())
    }

    /// Learns to beat `learned` with any fighter.
    pub fn best_response(&self, learned: &Arc<Policy>) -> Result<Policy, Problems> {
        let matches = learned.budget.div_ceil(2);
        self.workers.begin("Learning to beat learned", matches);
        self.duels(Policy::clone(learned), (None, true), learned, matches, 3)
    }

    /// Tries simple plans for a fighter, trains on the best few for a while, and goes on with the best of those.
    pub fn exploit(&self, learned: &Arc<Policy>, fighter: ThingId) -> Result<Policy, Problems> {
        let (hunt, heat, last) = (learned.budget / 10, learned.budget.div_ceil(80), learned.budget.div_ceil(16));
        let task = format!("Hunting for {}'s best plan", self.game.rules.name(fighter));
        self.workers.begin(&task, hunt + (PLANS_TRAINED as u64 + 1) * heat + last);
        let leanings = promising_leanings(self.workers, self.game, learned, fighter, hunt).into_iter();
        let leanings = leanings.unique_by(|it| it.moves.clone()).take(PLANS_TRAINED).map(Some).chain([None]);
        let train = |policy, matches, seed| self.duels(policy, (Some(fighter), true), learned, matches, seed);
        let heats: Vec<Policy> =
            leanings.map(|leaning| train(Policy { leaning, ..Policy::clone(learned) }, heat, 4)).try_collect()?;
        let form = |policy: &Policy| policy.curve.iter().skip(policy.curve.len() / 3).map(|(_, won)| won).sum::<f32>();
        let best = heats.into_iter().max_by(|a, b| form(a).total_cmp(&form(b))).unwrap_or_default();
        let (earlier, mut policy) =
            (best.curve.iter().copied().skip(4).step_by(5).collect_vec(), train(best, last, 5)?);
        policy.curve =
            earlier.into_iter().chain(policy.curve.iter().map(|&(played, won)| (heat + played, won))).collect();
        Ok(policy)
    }

    /// The others learn an answer, for as long as the plan itself was trained.
    pub fn counter(&self, learned: &Policy, exploit: &Arc<Policy>, fighter: ThingId) -> Result<Policy, Problems> {
        let matches = learned.budget.div_ceil(8);
        self.workers.begin(&format!("Learning to answer {}", self.game.rules.name(fighter)), matches);
        self.duels(learned.clone(), (Some(fighter), false), exploit, matches, 6)
    }

    /// A little practice with one fighter, against a foe who does not learn.
    pub fn adapt(&self, learned: &Policy, fighter: ThingId, other: &Bot) -> Result<Policy, Problems> {
        let arrange = &|moment: &mut Moment| moment.duel_bout(Some(fighter), true, other);
        let course =
            Course { seed: 7, matches: matches_to_adapt(learned), paces: paces(learned.is_small, 0.8), arrange };
        course.teach(self.workers, self.game, learned.clone())
    }

    fn duels(
        &self,
        pupil: Policy,
        (fighter, plays_them): (Option<ThingId>, bool),
        other: &Arc<Policy>,
        matches: u64,
        seed: u64,
    ) -> Result<Policy, Problems> {
        let other = Bot::Learned(other.clone());
        let arrange = &|moment: &mut Moment| moment.duel_bout(fighter, plays_them, &other);
        Course { seed, matches, paces: paces(pupil.is_small, 0.4), arrange }.teach(self.workers, self.game, pupil)
    }
}
