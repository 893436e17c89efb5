//! Facts as hashes. They are made from names, so what is learned outlasts changes to the rules.

use std::rc::Rc;

use crate::dice::mix;
use crate::ruleset::{Holder, Ruleset, Use, Value};
use crate::runtime::Action;

#[derive(Debug, Clone, Copy)]
pub struct Feature {
    pub key: u64,
    pub amount: f32,
}

/// Keeps apart features that are made from the same names.
#[derive(Clone, Copy)]
pub enum Topic {
    Question = 1,
    Prompt,
    Turn,
    Answers,
    Me,
    Foe,
    Friend,
    OtherFoe,
    Table,
    Lead,
    Against,
    Doing,
    Offered,
    Recent,
    Whole,
    Picked,
    Keyword,
    Worth,
    Cost,
    Advice,
    Pick,
    Leaning,
}

impl Topic {
    #[inline]
    pub const fn of(self, name: u64) -> u64 {
        mix(self as u64, name)
    }
}

#[derive(Debug, Clone, Default)]
pub struct Features(pub Vec<Feature>);

impl Features {
    #[inline]
    pub fn flag(&mut self, key: u64) {
        self.0.push(Feature { key, amount: 1.0 });
    }

    /// A number both as itself, which can be learned by heart, and as a size, which carries over to others.
    #[inline]
    pub fn number(&mut self, key: u64, number: i64) {
        if number != 0 {
            self.flag(mix(key, bucket(number)));
            self.0.push(Feature {
                key,
                amount: (number as f32).signum() * ((number as f32).abs().sqrt() / 4.0).min(2.5),
            });
        }
    }

    /// At least one, at least two, and so on.
    #[inline]
    pub fn count(&mut self, key: u64, count: u16) {
        const MOST: u16 = 6;
        (1..=count.min(MOST)).for_each(|least| self.flag(mix(key, least.into())));
    }

    pub fn keywords<'a>(&mut self, topic: u64, rules: &Ruleset, uses: impl IntoIterator<Item = &'a Rc<Use>>) {
        for used in uses {
            let key = mix(topic, rules[used.keyword].fingerprint);
            self.flag(key);
            match used.arguments.first() {
                Some(Some(Value::Number(number))) => self.flag(mix(key, bucket(*number))),
                Some(Some(Value::Thing(thing))) => self.flag(mix(key, rules[*thing].fingerprint)),
                _ => {}
            }
        }
    }

    pub fn action(&mut self, topic: u64, rules: &Ruleset, action: &Action) {
        self.flag(mix(topic, rules[action.thing].fingerprint));
        for def in rules.values.iter().filter(|def| def.holder == Holder::Action) {
            self.number(mix(topic, rules[def.thing].fingerprint), action.values[def.slot]);
        }
    }

    /// The same for the same features in any order.
    pub fn fingerprint(&self) -> u64 {
        self.0.iter().fold(0, |sum, it| sum.wrapping_add(mix(it.key, it.amount.to_bits().into())))
    }
}

/// Small numbers stand alone. Larger ones share, four groups to a doubling.
#[inline]
pub fn bucket(number: i64) -> u64 {
    let size = number.unsigned_abs();
    let dropped = if size < 32 { 0 } else { size.ilog2() - 2 };
    (size >> dropped << dropped) << 1 | u64::from(number < 0)
}
