//! `Goro hits = 3`: one statement about a position, to make true or to test.

use super::listed::{Listed, top_contradiction};
use crate::ruleset::{Bound, Holder, ThingId, Type, Value};
use crate::state::{Depth, Held, Item, Pile, Seat, State};
use crate::text::{Key, Problem, Problems, Span};

pub struct Fact {
    seat: Seat,
    claim: Claim,
    written: Span,
}

enum Claim {
    Value { value: usize, number: i64 },
    Item { item: Item, value: usize, number: i64 },
    Status { status: usize, stacks: i64 },
    Cards { zone: usize, cards: Listed },
    Top { zone: usize, cards: Vec<ThingId> },
    Size { zone: usize, size: i64 },
}

impl Fact {
    pub fn read(state: &State, written: &Span) -> Result<Self, Problems> {
        let (subject, wanted) = written.split_once("=").ok_or_else(|| {
            Problem::new(format!("`{}` has no `=`", written.text())).at(written, "write `FIGHTER WHAT = VALUE`")
        })?;
        let (seat, property) = split_subject(state, &subject);
        let rules = &state.rules;
        let number = || match rules
            .read(&Type::Flag, &wanted, None)
            .or_else(|_| rules.read(&Type::ANY_NUMBER, &wanted, None))?
        {
            Value::Flag(flag) => Ok::<_, Problems>(i64::from(flag)),
            Value::Number(number) => Ok(number),
            _ => Ok(0),
        };
        let index = |kind: &str| rules.find(kind, property.text()).map(|thing| rules[thing].index);
        let (claim, is_shared) = if let Some(value) = index("value").filter(|&it| rules.values[it].holder.is_seated()) {
            (Claim::Value { value, number: number()? }, rules.values[value].holder == Holder::Match)
        } else if let Some(status) = index("status") {
            (Claim::Status { status, stacks: number()?.max(0) }, rules.statuses[status].shared)
        } else if let Some(zone) = index("zone") {
            let claim = match wanted.text().parse() {
                Ok(size) if size > 0 => Claim::Size { zone, size },
                _ => Claim::Cards { zone, cards: Listed::read(state, seat, &wanted)? },
            };
            (claim, rules.zones[zone].shared)
        } else if let Some(zone) = top_of(state, &property) {
            (
                Claim::Top { zone, cards: Listed::read(state, seat, &wanted)?.in_order(&wanted)? },
                rules.zones[zone].shared,
            )
        } else if let Some((item, value)) = seat.and_then(|seat| item_value(state, seat, &property)) {
            (Claim::Item { item, value, number: number()? }, false)
        } else if let (None, Some((name, _))) = (seat, property.split_once(" ")) {
            return Err(Problem::unknown_at("fighter", &name, state.seats.iter().map(|it| &it.name)).into());
        } else {
            return Err(Problem::unknown_at("value, status or zone", &property, Self::properties(state)).into());
        };
        let nobody = || Problem::new(format!("whose {}?", property.text())).at(&property, "name a fighter before this");
        let seat = seat.or(is_shared.then_some(Seat(0))).ok_or_else(nobody)?;
        Ok(Self { seat, claim, written: written.clone() })
    }

    /// What a fact can be about.
    pub fn properties(state: &State) -> impl Iterator<Item = &str> {
        let rules = &state.rules;
        let values = rules.values.iter().filter(|def| def.holder.is_seated()).map(|def| rules.name(def.thing));
        values.chain(rules.names("status")).chain(rules.names("zone"))
    }

    /// Whose value it is about, and which, if it is about one.
    pub fn value(&self) -> Option<(Seat, usize)> {
        if let Claim::Value { value, .. } = self.claim { Some((self.seat, value)) } else { None }
    }

    /// Between the fights of a campaign, only what the campaign keeps can be set.
    pub fn require_lasting(&self, state: &State) -> Result<(), Problem> {
        let rules = &state.rules;
        let reason = match self.claim {
            Claim::Value { value, .. } | Claim::Item { value, .. } => {
                let (def, name) = (&rules.values[value], rules.name(rules.values[value].thing));
                match (def.start, def.max) {
                    _ if def.lasting => return Ok(()),
                    (Some(Bound::Value(start)), Some(Bound::Value(max))) if start == max => {
                        format!("{name} is full at the start of each fight")
                    }
                    _ => format!("{name} starts afresh in each fight"),
                }
            }
            Claim::Status { .. } => "no status lasts from one fight to the next".into(),
            _ => "the cards are laid out afresh for each fight".into(),
        };
        Err(Problem::new(reason).at(&self.written, "the campaign would not keep this").help("give it after `start`"))
    }

