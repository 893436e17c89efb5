//! Things of one kind as a table, with a column for each field that any of them uses.

use itertools::Itertools;
use minijinja::{Value, context};

use super::wording::{Printed, Wording, heading};
use crate::ruleset::{self, Ruleset, ThingId, Type};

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
    let legend = wording.kind(kind).filter(has_words);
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
        legend => opened.filter(has_words).into_iter().chain(legend).map(|id| wording.text(id)).join(" "),
    }
}

/// What a field holds. A `no` is left blank.
pub fn cell(rules: &Ruleset, id: ThingId, field: usize) -> String {
    let values = rules[id].fields[field].iter().map(|entry| &entry.value);
    values.filter(|value| !matches!(value, ruleset::Value::Flag(false))).map(|value| rules.show(value)).join(", ")
}

/// The keywords that scripts worked out on loading.
pub fn derived(wording: &Wording, id: ThingId) -> String {
    let unwritten = wording.rules[id].uses.iter().filter(|used| used.derived_at.is_some() && !used.implied);
    unwritten.filter(|used| wording.is_printed(used.keyword, true)).map(|used| used.span.text()).join(", ")
}

fn note(wording: &Wording, id: ThingId, with_summary: bool) -> String {
    let rules = wording.rules;
    let summary = rules[id].summary.clone().filter(|summary| with_summary && *summary != rules.about(id));
    let inside = rules[id].children.iter().map(|&child| {
        let cells = wording.fields(rules[child].kind).map(|field| cell(rules, child, field));
        format!("{} {}", rules.name(child), cells.filter(|cell| !cell.is_empty()).format(" "))
    });
    let parts = [summary.unwrap_or_default(), wording.text(id), inside.format(", ").to_string()];
    parts.iter().filter(|part| !part.is_empty()).join(" · ")
}
