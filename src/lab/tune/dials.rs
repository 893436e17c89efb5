//! The numbers that the tuner may change, and the lines that change them.

use std::collections::BTreeMap;
use std::rc::Rc;

use itertools::Itertools;

use crate::game::Game;
use crate::lab::rewrite::{change, unwritten_numbers};
use crate::ruleset::{Number, Numbers, Ruleset, ThingId, Type};
use crate::text::{Key, Literal, Problem, Span, identifier};

const USUAL_DICE: [i64; 8] = [2, 3, 4, 6, 8, 10, 12, 20];
/// A number may move by half of itself, or by this if that is more.
const USUAL_REACH: i64 = 2;

/// The value of each dial that has been turned.
pub type Settings = BTreeMap<usize, i64>;

#[derive(Debug, Clone)]
pub struct Dial {
    pub address: String,
    pub thing: ThingId,
    /// Empty for an option.
    pub field: String,
    /// Whose it is, unless it is the whole game's.
    pub fighter: Option<ThingId>,
    pub literal: Literal,
    pub is_a_cost: bool,
    /// The field's lines as they are written.
    lines: Vec<Span>,
}

/// A field as it is rewritten.
pub struct Rewritten {
    pub dials: Vec<usize>,
    pub was: String,
    pub text: String,
}

pub struct Dials(pub Vec<Dial>);

impl Dials {
    /// Those of some fighters and, if `of_the_game`, the options and the values that all start with.
    pub fn of(game: &Rc<Game>, fighters: &[ThingId], of_the_game: bool) -> Self {
        let (rules, mut dials) = (&*game.rules, Vec::new());
        for &fighter in fighters {
            let numbers = Numbers::in_fields(rules, rules.family(fighter)).all.into_iter();
            dials.extend(numbers.filter_map(|number| Dial::of(rules, number, Some(fighter))));
            dials.extend(
                unwritten_numbers(game, fighter).into_iter().filter_map(|it| Dial::unwritten(rules, fighter, it)),
            );
        }
        if of_the_game {
            let numbers = Numbers::in_fields(rules, [rules.all("option"), rules.all("value")].concat()).all.into_iter();
            dials.extend(
                numbers
                    .filter_map(|number| Dial::of(rules, number, None))
                    .filter(|it| matches!(it.field.as_str(), "" | "start")),
            );
        }
        Self(dials)
    }

    /// Leaves out those of a thing, a field or an address. It is an error if the name fits none.
    pub fn keep(&mut self, rules: &Ruleset, names: &[String]) -> Result<(), Problem> {
        let is_named = |dial: &Dial, name: &str| {
            let mut owners = std::iter::successors(Some(dial.thing), |&it| rules[it].owner);
            let wanted = format!(".{}.", name.split(['/', '.']).map(identifier).join("."));
            owners.any(|it| rules.answers_to(it, name)) || format!(".{}.", dial.address).contains(&wanted)
        };
        let is_known = |name: &&String| {
            let owners = self.0.iter().filter_map(|it| it.fighter).dedup();
            self.0.iter().any(|dial| is_named(dial, name))
                || owners.flat_map(|it| rules.family(it)).any(|it| rules.answers_to(it, name))
        };
        if let Some(unknown) = names.iter().find(|name| !is_known(name)) {
            let valid =
                self.0.iter().flat_map(|it| [rules.name(it.thing), &it.field]).filter(|it| !it.is_empty()).unique();
            return Err(Problem::unknown("move or field to keep", unknown, valid));
        }
        self.0.retain(|dial| !names.iter().any(|name| is_named(dial, name)));
        Ok(())
    }

    pub fn value(&self, settings: &Settings, dial: usize) -> i64 {
        settings.get(&dial).copied().unwrap_or(self.0[dial].literal.value)
    }

    /// A step changes one number by one.
    pub fn steps(&self, settings: &Settings) -> u64 {
        settings.iter().map(|(&dial, value)| value.abs_diff(self.0[dial].literal.value)).sum()
    }

