//! Named cards, and the decks that they come in.

use super::ThingId;
use crate::text::{Problem, Span};

/// The copies of one card that a match starts with.
#[derive(Debug, Clone, Copy)]
pub struct Stock {
    pub card: ThingId,
    pub count: u16,
    pub starts_in: usize,
    /// The zone of the deck that it belongs to, even if it starts outside.
    pub home: usize,
}

#[derive(Debug, Clone, Copy)]
pub struct CardDef {
    pub suit: Option<usize>,
    pub played_to: Option<usize>,
}

/// Where in a pile a card goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    Top,
    Middle,
    Bottom,
}

/// Which cards a rule speaks of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CardSort {
    Any,
    Suit(usize),
    Keyword(ThingId),
    /// Those with the name of this one, whoever's they are.
    Card(ThingId),
}

#[derive(Debug, Clone, Default)]
pub struct Decks {
    /// None where the rules have a kind of their own named `card`.
    pub(super) kind: Option<usize>,
    pub(super) defs: Vec<CardDef>,
    /// What is in every match, and belongs to nobody.
    pub shared: Vec<Stock>,
    /// For each fighter, what they bring.
    pub(super) own: Vec<Vec<Stock>>,
    /// The home of cards that name none.
    pub usual_home: usize,
}

impl Decks {
    /// For one fighter, and again for the shared decks.
    pub const MOST_CARDS: usize = 2000;
    const MOST_COPIES: u16 = 1000;

    /// Splits `3 Jab` or `3x Jab`. A name that `is_a_name` as it stands is left whole.
    pub fn count_and_name(written: &Span, is_a_name: impl Fn(&str) -> bool) -> Result<(Option<u16>, Span), Problem> {
        let (text, whole) = (written.text(), written.unquoted());
        let digits = text.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(0);
        if digits == 0 || is_a_name(whole.text()) {
            return Ok((None, whole));
        }
        let count = text[..digits].parse().ok().filter(|&count| count <= Self::MOST_COPIES).ok_or_else(|| {
            let problem = Problem::new(format!("there are at most {} copies of a card", Self::MOST_COPIES));
            problem.at(&written.slice(0..digits), "too many")
        })?;
        let rest = text[digits..].trim_start();
        let name = ["x ", "X ", "×"].iter().find_map(|times| rest.strip_prefix(times)).unwrap_or(rest);
        Ok((Some(count), written.slice(text.len() - name.len()..text.len()).trimmed().unquoted()))
    }
}
