//! Which cards are wanted, and how many of each.

use itertools::Itertools;

use super::face::Face;
use crate::ruleset::{ThingId, Value};
use crate::sheet::deck::Deck;
use crate::sheet::fighter::belongings;
use crate::sheet::named_cards::Batch;
use crate::sheet::opening::Opening;
use crate::sheet::wording::Wording;
use crate::state::Carry;
use crate::text::Problems;

/// The cards that one player takes to the table, or that all share.
pub struct Pile {
    pub title: String,
    /// Each with its number of copies.
    pub faces: Vec<(Face, usize)>,
}

impl Pile {
    fn of_batch(wording: &Wording, batch: &Batch) -> Self {
        let faces = batch.cards.iter().map(|&(card, count)| (Face::of_thing(wording, card, &batch.title), count));
        Self { title: batch.title.clone(), faces: faces.collect() }
    }
}

/// The cards that the game is played with: its suits and its named cards.
pub fn deck_piles(wording: &Wording, deck: &Deck) -> Vec<Pile> {
    let suits = deck.suits.iter().map(|&(suit, count)| (Face::of_suit(wording, suit), count));
    let suits = Pile { title: wording.title(), faces: suits.collect() };
    [suits].into_iter().chain(deck.batches.iter().map(|batch| Pile::of_batch(wording, batch))).collect()
}

/// A card for each fighter and for all that is theirs. With none named, for everyone and for what they share.
pub fn fighter_piles(wording: &Wording, names: &[String], carry: &Carry) -> Result<Vec<Pile>, Problems> {
    let (rules, opening) = (wording.rules, Opening::of(wording.game, carry));
    let named: Vec<ThingId> = names.iter().map(|name| rules.require_fighter(name)).try_collect()?;
    let (mut piles, mut kinds) = (Vec::new(), Vec::new());
    for &fighter in if named.is_empty() { rules.all("fighter") } else { &named } {
        let (wording, name) = (&wording.for_fighter(fighter), rules.name(fighter));
        let start = opening.start(name)?;
        let things = belongings(wording, fighter, &start);
        kinds.extend(things.iter().map(|&id| rules[id].kind));
        let is_by_default = |id: ThingId| {
            let mut entries = rules[fighter].fields.iter().flatten();
            entries.any(|it| {
                matches!(it.value, Value::Thing(other) if other == id) && rules.is_default(fighter, &it.origin)
            })
        };
        let is_theirs = |&id: &ThingId| match rules[id].owner {
            Some(owner) => rules.is_a(owner, "fighter"),
            None => !named.is_empty() && !is_by_default(id),
        };
        let own = things.into_iter().filter(is_theirs).map(|id| Face::of_thing(wording, id, name));
        let singles = [Face::of_fighter(wording, fighter, &start)].into_iter().chain(own).map(|face| (face, 1));
        let deck = Pile::of_batch(wording, &Batch::of(rules, fighter));
        piles.push(Pile { faces: singles.chain(deck.faces).collect(), ..deck });
    }
    if named.is_empty() {
        let is_shared = |&id: &ThingId| {
            let is_a_move =
                rules.is_content(id) && !rules.is_card(id) && !rules.is_a(id, "fighter") && !rules[id].uses.is_empty();
            (is_a_move || kinds.contains(&rules[id].kind))
                && rules[id].owner.is_none_or(|owner| !rules.is_a(owner, "fighter"))
                && wording.is_printed(id, true)
        };
        let face = |id: ThingId| (Face::of_thing(wording, id, rules[id].owner.map_or("", |list| rules.name(list))), 1);
        piles.push(Pile { title: "For everyone".into(), faces: rules.ids().filter(is_shared).map(face).collect() });
        piles.extend([Batch::shared(rules), Batch::spare(rules)].iter().map(|batch| Pile::of_batch(wording, batch)));
    }
    Ok(piles)
}
