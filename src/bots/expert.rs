//! The `expert` bot: `search` among the options that `learned` thinks likely, with `learned` playing on
//! for everyone and appraising where that leads.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;

use super::bot::Bot;
use super::inline::think;
use super::learned::{Policy, Trace};
use super::lookahead::{Horizon, Lookahead};
use super::proof::certain_win;
use super::search::{Contender, PROOF_MOVES_AN_ITERATION, halve, own_stream};
use crate::dice::BotChance;
use crate::game::Match;
use crate::record::Answer;
use crate::runtime::{Cx, Decider, Question, ScriptResult};
use crate::text::Problems;

const SAMPLES: usize = 48;
const MOST_CONTENDERS: usize = 8;
/// The head start, in wins, of an answer that the policy gives e times as often as another.
const TRUST: f64 = 0.006;

/// Asks a policy about the pending choice, and leaves that open.
struct Sampler {
    policy: Arc<Policy>,
    /// What it would play, and then what it would try in training.
    answers: RefCell<Vec<Answer>>,
}

impl Decider for Sampler {
    fn decide(&self, cx: &Cx, question: &Rc<Question>) -> ScriptResult<Option<Answer>> {
        let (mut chance, mut answers) = (cx.bot_chance(question.seat), self.answers.borrow_mut());
        answers.push(think(cx, &self.policy, question, chance, None)?);
        for _ in 0..SAMPLES {
            answers.push(think(cx, &self.policy, question, BotChance(!chance.word()), Some(&mut Trace::default()))?);
        }
        Ok(None)
    }
}

pub fn expert(fight: &Match, policy: &Arc<Policy>, iterations: u32) -> Result<Answer, Problems> {
    let Some(choice) = fight.pending() else { return Ok(Answer::One(0)) };
    if choice.seat == fight.state().table() {
        return Ok(choice.default.clone());
    }
    if let Some(win) = certain_win(fight, iterations * PROOF_MOVES_AN_ITERATION) {
        return Ok(win);
    }
    let sampler = Rc::new(Sampler { policy: policy.clone(), answers: RefCell::default() });
    fight.clone().advance(None, sampler.clone())?;
    let answers = sampler.answers.take();
    // A search would always find the same best answer, and a foe could count on that.
    if choice.is_sealed || policy.is_small {
        return Ok(answers.first().unwrap_or(&choice.default).clone());
    }
    let times = |answer: &Answer| answers.iter().filter(|&other| other == answer).count();
    let unsampled =
        (0..choice.options.len()).map(Answer::One).filter(|it| it.suits(choice.shape, choice.options.len()));
    let likeliest = answers.iter().cloned().chain(unsampled).unique().sorted_by_key(|answer| Reverse(times(answer)));
    let contender = |answer: Answer| Contender { head_start: TRUST * libm::log(times(&answer) as f64 + 0.5), answer };
    let bots = vec![Some(Bot::Learned(policy.clone())); fight.state().sides()];
    let horizon = Horizon::Appraisal(fight.state().seats.len() as u32);
    halve(
        likeliest.take(MOST_CONTENDERS).map(contender).collect(),
        iterations,
        own_stream(fight, choice),
        |opening, chance| fight.appraise_ahead(&Lookahead { opening, chance, horizon }, &bots),
    )
}
