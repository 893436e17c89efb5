//! Looking for a win that nothing can stop, where there are no secrets and no dice.

use rustc_hash::FxHashMap;

use crate::game::Match;
use crate::record::{Answer, Shape};

const DEEPEST: u32 = 120;
const MOST_NUMBERS: u64 = 32;

struct Prover {
    side: usize,
    /// How much chance the match had used. A line that uses more proves nothing.
    chance_used: u64,
    moves_left: u32,
    is_won: FxHashMap<u64, bool>,
}

/// An answer to the pending choice that wins by force, if trying so many moves shows one.
pub fn certain_win(fight: &Match, moves: u32) -> Option<Answer> {
    let mut quiet = fight.clone();
    (quiet.keeps_journal, quiet.audited, quiet.stats) = (false, false, None);
    let (side, chance_used) = (fight.state().side(fight.pending()?.seat), fight.chance().position());
    let mut prover = Prover { side, chance_used, moves_left: moves, is_won: FxHashMap::default() };
    open_answers(fight)?.into_iter().find(|answer| prover.wins_after(&quiet, answer, 0))
}

/// Every answer to the pending choice, if it is made in the open and there are few enough.
fn open_answers(fight: &Match) -> Option<Vec<Answer>> {
    let choice = fight.pending().filter(|choice| !choice.is_sealed && !fight.state().hides_cards())?;
    match choice.shape {
        Shape::One => Some((0..choice.options.len()).map(Answer::One).collect()),
        Shape::Number { min, max } if max.abs_diff(min) < MOST_NUMBERS => {
            Some((min..=max).map(Answer::Number).collect())
        }
        _ => None,
    }
}

impl Prover {
    fn wins_after(&mut self, fight: &Match, answer: &Answer, depth: u32) -> bool {
        if self.moves_left == 0 || depth == DEEPEST {
            return false;
        }
        self.moves_left -= 1;
        let mut next = fight.clone();
        next.answer(answer.clone(), false).is_ok()
            && next.chance().position() == self.chance_used
            && self.wins(&next, depth)
    }

    fn wins(&mut self, fight: &Match, depth: u32) -> bool {
        let (Some(choice), Some(answers)) = (fight.pending(), open_answers(fight)) else {
            return fight.outcome().is_some_and(|outcome| outcome.winner == Some(self.side));
        };
        let key = fight.fingerprint();
        if let Some(&known) = self.is_won.get(&key) {
            return known;
        }
        let is_own = fight.state().side(choice.seat) == self.side && choice.seat != fight.state().table();
        let mut results = answers.iter().map(|answer| self.wins_after(fight, answer, depth + 1));
        let is_won = if is_own { results.any(|wins| wins) } else { results.all(|wins| wins) };
        self.is_won.insert(key, is_won);
        is_won
    }
}
