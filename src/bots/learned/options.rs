//! The options of one pick, as the network sees them.

use std::ops::Range;

use super::features::{Features, Topic, bucket};
use super::position::holder;
use crate::dice::{fingerprint, mix};
use crate::runtime::{Cx, Handle, Offered, Question};
use crate::state::Seat;

/// What the usual bot's answer gets for nothing, so that learning starts from it.
const HEAD_START: f32 = 2.0;

#[derive(Debug, Clone)]
pub struct Entry {
    pub features: Range<usize>,
    pub head_start: f32,
}

#[derive(Debug, Clone)]
pub struct Options {
    asked: u64,
    /// The whole position, if it is learned by heart.
    wholes: Option<[u64; 2]>,
    pub features: Features,
    pub entries: Vec<Entry>,
}

impl Options {
    pub fn new(asked: u64, wholes: Option<[u64; 2]>) -> Self {
        Self { asked, wholes, features: Features(Vec::with_capacity(96)), entries: Vec::with_capacity(8) }
    }

    /// `describe` adds what else there is to know of it.
    pub fn add(&mut self, identity: u64, is_advised: bool, describe: impl FnOnce(&mut Features)) {
        let (features, start) = (&mut self.features, self.entries.last().map_or(0, |last| last.features.end));
        features.flag(Topic::Pick.of(mix(self.asked, identity)));
        self.wholes.iter().flatten().for_each(|&whole| features.flag(mix(whole, identity)));
        if is_advised {
            features.flag(Topic::Advice.of(self.asked));
        }
        describe(features);
        let head_start = if is_advised { HEAD_START } else { 0.0 };
        self.entries.push(Entry { features: start..features.0.len(), head_start });
    }

    /// `times` is how many of the same are on offer.
    pub fn add_offered(&mut self, cx: &Cx, question: &Question, option: &Offered, times: usize, is_advised: bool) {
        let (me, asked, identity) = (question.seat, self.asked, cx.option_fingerprint(question.seat, option));
        let (state, here) = (cx.state(), mix(asked, identity));
        let (rules, seated) = (&*state.rules, &state.seats[me.0]);
        let fighter = rules[seated.thing].fingerprint;
        self.add(identity, is_advised, |seen| match option {
            Offered::Move(candidate) => {
                seen.keywords(Topic::Keyword.of(asked), rules, candidate.playable.uses.iter());
                seen.number(Topic::Worth.of(asked), candidate.playable.worth);
                seen.number(Topic::Cost.of(asked), candidate.cost.size().into());
                for (suit, count) in candidate.cost.iter() {
                    seen.flag(mix(Topic::Cost.of(fingerprint(&rules.suits[suit].name)), count.into()));
                }
                seen.flag(mix(here, fighter));
                candidate.via.into_iter().for_each(|via| seen.flag(Topic::Pick.of(rules[via].fingerprint)));
            }
            Offered::Card(suit) => {
                seen.flag(mix(here, times as u64));
                seen.flag(mix(mix(identity, fighter), times as u64));
                seen.flag(mix(identity, fighter));
                seen.flag(mix(Topic::Worth.of(asked), bucket(seated.kit.demand[*suit] / 25)));
            }
            Offered::Named(card) => {
                let thing = &rules[state.card(*card).face.thing];
                seen.keywords(Topic::Keyword.of(asked), rules, thing.uses.iter());
                seen.number(Topic::Worth.of(asked), thing.worth_with(&thing.uses));
                seen.flag(mix(here, times as u64));
            }
            Offered::Pass(_) => seen.flag(mix(here, fighter)),
            Offered::Other(value) => match (Seat::of(value), cx.thing_in(value)) {
                (Some(seat), _) => {
                    let role =
                        if seat != state.table() && state.are_foes(me, seat) { Topic::Foe } else { Topic::Friend };
                    holder(&state, me, seat, role, seen);
                }
                (_, Some(thing)) => seen.keywords(Topic::Keyword.of(asked), rules, rules[thing].uses.iter()),
                _ => {
                    seen.flag(mix(here, fighter));
                    seen.number(Topic::Pick.of(asked), value.as_int().unwrap_or(0));
                }
            },
        });
    }
}
