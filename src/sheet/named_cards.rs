//! Named cards: their faces to cut out, and their lists for a sheet.

use itertools::Itertools;
use minijinja::{Value, context};

use super::card::text_size;
use super::table::{cell, table_of};
use super::wording::{Wording, heading};
use crate::ruleset::{Ruleset, Stock, ThingId, Type};
use crate::text::{Problem, Problems};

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

    pub fn faces(&self, wording: &Wording, warnings: &mut Problems) -> Value {
        let face = |&(card, count): &(ThingId, usize)| context! { count, ..face(wording, card, &self.title, warnings) };
        let faces = self.cards.iter().map(face).collect_vec();
        context! { title => &self.title, size => self.size(), faces, table => self.table(wording) }
    }
}

fn face(wording: &Wording, card: ThingId, batch: &str, warnings: &mut Problems) -> Value {
    let (rules, defs) = (wording.rules, &wording.rules.kinds[wording.rules[card].kind].fields);
    let given = wording.fields(rules[card].kind).filter(|&at| defs[at].name != "count");
    // Where it starts and goes is less news than what it does.
    let is_a_place = |at: usize| matches!(defs[at].name.as_str(), "starts in" | "played to");
    let given = given.sorted_by_key(|&at| is_a_place(at));
    let given = given.map(|at| (at, cell(rules, card, at))).filter(|(_, text)| !text.is_empty());
    let is_a_figure = |&(at, ref text): &(usize, String)| {
        let is_short = text.chars().count() <= 10 && !defs[at].list;
        is_short && matches!(defs[at].holds, Type::Number { .. } | Type::Dice | Type::Cost)
    };
    let (figures, lines): (Vec<_>, Vec<_>) = given.partition(is_a_figure);
    let has_one_effect = defs.iter().filter(|def| def.holds == Type::Keywords).count() == 1;
    let line = |(at, text): (usize, String)| match &defs[at] {
        def if def.holds == Type::Keywords && has_one_effect => (text, String::new()),
        def if def.holds == Type::Flag => (heading(&def.name), String::new()),
        def => (heading(&def.name) + ":", text),
    };
    let effects = lines.iter().filter(|(at, _)| !is_a_place(*at)).count();
    let (mut lines, about) = (lines.into_iter().map(line).collect_vec(), wording.words(card));
    let rule = Some(wording.rule(card)).filter(|rule| !rule.is_empty());
    lines.splice(effects..effects, rule.map(|rule| (String::new(), rule)));
    let paragraphs = lines.iter().map(|(label, text)| format!("{label} {text}")).chain([about.clone()]).collect_vec();
    let footer = format!("{batch} · {}", wording.title());
    let size = text_size(rules.name(card), figures.len(), &paragraphs, &footer).unwrap_or_else(|smallest| {
        let problem = Problem::new(format!("the words of the {} card do not fit on it", rules.name(card)));
        warnings
            .push(problem.at(&rules[card].name, "too long, even in the smallest print").help("shorten them").warning());
        smallest
    });
    context! {
        size,
        about,
        footer,
        figures => figures.into_iter().map(|(at, text)| context! { name => &defs[at].name, text }).collect_vec(),
        lines => lines.into_iter().map(|(name, text)| context! { name, text }).collect_vec(),
        ..wording.label_as(card, rules.name(card))
    }
}
