//! What a match teaches, and applying that to a policy.
//!
//! This is an actor-critic with generalised advantages. A reward for keeping options open makes
//! self-play settle on a mix, where it would otherwise go round in circles.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::bots::learned::{ACTOR, Feature, HIDDEN, Policy, Step, Table, critic_weight};
use crate::dice::BotChance;

/// Bounds the memory of a policy, whatever a game's prompts and values are like.
const MOST_ROWS: usize = 60_000;
/// The actor's view of a position learns so much faster than the rest, since little gradient reaches it.
const POSITIONS_FASTER: f32 = 1.6;

#[derive(Default, Serialize, Deserialize)]
pub struct Gradient {
    positions: Rows<HIDDEN>,
    options: Rows<ACTOR>,
}

/// In the order first touched, so that sums come out the same every time.
#[derive(Default, Serialize, Deserialize)]
struct Rows<const WIDTH: usize> {
    /// Rows that have come from a peer are only read.
    #[serde(skip)]
    places: FxHashMap<u64, u32>,
    keys: Vec<u64>,
    #[serde(with = "as_bytes")]
    sums: Vec<f32>,
}

/// Peers swap megabytes of these a second, which is too many to write one by one.
mod as_bytes {
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(sums: &[f32], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(bytemuck::cast_slice(sums))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<f32>, D::Error> {
        <&[u8]>::deserialize(deserializer).map(bytemuck::pod_collect_to_vec)
    }
}

/// How a batch is learned from.
#[derive(Clone, Copy)]
pub struct Pace {
    pub rate: f32,
    /// The worth of keeping options open, in wins.
    pub openness: f32,
    /// How much a pick is judged by the result, and not by the next appraisal.
    pub patience: f32,
    /// How far from zero new rows begin. A blank network needs some, so that its units can differ.
    pub scatter: f32,
}

impl Gradient {
    pub fn learn_from(&mut self, steps: &[Step], reward: f32, pace: Pace) {
        let mut target = reward;
        for step in steps.iter().rev() {
            self.add_step(step, target - step.appraisal, pace.openness);
            target = pace.patience * target + (1.0 - pace.patience) * step.appraisal;
        }
    }

    fn add_step(&mut self, step: &Step, advantage: f32, openness: f32) {
        let surprise = |chance: f32| -libm::logf(chance.max(1e-9));
        let entropy: f32 = step.chances.iter().map(|&chance| chance * surprise(chance)).sum();
        let mut hidden = [0.0; HIDDEN];
        for (at, (entry, &chance)) in step.options.entries.iter().zip(&step.chances).enumerate() {
            let push =
                advantage * (f32::from(at == step.picked) - chance) + openness * chance * (surprise(chance) - entropy);
            hidden.iter_mut().zip(&step.sums[at]).for_each(|(unit, weight)| *unit += push * weight);
            let own = std::array::from_fn(|unit| push * step.hidden[unit]);
            self.options.add_to_all(&step.options.features.0[entry.features.clone()], &own);
        }
        (ACTOR..HIDDEN).for_each(|unit| hidden[unit] = advantage * critic_weight(unit));
        hidden[0] = 0.0;
        // A little gets through to a unit that is off, so that it can come back.
        hidden.iter_mut().zip(&step.hidden).for_each(|(push, &unit)| *push *= if unit > 0.0 { 1.0 } else { 0.02 });
        self.positions.add_to_all(&step.position.0, &hidden);
    }

    pub fn merge(&mut self, other: &Self) {
        other.positions.iter().for_each(|(key, row)| self.positions.add(*key, 1.0, row));
        other.options.iter().for_each(|(key, row)| self.options.add(*key, 1.0, row));
    }

    pub fn apply(&self, policy: &mut Policy, pace: Pace) {
        self.positions.apply(&mut policy.positions, [POSITIONS_FASTER * pace.rate, pace.rate], pace.scatter);
        self.options.apply(&mut policy.options, [pace.rate; 2], 0.0);
    }
}

impl<const WIDTH: usize> Rows<WIDTH> {
    fn iter(&self) -> impl Iterator<Item = (&u64, &[f32; WIDTH])> {
        self.keys.iter().zip(self.sums.as_chunks().0)
    }

    #[inline]
    fn add(&mut self, key: u64, amount: f32, row: &[f32; WIDTH]) {
        let place = *self.places.entry(key).or_insert_with(|| {
            self.keys.push(key);
            self.sums.extend([0.0; WIDTH]);
            self.keys.len() as u32 - 1
        });
        self.sums.as_chunks_mut::<WIDTH>().0[place as usize]
            .iter_mut()
            .zip(row)
            .for_each(|(sum, more)| *sum += amount * more);
    }

    fn add_to_all(&mut self, features: &[Feature], row: &[f32; WIDTH]) {
        features.iter().for_each(|feature| self.add(feature.key, feature.amount, row));
    }

    /// Adagrad by the row, with a fading memory: a rare feature takes long steps, and a common one short.
    fn apply(&self, table: &mut Table<WIDTH>, rates: [f32; 2], scatter: f32) {
        const FADING: f32 = 0.995;
        const FLOOR: f32 = 0.01;
        for (key, pushes) in self.iter() {
            let mut chance = BotChance(*key);
            let fresh =
                |rows| (rows < MOST_ROWS).then(|| std::array::from_fn(|_| scatter * (2.0 * chance.share() - 1.0)));
            let Some((weights, sizes)) = table.row_mut(*key, fresh) else { continue };
            for (((weights, pushes), size), rate) in
                weights.chunks_mut(ACTOR).zip(pushes.chunks(ACTOR)).zip(sizes).zip(rates)
            {
                *size = FADING * *size + pushes.iter().map(|push| push * push).sum::<f32>() / pushes.len() as f32;
                let step = rate / (*size + FLOOR).sqrt();
                weights.iter_mut().zip(pushes).for_each(|(weight, push)| *weight += step * push);
            }
        }
    }
}