    /// Makes it so, without raising events.
    pub fn impose(&self, state: &mut State) -> Result<(), Problem> {
        let seat = self.seat;
        match &self.claim {
            Claim::Value { value, number } => state.set_value(seat, *value, *number),
            Claim::Item { item, value, number } => state.set_item_value(*item, *value, *number),
            &Claim::Status { status, stacks } => {
                state.lose(seat, status, i64::MAX);
                if stacks > 0 {
                    let turns = state.rules.statuses[status].lasts;
                    state.gain(Held { bearer: state.bearer(seat, status), status, stacks, turns, clock: seat });
                }
            }
            Claim::Cards { zone, cards } => {
                let pile = Pile { seat, zone: *zone };
                state.arrange(pile, &cards.counted).map_err(|suit| self.too_few(&state.rules.suits[suit].name))?;
                state
                    .fetch_named(pile, &cards.named, Depth::Middle)
                    .map_err(|it| self.too_few(state.rules.name(it)))?;
            }
            Claim::Top { zone, cards } => {
                let fetched = state.fetch_named(Pile { seat, zone: *zone }, cards, Depth::Top);
                fetched.map_err(|card| self.too_few(state.rules.name(card)))?;
            }
            Claim::Size { .. } => {
                return Err(Problem::new("say which cards").at(&self.written, "name them, joined by `+`"));
            }
        }
        match self.contradiction(state) {
            Some(actual) => Err(Problem::new(format!("the rules do not allow `{}`", self.written.text()))
                .at(&self.written, format!("the nearest they allow is {actual}"))),
            None => Ok(()),
        }
    }

    fn too_few(&self, name: &str) -> Problem {
        Problem::new(format!("there are not that many {name} cards")).at(&self.written, "here")
    }

    /// How things really stand, if that is not as the fact says.
    pub fn contradiction(&self, state: &State) -> Option<String> {
        let pile = |zone: usize| Pile { seat: self.seat, zone };
        let (actual, claimed) = match self.claim {
            Claim::Value { value, number } => (state.value(self.seat, value), number),
            Claim::Status { status, stacks } => (state.stacks(self.seat, status), stacks),
            Claim::Item { item, value, number } => (state.item_value(item, value), number),
            Claim::Size { zone, size } => (state.size(pile(zone)).into(), size),
            Claim::Cards { zone, ref cards } => return cards.contradiction(state, pile(zone)),
            Claim::Top { zone, ref cards } => return top_contradiction(state, pile(zone), cards),
        };
        (actual != claimed).then(|| actual.to_string())
    }
}

/// The zone of `Deck top`.
fn top_of(state: &State, written: &Span) -> Option<usize> {
    let (zone, word) = written.text().rsplit_once(' ')?;
    state.rules.find("zone", zone).filter(|_| word.eq_ignore_ascii_case("top")).map(|zone| state.rules[zone].index)
}

/// A thing that the fighter holds and a value of it, written one after the other.
fn item_value(state: &State, seat: Seat, written: &Span) -> Option<(Item, usize)> {
    let (rules, key) = (&state.rules, Key::of(written.text()));
    let mut pairs = state
        .known(seat)
        .iter()
        .flat_map(|&thing| rules.values_of(Holder::Item).map(move |value| (Item { seat, thing }, value)));
    pairs
        .find(|(item, value)| key.is(&format!("{} {}", rules.name(item.thing), rules.name(rules.values[*value].thing))))
}

/// The longest beginning that names a fighter, and the rest.
fn split_subject(state: &State, subject: &Span) -> (Option<Seat>, Span) {
    let split = subject.text().rmatch_indices(char::is_whitespace).find_map(|(at, _)| {
        let name = subject.slice(0..at).trimmed();
        let name = name.unquoted().text().trim_end_matches("'s").trim_end_matches("’s").to_owned();
        Some((state.seat_named(&Key::of(&name))?, subject.slice(at..subject.text().len()).trimmed()))
    });
    split.map_or_else(|| (None, subject.clone()), |(seat, rest)| (Some(seat), rest))
}
