//! The deck, as cards to cut out.

use itertools::Itertools;
use minijinja::{Value, context};

use super::table::cell;
use super::wording::Wording;
use crate::ruleset::{Ruleset, ThingId, Type};
use crate::text::Problem;

const MOST_CARDS: usize = 2000;

pub fn page(wording: &Wording) -> Result<Value, Problem> {
    let rules = wording.rules;
    let size: usize = (0..rules.suits.len()).map(|suit| usize::from(rules.home(suit).0)).sum();
    if size == 0 {
        let system = rules.system_name();
        return Err(Problem::new(format!("{system} is played without cards, so it has no deck to print"))
            .help("name a fighter for their sheet, or give `--rules` for the rules reference"));
    }
    if size > MOST_CARDS {
        return Err(Problem::new(format!("a printed deck has at most {MOST_CARDS} cards, and this one has {size}")));
    }
    let face = |(at, suit): (usize, Value)| context! { pays_for => pays_for(wording, at), ..suit };
    Ok(context! {
        size,
        suits => suits(wording).into_iter().enumerate().map(face).collect_vec(),
        house => wording.house.list(|rules, id| rules.is_a(id, "suit") || is_on_a_card(rules, id)),
    })
}

pub fn suits(wording: &Wording) -> Vec<Value> {
    let rules = wording.rules;
    let suit = |(at, &id): (usize, &ThingId)| {
        let (letter, count) = (&rules.suits[at].letter, rules.home(at).0);
        context! { letter, count, about => wording.text(id), ..wording.label(id) }
    };
    rules.all("suit").iter().enumerate().map(suit).collect()
}

/// A card lists what belongs to no one fighter, and takes cards of just its suit.
fn is_on_a_card(rules: &Ruleset, id: ThingId) -> bool {
    rules.cost(id).iter().count() == 1 && rules[id].owner.is_none_or(|owner| !rules.is_a(owner, "fighter"))
}

fn pays_for(wording: &Wording, suit: usize) -> Vec<Value> {
    let rules = wording.rules;
    let is_listed = |&id: &ThingId| {
        is_on_a_card(rules, id) && rules.cost(id).as_cards().count(suit) > 0 && wording.is_printed(id, true)
    };
    let line = |id: ThingId| {
        let defs = &rules.kinds[rules[id].kind].fields;
        let fields = wording.fields(rules[id].kind).filter(|&field| defs[field].holds == Type::Keywords);
        let effect =
            fields.map(|field| cell(rules, id, field)).filter(|it| !it.is_empty() && it != rules.name(id)).join(", ");
        context! { cost => rules.cost(id).show(&rules.suits), effect, ..wording.label_as(id, rules.name(id)) }
    };
    rules.ids().filter(is_listed).sorted_by_key(|&id| rules.cost(id).size()).map(line).collect()
}
