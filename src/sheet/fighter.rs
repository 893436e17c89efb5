//! A fighter's sheet: what one player needs at the table.

use itertools::Itertools;
use minijinja::value::Serde;
use minijinja::{Value, context};
use serde::Serialize;

use super::house::marks_between;
use super::named_cards::Batch;
use super::numbers::numbers;
use super::opening::{Opening, Start};
use super::table::{cell, derived, table};
use super::veteran::Holdings;
use super::wording::{Printed, Wording, heading};
use super::{deck, glossary};
use crate::record::{Finding, Severity};
use crate::ruleset::{self, Holder, Ruleset, ThingId};
use crate::state::{Carry, Seat};
use crate::text::{Key, Problems};

/// One of a fighter's own fields.
#[derive(Serialize)]
pub struct Fact {
    pub name: String,
    marks: Vec<usize>,
    pub values: Vec<String>,
    pub is_figure: bool,
}

pub fn sheets(wording: &Wording, names: &[String], carry: &Carry) -> Result<Value, Problems> {
    let opening = Opening::of(wording.game, carry);
    let stages = wording.house.games().map(|game| Opening::of(game, carry)).collect_vec();
    let sheet = |name: &String| sheet(wording, wording.rules.require_fighter(name)?, &opening, &stages);
    let sheets: Vec<Value> = names.iter().map(sheet).try_collect()?;
    Ok(context! { sheets })
}

fn sheet(wording: &Wording, fighter: ThingId, opening: &Opening, stages: &[Opening]) -> Result<Value, Problems> {
    let (rules, wording) = (wording.rules, &wording.for_fighter(fighter));
    let start = opening.start(rules.name(fighter))?;
    let stages = stages.iter().map(|stage| stage.start(rules.name(fighter)).ok()).collect_vec();
    let things = belongings(wording, fighter, &start);
    let deck = Batch::of(rules, fighter);
    let cards = deck.cards.iter().map(|(card, _)| *card);
    let keywords = glossary::keywords_on_paper(wording, things.iter().copied().chain(cards).chain([fighter]));
    let status = |&id: &ThingId| {
        let def = &rules.statuses[rules[id].index];
        let held = start.statuses[rules[id].index].fixed().map_or(0, |stacks| stacks.value);
        context! { stacks => def.stacks, held, ..wording.label(id) }
    };
    Ok(context! {
        label => wording.label_as(fighter, rules.name(fighter)),
        title => rules.text(fighter, "title"),
        about => wording.text(fighter),
        numbers => Serde(numbers(wording, &start, &stages)),
        facts => Serde(facts(wording, fighter, &start)),
        statuses => rules.all("status").iter().filter(|&&id| wording.is_printed(id, true)).map(status).collect_vec(),
        tables => tables(wording, fighter, &things).into_iter().chain(deck.table(wording)).collect_vec(),
        suits => deck::suits(wording),
        working => working(rules, fighter, &wording.game.inspect([fighter])?, start.as_written.is_some()),
        glossary => glossary::entries(wording, keywords),
        house => wording.house.list(|rules, id| concerns(rules, id, wording.rules.name(fighter))),
    })
}

/// What the fighter has and knows, less the rows of look-up tables that those things only mention.
pub fn belongings(wording: &Wording, fighter: ThingId, start: &Start) -> Vec<ThingId> {
    let rules = wording.rules;
    let named = rules[fighter].fields.iter().flatten().filter_map(|entry| match entry.value {
        ruleset::Value::Thing(id) => Some(id),
        _ => None,
    });
    let near = named.chain([fighter]).collect_vec();
    let kit = wording.game.kit(fighter);
    let is_theirs = |id: ThingId| {
        let is_near = near.contains(&id) || rules[id].owner.is_some_and(|owner| near.contains(&owner));
        is_near || !rules[id].uses.is_empty() || rules.has_rule(id) || !kit.known.contains(&id)
    };
    let known = kit.known.iter().chain(start.state.known(Seat(0))).copied();
    let holdings = Holdings::of(start);
    let known = known.filter(|&id| !holdings.has_lost(id)).chain(holdings.gained()).unique();
    // A shared list is the heading of its own table, and a row of none.
    let is_list = |id: ThingId| near.contains(&id) && !rules[id].children.is_empty() && rules[id].uses.is_empty();
    let is_printed = |id: ThingId| {
        wording.is_printed(id, true)
            && wording.kind(rules[id].kind).is_none_or(|kind| wording.printed(kind) != Printed::ForOthers)
    };
    known.filter(|&id| is_theirs(id) && !is_list(id) && !rules.is_card(id) && is_printed(id)).collect()
}

