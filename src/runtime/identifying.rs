//! Ids for questions and options that stay the same from match to match, and when a prompt is
//! reworded or a table reordered.

use itertools::Itertools;

use super::handles::Handle;
use super::host::Cx;
use super::question::{Offered, Question};
use crate::dice::{fingerprint, mix};
use crate::ruleset::ThingId;
use crate::script::Value;
use crate::state::Seat;

/// The fingerprint of the option of making no move.
pub const PASS: u64 = 1;

impl Cx<'_> {
    /// The name that the script gave it, or else its windows, or else its function and its number there.
    pub fn question_id(&self, question: &Question) -> String {
        match (&question.name, question.menu) {
            (Some(name), _) => name.to_string(),
            (_, Some(menu)) => {
                let rules = self.rules();
                let windows = self.menu(menu).windows.iter().map(|&at| rules.name(rules.all("window")[at])).sorted();
                format!("menu: {}", windows.format(", "))
            }
            _ => self.host.names.question_at(question.asked_at),
        }
    }

    pub fn option_id(&self, chooser: Seat, option: &Offered) -> String {
        let rules = self.rules();
        match option {
            Offered::Move(candidate) => {
                let via = candidate.via.map(|via| format!(" via {}", rules.title(via))).unwrap_or_default();
                let playable = &candidate.playable;
                let keyword = playable.offered_by.as_ref().map_or("its rule", |used| rules.name(used.keyword));
                // One keyword may offer a thing several times, against different things.
                let against =
                    playable.against.as_ref().map(|tags| format!(" against {}", tags.text)).unwrap_or_default();
                format!("{} as {keyword}{against}{via}", rules.title(playable.thing))
            }
            Offered::Pass(_) => "pass".into(),
            Offered::Card(suit) => rules.title(rules.all("suit")[*suit]),
            Offered::Named(card) => rules.title(self.face_of(*card)),
            Offered::Other(value) => self.value_id(chooser, value),
        }
    }

    /// As [`Cx::question_id`], but quick.
    pub fn question_fingerprint(&self, question: &Question) -> u64 {
        match (&question.name, question.menu) {
            (Some(name), _) => fingerprint(name),
            (_, Some(menu)) => {
                let windows = &self.menu(menu).windows;
                windows.iter().fold(0, |sum, &window| sum ^ self.host.names.window_fingerprint(window))
            }
            _ => self.host.names.question_fingerprint(question.asked_at),
        }
    }

    /// As [`Cx::option_id`], but quick, and the same however a move comes to be offered.
    pub fn option_fingerprint(&self, chooser: Seat, option: &Offered) -> u64 {
        match option {
            Offered::Move(candidate) => self.state().rules[candidate.playable.thing].fingerprint,
            Offered::Pass(_) => PASS,
            Offered::Card(suit) => fingerprint(&self.state().rules.suits[*suit].name),
            Offered::Named(card) => self.state().rules[self.face_of(*card)].fingerprint,
            Offered::Other(value) => self.value_fingerprint(chooser, value),
        }
    }

    pub fn value_fingerprint(&self, chooser: Seat, value: &Value) -> u64 {
        match value {
            Value::Text(text) => fingerprint(text),
            Value::Int(number) => mix(PASS, *number as u64),
            Value::True | Value::False => 2 + u64::from(matches!(value, Value::True)),
            _ => match self.thing_in(value) {
                Some(thing) => self.state().rules[thing].fingerprint,
                None => fingerprint(&self.value_id(chooser, value)),
            },
        }
    }

    fn value_id(&self, chooser: Seat, value: &Value) -> String {
        if let Some(seat) = Seat::of(value) {
            let fighters = self.state().seats.len();
            format!("seat +{}", (seat.0 + fighters - chooser.0 % fighters) % fighters)
        } else if let Some(thing) = self.thing_in(value) {
            self.rules().title(thing)
        } else {
            self.show(value)
        }
    }

    /// The thing that a thing, an action or an item stands for.
    pub fn thing_in(&self, value: &Value) -> Option<ThingId> {
        let played = super::handles::ActionId::of(value).map(|action| self.action(action).thing);
        ThingId::of(value).or(played).or(crate::state::Item::of(value).map(|item| item.thing))
    }
}
