//! Reading a value from text, and writing it back.

use itertools::Itertools;

use super::condition::split_at_word;
use super::schema::flag;
use super::{Condition, Cost, Ruleset, Type, Value};
use crate::dice::Dice;
use crate::text::{Key, Problem, Problems, Span, find_named};

impl Ruleset {
    /// Reads `written` as a value. `field` is the name of the field that it stands in, if any.
    pub fn read(&self, holds: &Type, written: &Span, field: Option<&Key>) -> Result<Value, Problems> {
        let written = &written.unquoted();
        let text = written.text();
        let expected =
            |what: &str| Problem::new(format!("expected {what}, not `{text}`")).at(written, format!("write {what}"));
        Ok(match holds {
            Type::Text | Type::Template => Value::Text(text.into()),
            Type::Flag => Value::Flag(flag(text).ok_or_else(|| expected("yes or no"))?),
            Type::Number { min, max } => match text.replace(['−', '–'], "-").parse() {
                Ok(number) if number < *min => return Err(expected(&format!("{min} or more")).into()),
                Ok(number) if number > *max => return Err(expected(&format!("{max} or less")).into()),
                Ok(number) => Value::Number(number),
                Err(_) => return Err(expected("a whole number").into()),
            },
            Type::OneOf(choices) => {
                let choice =
                    find_named(text, choices.iter().map(|it| (it, it))).map_err(|it| it.at(written, "which?"))?;
                Value::Text(choice.ok_or_else(|| Problem::unknown_at("choice", written, choices))?.as_str().into())
            }
            Type::Cost if field.is_some_and(|field| field.is("cost")) => self.read_price(written)?,
            Type::Cost => Value::Cost(Cost::read(written, &self.suits)?),
            Type::Dice => Value::Dice(Dice::parse(text).map_err(|problem| problem.at(written, "here"))?.into()),
            Type::Tags => Value::Tags(Condition::read(written, self)?.into()),
            Type::Thing(kind) => Value::Thing(self.require_at(*kind, written)?),
            Type::Things(kind) => {
                let names =
                    split_at_word(written, "or").iter().flat_map(|names| split_at_word(names, "and")).collect_vec();
                Value::Things(names.iter().map(|name| self.require_at(*kind, name)).try_collect()?)
            }
            Type::Keywords => Value::Keywords { text: text.into(), uses: self.read_keywords(written, field)? },
        })
    }

    /// The value as a rule file would write it.
    pub fn show(&self, value: &Value) -> String {
        match value {
            Value::Text(text) | Value::Keywords { text, .. } => text.to_string(),
            Value::Number(number) => number.to_string(),
            Value::Flag(flag) => if *flag { "yes" } else { "no" }.to_owned(),
            Value::Cost(cost) => cost.show(&self.suits),
            Value::Price { cards, tolls } if cards.size() == 0 => tolls.to_string(),
            Value::Price { cards, tolls } => format!("{} + {tolls}", cards.show(&self.suits)),
            Value::Dice(dice) => dice.to_string(),
            Value::Tags(condition) => condition.text.clone(),
            Value::Thing(thing) => self.name(*thing).to_owned(),
            Value::Things(things) => things.iter().map(|&thing| self.name(thing)).join(" or "),
        }
    }
}

impl Condition {
    pub fn read(written: &Span, rules: &Ruleset) -> Result<Self, Problem> {
        let text = written.text().to_owned();
        if matches!(Key::of(&text).as_str(), "any" | "anything") {
            return Ok(Self { text, groups: vec![Vec::new()] });
        }
        let kind = rules.require_kind("keyword")?;
        let term = |term: &Span| match split_at_word(term, "not").as_slice() {
            [before, name] if before.text().is_empty() => Ok((rules.require_at(kind, name)?, false)),
            _ => Ok((rules.require_at(kind, term)?, true)),
        };
        let group = |group: &Span| split_at_word(group, "and").iter().map(term).collect();
        let groups = split_at_word(written, "or").iter().map(group).collect::<Result<_, Problem>>()?;
        Ok(Self { text, groups })
    }
}
