//! Named cards: who has which, and their lists for a sheet.

use itertools::Itertools;
use minijinja::Value;

use super::table::{cell, table_of};
use super::wording::Wording;
use crate::ruleset::{Ruleset, Stock, ThingId};

/// The cards that one player takes to the table, or that all share.
pub struct Batch {
    pub title: String,
    /// Each card, with its number of copies.
    pub cards: Vec<(ThingId, usize)>,
}

impl Batch {
    fn new(title: &str, stock: &[Stock]) -> Self {
        let counts = stock.iter().map(|it| (it.card, usize::from(it.count))).into_grouping_map().sum();
        let cards = stock.iter().map(|it| it.card).unique().map(|card| (card, counts[&card]));
        Self { title: title.to_owned(), cards: cards.collect() }
    }

    pub fn of(rules: &Ruleset, fighter: ThingId) -> Self {
        Self::new(rules.name(fighter), rules.stock_of(fighter))
    }

    pub fn shared(rules: &Ruleset) -> Self {
        Self::new("Shared", &rules.decks.shared)
    }

    /// Those that nobody starts with, and that play may bring in.
    pub fn spare(rules: &Ruleset) -> Self {
        let dealt = rules.all_stock().map(|stock| stock.card).sorted().collect_vec();
        let spare = rules.named_cards().iter().filter(|card| dealt.binary_search(card).is_err());
        let count =
            |&card: &ThingId| Some((card, usize::try_from(rules.number(card, "count")?).ok().filter(|&it| it > 0)?));
        Self { title: "Spare".into(), cards: spare.filter_map(count).collect() }
    }

    pub fn size(&self) -> usize {
        self.cards.iter().map(|(_, count)| count).sum()
    }

    /// A row for each card, with as many copies as are in this batch.
    pub fn table(&self, wording: &Wording) -> Option<Value> {
        let (rules, kind) = (wording.rules, wording.rules.card_kind().filter(|_| !self.cards.is_empty())?);
        let things =
            self.cards.iter().map(|(card, _)| *card).filter(|&card| wording.is_printed(card, true)).collect_vec();
        let cell = |card: ThingId, field: usize| match self.cards.iter().find(|it| it.0 == card) {
            Some((_, count)) if rules.kinds[kind].fields[field].name == "count" => count.to_string(),
            _ => cell(rules, card, field),
        };
        Some(table_of(wording, kind, None, &things, cell))
    }
}
