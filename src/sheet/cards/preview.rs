//! Cards on a screen.

use std::rc::Rc;

use itertools::Itertools;
use serde::Serialize;

use super::canvas::CARD;
use super::design::Design;
use super::face::Face;
use super::piles::{Pile, fighter_piles};
use super::set::{Card, CardSet};
use crate::game::Game;
use crate::ruleset::{Ruleset, Suit, ThingId};
use crate::sheet::glossary;
use crate::sheet::wording::Wording;
use crate::state::Carry;
use crate::text::Problems;

const MOST_SHOWN: usize = 60;

#[derive(Serialize)]
pub struct Preview {
    pub name: String,
    pub svg: String,
    /// All that it says, for a screen reader.
    pub words: String,
}

/// How a suit is told from the others.
#[derive(Serialize)]
pub struct SuitMark {
    letter: String,
    name: String,
    colour: String,
    ink: String,
    /// A path in a square of 100.
    outline: &'static str,
}

/// A fighter's card and those of all that is theirs, or the card of any other thing.
pub fn cards_of(game: &Rc<Game>, thing: ThingId) -> Result<Vec<Preview>, Problems> {
    let (wording, rules) = (&Wording::of(game)?, &game.rules);
    let mut piles = match rules.is_a(thing, "fighter") {
        true => fighter_piles(wording, &[rules.name(thing).to_owned()], &Carry::default())?,
        false => vec![Pile { title: String::new(), faces: vec![(Face::of_thing(wording, thing, ""), 1)] }],
    };
    piles.iter_mut().for_each(|pile| pile.faces.truncate(MOST_SHOWN));
    let preview = |Card { name, front, .. }: Card| {
        let pictures = front.pictures.iter().unique_by(|art| art.id).map(|art| art.symbol()).join("");
        let (area, drawing) = (CARD.view_box(), front.group("face"));
        let svg = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{area}">{pictures}{drawing}</svg>"#);
        Preview { name, svg, words: front.words }
    };
    Ok(CardSet::draw(wording, piles, false, &mut Problems::default())?.cards.into_iter().map(preview).collect())
}

/// As the small print on their cards has them, in the order of the alphabet.
pub fn keyword_meanings(game: &Rc<Game>, things: &[ThingId]) -> Result<Vec<(String, String)>, Problems> {
    Ok(glossary::meanings(&Wording::of(game)?, things).filter(|(_, text)| !text.is_empty()).sorted().collect())
}

pub fn suit_marks(rules: &Ruleset) -> Vec<SuitMark> {
    let mark = |(&id, suit): (&ThingId, &Suit)| {
        let Design { colour, symbol, .. } = Design::of(rules, id, None, &mut Problems::default());
        let (letter, name) = (suit.letter.clone(), suit.name.clone());
        SuitMark { letter, name, colour: colour.to_string(), ink: colour.contrast().to_string(), outline: symbol }
    };
    rules.all("suit").iter().zip(&rules.suits).map(mark).collect()
}
