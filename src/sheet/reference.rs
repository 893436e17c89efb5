//! The rules reference: what the whole table needs, without the machinery.

use itertools::Itertools;
use minijinja::{Value, context};

use super::named_cards::Batch;
use super::numbers::is_length_of_a_bar;
use super::opening::Opening;
use super::table::table;
use super::wording::{Printed, Wording, heading};
use super::{deck, glossary};
use crate::ruleset::{Bound, CoreEvent, Holder, Ruleset, Shown, ThingId, Type};
use crate::state::Carry;

/// A rule that hears only these reads sheets or draws the board, and takes no part in play.
const BEHIND_THE_SCENES: [CoreEvent; 4] =
    [CoreEvent::Prepare, CoreEvent::Inspect, CoreEvent::Depict, CoreEvent::Rejoin];

pub fn page(wording: &Wording) -> Value {
    let rules = wording.rules;
    let entries = |kind: &str, usually: &dyn Fn(ThingId) -> bool| {
        let explained = chosen(wording, kind, usually).filter(|&id| !wording.text(id).is_empty());
        explained.map(|id| wording.entry_as(id, &heading(rules.name(id)))).collect_vec()
    };
    let used = glossary::keywords_of(rules, rules.ids());
    let set_up = changed_by_set_up(wording);
    context! {
        house => wording.house.list(|_, _| true),
        phases => entries("phase", &|_| true),
        endings => entries("ending", &|_| true),
        suits => deck::suits(wording),
        values => chosen(wording, "value", &|id| is_for_players(rules, id)).map(|id| value(wording, id, &set_up)).collect_vec(),
        statuses => entries("status", &|_| true),
        rules => entries("rule", &|id| acts_in_play(rules, id)),
        fields => fields(wording),
        keywords => glossary::entries(wording, chosen(wording, "keyword", &|id| used.contains(&id))),
        tables => tables(wording),
        options => chosen(wording, "option", &|_| true).map(|id| option(wording, id)).collect_vec(),
        rulings => entries("ruling", &|_| true),
    }
}

/// The things of a kind that belong on the page. An option that a house rule sets always does.
fn chosen(wording: &Wording, kind: &str, usually: &dyn Fn(ThingId) -> bool) -> impl Iterator<Item = ThingId> {
    wording.rules.all(kind).iter().copied().filter(move |&id| {
        let is_house_rule = !wording.marks(id).is_empty();
        match kind {
            "option" => is_house_rule || wording.is_printed(id, true),
            "keyword" => wording.is_printed(id, is_house_rule || usually(id)),
            _ => wording.is_printed(id, usually(id)) && wording.rules.in_play(id) == Ok(true),
        }
    })
}

fn option(wording: &Wording, id: ThingId) -> Value {
    let rules = wording.rules;
    let name =
        format!("{}: {}", heading(rules.name(id)), rules.show(&rules.options[rules[id].index].0).replace('_', " "));
    wording.entry_as(id, &name)
}

/// A value, with its usual start. That may be another value's, and is then marked as that one is.
fn value(wording: &Wording, id: ThingId, set_up: &[String]) -> Value {
    let rules = wording.rules;
    let chain = std::iter::successors(Some(&rules.values[rules[id].index]), |def| match def.start {
        Some(Bound::Value(other)) => Some(&rules.values[other]),
        _ => None,
    });
    let start = match chain.clone().last().map(|def| (def.start, def.is_flag)) {
        Some((Some(Bound::Number(number)), false)) if !set_up.iter().any(|it| it == rules.name(id)) => {
            format!(" The usual start is {number}.")
        }
        _ => String::new(),
    };
    let marks = chain.flat_map(|def| wording.marks(def.thing)).sorted().dedup().collect_vec();
    context! { labels => vec![context! { marks, ..wording.label(id) }], text => wording.text(id) + start.as_str() }
}

/// The numbers whose declared start would mislead, as the first fighter shows.
fn changed_by_set_up(wording: &Wording) -> Vec<String> {
    let fighter = wording.rules.names("fighter").next();
    let start = fighter.and_then(|name| Opening::of(wording.game, &Carry::default()).start(name).ok());
    let numbers = start.into_iter().flat_map(|start| start.numbers);
    numbers.filter(|(gauge, reading)| reading.fixed() != Some(gauge)).map(|(gauge, _)| gauge.name).collect()
}

/// Whether a value is on the board, or is one that a fighter starts with.
fn is_for_players(rules: &Ruleset, value: ThingId) -> bool {
    let def = &rules.values[rules[value].index];
    let is_given = def.start.is_some() || rules.all("fighter").iter().any(|&it| def.written_on(&rules[it]).is_some());
    def.holder == Holder::Fighter && (def.shown != Shown::No || (is_given && !is_length_of_a_bar(rules, def)))
}

fn acts_in_play(rules: &Ruleset, rule: ThingId) -> bool {
    let is_hidden = |event: usize| BEHIND_THE_SCENES.iter().any(|&it| rules.core_event(it) == event);
    let mut events = rules.handlers.iter().filter(|handler| handler.owner == rule).map(|it| it.event).peekable();
    events.peek().is_none() || events.any(|event| !event.is_some_and(is_hidden))
}

/// What the figures mean in the tables of a fighter's sheet, for kinds that do not explain them there.
fn fields(wording: &Wording) -> Vec<Value> {
    let kinds = wording.rules.kinds.iter().enumerate();
    let on_sheets = kinds.filter(|(at, kind)| {
        kind.inside.iter().any(|owner| owner.is("fighter"))
            && (Some(*at) != wording.rules.card_kind() || !wording.rules.named_cards().is_empty())
            && wording.kind(*at).is_some_and(|id| matches!(wording.printed(id), Printed::Unsaid | Printed::Yes))
    });
    let figures = on_sheets.flat_map(|(at, kind)| {
        let is_figure = |&field: &usize| matches!(kind.fields[field].holds, Type::Number { .. } | Type::Dice);
        wording.fields(at).filter(is_figure).filter_map(move |field| wording.rules.declared_field(at, field))
    });
    let entry = |id: ThingId| wording.entry_as(id, &heading(&wording.rules.path(id).replace('/', ": ")));
    figures.filter(|&id| !wording.text(id).is_empty()).map(entry).collect()
}

/// The system's look-up tables. Lists of moves are left to the sheets of those who know them.
fn tables(wording: &Wording) -> Vec<Value> {
    let rules = wording.rules;
    let is_row = |&id: &ThingId| {
        let holds_moves = rules[id].children.iter().any(|&child| !rules[child].uses.is_empty());
        rules[id].owner.is_none() && !holds_moves && wording.is_printed(id, true)
    };
    let kinds = (0..rules.kinds.len()).filter(|&kind| !rules.is_core_kind(kind));
    let kinds = kinds.filter(|&kind| wording.kind(kind).is_none_or(|id| wording.is_printed(id, true)));
    let rows = kinds.map(|kind| (kind, rules.of_kind(kind).iter().copied().filter(is_row).collect_vec()));
    let tables = rows.filter(|(_, rows)| !rows.is_empty()).map(|(kind, rows)| table(wording, kind, None, &rows));
    tables.chain(Batch::shared(rules).table(wording)).collect()
}
