//! A simple plan, such as "repeat this until that can be played", for a bot to start learning from.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::record::{Answer, Shape};
use crate::ruleset::Suit;
use crate::runtime::{Cx, Offered, PASS, Question};

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Leaning {
    /// The fingerprints of moves, or [`PASS`]. It plays the first that is on offer.
    pub moves: Vec<u64>,
    pub pace: Pace,
    /// Whether it keeps the cards that pay for those moves, and throws away the rest.
    pub hoards: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Pace {
    Always,
    /// Each move at most once in a step.
    OnceATurn,
    /// The first move only three times in four, so that what it builds up gets used.
    Often,
}

pub struct Suggestion {
    /// Which part of the plan it comes from.
    pub clause: u64,
    pub answer: Answer,
    /// The log of the odds that it is followed, before any learning.
    pub head_start: f32,
}

impl Leaning {
    pub fn suggest(&self, cx: &Cx, question: &Question) -> Option<Suggestion> {
        const NEARLY_ALWAYS: f32 = 4.5;
        const THREE_IN_FOUR: f32 = 1.1;
        if let (Shape::Several { min, max }, Some(Offered::Card(_))) = (question.shape, question.options.first()) {
            let answer = Answer::Several(self.hoards.then(|| self.spare_cards(cx, question, [min, max]))?);
            return Some(Suggestion { clause: u64::MAX, answer, head_start: NEARLY_ALWAYS });
        }
        let (world, is_an_answer) = (cx.world(), cx.menu(question.menu?).against.is_some());
        let rules = &world.position.state.rules;
        let was_played = |wanted: u64| {
            world.scratch.actions().iter().any(|it| it.actor == question.seat && rules[it.thing].fingerprint == wanted)
        };
        self.moves.iter().enumerate().find_map(|(rank, &wanted)| {
            let at =
                question.options.iter().position(|option| cx.option_fingerprint(question.seat, option) == wanted)?;
            let is_barred = (wanted == PASS && is_an_answer) || (self.pace == Pace::OnceATurn && was_played(wanted));
            let head_start = if rank == 0 && self.pace == Pace::Often { THREE_IN_FOUR } else { NEARLY_ALWAYS };
            (!is_barred).then_some(Suggestion { clause: rank as u64, answer: Answer::One(at), head_start })
        })
    }

    /// All that are of no use to the plan, and as many more as must go.
    fn spare_cards(&self, cx: &Cx, question: &Question, [min, max]: [usize; 2]) -> Vec<usize> {
        let state = cx.state();
        let (kit, mut needed) = (&state.seats[question.seat.0].kit, [0; Suit::MOST]);
        let planned =
            kit.playables.iter().flatten().filter(|it| self.moves.contains(&state.rules[it.thing].fingerprint));
        for (suit, count) in planned.flat_map(|playable| playable.cost.iter()) {
            needed[suit] = count.max(needed[suit]);
        }
        let wanted = (0..Suit::MOST).filter(|&suit| needed[suit] > 0).fold(0, |set, suit| set | 1 << suit);
        let conversions = kit.conversions.iter().filter(|it| it.limit.is_none() && it.to & wanted != 0);
        let stand_ins: u32 = conversions.fold(0, |set, it| set | it.from);
        let usefulness = |option: &Offered| match *option {
            Offered::Card(suit) if needed[suit] > 0 => {
                needed[suit] -= 1;
                3
            }
            Offered::Card(suit) if stand_ins >> suit & 1 == 1 => 2,
            Offered::Card(suit) => wanted >> suit & 1,
            _ => 0,
        };
        let ranked = question.options.iter().map(usefulness).zip(0..).sorted().collect_vec();
        let useless = ranked.iter().filter(|(usefulness, _)| *usefulness == 0).count();
        ranked[..useless.clamp(min, max)].iter().map(|&(_, at)| at).sorted().collect()
    }
}
