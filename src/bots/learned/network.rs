//! A network with one hidden layer, whose inputs are named by hashes.
//!
//! The rows of the position's features add up to the hidden layer. An option's score is the sum of its
//! own rows, times the first part of that layer. The rest of the layer appraises the position.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::features::Feature;

/// The units that options are scored by. The first is always 1.
pub const ACTOR: usize = 32;
pub const HIDDEN: usize = ACTOR + 16;

/// A row of weights for each feature that has been learned about. Any other has zeros.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Table<const WIDTH: usize> {
    places: FxHashMap<u64, u32>,
    weights: Vec<f32>,
    /// For each row, how large its recent gradients were, in the actor's part and in the rest.
    sizes: Vec<[f32; 2]>,
}

impl<const WIDTH: usize> Table<WIDTH> {
    #[inline]
    pub fn sum(&self, features: &[Feature]) -> [f32; WIDTH] {
        let (rows, mut sum) = (self.weights.as_chunks::<WIDTH>().0, [0.0; WIDTH]);
        for feature in features {
            if let Some(&place) = self.places.get(&feature.key) {
                sum.iter_mut().zip(&rows[place as usize]).for_each(|(sum, weight)| *sum += feature.amount * weight);
            }
        }
        sum
    }

    /// A feature's row and its sizes. `fresh` gives a new row, or none to leave the feature out.
    pub fn row_mut(
        &mut self,
        key: u64,
        fresh: impl FnOnce(usize) -> Option<[f32; WIDTH]>,
    ) -> Option<(&mut [f32; WIDTH], &mut [f32; 2])> {
        let place = match self.places.get(&key) {
            Some(&place) => place as usize,
            None => {
                let place = self.sizes.len();
                self.weights.extend(fresh(place)?);
                self.sizes.push([0.0; 2]);
                self.places.insert(key, place as u32);
                place
            }
        };
        Some((&mut self.weights.as_chunks_mut().0[place], &mut self.sizes[place]))
    }

    /// Moves by a share of the way toward a later state of itself.
    pub fn approach(&mut self, later: &Self, share: f32) {
        let kept = self.weights.iter().zip(&later.weights).map(|(old, new)| old + share * (new - old));
        let weights = kept.chain(later.weights[self.weights.len()..].iter().copied()).collect();
        *self = Self { weights, places: later.places.clone(), sizes: later.sizes.clone() };
    }
}

#[inline]
pub fn activate(mut hidden: [f32; HIDDEN]) -> [f32; HIDDEN] {
    hidden.iter_mut().for_each(|unit| *unit = unit.max(0.0));
    hidden[0] = 1.0;
    hidden
}

/// Half of the critic's units speak for a win, and half against.
#[inline]
pub fn critic_weight(unit: usize) -> f32 {
    if unit.is_multiple_of(2) { 0.5 } else { -0.5 }
}

/// From 0 for a certain loss to 1 for a certain win.
pub fn appraisal(hidden: &[f32; HIDDEN]) -> f32 {
    let odds: f32 = (ACTOR..HIDDEN).map(|unit| critic_weight(unit) * hidden[unit]).sum();
    1.0 / (1.0 + libm::expf(-odds))
}

#[inline]
pub fn score(option: &[f32; ACTOR], hidden: &[f32; HIDDEN]) -> f32 {
    option.iter().zip(hidden).map(|(weight, unit)| weight * unit).sum()
}

/// Turns scores into chances that add up to 1.
pub fn softmax(scores: &mut [f32]) {
    let top = scores.iter().copied().fold(f32::MIN, f32::max);
    scores.iter_mut().for_each(|score| *score = libm::expf(*score - top));
    let total: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
}
