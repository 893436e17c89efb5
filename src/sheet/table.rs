//! Things of one kind as a table, with a column for each field that any of them uses.

use itertools::Itertools;
use minijinja::{Value, context};

use super::wording::{Printed, Wording, heading};
use crate::ruleset::{self, Entry, Ruleset, ThingId, Type};

/// `list` is the shared list that the things are declared in, if there is one.
pub fn table(wording: &Wording, kind: usize, list: Option<ThingId>, things: &[ThingId]) -> Value {
    table_of(wording, kind, list, things, |id, field| cell(wording.rules, id, field))
}

/// The same, with `cell` giving what a thing has for a field.
pub fn table_of(
    wording: &Wording,
    kind: usize,
    list: Option<ThingId>,
    things: &[ThingId],
    cell: impl Fn(ThingId, usize) -> String,
) -> Value {
    let rules = wording.rules;
    let defs = &rules.kinds[kind].fields;
    let is_used = |&field: &usize| things.iter().any(|&id| !cell(id, field).is_empty());
    let fields = wording.fields(kind).filter(is_used).collect_vec();
    let column = |&field: &usize| {
        let sort = match defs[field].holds {
            Type::Number { .. } | Type::Dice | Type::Flag => "figure",
            Type::Cost => "cost",
            Type::Keywords => "keywords",
            _ => "words",
        };
        context! { name => &defs[field].name, sort }
    };
    // A kind's own words for paper explain its columns, and the line for menus would only repeat them.
    let has_words = |&id: &ThingId| matches!(wording.printed(id), Printed::As(_));
    let legend = wording.legend(kind);
    let opened = list.filter(|&list| rules[list].children.first().is_some_and(|&first| rules[first].kind == kind));
    let row = |&id: &ThingId| {
        context! {
            label => wording.label_as(id, rules.name(id)),
            cells => fields.iter().map(|&field| cell(id, field)).collect_vec(),
            derived => derived(wording, id),
            note => note(wording, id, legend.is_none()),
        }
    };
    context! {
        list => list.map(|id| wording.label(id)),
        kind => heading(&rules.kinds[kind].name),
        columns => fields.iter().map(column).collect_vec(),
        rows => things.iter().map(row).collect_vec(),
        legend => opened.filter(has_words).map(|id| wording.text(id)).into_iter().chain(legend).join(" "),
    }
}

/// What a field holds. A `no` is left blank, and so is a default that does not count for this thing.
pub fn cell(rules: &Ruleset, id: ThingId, field: usize) -> String {
    let counts = || {
        let declared = rules.declared_field(rules[id].kind, field).and_then(|field| rules.core_field(field, "only if"));
        declared.is_none_or(|test| rules.satisfies(id, &test.origin.unquoted()).unwrap_or(true))
    };
    let shown = |entry: &Entry| match entry.value {
        ruleset::Value::Flag(false) => None,
        _ if rules.is_default(id, &entry.origin) && !counts() => None,
        // A bonus is not the same as a plain number.
        ruleset::Value::Number(number) if entry.origin.text().starts_with('+') => Some(format!("{number:+}")),
        _ => Some(rules.show(&entry.value)),
    };
    rules[id].fields[field].iter().filter_map(shown).join(", ")
}

/// The keywords that scripts worked out on loading.
pub fn derived(wording: &Wording, id: ThingId) -> String {
    let unwritten = wording.rules[id].uses.iter().filter(|used| used.derived_at.is_some() && !used.implied);
    unwritten.filter(|used| wording.is_printed(used.keyword, true)).map(|used| used.span.text()).join(", ")
}

fn note(wording: &Wording, id: ThingId, with_summary: bool) -> String {
    let rules = wording.rules;
    let summary = rules[id].summary.clone().filter(|summary| with_summary && *summary != rules.about(id));
    [summary.unwrap_or_default(), wording.text(id), inside(wording, id)]
        .iter()
        .filter(|part| !part.is_empty())
        .join(" · ")
}

/// The things that are declared inside one, each with its fields.
pub fn inside(wording: &Wording, id: ThingId) -> String {
    let rules = wording.rules;
    let with_fields = |&child: &ThingId| {
        let cells = wording.fields(rules[child].kind).map(|field| cell(rules, child, field));
        format!("{} {}", rules.name(child), cells.filter(|cell| !cell.is_empty()).format(" "))
    };
    rules[id].children.iter().map(with_fields).join(", ")
}
