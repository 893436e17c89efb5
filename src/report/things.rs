//! Declared things, with the origin of each value.

use itertools::Itertools;
use serde_json::{Map, Value as Json, json};

use super::layout::{BAD, BOLD, DIM, columns, paint, wrap};
use crate::game::Game;
use crate::record::{Finding, Severity};
use crate::ruleset::{Ruleset, ThingId, Type, Value};
use crate::text::{Problem, Span, identifier};

pub fn list_text(rules: &Ruleset, kind: usize) -> String {
    let row = |&id: &ThingId| {
        let phrases = rules.entries(id, "phrase").iter().map(|entry| entry.origin.text()).join(", ");
        let phrases = if rules.is_a(id, "command") { rules.usage(id).join(", ") } else { phrases };
        let about = rules.about(id);
        let summary = if about.is_empty() { summary(rules, id) } else { about };
        [
            rules.path(id),
            if phrases.is_empty() { summary } else { format!("{} {summary}", paint(BOLD, format!("{phrases}:"))) },
        ]
    };
    columns("", &rules.of_kind(kind).iter().map(row).collect_vec())
}

/// The values that a thing's own declaration gives, on one line.
pub fn summary(rules: &Ruleset, id: ThingId) -> String {
    let defs = &rules.kinds[rules[id].kind].fields;
    let given = defs.iter().zip(&rules[id].fields).filter(|(def, _)| def.name != "also").flat_map(|(def, entries)| {
        let own = entries.iter().filter(|entry| !rules.is_default(id, &entry.origin));
        own.map(|entry| match entry.value {
            Value::Number(_) | Value::Dice(_) => format!("{} {}", def.name, rules.show(&entry.value)),
            Value::Flag(flag) => format!("{}{}", if flag { "" } else { "not " }, def.name),
            _ => rules.show(&entry.value),
        })
    });
    given.into_iter().join("; ")
}

pub fn list_json(rules: &Ruleset, kind: usize) -> Json {
    let entry =
        |&id: &ThingId| json!({ "name": rules.name(id), "owner": rules[id].owner.map(|owner| rules.name(owner)) });
    rules.of_kind(kind).iter().map(entry).collect()
}

/// `file:line` without the folders, which would not fit.
pub(super) fn short_origin(origin: &Span) -> String {
    paint(DIM, origin.to_string().rsplit(['/', '\\']).next().unwrap_or_default())
}

/// A thing's help and fields, and what is inside it.
pub fn describe(rules: &Ruleset, id: ThingId) -> String {
    let thing = &rules[id];
    let mut text = wrap("", &format!("{}  {}", paint(BOLD, rules.title(id)), paint(DIM, &thing.name)));
    let about = rules.about(id);
    text += if about.is_empty() { String::new() } else { wrap("  ", &about) }.as_str();

    let sourced = |value: String, origin: &Span| format!("{value}  {}", short_origin(origin));
    let mut rows = thing.model.iter().map(|&model| ["like".into(), rules.path(model)]).collect_vec();
    for (def, entries) in
        rules.kinds[thing.kind].fields.iter().zip(&thing.fields).filter(|(def, _)| def.name != "about")
    {
        rows.extend(entries.iter().map(|entry| [def.name.clone(), sourced(rules.show(&entry.value), &entry.origin)]));
    }
    let derived =
        thing.uses.iter().filter(|used| !used.implied).filter_map(|used| Some((used, used.derived_at.as_ref()?)));
    rows.extend(derived.map(|(used, origin)| ["derived".into(), sourced(used.span.text().into(), origin)]));
    if rules.is_a(id, "option") {
        let (value, origin) = &rules.options[thing.index];
        rows.push(["now".into(), sourced(rules.show(value), origin)]);
    }
    for handler in rules.handlers.iter().filter(|handler| handler.owner == id) {
        let verb = if handler.phase.is_some() { "replace" } else { "on" };
        rows.push([verb.into(), sourced(handler.heading.text().into(), &handler.heading)]);
    }
    text += &columns("  ", &rows);

    for (kind, children) in
        &thing.children.iter().sorted_by_key(|&&child| rules[child].kind).chunk_by(|&&child| rules[child].kind)
    {
        let row = |&child: &ThingId| {
            let defs = rules.kinds[kind].fields.iter().zip(&rules[child].fields);
            let given = defs.flat_map(|(_, entries)| entries.iter().filter(|it| !rules.is_default(child, &it.origin)));
            let origins = given.map(|entry| short_origin(&entry.origin)).unique().join(" ");
            [rules.name(child).to_owned(), format!("{}  {origins}", summary(rules, child))]
        };
        text += &format!("  {}\n{}", rules.kinds[kind].name, columns("    ", &children.map(row).collect_vec()));
    }
    text
}