/// The fighter's own fields, less those that are among its numbers.
pub fn facts(wording: &Wording, fighter: ThingId, start: &Start) -> Vec<Fact> {
    let holdings = Holdings::of(start);
    let (rules, kind) = (wording.rules, wording.rules[fighter].kind);
    let is_a_number = |key: &Key| rules.values_of(Holder::Fighter).any(|at| key.is(rules.name(rules.values[at].thing)));
    let fact = |field: usize| {
        let def = &rules.kinds[kind].fields[field];
        let shown = |rules: &Ruleset, id: ThingId| {
            rules.entries(id, &def.name).iter().map(|entry| rules.show(&entry.value)).collect_vec()
        };
        let reading = |then: &Ruleset| Some(shown(then, then.find("fighter", rules.name(fighter))?));
        let is_wanted = !def.key.is("title") && !is_a_number(&def.key) && !cell(rules, fighter, field).is_empty();
        let is_outdated = matches!(def.holds, ruleset::Type::Thing(kind) if holdings.changed_kinds().contains(&kind));
        (is_wanted && !is_outdated).then(|| Fact {
            name: heading(&def.name),
            marks: marks_between(wording.house.games().map(|game| reading(&game.rules))),
            values: shown(rules, fighter),
            is_figure: matches!(def.holds, ruleset::Type::Number { .. } | ruleset::Type::Dice) && !def.list,
        })
    };
    let unwritten = Some(derived(wording, fighter)).filter(|keywords| !keywords.is_empty());
    let lists = holdings.lists(wording).into_iter().chain(unwritten.map(|it| ("Also".to_owned(), vec![it])));
    let lists = lists.map(|(name, values)| Fact { name, marks: Vec::new(), values, is_figure: false });
    wording.fields(kind).filter_map(fact).chain(lists).collect()
}

/// A table for each kind of thing that the fighter has, and for each in a list that fighters share.
fn tables(wording: &Wording, fighter: ThingId, things: &[ThingId]) -> Vec<Value> {
    let rules = wording.rules;
    let group = |id: ThingId| (rules[id].owner.filter(|&owner| owner != fighter), rules[id].kind);
    let groups = things.iter().map(|&id| group(id)).unique().sorted_by_key(|(list, _)| list.is_some());
    let of_group = |(list, kind): (Option<ThingId>, usize)| {
        let rows = things.iter().copied().filter(|&id| group(id) == (list, kind)).collect_vec();
        table(wording, kind, list, &rows)
    };
    groups.map(of_group).collect()
}

/// The system's sums, and any rule that the sheet breaks. Its doubts are for the designer, and its sums
/// are those of the fighter as first written.
fn working(rules: &Ruleset, fighter: ThingId, findings: &[Finding], is_veteran: bool) -> Vec<Value> {
    let line = |it: &Finding| {
        let subject = (it.thing != fighter).then(|| rules.name(it.thing));
        context! { subject, text => &it.text, is_fault => it.severity == Severity::Fault }
    };
    findings
        .iter()
        .filter(|it| it.severity == Severity::Fault || (it.severity != Severity::Doubt && !is_veteran))
        .map(line)
        .collect()
}

/// Everything concerns a fighter, except what is written on the sheets of others.
fn concerns(rules: &Ruleset, id: ThingId, fighter: &str) -> bool {
    let mut owners = std::iter::successors(Some(id), |&it| rules[it].owner);
    owners.all(|it| !rules.is_a(it, "fighter") || rules.answers_to(it, fighter))
}
