//! Cards that have been drawn, ready for a page or for images.

use itertools::Itertools;

use super::canvas::Canvas;
use super::design::{Design, check};
use super::drawing::{self, Symbol};
use super::pictures::Gallery;
use super::piles::Pile;
use crate::ruleset::{Suit, ThingId};
use crate::sheet::deck::within_limit;
use crate::sheet::wording::Wording;
use crate::text::{Problem, Problems};

/// In points.
const SMALLEST_READABLE: f32 = 5.0;

pub struct Card {
    pub thing: ThingId,
    pub name: String,
    pub front: Canvas,
    /// Its place among the backs.
    pub back: usize,
    /// Its place among the piles.
    pub pile: usize,
    pub copies: usize,
}

pub struct CardSet {
    pub title: String,
    pub piles: Vec<String>,
    pub cards: Vec<Card>,
    pub backs: Vec<Canvas>,
    pub has_bleed: bool,
}

impl CardSet {
    pub fn draw(
        wording: &Wording,
        mut piles: Vec<Pile>,
        has_bleed: bool,
        warnings: &mut Problems,
    ) -> Result<Self, Problems> {
        let (rules, title) = (wording.rules, wording.title());
        piles.retain(|pile| !pile.faces.is_empty());
        within_limit(piles.iter().flat_map(|pile| &pile.faces).map(|(_, copies)| copies).sum(), piles.len())?;
        let faults = check(rules);
        if faults.has_errors() {
            return Err(faults);
        }
        warnings.extend(faults);
        let (mut gallery, mut problems) = (Gallery::default(), Problems::default());
        let mut design_of = |thing: ThingId| Design::of(rules, thing, Some(&mut gallery), &mut problems);
        let symbol = |(design, suit): (Design, &Suit)| Symbol {
            letter: suit.letter.clone(),
            outline: design.symbol,
            colour: design.colour,
        };
        let suits = rules.all("suit").iter().map(|&id| design_of(id)).zip(&rules.suits).map(symbol).collect_vec();
        let (mut cards, mut backs) = (Vec::new(), Vec::<Canvas>::new());
        for (pile, (face, copies)) in
            piles.iter().enumerate().flat_map(|(at, it)| it.faces.iter().map(move |it| (at, it)))
        {
            let (thing, design) = (face.thing, design_of(face.thing));
            let (front, size) = drawing::front(face, &design, &suits, has_bleed);
            if size < SMALLEST_READABLE {
                let place = rules.entries(thing, "about").first().map_or(&rules[thing].name, |about| &about.origin);
                let problem =
                    Problem::new(format!("the words of the {} card are too small to read", rules.name(thing)))
                        .at(place, format!("they fit only at {size:.1} points"))
                        .help("shorten them, or give shorter words for paper in a `printed` field");
                warnings.push(problem.warning());
            }
            let drawn = drawing::back(&title, &design, has_bleed);
            let back = backs.iter().position(|it| it.is_like(&drawn)).unwrap_or(backs.len());
            backs.extend((back == backs.len()).then_some(drawn));
            cards.push(Card { thing, name: rules.name(thing).to_owned(), front, back, pile, copies: *copies });
        }
        problems.or(Self { title, piles: piles.into_iter().map(|pile| pile.title).collect(), cards, backs, has_bleed })
    }

    pub fn size(&self) -> usize {
        self.cards.iter().map(|card| card.copies).sum()
    }
}