    /// Whether a turn brings a number nearer to what was written.
    pub fn goes_back(&self, settings: &Settings, dial: usize, by: i64) -> bool {
        let shift = self.value(settings, dial) - self.0[dial].literal.value;
        (shift + by).abs() < shift.abs()
    }

    /// The values to which some turns would bring their dials.
    pub fn values_after<'a>(
        &self,
        settings: &Settings,
        turns: impl IntoIterator<Item = &'a (usize, i64)>,
    ) -> Vec<(usize, i64)> {
        let mut values = Settings::new();
        turns.into_iter().for_each(|&(dial, by)| *values.entry(dial).or_insert(self.value(settings, dial)) += by);
        values.into_iter().collect()
    }

    pub fn is_on_one_thing(&self, turns: &[(usize, i64)]) -> bool {
        turns.iter().map(|it| self.0[it.0].thing).all_equal()
    }

    /// Whether it is two turns that each make the same move cheaper.
    pub fn is_a_double(&self, turns: &[(usize, i64)]) -> bool {
        turns.len() == 2
            && self.is_on_one_thing(turns)
            && turns.iter().all(|&(dial, by)| self.0[dial].is_a_cost && by < 0)
    }

    pub fn share_a_thing(&self, some: &[(usize, i64)], others: &[(usize, i64)]) -> bool {
        some.iter().cartesian_product(others).any(|(one, other)| self.0[one.0].thing == self.0[other.0].thing)
    }

    pub fn turned(&self, settings: &Settings, turns: &[(usize, i64)]) -> Settings {
        let all =
            settings.iter().map(|(&dial, &value)| (dial, value)).chain(turns.iter().copied()).collect::<Settings>();
        all.into_iter().filter(|&(dial, value)| value != self.0[dial].literal.value).collect()
    }

    /// None if two of the numbers cannot be written at once.
    pub fn rewritten(&self, rules: &Ruleset, settings: &Settings) -> Option<Vec<Rewritten>> {
        let turned = settings.keys().copied().collect_vec();
        let is_same_field =
            |&a: &usize, &b: &usize| (self.0[a].thing, &self.0[a].field) == (self.0[b].thing, &self.0[b].field);
        let rewrite = |dials: &[usize]| {
            let Dial { thing, field, lines, is_a_cost, .. } = &self.0[dials[0]];
            let line = |line: &Span| {
                let changes = dials.iter().map(|dial| (&self.0[*dial].literal, settings[dial]));
                Literal::all_replaced_in(line, &changes.filter(|(it, _)| is_within(&it.span, line)).collect_vec())
            };
            let tidy = |line: String| if *is_a_cost { without_zeros(&line) } else { Some(line) };
            let new: Vec<String> = lines.iter().map(|it| line(it).and_then(tidy)).collect::<Option<_>>()?;
            let was =
                lines.iter().zip(&new).filter(|(old, new)| old.text() != *new).map(|(old, _)| old.text()).join(", ");
            let text = if field.is_empty() {
                format!("set {} = {}", rules.name(*thing), new.join(""))
            } else {
                change(rules, *thing, field, &new)
            };
            Some(Rewritten { dials: dials.to_vec(), was, text })
        };
        turned.chunk_by(is_same_field).map(rewrite).collect()
    }
}

/// A cost without the suits of which it takes none. None if that would leave it free.
fn without_zeros(cost: &str) -> Option<String> {
    Some(cost.trim_matches('"').split('+').map(str::trim).filter(|term| !term.starts_with('0')).join(" + "))
        .filter(|it| !it.is_empty())
}

fn is_within(part: &Span, whole: &Span) -> bool {
    std::sync::Arc::ptr_eq(&part.source, &whole.source) && whole.start <= part.start && part.end <= whole.end
}

