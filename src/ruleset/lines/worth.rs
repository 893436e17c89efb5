//! What a move's lines are worth to a bot, in points of damage. It is a guess from the words alone.

use super::line::{Adjustment, CardEffect, Change, Effect, Lasting, Line, Moment, Toll};
use super::operands::{Amount, Tally, Who, Whose};
use crate::ruleset::{Ruleset, ThingId, Value};

/// What a count is taken to be, since it is not known until the move is played.
const USUAL_COUNT: i64 = 2;
const A_WIN: i64 = 25;

impl Ruleset {
    /// What giving one of a status, or a point of a value, is worth.
    pub fn worth_each(&self, thing: ThingId) -> i64 {
        match self.core_field(thing, "worth").map(|entry| &entry.value) {
            Some(Value::Number(worth)) => *worth,
            _ => 1,
        }
    }

    /// Only a move's own lines count. One that may not happen counts half.
    pub(super) fn worth_of(&self, line: &Line) -> i64 {
        if !line.is_of_the_move() {
            return 0;
        }
        let sum = |effects: &[Effect]| effects.iter().map(|it| self.worth_of_effect(it)).fold(0, i64::saturating_add);
        let blood = line.price.iter().map(|toll| match toll {
            Toll::Tally(Tally::Value(value), amount) if Some(*value) == self.guide.health => guess(amount),
            _ => 0,
        });
        let worth = sum(&line.effects).saturating_sub(blood.sum());
        match line.when.moment {
            Moment::Gate => worth,
            Moment::Misses | Moment::Answered | Moment::Falls => worth / 2,
            _ if line.condition.is_some() => worth.saturating_add(sum(&line.otherwise)).saturating_add(1).div_euclid(2),
            _ => worth,
        }
    }

    fn worth_of_effect(&self, effect: &Effect) -> i64 {
        // What is good for one's own side is bad on a foe. The `target` is whoever suits.
        let for_them = |who: Who, good: i64| match (who, who.whose()) {
            (Who::Target, _) => good.abs(),
            (_, Whose::Anyone) => 0,
            (_, Whose::Foe) => -good,
            _ => good,
        };
        let priced = |tally: Tally, amount: &Amount| self.worth_each(self.tally_thing(tally)) * guess(amount);
        match effect {
            Effect::Change { tally: tally @ Tally::Status(_), change: Change::Up, amount, .. } => {
                priced(*tally, amount)
            }
            Effect::Change { tally: Tally::Status(_), .. } | Effect::Change { change: Change::To, .. } => 1,
            Effect::Change { who, tally, change: Change::Up, amount, .. } => for_them(*who, priced(*tally, amount)),
            Effect::Change { who, tally, amount, .. } => for_them(*who, -priced(*tally, amount)),
            Effect::Damage(who, amount) => for_them(*who, -guess(amount)),
            Effect::Steal(_, tally, amount) => 2 * priced(*tally, amount).abs(),
            Effect::Draw { who, count, .. } => for_them(*who, guess(count)),
            Effect::MoveCards { from, to, count, .. } => {
                let held =
                    |(who, zone): (Who, usize)| if self.zones[zone].pays { for_them(who, guess(count)) } else { 0 };
                held(*to) - held(*from)
            }
            Effect::Cards(_, CardEffect::Search { count, .. } | CardEffect::Show { take: Some((count, _)), .. }) => {
                guess(count)
            }
            Effect::Cards(_, CardEffect::Show { .. } | CardEffect::Create { .. }) => 1,
            Effect::Cards(_, CardEffect::Shuffle(_) | CardEffect::MoveThis { .. }) => 0,
            Effect::Win(who, _) => for_them(*who, A_WIN),
            Effect::Boost(value, Adjustment::Add(amount)) if *value == self.terms.damage => guess(amount),
            Effect::Boost(_, Adjustment::Scale(hundredths)) => USUAL_COUNT * (hundredths - 100) / 100,
            Effect::Guard(Adjustment::Add(amount)) => -guess(amount),
            Effect::Grant { line, lasting: Lasting::Later { first, last, .. }, .. } => {
                (last - first + 1) * line.effects.iter().map(|it| self.worth_of_effect(it)).sum::<i64>()
            }
            Effect::Grant { amount, .. } => guess(amount).abs().max(USUAL_COUNT),
            Effect::Guard(_) | Effect::Cancel => USUAL_COUNT,
            Effect::Swap(..)
            | Effect::Reprice { .. }
            | Effect::Cleanse(_)
            | Effect::Boost(..)
            | Effect::Keywords(_)
            | Effect::Modify(..) => 1,
        }
    }
}

fn guess(amount: &Amount) -> i64 {
    const LARGEST: i64 = 1_000_000;
    match amount {
        Amount::Number(number) if *number > LARGEST => USUAL_COUNT,
        Amount::Number(number) => *number,
        Amount::Dice(dice) => dice.typical(),
        Amount::Most(..) => 2 * USUAL_COUNT,
        Amount::Sum(operator, sides) => operator.apply(guess(&sides[0]), guess(&sides[1])),
        _ => USUAL_COUNT,
    }
    .clamp(-LARGEST, LARGEST)
}