/// The same, and what the system's own checks have to say of it.
pub fn show_text(game: &Game, id: ThingId) -> Result<String, Problem> {
    let rules = &game.rules;
    let finding = |it: &Finding| {
        let style = if it.severity == Severity::Fault { BAD } else { DIM };
        wrap(
            "  ",
            &paint(
                style,
                if it.thing == id { it.text.clone() } else { format!("{}: {}", rules.name(it.thing), it.text) },
            ),
        )
    };
    Ok(describe(rules, id) + game.inspect(rules.is_content(id).then_some(id))?.iter().map(finding).join("").as_str())
}

pub fn show_json(rules: &Ruleset, id: ThingId) -> Json {
    let thing = &rules[id];
    let (mut json, mut origins) = (Map::new(), Map::new());
    for (def, entries) in rules.kinds[thing.kind].fields.iter().zip(&thing.fields) {
        let mut values = entries.iter().map(|entry| value_json(rules, &entry.value));
        let value = match def.holds {
            _ if def.name == "about" => (!entries.is_empty()).then(|| rules.about(id)).into(),
            _ if def.list => values.collect(),
            Type::Flag => values.next().unwrap_or(false.into()),
            _ => values.next().into(),
        };
        json.insert(identifier(&def.name), value);
        origins.extend(entries.first().map(|entry| (identifier(&def.name), entry.origin.to_string().into())));
    }
    for (at, kind) in
        rules.kinds.iter().enumerate().filter(|(_, kind)| kind.inside.iter().any(|it| it.is(rules.kind_name(id))))
    {
        let children = thing.children.iter().filter(|&&child| rules[child].kind == at);
        json.insert(identifier(&kind.name), children.map(|&child| show_json(rules, child)).collect());
    }
    if rules.is_a(id, "option") {
        json.insert("value".into(), value_json(rules, &rules.options[thing.index].0));
    }
    if !thing.uses.is_empty() {
        json.entry("keywords").or_insert(thing.uses.iter().map(|used| rules.name(used.keyword)).collect());
    }
    if let Some(model) = thing.model {
        json.entry("like").or_insert(rules.path(model).into());
    }
    origins.insert("name".into(), thing.name.to_string().into());
    json.insert("name".into(), rules.name(id).into());
    json.entry("origins").or_insert(origins.into());
    json.into()
}

pub(super) fn value_json(rules: &Ruleset, value: &Value) -> Json {
    match value {
        Value::Number(number) => (*number).into(),
        Value::Flag(flag) => (*flag).into(),
        Value::Price { cards, tolls } => {
            let mut json = value_json(rules, &Value::Cost(cards.clone()));
            json["also"] = (**tolls).into();
            json
        }
        Value::Cost(cost) => cost.iter().map(|(suit, count)| (rules.suits[suit].letter.as_str(), count)).collect(),
        other => rules.show(other).into(),
    }
}

/// Each option with its present value, and what else it can be.
pub fn options_text(rules: &Ruleset) -> String {
    let entry = |(&id, (value, origin)): (&ThingId, &(Value, Span))| {
        let default = rules.entries(id, "default").first().filter(|default| default.origin != *origin);
        let changed = default.map(|default| format!(", normally {}", default.origin.text())).unwrap_or_default();
        let choices = paint(DIM, format!("({}{changed})", rules.text(id, "type").unwrap_or_default()));
        wrap("", &format!("{} {choices}", paint(BOLD, format!("{} = {}", rules.name(id), rules.show(value)))))
            + wrap("    ", &rules.about(id)).as_str()
    };
    rules.all("option").iter().zip(&rules.options).map(entry).collect()
}
