//! Sheets to print or to post. Each page gathers its words from the rules, and a template lays them out.

mod card;
mod deck;
mod fighter;
mod glossary;
mod house;
mod named_cards;
mod numbers;
mod opening;
mod reference;
mod table;
mod wording;

use std::rc::Rc;

use minijinja::context;

use crate::game::Game;
use crate::report::{Format, render};
use crate::text::Problems;
use wording::Wording;

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Fighters(&'a [String]),
    Reference,
    /// With fighters, only their named cards.
    Deck(&'a [String]),
}

pub fn write(game: &Rc<Game>, subject: Subject, format: Format, warnings: &mut Problems) -> Result<String, Problems> {
    let wording = &Wording::of(game)?;
    // Only HTML has cards of a fixed size.
    let mut unheeded = Problems::default();
    let (template, page) = match subject {
        Subject::Fighters(names) => ("fighters", fighter::sheets(wording, names)?),
        Subject::Reference => ("reference", reference::page(wording)),
        Subject::Deck(names) => {
            ("deck", deck::page(wording, names, if format == Format::Html { warnings } else { &mut unheeded })?)
        }
    };
    Ok(render(template, format, context! { system => wording.system(), ..page })?)
}
