//! The cards that a game is played with.

use itertools::Itertools;
use minijinja::{Value, context};

use super::named_cards::Batch;
use super::table::cell;
use super::wording::Wording;
use crate::ruleset::{Ruleset, ThingId, Type};
use crate::text::Problem;

const MOST_CARDS: usize = 2000;
const MOST_MOVES: usize = 10;

pub struct Deck {
    /// Each suit that has cards, with their number.
    pub suits: Vec<(usize, usize)>,
    pub batches: Vec<Batch>,
    size: usize,
}

impl Deck {
    /// With fighters, only their named cards.
    pub fn of(rules: &Ruleset, fighters: &[String]) -> Result<Self, Problem> {
        let batches = batches(rules, fighters)?;
        let suits = (0..rules.suits.len()).map(|suit| (suit, usize::from(rules.home(suit).0)));
        let suits = suits.filter(|&(_, count)| count > 0 && fighters.is_empty()).collect_vec();
        let size = suits.iter().map(|(_, count)| *count).chain(batches.iter().map(Batch::size)).sum();
        if size == 0 {
            let system = rules.system_name();
            return Err(Problem::new(format!("{system} is played without cards, so it has no deck to print"))
                .help("`--cards` gives a card for each fighter, move and item"));
        }
        within_limit(size, batches.len())?;
        Ok(Self { suits, batches, size })
    }

    /// The deck as lists, for a post.
    pub fn page(&self, wording: &Wording) -> Value {
        let (rules, all) = (wording.rules, suits(wording));
        let line = |id: ThingId| context! { cost => rules.cost(id).show(&rules.suits), ..wording.label_as(id, rules.name(id)) };
        let suit = |&(suit, _): &(usize, usize)| {
            context! { pays_for => paid_for_by(wording, suit).0.into_iter().map(line).collect_vec(), ..all[suit].clone() }
        };
        let batch = |it: &Batch| context! { title => &it.title, size => it.size(), table => it.table(wording) };
        context! {
            size => self.size,
            suits => self.suits.iter().map(suit).collect_vec(),
            batches => self.batches.iter().map(batch).collect_vec(),
            house => wording.house.list(concerns_the_deck),
        }
    }
}

pub fn within_limit(cards: usize, piles: usize) -> Result<(), Problem> {
    if cards <= MOST_CARDS {
        return Ok(());
    }
    let problem = Problem::new(format!("a printed deck has at most {MOST_CARDS} cards, and this one has {cards}"));
    Err(if piles > 1 { problem.help("name a fighter to print only their cards") } else { problem })
}

pub fn concerns_the_deck(rules: &Ruleset, id: ThingId) -> bool {
    rules.is_a(id, "suit") || rules.is_card(id) || rules.is_deck(id) || is_on_a_card(rules, id)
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

/// The moves that a suit's cards list, and how many more there are.
pub fn paid_for_by(wording: &Wording, suit: usize) -> (Vec<ThingId>, usize) {
    let rules = wording.rules;
    let is_listed = |&id: &ThingId| {
        is_on_a_card(rules, id) && rules.cost(id).as_cards().count(suit) > 0 && wording.is_printed(id, true)
    };
    let mut moves = rules.ids().filter(is_listed).sorted_by_key(|&id| rules.cost(id).size()).collect_vec();
    let more = moves.split_off(moves.len().min(MOST_MOVES)).len();
    (moves, more)
}

pub fn effect(wording: &Wording, id: ThingId) -> String {
    let (rules, kind) = (wording.rules, wording.rules[id].kind);
    let fields = wording.fields(kind).filter(|&field| rules.kinds[kind].fields[field].holds == Type::Keywords);
    fields.map(|field| cell(rules, id, field)).filter(|it| !it.is_empty() && it != rules.name(id)).join(", ")
}
