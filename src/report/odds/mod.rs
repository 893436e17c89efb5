//! Exact odds as text and JSON.

mod histogram;
mod outlook;
pub mod pages;
mod percent;

use std::fmt::Display;

use itertools::Itertools;
use num_rational::Ratio;
use num_traits::{Signed, ToPrimitive, Zero};
use serde_json::{Value, json};

use self::histogram::histogram;
pub use self::outlook::outlook_text;
use self::percent::hundredths;
pub use self::percent::percent;
use super::{BOLD, DIM, columns, paint, wrap};
use crate::dice::{Dice, Figure, Odds, Probability, Spread};
use crate::lab::hand::HandOdds;
use crate::ruleset::{Ruleset, ThingId};

/// A longer fraction is left to JSON.
const LONGEST_FRACTION: usize = 40;

/// Always with a stroke, so that 0 and 1 are read like any other.
fn fraction(ratio: &Ratio<impl Display>) -> String {
    format!("{}/{}", ratio.numer(), ratio.denom())
}

fn short_fraction(ratio: &Ratio<impl Display>) -> Option<String> {
    Some(fraction(ratio)).filter(|text| text.len() <= LONGEST_FRACTION)
}

/// `80.47% (103/128)`
fn chance_text(chance: &Probability) -> String {
    let exactly = match short_fraction(chance) {
        _ if chance.is_zero() => "impossible".into(),
        _ if chance.is_integer() => "certain".into(),
        Some(fraction) => fraction,
        None => "--json has the exact fraction, which is long".into(),
    };
    format!("{} ({exactly})", paint(BOLD, percent(chance.numer(), chance.denom())))
}

fn mean_text(Figure { value: mean, is_exact }: &Figure) -> String {
    if mean.is_integer() && *is_exact {
        return mean.to_string();
    }
    let (sign, digits) =
        (if mean.is_negative() { "-" } else { "" }, hundredths(mean.numer().magnitude(), mean.denom().magnitude()));
    match short_fraction(mean).filter(|_| *is_exact) {
        _ if *is_exact && (100_u32 % mean.denom().magnitude()).is_zero() => {
            format!("{sign}{}", digits.trim_end_matches('0'))
        }
        Some(fraction) => format!("{sign}{digits} ({fraction})"),
        None => format!("about {sign}{digits}"),
    }
}

/// The chance of a comparison, or else the mean, the range and a histogram.
pub fn dice_text(dice: &Dice, odds: &Odds) -> String {
    let answer = match odds {
        Odds::Question(Figure { value, is_exact }) => {
            let chance = Probability::new_raw(value.numer().magnitude().clone(), value.denom().magnitude().clone());
            wrap("", &if *is_exact { chance_text(&chance) } else { estimate_text(&chance) })
        }
        Odds::Spread(spread) => spread_text(spread),
    };
    answer + dice.doubt().map(|doubt| wrap("", &paint(DIM, doubt))).unwrap_or_default().as_str()
}

/// What has been left out might be a yes or a no, so this is neither impossible nor certain.
fn estimate_text(chance: &Probability) -> String {
    let shown = if chance.is_zero() { "<0.01%".into() } else { percent(chance.numer(), chance.denom()) };
    format!("{} (right to 15 places; no exact fraction is found for such explosions on both sides)", paint(BOLD, shown))
}

/// The lowest result and the highest, where there is one.
fn ends(spread: &Spread) -> [Option<i64>; 2] {
    let known = [spread.ways.first(), spread.ways.last()].map(|end| end.map(|(value, _)| *value));
    [0, 1].map(|end| known[end].filter(|_| !spread.open_ends[end]))
}

fn spread_text(spread: &Spread) -> String {
    let range = match ends(spread) {
        [Some(lowest), Some(highest)] => format!("range {lowest} to {highest}"),
        [Some(lowest), None] => format!("from {lowest} up, with no limit"),
        [None, Some(highest)] => format!("from {highest} down, with no limit"),
        [None, None] => "with no limit either way".into(),
    };
    // The rolls past an open end are shown with the last result there.
    let mut ways = spread.ways.clone();
    ways.first_mut().into_iter().for_each(|(_, count)| *count += &spread.outside[0]);
    ways.last_mut().into_iter().for_each(|(_, count)| *count += &spread.outside[1]);
    let summary = format!("Mean {}, {range}", paint(BOLD, mean_text(&spread.mean)));
    [wrap("", &summary), histogram(&ways, spread.open_ends)].concat()
}