impl Dial {
    fn of(rules: &Ruleset, Number { address, thing, literal, .. }: Number, fighter: Option<ThingId>) -> Option<Self> {
        let thing = thing?;
        if rules.is_a(thing, "option") {
            let lines = vec![rules.options[rules[thing].index].1.clone()];
            let is_its_value = address == format!("option.{}", identifier(rules.name(thing)));
            return is_its_value.then_some(Self {
                address,
                thing,
                field: String::new(),
                fighter,
                literal,
                is_a_cost: false,
                lines,
            });
        }
        let mut fields = rules.kinds[rules[thing].kind].fields.iter().zip(&rules[thing].fields);
        let (def, entries) =
            fields.find(|(_, entries)| entries.iter().any(|it| is_within(&literal.span, &it.origin)))?;
        let lines = entries.iter().map(|entry| entry.origin.clone()).collect();
        Some(Self {
            address,
            thing,
            field: def.name.clone(),
            fighter,
            literal,
            is_a_cost: def.holds == Type::Cost,
            lines,
        })
    }

    fn unwritten(rules: &Ruleset, fighter: ThingId, (field, value): (String, i64)) -> Option<Self> {
        let def = rules.kinds[rules[fighter].kind].fields.iter().find(|def| def.key == Key::of(&field))?;
        let (Type::Number { min, max }, written) = (&def.holds, Span::loose("", &value.to_string())) else {
            return None;
        };
        Some(Self {
            address: [rules.kind_name(fighter), rules.name(fighter), &field].map(identifier).join("."),
            literal: Literal::new(written.clone(), value).within(*min, *max),
            lines: vec![written],
            thing: fighter,
            fighter: Some(fighter),
            is_a_cost: false,
            field,
        })
    }

    /// Its own fighter, and those that are like them in it. None, if it is the whole game's.
    pub fn fighters(&self, rules: &Ruleset) -> Option<Vec<ThingId>> {
        let outermost = |id| std::iter::successors(Some(id), |&it| rules[it].owner).last();
        let others = rules.followers(self.thing).filter_map(outermost);
        [self.fighter?].into_iter().chain(others).map(|it| rules.is_a(it, "fighter").then_some(it)).collect()
    }

    pub fn is_a_die(&self) -> bool {
        self.literal.path.last().is_some_and(|part| part == "sides")
    }

    /// How many of its largest turns it takes to reach a value.
    pub fn turns_to(&self, value: i64) -> u64 {
        let stride = if self.is_a_die() { 2 } else { (self.literal.value.unsigned_abs() / 10).max(1) };
        value.abs_diff(self.literal.value).div_ceil(stride)
    }

    /// The values that are one turn up or down from here. A large number also turns in tenths, and a die to the next size.
    pub fn neighbours(&self, from: i64, direction: i64) -> Vec<i64> {
        let Literal { value, min, max, path, .. } = &self.literal;
        let reach = (value.abs() / 2).max(USUAL_REACH);
        let (next, reach): (Vec<i64>, _) = match self.is_a_die() {
            true => (
                USUAL_DICE
                    .into_iter()
                    .filter(|it| (it - from).signum() == direction)
                    .k_smallest_by_key(1, |it| it.abs_diff(from))
                    .collect(),
                reach + 2,
            ),
            false => (
                [10, 30].map(|parts| from + direction * (value.abs() / parts).max(1)).into_iter().dedup().collect_vec(),
                reach,
            ),
        };
        let least = match *min {
            _ if self.is_a_cost => 0,
            // A keyword that came to nothing would be a redesign.
            min if *value > 0 && !path.is_empty() && !self.literal.is_signed => min.unwrap_or(1).max(1),
            min => min.unwrap_or(if *value >= 0 { 0 } else { i64::MIN }),
        };
        next.into_iter()
            .filter(|it| (least..=max.unwrap_or(i64::MAX)).contains(it) && (it - value).abs() <= reach)
            .collect()
    }
}
