//! What is kept of an answer: for the bots' memory, and for a simulation's counts.

use super::handles::{Object, Template};
use super::host::Cx;
use super::question::{Offered, Question};
use crate::dice::mix;
use crate::record::{Answer, Offer, QuestionUse};
use crate::script::Value;

impl Cx<'_> {
    /// A pass looks the same as having no choice, and a choice of cards would give a hand away.
    #[inline]
    pub(super) fn remember_pick(&self, question: &Question, answer: &Answer) {
        let pick = match (answer, answer.index().and_then(|at| question.options.get(at))) {
            _ if question.is_detail || self.world().activity.is_sealed() => return,
            (Answer::Number(number), _) => mix(0, *number as u64),
            (_, Some(option @ (Offered::Move(_) | Offered::Other(_)))) => {
                self.option_fingerprint(question.seat, option)
            }
            _ => return,
        };
        let recent = &mut self.world_mut().position.recent;
        *recent = [Some((question.seat, pick)), recent[0], recent[1], recent[2]];
    }

    #[inline]
    pub(super) fn count_answer(&self, question: &Question, answer: &Answer) {
        if self.world_mut().observers.stats().is_none() || !question.is_decision() {
            return;
        }
        if question.menu.is_some() {
            return self.count_offers(question, answer);
        }
        let prompt = match (&question.prompt, Template::of(&question.prompt)) {
            (Value::Text(text), _) => text.clone(),
            (_, Some(template)) => template.text.clone(),
            (other, _) => self.show(other).into(),
        };
        let (fingerprint, took_default) = (self.question_fingerprint(question), *answer == question.default);
        if let Some(stats) = self.world_mut().observers.stats() {
            stats.questions.push(QuestionUse { seat: question.seat, fingerprint, prompt, took_default });
        }
    }

    fn count_offers(&self, question: &Question, answer: &Answer) {
        let mut world = self.world_mut();
        let Some(offers) = world.observers.stats().and_then(|stats| stats.offers.as_mut()) else { return };
        let thing = |option: &Offered| if let Offered::Move(it) = option { Some(it.playable.thing) } else { None };
        let (things, taken) =
            (question.options.iter().filter_map(thing), answer.index().and_then(|at| thing(&question.options[at])));
        let (seat, had_rival) = (question.seat, things.clone().count() > 1);
        offers.extend(things.map(|thing| Offer { seat, thing, was_taken: taken == Some(thing), had_rival }));
    }
}
