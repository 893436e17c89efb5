//! What is asked for, and each form that it can take.

use std::rc::Rc;

use minijinja::context;

#[cfg(feature = "terminal")]
use super::cards::File;
use super::cards::{self, CardSet, Printing};
use super::deck::{Deck, concerns_the_deck};
use super::wording::Wording;
use super::{fighter, reference};
use crate::game::Game;
use crate::import;
use crate::report::{Format, render};
use crate::ruleset::{Ruleset, ThingId};
use crate::session::Session;
use crate::state::Carry;
use crate::text::{Problem, Problems};

#[derive(Clone, Copy, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Subject {
    Sheets,
    Reference,
    /// The cards that the game is played with. With fighters, only their named cards.
    Deck,
    /// A card for each fighter, move and item.
    Cards,
}

impl Subject {
    /// Those who are named or, with none, the members of the session's campaign.
    pub fn fighters(self, named: &[String], session: &Session) -> Result<Vec<String>, Problem> {
        if !named.is_empty() || matches!(self, Self::Reference | Self::Deck) {
            return Ok(named.to_vec());
        }
        let members = session.carry().members.into_iter().map(|member| member.name);
        let members: Vec<String> =
            members.filter(|name| session.game().rules.find("fighter", name).is_some()).collect();
        if members.is_empty() && self == Self::Sheets {
            return Err(Problem::new("name a fighter").help("only a campaign that has members needs none"));
        }
        Ok(members)
    }
}

pub struct Order<'a> {
    pub game: &'a Rc<Game>,
    pub subject: Subject,
    pub fighters: &'a [String],
    /// What a campaign has made of them.
    pub carry: &'a Carry,
    pub printing: Printing,
}

impl Order<'_> {
    pub fn page(&self, format: Format, warnings: &mut Problems) -> Result<String, Problems> {
        let wording = &Wording::of(self.game)?;
        let (template, page) = match (self.subject, format) {
            (Subject::Sheets, _) => ("fighters", fighter::sheets(wording, self.fighters, self.carry)?),
            (Subject::Reference, _) => ("reference", reference::page(wording)),
            (Subject::Deck, Format::Markdown) => ("deck", Deck::of(wording.rules, self.fighters)?.page(wording)),
            (Subject::Cards, Format::Markdown) => {
                return Err(Problem::new("cards cannot be drawn in Markdown")
                    .help("write them to a .html file")
                    .into());
            }
            (Subject::Deck | Subject::Cards, Format::Html) => {
                let set = self.cards(wording, warnings)?;
                let house = wording.house.list(|rules, id| match self.subject {
                    Subject::Deck => concerns_the_deck(rules, id),
                    _ => set.cards.iter().any(|card| wording.rules.title(card.thing) == rules.title(id)),
                });
                ("cards", context! { house, ..cards::page(&set, self.printing) })
            }
        };
        Ok(render(template, format, context! { system => wording.system(), ..page })?)
    }

    #[cfg(feature = "terminal")]
    pub fn png_files(&self, warnings: &mut Problems) -> Result<Vec<File>, Problems> {
        Ok(cards::png_files(&self.cards(&Wording::of(self.game)?, warnings)?, warnings)?)
    }

    /// The saved object is called `name`, and looks for its images in `folder`.
    #[cfg(feature = "terminal")]
    pub fn tabletop_files(&self, name: &str, folder: &str, warnings: &mut Problems) -> Result<Vec<File>, Problems> {
        Ok(cards::tabletop_files(&self.cards(&Wording::of(self.game)?, warnings)?, name, folder, warnings)?)
    }

    /// What is declared inside the fighters, or failing that the fighters themselves. For a deck, its cards.
    pub fn csv(&self, warnings: &mut Problems) -> Result<String, Problems> {
        let rules = &self.game.rules;
        let things = match self.subject {
            Subject::Reference => {
                let problem = Problem::new("the rules reference is not a table");
                return Err(problem.help("`kumite list SYSTEM KIND --csv` writes the things of one kind").into());
            }
            Subject::Deck => deck_things(rules, &Deck::of(rules, self.fighters)?),
            Subject::Sheets | Subject::Cards => own_things(rules, self.fighters)?,
        };
        Ok(import::to_csv(rules, &things, warnings)?)
    }

    fn cards(&self, wording: &Wording, warnings: &mut Problems) -> Result<CardSet, Problems> {
        let piles = match self.subject {
            Subject::Deck => cards::deck_piles(wording, &Deck::of(wording.rules, self.fighters)?),
            _ => cards::fighter_piles(wording, self.fighters, self.carry)?,
        };
        CardSet::draw(wording, piles, self.printing.has_bleed, warnings)
    }
}

fn deck_things(rules: &Ruleset, deck: &Deck) -> Vec<ThingId> {
    let named = deck.batches.iter().flat_map(|batch| &batch.cards).map(|(card, _)| *card);
    named.chain(deck.suits.iter().map(|&(suit, _)| rules.all("suit")[suit])).collect()
}

fn own_things(rules: &Ruleset, names: &[String]) -> Result<Vec<ThingId>, Problem> {
    let named = names.iter().map(|name| rules.require_fighter(name)).collect::<Result<Vec<_>, _>>()?;
    let fighters = if named.is_empty() { rules.all("fighter").to_vec() } else { named };
    let inside: Vec<ThingId> = fighters.iter().flat_map(|&fighter| rules[fighter].children.clone()).collect();
    Ok(if inside.is_empty() { fighters } else { inside })
}
