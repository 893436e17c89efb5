//! What a bot in training remembers of a match, to learn from once it is over.

use super::features::Features;
use super::network::{ACTOR, HIDDEN};
use super::options::Options;

/// One pick.
pub struct Step {
    pub position: Features,
    pub options: Options,
    pub hidden: [f32; HIDDEN],
    /// For each option, the sum of its rows.
    pub sums: Vec<[f32; ACTOR]>,
    pub chances: Vec<f32>,
    pub picked: usize,
    pub appraisal: f32,
}

#[derive(Default)]
pub struct Trace {
    pub steps: Vec<Step>,
    /// Each position that a question was put in, if the policy takes the game for a small one.
    pub positions: Vec<u64>,
    /// For so many more questions it follows a whim, and learns nothing. That leads it where its own
    /// play never would, such as to the end of a plan that looks bad at first.
    pub whims_left: u32,
    /// Gives every option a rank for the whim.
    pub whim: u64,
}
