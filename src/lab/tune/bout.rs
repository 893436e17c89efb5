//! What the tuner keeps of one match.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::game::Match;
use crate::state::Seat;

/// A match, as the first of a pair saw it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Bout {
    pub won: Option<bool>,
    pub began: bool,
    pub turns: u32,
    pub ending: Arc<str>,
    /// By how much of their health they won or lost, from -1 to 1. It is 0 in a game that has none.
    pub lead: f32,
}

impl Bout {
    pub fn of(fight: &Match, side: usize) -> Self {
        let (state, outcome) = (fight.state(), fight.outcome());
        let health =
            |seat: usize| state.rules.guide.health.map_or(0.0, |health| state.value(Seat(seat), health).max(0) as f32);
        let most =
            |seat: usize| state.rules.guide.health.and_then(|it| state.bound(Seat(seat), state.rules.values[it].max));
        let left = |seat: usize| health(seat) / most(seat).map_or(health(0) + health(1), |most| most as f32).max(1.0);
        let won = outcome.and_then(|it| it.winner).map(|winner| winner == side);
        Self {
            won,
            began: fight.stats.as_ref().and_then(|it| it.toss).unwrap_or(0) == side,
            turns: state.turn,
            ending: outcome.map_or("", |it| &it.ending).into(),
            lead: won.map_or(0.0, |won| if won { left(side) } else { -left(1 - side) }),
        }
    }

    pub fn flipped(self, is_flipped: bool) -> Self {
        if is_flipped {
            Self { won: self.won.map(|won| !won), began: !self.began, lead: -self.lead, ..self }
        } else {
            self
        }
    }
}
