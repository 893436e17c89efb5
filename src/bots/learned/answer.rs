//! Answering a question of any shape, as one or more picks among options.

use itertools::Itertools;

use super::features::{Features, Topic, bucket};
use super::network::{activate, appraisal, score, softmax};
use super::options::Options;
use super::policy::Policy;
use super::position::{Sight, look};
use super::trace::{Step, Trace};
use crate::dice::{BotChance, mix};
use crate::record::{Answer, Shape};
use crate::runtime::{Cx, Offered, PASS, Question};

/// After so many answers in one step it takes the defaults, so that a free loop ends.
const MOST_ANSWERS_A_STEP: usize = 300;
const MOST_NUMBERS: i128 = 12;

/// How likely the fighter who is asked is to win.
pub fn appraise(cx: &Cx, policy: &Policy, question: &Question) -> f32 {
    appraisal(&activate(policy.positions.sum(&look(cx, question, policy.is_small).features.0)))
}

pub struct Thinker<'a> {
    pub cx: &'a Cx<'a>,
    pub policy: &'a Policy,
    pub question: &'a Question,
    /// What the system's usual bot would answer.
    pub advice: &'a Answer,
    pub chance: BotChance,
    /// With one, it keeps trying even what it thinks poorly of.
    pub trace: Option<&'a mut Trace>,
}

impl Thinker<'_> {
    pub fn answer(&mut self) -> Answer {
        let (cx, question) = (self.cx, self.question);
        if cx.answers_given(question.seat) >= MOST_ANSWERS_A_STEP {
            return question.default.clone();
        }
        if let Some(whim) = self.whim() {
            return whim;
        }
        let Sight { features: position, fingerprint, wholes } = look(cx, question, self.policy.is_small);
        self.trace.iter_mut().for_each(|trace| trace.positions.extend(wholes.map(|_| fingerprint)));
        let asked = cx.question_fingerprint(question);
        if let Some(suggestion) = self.policy.leaning.as_ref().and_then(|leaning| leaning.suggest(cx, question)) {
            let mut options = Options::new(Topic::Leaning.of(mix(asked, suggestion.clause)), wholes);
            (0..2).for_each(|follows| options.add(Topic::Leaning.of(follows), false, |_| {}));
            options.entries[1].head_start = suggestion.head_start;
            if self.pick(position.clone(), options) == 1 {
                return suggestion.answer;
            }
        }
        let mut options = Options::new(asked, wholes);
        match question.shape {
            Shape::One => {
                for (at, option) in question.options.iter().enumerate() {
                    options.add_offered(cx, question, option, 1, self.advice.index() == Some(at));
                }
                Answer::One(self.pick(position, options))
            }
            Shape::Several { min, max } => Answer::Several(self.several(position, asked, wholes, [min, max])),
            Shape::Number { min, max } => Answer::Number(self.number(position, options, [min, max])),
            Shape::Text => self.advice.clone(),
        }
    }

    fn whim(&mut self) -> Option<Answer> {
        let (cx, question) = (self.cx, self.question);
        let trace = self.trace.as_mut().filter(|trace| trace.whims_left > 0 && question.shape == Shape::One)?;
        trace.whims_left -= 1;
        trace.steps.clear();
        let rank = |option: &Offered| mix(trace.whim, cx.option_fingerprint(question.seat, option));
        question.options.iter().map(rank).position_max().map(Answer::One)
    }

    /// Picks one item at a time, until it picks to stop.
    fn several(
        &mut self,
        mut position: Features,
        asked: u64,
        wholes: Option<[u64; 2]>,
        [min, max]: [usize; 2],
    ) -> Vec<usize> {
        let (cx, question) = (self.cx, self.question);
        let names = question.options.iter().map(|option| cx.option_fingerprint(question.seat, option)).collect_vec();
        let mut advised = self.advice.indices().iter().map(|&at| names[at]).collect_vec();
        let (mut left, mut picked, mut so_far) = ((0..names.len()).collect_vec(), Vec::new(), 0_u64);
        while picked.len() < max {
            let mut options = Options::new(asked, wholes.map(|wholes| wholes.map(|whole| mix(whole, so_far))));
            // Cards of one suit are alike, and lie together.
            let sorts =
                left.chunk_by(|&one, &next| names[one] == names[next]).map(|same| (same[0], same.len())).collect_vec();
            for &(at, times) in &sorts {
                options.add_offered(cx, question, &question.options[at], times, advised.contains(&names[at]));
            }
            if picked.len() >= min {
                let count = mix(Topic::Picked.of(asked), picked.len() as u64);
                options.add(PASS, advised.is_empty(), |seen| seen.flag(count));
            }
            let Some(&(at, times)) = sorts.get(self.pick(position.clone(), options)) else { break };
            advised.iter().position(|&name| name == names[at]).into_iter().for_each(|it| _ = advised.swap_remove(it));
            left.retain(|&other| other != at);
            picked.push(at);
            so_far = so_far.wrapping_add(names[at]);
            position.flag(mix(Topic::Picked.of(names[at]), times as u64));
        }
        picked.sort_unstable();
        picked
    }

    fn number(&mut self, position: Features, mut options: Options, [min, max]: [i64; 2]) -> i64 {
        let spread =
            (0..=MOST_NUMBERS).map(|step| i128::from(min) + i128::from(max.abs_diff(min)) * step / MOST_NUMBERS);
        let advised = if let Answer::Number(number) = *self.advice { number } else { min };
        let numbers = spread.map(|number| number as i64).chain([advised]).sorted().dedup().collect_vec();
        let key = Topic::Pick.of(self.cx.question_fingerprint(self.question));
        for &number in &numbers {
            options.add(bucket(number), number == advised, |seen| {
                seen.number(key, number);
                seen.flag(mix(!key, bucket(max.saturating_sub(number))));
            });
        }
        numbers[self.pick(position, options)]
    }

    fn pick(&mut self, position: Features, options: Options) -> usize {
        if options.entries.len() == 1 {
            return 0;
        }
        let hidden = activate(self.policy.positions.sum(&position.0));
        let sums = options.entries.iter().map(|it| self.policy.options.sum(&options.features.0[it.features.clone()]));
        let sums = sums.collect_vec();
        let mut chances =
            sums.iter().zip(&options.entries).map(|(sum, it)| score(sum, &hidden) + it.head_start).collect_vec();
        softmax(&mut chances);
        let Some(trace) = &mut self.trace else {
            // What it tries only to keep learning is left out of real play.
            let least = chances.iter().copied().fold(0.0, f32::max) * if self.policy.is_small { 0.04 } else { 0.35 };
            chances.iter_mut().filter(|chance| **chance < least).for_each(|chance| *chance = 0.0);
            return draw(&chances, &mut self.chance);
        };
        let picked = draw(&chances, &mut self.chance);
        trace.steps.push(Step { position, options, appraisal: appraisal(&hidden), hidden, sums, chances, picked });
        picked
    }
}

fn draw(chances: &[f32], chance: &mut BotChance) -> usize {
    let mut left = chance.share() * chances.iter().sum::<f32>();
    let drawn = chances.iter().position(|share| {
        left -= share;
        left < 0.0
    });
    drawn.or(chances.iter().position_max_by(|a, b| a.total_cmp(b))).unwrap_or(0)
}
