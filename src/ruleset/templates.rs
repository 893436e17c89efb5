//! Fields that are read only once a keyword's blanks and the options are known.

use super::condition::split_at_word;
use super::schema::flag;
use super::{Conversion, Holder, Modifier, Ruleset, Suit, ThingId, Value};
use crate::dice::Dice;
use crate::text::{Key, Problem, Problems, Span};

/// Reads a thing's template fields, with blanks and options filled in.
pub(super) struct Templates<'a> {
    pub rules: &'a Ruleset,
    pub thing: ThingId,
    pub arguments: &'a [Option<Value>],
}

impl Templates<'_> {
    /// Reads each entry of a field. One that needs a blank which was left out is skipped.
    pub fn read<T>(&self, field: &str, read: impl Fn(&Span) -> Result<T, Problems>) -> Result<Vec<T>, Problems> {
        let mut all = Vec::new();
        for entry in self.rules.entries(self.thing, field) {
            let template = entry.origin.unquoted();
            if !template.text().contains('{') {
                all.push(read(&template)?);
            } else if let Some(text) = self.fill(&template)? {
                let relocate =
                    |problem: Problem| Problem { labels: Vec::new(), ..problem }.at(&template, format!("as `{text}`"));
                all.push(read(&Span::loose("", &text)).map_err(|problems| problems.map(relocate))?);
            }
        }
        Ok(all)
    }

    fn fill(&self, template: &Span) -> Result<Option<String>, Problem> {
        let rules = self.rules;
        let blanks = if self.arguments.is_empty() { &[][..] } else { &rules.keyword(self.thing).blanks };
        let (mut text, mut at) = (String::new(), 0);
        while let Some((open, close)) = template.text()[at..]
            .find('{')
            .and_then(|open| Some((at + open, at + open + template.text()[at + open..].find('}')?)))
        {
            let name = template.slice(open + 1..close).trimmed();
            // The faces of a die, as in `d{0, 0, 1}`.
            if name.text().contains(',') {
                text += &template.text()[at..=close];
                at = close + 1;
                continue;
            }
            let key = Key::of(name.text());
            let value = match blanks.iter().position(|blank| key.is(&blank.name)) {
                // The faces of a die, as in `d{0, 0, 1}`.
                None if name.text().contains(',') && template.text()[..open].ends_with(['d', 'D']) => {
                    text += &template.text()[at..=close];
                    at = close + 1;
                    continue;
                }
                Some(slot) => self.arguments[slot].as_ref(),
                None => {
                    let known = || blanks.iter().map(|blank| blank.name.as_str()).chain(rules.names("option"));
                    let option = rules
                        .find("option", name.text())
                        .ok_or_else(|| Problem::unknown_at("blank or option", &name, known()))?;
                    Some(&rules.options[rules[option].index].0)
                }
            };
            let Some(value) = value else { return Ok(None) };
            text = text + &template.text()[at..open] + rules.show(value).as_str();
            at = close + 1;
        }
        Ok(Some(text + &template.text()[at..]))
    }

    /// A blank that names a status or a value stands for what that is worth.
    pub fn worth(&self) -> Result<Option<i64>, Problems> {
        let rules = self.rules;
        let priced = |argument: &Option<Value>| match argument {
            Some(Value::Thing(it)) if rules.is_a(*it, "status") || rules.is_a(*it, "value") => {
                Some(Value::Number(rules.worth_each(*it)))
            }
            other => other.clone(),
        };
        let arguments = &self.arguments.iter().map(priced).collect::<Vec<_>>();
        Ok(Templates { arguments, ..*self }.read("worth", arithmetic)?.pop())
    }

    pub fn modifiers(&self) -> Result<Vec<Modifier>, Problems> {
        let rules = self.rules;
        self.read("modifies", |text| {
            let is_sign =
                |&(at, sign): &(usize, &str)| sign == "+" || !text.text()[at + 1..].starts_with(char::is_alphabetic);
            let Some((sign, _)) = text.text().match_indices(['+', '-']).find(is_sign) else {
                return Err(Problem::new("a modifier is a value, then + or -, then a number")
                    .at(text, "no sign here")
                    .into());
            };
            let (name, for_foes) = match split_at_word(&text.slice(0..sign), "foe").as_slice() {
                [before, name] if before.text().is_empty() => (name.clone(), true),
                _ => (text.slice(0..sign).trimmed(), false),
            };
            let value = rules[rules.require_at(rules.require_kind("value")?, &name)?].index;
            if for_foes && rules.values[value].holder != Holder::Fighter {
                return Err(Problem::new("`foe` needs a value that fighters have").at(&name, "not a fighter's").into());
            }
            let amount = text.slice(sign + usize::from(text.text()[sign..].starts_with('+'))..text.text().len());
            Ok(Modifier { value, amount: arithmetic(&amount)?, for_foes })
        })
    }

    pub fn conversion(&self) -> Result<Option<Conversion>, Problems> {
        let suits = |names: &Span| match Key::of(names.text()).as_str() {
            "any" => Ok(u32::MAX),
            _ => split_at_word(names, "or")
                .iter()
                .try_fold(0, |set, name| Suit::find(&self.rules.suits, name).map(|suit| set | 1 << suit)),
        };
        let sets = self.read("converts", |text| match split_at_word(text, "as").as_slice() {
            [from, to] => Ok((suits(from)?, suits(to)?)),
            _ => Err(Problem::new("a conversion is written `suit as suit`").at(text, "no `as` here").into()),
        })?;
        let Some(&(from, to)) = sets.first() else { return Ok(None) };
        let limit = self.read("limit", arithmetic)?.pop().and_then(|limit| u16::try_from(limit).ok());
        let own_turn_only = self.read("own turn only", |text| {
            flag(text.text()).ok_or_else(|| Problem::new("expected yes or no").at(text, "here").into())
        })?;
        Ok(Some(Conversion {
            from,
            to,
            limit: limit.filter(|&limit| limit > 0),
            own_turn_only: own_turn_only == [true],
        }))
    }
}

/// The value of a sum such as `2 * 3`. Dice count as a middling roll.
pub(super) fn arithmetic(text: &Span) -> Result<i64, Problems> {
    text.text().trim().parse().or_else(|_| {
        let dice = Dice::parse(text.text())
            .map_err(|_| Problem::new(format!("`{}` is not a number or a sum", text.text())).at(text, "here"))?;
        Ok(dice.typical())
    })
}
