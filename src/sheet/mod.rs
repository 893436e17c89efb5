//! Sheets to print or to post. Each page gathers its words from the rules, and a template lays them out.

mod deck;
mod fighter;
mod glossary;
mod house;
mod numbers;
mod reference;
mod table;
mod wording;

use std::rc::Rc;

use minijinja::context;

use crate::engine::Game;
use crate::report::{Format, render};
use crate::text::Problems;
use wording::Wording;

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Fighters(&'a [String]),
    Reference,
    Deck,
}

pub fn write(game: &Rc<Game>, subject: Subject, format: Format) -> Result<String, Problems> {
    let wording = &Wording::of(game)?;
    let (template, page) = match subject {
        Subject::Fighters(names) => ("fighters", fighter::sheets(wording, names)?),
        Subject::Reference => ("reference", reference::page(wording)),
        Subject::Deck => ("deck", deck::page(wording)?),
    };
    Ok(render(template, format, context! { system => wording.system(), ..page })?)
}
