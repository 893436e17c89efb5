//! How far to look ahead, and how good a position is there.

use crate::game::Match;
use crate::runtime::{Cx, Halt, ScriptResult};
use crate::state::{Seat, State};
use crate::text::Problem;

const USUAL_TURNS_EACH: u32 = 2;
/// With nothing to judge a position by, only the end of the match tells.
const STEPS_WITHOUT_HEALTH: u32 = 60;

pub fn steps_ahead(state: &State) -> u32 {
    let guide = &state.rules.guide;
    let can_judge = guide.health.is_some() || guide.evaluate.is_some();
    let turns_each = guide.looks_ahead.or(can_judge.then_some(USUAL_TURNS_EACH));
    turns_each.map_or(STEPS_WITHOUT_HEALTH, |turns| turns * state.seats.len() as u32)
}

/// Each side's chance of winning, roughly. In a fight to the end, it goes as the square of their strength.
pub fn prospects(fight: &Match) -> Result<Vec<f64>, Problem> {
    let state = fight.state();
    let mut shares = vec![0.0; state.sides()];
    match &state.outcome {
        Some(outcome) => outcome.winner.into_iter().for_each(|winner| shares[winner] = 1.0),
        None => {
            let standing = |cx: &Cx| -> ScriptResult<()> {
                for seat in state.fighters().filter(|&seat| !state.is_out(seat)) {
                    shares[state.side(seat)] += strength(cx, seat)?.max(0) as f64;
                }
                Ok(())
            };
            if let (Err(Halt::Fault(fault)), _) = fight.game.query(fight.position(), standing) {
                return Err(fault.problem);
            }
        }
    }
    let (total, even) = (shares.iter().map(|share| share * share).sum::<f64>(), 1.0 / state.sides() as f64);
    Ok(shares.iter().map(|share| if total > 0.0 { share * share / total } else { even }).collect())
}

fn strength(cx: &Cx, seat: Seat) -> ScriptResult<i64> {
    let guide = &cx.rules().guide;
    match &guide.evaluate {
        Some(evaluate) => cx.rate(evaluate, seat, &[&seat.into()]),
        None => Ok(guide.health.map_or(0, |health| cx.state().value(seat, health))),
    }
}
