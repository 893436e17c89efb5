//! The deck, as cards to cut out.

use itertools::Itertools;
use minijinja::value::Serde;
use minijinja::{Value, context};

use super::card::Words;
use super::named_cards::Batch;
use super::table::cell;
use super::wording::{Wording, heading};
use crate::ruleset::{Ruleset, ThingId, Type};
use crate::text::{Problem, Problems};

const MOST_CARDS: usize = 2000;
const MOST_MOVES: usize = 10;

pub fn page(wording: &Wording, fighters: &[String], warnings: &mut Problems) -> Result<Value, Problem> {
    let rules = wording.rules;
    let batches = batches(rules, fighters)?;
    let suits = if fighters.is_empty() { suits(wording) } else { Vec::new() };
    let counted: usize = (0..suits.len()).map(|suit| usize::from(rules.home(suit).0)).sum();
    let size = counted + batches.iter().map(Batch::size).sum::<usize>();
    if size == 0 {
        let system = rules.system_name();
        return Err(Problem::new(format!("{system} is played without cards, so it has no deck to print"))
            .help("name a fighter for their sheet, or give `--rules` for the rules reference"));
    }
    if size > MOST_CARDS {
        let problem = Problem::new(format!("a printed deck has at most {MOST_CARDS} cards, and this one has {size}"));
        return Err(if batches.len() > 1 { problem.help("name a fighter to print only their cards") } else { problem });
    }
    let card = |(at, suit): (usize, Value)| context! { ..face(wording, at, warnings), ..suit };
    Ok(context! {
        size,
        suits => suits.into_iter().enumerate().filter(|_| counted > 0).map(card).collect_vec(),
        batches => batches.iter().map(|batch| batch.faces(wording, warnings)).collect_vec(),
        house => wording.house.list(|rules, id| rules.is_a(id, "suit") || rules.is_card(id) || rules.is_deck(id) || is_on_a_card(rules, id)),
    })
}

/// The named cards of some fighters or, with none, all in the game.
fn batches(rules: &Ruleset, fighters: &[String]) -> Result<Vec<Batch>, Problem> {
    if fighters.is_empty() {
        let own = rules.all("fighter").iter().map(|&fighter| Batch::of(rules, fighter));
        return Ok(own.chain([Batch::shared(rules), Batch::spare(rules)]).filter(|it| it.size() > 0).collect());
    }
    let own = |name: &String| match Batch::of(rules, rules.require_fighter(name)?) {
        batch if batch.size() > 0 => Ok(batch),
        batch => Err(Problem::new(format!("{} has no cards of their own", batch.title))
            .help("leave out the fighter for the whole deck, or `--deck` for their sheet")),
    };
    fighters.iter().map(own).collect()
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
    !rules.is_card(id)
        && rules.cost(id).iter().count() == 1
        && rules[id].owner.is_none_or(|owner| !rules.is_a(owner, "fighter"))
}

/// The moves that a suit's cards list, and the sizes at which its words fit.
fn face(wording: &Wording, suit: usize, warnings: &mut Problems) -> Value {
    let (rules, id) = (wording.rules, wording.rules.all("suit")[suit]);
    let is_listed = |&id: &ThingId| {
        is_on_a_card(rules, id) && rules.cost(id).as_cards().count(suit) > 0 && wording.is_printed(id, true)
    };
    let mut moves = rules.ids().filter(is_listed).sorted_by_key(|&id| rules.cost(id).size()).collect_vec();
    let more = moves.split_off(moves.len().min(MOST_MOVES)).len();

    let text =
        |&id: &ThingId| format!("{} {} {}", rules.name(id), " H1".repeat(wording.marks(id).len()), effect(wording, id));
    let words = Words {
        name: &heading(rules.name(id)),
        about: &wording.text(id),
        moves: moves.iter().map(text).chain((more > 0).then(|| format!("and {more} more"))).collect(),
        game: &wording.title(),
    };
    let sizes = words.sizes().unwrap_or_else(|smallest| {
        let place = rules.entries(id, "about").first().map_or(&rules[id].name, |about| &about.origin);
        let problem = Problem::new(format!("the words of the {} card do not fit on it", rules.name(id)))
            .at(place, "too long, even in the smallest print")
            .help("shorten them, or give the suit shorter words for paper in a `printed` field");
        warnings.push(problem.warning());
        smallest
    });
    let line = |&id: &ThingId| {
        let cost = rules.cost(id).show(&rules.suits);
        context! { cost, effect => effect(wording, id), ..wording.label_as(id, rules.name(id)) }
    };
    context! { pays_for => moves.iter().map(line).collect_vec(), more, sizes => Serde(sizes) }
}

fn effect(wording: &Wording, id: ThingId) -> String {
    let (rules, kind) = (wording.rules, wording.rules[id].kind);
    let fields = wording.fields(kind).filter(|&field| rules.kinds[kind].fields[field].holds == Type::Keywords);
    fields.map(|field| cell(rules, id, field)).filter(|it| !it.is_empty() && it != rules.name(id)).join(", ")
}
