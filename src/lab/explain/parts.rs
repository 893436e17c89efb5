//! The parts of a fighter, and how to take each away.

use std::rc::Rc;

use itertools::Itertools;

use crate::game::Game;
use crate::lab::rewrite::{change, unwritten_numbers};
use crate::ruleset::{Ruleset, ThingId, Type, Value};

#[derive(Debug, Clone)]
pub struct Part {
    pub name: String,
    /// The field that holds it, the kind of thing that it is, or `number`.
    pub kind: String,
    /// The declarations that take it away.
    pub removal: String,
    /// What it is, if it is declared inside the fighter.
    pub thing: Option<ThingId>,
    /// For a number, what takes its place.
    pub usual: Option<String>,
}

pub fn parts(game: &Rc<Game>, fighter: ThingId) -> Vec<Part> {
    let (rules, mut parts) = (&*game.rules, Vec::new());
    let fields = rules.kinds[rules[fighter].kind].fields.iter().zip(&rules[fighter].fields).enumerate();
    for (at, (def, entries)) in fields.filter(|(_, (_, entries))| !entries.is_empty()) {
        let lines = entries.iter().map(|entry| entry.origin.text().to_owned()).collect_vec();
        let is_a_set = def.is_the_rule()
            || matches!(def.holds, Type::Keywords | Type::Thing(_)) && (def.list || def.holds == Type::Keywords);
        // What nearly everyone has tells nothing of why one differs.
        let is_common = |line: &&String| {
            let has_it = |&&other: &&ThingId| rules[other].fields[at].iter().any(|entry| entry.origin.text() == *line);
            4 * rules.all("fighter").iter().filter(has_it).count() > 3 * rules.all("fighter").len()
        };
        if is_a_set {
            parts.extend(lines.iter().unique().filter(|line| !is_common(line)).map(|line| {
                let rest = lines.iter().filter(|&other| other != line).cloned().collect_vec();
                let removal = change(rules, fighter, &def.name, &rest);
                Part {
                    name: line.trim_matches('"').to_owned(),
                    kind: def.name.clone(),
                    removal,
                    thing: None,
                    usual: None,
                }
            }));
        } else if matches!(def.holds, Type::Number { .. } | Type::Dice | Type::Thing(_)) {
            let others = rules.foes_of(fighter).filter_map(|it| rules[it].fields[at].first());
            let usual = usual(rules, others.map(|entry| &entry.value).collect());
            let kind = if matches!(def.holds, Type::Thing(_)) { &def.name } else { "number" };
            parts.extend(
                usual.and_then(|usual| {
                    replaced(rules, fighter, (&def.name, kind), rules.show(&entries[0].value), usual)
                }),
            );
        }
    }
    parts.extend(unwritten(game, fighter));
    parts.extend(rules[fighter].children.iter().map(|&child| Part {
        name: rules.name(child).to_owned(),
        kind: rules.kind_name(child).to_owned(),
        removal: format!("remove {}", rules.title(child)),
        thing: Some(child),
        usual: None,
    }));
    parts
}

/// A number cannot be taken away, so it is set to what the others have. None if it is that already.
fn replaced(
    rules: &Ruleset,
    fighter: ThingId,
    (field, kind): (&str, &str),
    own: String,
    usual: String,
) -> Option<Part> {
    (own != usual).then(|| Part {
        name: format!("{field}: {own}"),
        kind: kind.to_owned(),
        removal: change(rules, fighter, field, std::slice::from_ref(&usual)),
        thing: None,
        usual: Some(usual),
    })
}

/// The middle one of some numbers, or else the commonest.
fn usual(rules: &Ruleset, values: Vec<&Value>) -> Option<String> {
    let numbers = values
        .iter()
        .filter_map(|it| if let Value::Number(number) = it { Some(*number) } else { None })
        .sorted()
        .collect_vec();
    let commonest = || values.iter().map(|it| rules.show(it)).sorted().dedup_with_count().max().map(|(_, text)| text);
    numbers.get(numbers.len() / 2).map(i64::to_string).or_else(commonest)
}

/// Those that a class or the like fills in, against the numbers that others have written.
fn unwritten(game: &Rc<Game>, fighter: ThingId) -> impl Iterator<Item = Part> {
    let rules = &*game.rules;
    unwritten_numbers(game, fighter).into_iter().filter_map(move |(field, own)| {
        let usual = usual(rules, rules.all("fighter").iter().filter_map(|&it| rules.field(it, &field)).collect())?;
        replaced(rules, fighter, (&field, "number"), own.to_string(), usual)
    })
}