pub fn dice_json(dice: &Dice, odds: &Odds) -> Value {
    let exactly = |figure: &Figure| figure.is_exact.then(|| fraction(&figure.value));
    let spread = match odds {
        Odds::Question(chance) => {
            return json!({ "expression": dice.to_string(), "probability": exactly(chance), "decimal": chance.value.to_f64() });
        }
        Odds::Spread(spread) => spread,
    };
    let mut json = json!({
        "expression": dice.to_string(),
        "mean": exactly(&spread.mean),
        "decimal": spread.mean.value.to_f64(),
        "min": ends(spread)[0],
        "max": ends(spread)[1],
        "rolls": spread.rolls.to_string(),
    });
    json["ways"] = spread.ways.iter().map(|(value, ways)| json!([value, ways.to_string()])).collect();
    let unlisted = spread.ways.iter().fold(spread.rolls.clone(), |left, (_, ways)| left - ways);
    if !unlisted.is_zero() {
        (json["unlisted"], json["exact"]) = (unlisted.to_string().into(), spread.is_exact.into());
    }
    json
}

pub fn hand_text(rules: &Ruleset, odds: &HandOdds) -> String {
    let HandOdds { hand_size, deck_size, .. } = odds;
    let hand = format!("{}'s hand of {hand_size}, from a deck of {deck_size},", rules.name(odds.fighter));
    let is_held = |thing: ThingId| rules.is_card(thing) || rules.is_a(thing, "keyword");
    let is_only_held = |thing: ThingId| is_held(thing) && rules.cost(thing).size() == 0;
    let verb = match odds.moves.iter().map(|(thing, _)| *thing) {
        things if things.clone().all(is_only_held) => "holds",
        things if things.clone().any(is_held) => "holds and pays for",
        _ => "pays for",
    };
    let cost = |thing: ThingId| if is_only_held(thing) { String::new() } else { rules.cost(thing).show(&rules.suits) };
    let row = |(thing, chance): &(ThingId, Probability)| {
        let has_namesake =
            odds.moves.iter().any(|(other, _)| other != thing && rules.name(*other) == rules.name(*thing));
        [
            if has_namesake { rules.path(*thing) } else { rules.name(*thing).to_owned() },
            cost(*thing),
            format!("{:>7}", percent(chance.numer(), chance.denom())),
            paint(DIM, short_fraction(chance).unwrap_or_default()),
        ]
    };
    match odds.moves.as_slice() {
        [] => wrap("", &format!("{} knows nothing that costs cards.", rules.name(odds.fighter))),
        [(thing, chance)] if odds.is_question => {
            let cost = if is_only_held(*thing) { String::new() } else { format!(" ({})", cost(*thing)) };
            let which = if rules.is_a(*thing, "keyword") { "a card with " } else { "" };
            wrap("", &format!("{hand} {verb} {which}{}{cost}:\n{}", rules.name(*thing), chance_text(chance)))
        }
        moves => [wrap("", &format!("{hand} {verb}:")), columns("  ", &moves.iter().map(row).collect_vec())].concat(),
    }
}

pub fn hand_json(rules: &Ruleset, odds: &HandOdds) -> Value {
    let entry = |(thing, chance): &(ThingId, Probability)| {
        let cost = rules.cost(*thing);
        json!({
            "name": rules.name(*thing),
            "owner": rules[*thing].owner.map(|owner| rules.name(owner)),
            "cost": cost.iter().map(|(suit, count)| (&rules.suits[suit].letter, count)).collect::<Value>(),
            "probability": fraction(chance),
            "decimal": chance.to_f64(),
        })
    };
    let mut json = match odds.moves.as_slice() {
        [only] if odds.is_question => entry(only),
        moves => json!({ "moves": moves.iter().map(entry).collect::<Value>() }),
    };
    json["fighter"] = rules.name(odds.fighter).into();
    json["hand_size"] = odds.hand_size.into();
    json["deck_size"] = odds.deck_size.into();
    json
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_makes_a_chance_certain() {
        for (part, shown) in [
            (0_u32, "0%"),
            (4, "<0.01%"),
            (5, "0.01%"),
            (3050, "3.05%"),
            (99_994, "99.99%"),
            (99_995, ">99.99%"),
            (100_000, "100%"),
        ] {
            assert_eq!(percent(&part.into(), &100_000_u32.into()), shown);
        }
    }
}
