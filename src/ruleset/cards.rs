//! Suits, costs and heaps of cards.

use itertools::Itertools;
use smallvec::SmallVec;

use crate::text::{Key, Problem, Span, find_named, listed};

#[derive(Debug, Clone)]
pub struct Suit {
    pub name: String,
    pub letter: String,
}

impl Suit {
    pub const MOST: usize = 32;

    /// The suit with this letter or name.
    pub fn find(suits: &[Suit], written: &Span) -> Result<usize, Problem> {
        let key = Key::of(written.text());
        let singular = Key::of(key.as_str().strip_suffix('s').unwrap_or_default());
        let named = |key: &Key| suits.iter().position(|suit| key.is(&suit.name));
        let found =
            suits.iter().position(|suit| key.is(&suit.letter)).or_else(|| named(&key)).or_else(|| named(&singular));
        let alike = || find_named(written.text(), suits.iter().map(|suit| &suit.name).enumerate()).ok().flatten();
        found.or_else(alike).ok_or_else(|| {
            let problem = Problem::unknown_at("suit", written, suits.iter().map(|suit| &suit.name));
            let choices = suits.iter().map(|suit| format!("{} ({})", suit.letter, suit.name));
            if suits.is_empty() { problem } else { problem.help(format!("use {}", listed(choices, "or"))) }
        })
    }
}

/// So many cards of each suit, in the order written.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Cost(SmallVec<[(u8, u16); 4]>);

/// Menus copy costs all the time, and the derived copy goes one suit at a time.
impl Clone for Cost {
    #[inline]
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl Cost {
    pub const MOST_OF_A_SUIT: u16 = 99;

    pub fn read(written: &Span, suits: &[Suit]) -> Result<Self, Problem> {
        let mut cost = Self::default();
        if matches!(Key::of(written.text()).as_str(), "none" | "free" | "0") {
            return Ok(cost);
        }
        let unreadable = |span: &Span| {
            Problem::new(format!("`{}` is not a cost", written.text()))
                .at(span, format!("write a number from 1 to {} and a suit", Self::MOST_OF_A_SUIT))
                .help("join the parts of a cost with `+`; write `none` for no cost")
        };
        let terms = written.split('+');
        if terms.len() != written.text().matches('+').count() + 1 {
            return Err(unreadable(written));
        }
        for term in terms {
            let digits = term.text().find(|letter: char| !letter.is_ascii_digit()).ok_or_else(|| unreadable(&term))?;
            let count = if digits == 0 { Some(1) } else { term.text()[..digits].parse().ok() };
            let count =
                count.filter(|count| (1..=Self::MOST_OF_A_SUIT).contains(count)).ok_or_else(|| unreadable(&term))?;
            let suit = term.slice(digits..term.text().len()).trimmed();
            // `2F 1P` lacks a `+`, and names no suit.
            let has_digits = suit.text().contains(|letter: char| letter.is_ascii_digit());
            cost.add(Suit::find(suits, &suit).map_err(|it| if has_digits { unreadable(&term) } else { it })?, count);
        }
        Ok(cost)
    }

    pub fn add(&mut self, suit: usize, count: u16) {
        match self.0.iter_mut().find(|(held, _)| usize::from(*held) == suit) {
            Some((_, held)) => *held = held.saturating_add(count),
            None if count > 0 => self.0.push((suit as u8, count)),
            None => {}
        }
    }

    pub fn plus(&self, other: &Cost, times: u16) -> Cost {
        let mut sum = self.clone();
        other.iter().for_each(|(suit, count)| sum.add(suit, count.saturating_mul(times)));
        sum
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, u16)> {
        self.0.iter().map(|&(suit, count)| (usize::from(suit), count))
    }

    pub fn size(&self) -> u32 {
        self.iter().map(|(_, count)| u32::from(count)).sum()
    }

    pub fn as_cards(&self) -> Cards {
        let mut cards = Cards::default();
        self.iter().for_each(|(suit, count)| cards.add(suit, count));
        cards
    }

    pub fn show(&self, suits: &[Suit]) -> String {
        let text = self.iter().map(|(suit, count)| format!("{count}{}", suits[suit].letter)).join(" + ");
        if text.is_empty() { "none".into() } else { text }
    }
}

/// A heap of cards: a count for each suit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cards {
    counts: [u16; Suit::MOST],
    size: u32,
}

impl Cards {
    pub fn size(&self) -> u32 {
        self.size
    }

    pub fn count(&self, suit: usize) -> u16 {
        self.counts[suit]
    }

    pub fn add(&mut self, suit: usize, count: u16) {
        let added = count.min(u16::MAX - self.counts[suit]);
        self.counts[suit] += added;
        self.size += u32::from(added);
    }

    /// Takes up to `count` cards of a suit, and returns how many it took.
    pub fn take(&mut self, suit: usize, count: u16) -> u16 {
        let taken = count.min(self.counts[suit]);
        self.counts[suit] -= taken;
        self.size -= u32::from(taken);
        taken
    }

    /// The suit of each card, in the order of the suits.
    pub fn each(&self) -> impl Iterator<Item = usize> {
        self.suits().flat_map(|(suit, count)| std::iter::repeat_n(suit, count.into()))
    }

    /// Each suit that is present, with its count.
    pub fn suits(&self) -> impl Iterator<Item = (usize, u16)> {
        let (mut left, mut counts) = (self.size, self.counts.iter().copied().enumerate());
        std::iter::from_fn(move || {
            let present = (left > 0).then(|| counts.find(|&(_, count)| count > 0))??;
            left -= u32::from(present.1);
            Some(present)
        })
    }

    /// The suit of the card at this place, counting through the suits in order.
    pub fn suit_at(&self, mut place: u32) -> Option<usize> {
        self.counts.iter().position(|&count| match place.checked_sub(count.into()) {
            Some(further) => {
                place = further;
                false
            }
            None => true,
        })
    }

    pub fn outline(&self) -> Outline {
        Outline(self.counts.map(|count| count.min(u8::MAX.into()) as u8))
    }

    pub fn as_cost(&self) -> Cost {
        Cost(self.suits().map(|(suit, count)| (suit as u8, count)).collect())
    }
}

/// A heap with a byte for each suit, so that a processor compares two in a few instructions.
#[derive(Debug, Clone, Copy)]
pub struct Outline([u8; Suit::MOST]);

impl Outline {
    /// At least so many of the `wanted` cards are not here.
    #[inline]
    pub fn lacks(&self, wanted: &Outline) -> u32 {
        let missing: [u8; Suit::MOST] = std::array::from_fn(|suit| wanted.0[suit].saturating_sub(self.0[suit]));
        missing.iter().map(|&count| u32::from(count)).sum()
    }
}
