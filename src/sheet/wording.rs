//! What a sheet says about a thing, and whether it says anything.
//!
//! A system may give its things a field `printed`: `no` keeps a thing off paper, `yes` puts it
//! there, and any other words do so in place of its `about`, with each `{option}` filled in.
//! `only if TEST` and `instead if TEST: WORDS` make that depend on whose sheet it is.

use std::rc::Rc;

use itertools::Itertools;
use minijinja::{Value, context};

use super::house::{House, credited};
use crate::game::Game;
use crate::ruleset::{Blank, Role, Ruleset, ThingId};
use crate::text::{Key, Problems, Span};

/// The fields that describe a declaration, and are no part of the game.
const BOOKKEEPING: [&str; 5] = ["about", "also", "quiet", "invented", "printed"];

#[derive(Clone)]
pub struct Wording<'a> {
    pub game: &'a Rc<Game>,
    pub rules: &'a Ruleset,
    pub house: Rc<House>,
    /// Whose sheet it is for.
    fighter: Option<ThingId>,
}

#[derive(PartialEq, Eq)]
pub enum Printed {
    Unsaid,
    No,
    /// Its `only if` keeps it off this fighter's sheet.
    ForOthers,
    Yes,
    /// A value that is rolled once the fight is under way.
    Rolled,
    As(String),
}

impl<'a> Wording<'a> {
    pub fn of(game: &'a Rc<Game>) -> Result<Self, Problems> {
        Ok(Self { game, rules: &game.rules, house: House::of(game)?.into(), fighter: None })
    }

    pub fn for_fighter(&self, fighter: ThingId) -> Self {
        Self { fighter: Some(fighter), ..self.clone() }
    }

    pub fn printed(&self, id: ThingId) -> Printed {
        let (mut usual, mut instead) = (Vec::new(), Vec::new());
        for line in self.rules.entries(id, "printed").iter().map(|entry| self.rules.show(&entry.value)) {
            let tested = |(test, words): (&str, &str)| Some((self.passes(test)?, words.trim().to_owned()));
            if let Some(passes) = line.strip_prefix("only if ").and_then(|test| self.passes(test)) {
                if !passes && self.fighter.is_some() {
                    return Printed::ForOthers;
                }
            } else if let Some((passes, words)) =
                line.strip_prefix("instead if ").and_then(|it| tested(it.split_once(':')?))
            {
                instead.extend(passes.then_some(words));
            } else {
                usual.push(line);
            }
        }
        let words = if instead.is_empty() { usual } else { instead }.join(" ");
        match Key::of(&words).as_str() {
            "" => Printed::Unsaid,
            "no" => Printed::No,
            "yes" => Printed::Yes,
            "rolled" if self.rules.is_a(id, "value") => Printed::Rolled,
            _ => Printed::As(words),
        }
    }

    /// Whether the fighter passes a test of fields. None if it is no such test, and so is only words.
    fn passes(&self, test: &str) -> Option<bool> {
        let subject = self.fighter.or(self.rules.system()).filter(|_| test.contains("has ") || test.contains('='))?;
        Some(self.rules.satisfies(subject, &Span::loose("printed", test)).ok()? && self.fighter.is_some())
    }

    /// A kind's own words for paper, which explain its fields.
    pub fn legend(&self, kind: usize) -> Option<String> {
        self.kind(kind).filter(|&id| matches!(self.printed(id), Printed::As(_))).map(|id| self.text(id))
    }

    /// Whether a thing belongs on paper, given whether things like it `usually` do.
    pub fn is_printed(&self, id: ThingId, usually: bool) -> bool {
        match self.printed(id) {
            Printed::Unsaid => usually,
            Printed::No | Printed::ForOthers => false,
            Printed::Yes | Printed::Rolled | Printed::As(_) => true,
        }
    }

    /// What it is, and then its `rule`. A keyword's help says that better, if it has any.
    pub fn text(&self, id: ThingId) -> String {
        let (words, rule) = (self.words(id), self.rule(id));
        if self.rules.is_a(id, "keyword") {
            let blanks = self.rules.keyword(id).blanks.iter();
            let in_capitals =
                |rule: String, blank: &Blank| rule.replace(&format!("{{{}}}", blank.name), &blank.name.to_uppercase());
            return if words.is_empty() { blanks.fold(rule, in_capitals) } else { words };
        }
        [words, rule].iter().filter(|it| !it.is_empty()).join(" ")
    }

    pub fn rule(&self, id: ThingId) -> String {
        self.with_options(self.rules.rule_text(id))
    }

    /// Its words for paper, unless a later layer has rewritten its `about` since.
    pub fn words(&self, id: ThingId) -> String {
        let (about, printed) = (self.layer_of(id, "about"), self.layer_of(id, "printed"));
        match self.printed(id) {
            Printed::As(words) if printed >= about => self.with_options(words),
            // The core's help is for those who write scripts.
            _ if about.is_some_and(|layer| self.rules.recipe.layers[layer].role == Role::Core) => String::new(),
            _ => self.rules.about(id),
        }
    }

    fn with_options(&self, words: String) -> String {
        let options = self.rules.names("option").zip(&self.rules.options);
        options.fold(words, |words, (name, (value, _))| words.replace(&format!("{{{name}}}"), &self.rules.show(value)))
    }

    fn layer_of(&self, id: ThingId, field: &str) -> Option<usize> {
        self.rules.layer_of(&self.rules.entries(id, field).first()?.origin)
    }

    pub fn marks(&self, id: ThingId) -> Vec<usize> {
        self.house.marks(self.rules, id)
    }

    /// A name for a thing, with the marks that go beside it.
    pub fn label_as(&self, id: ThingId, name: &str) -> Value {
        context! { name, marks => self.marks(id), invented => self.rules.flag(id, "invented") }
    }

    pub fn label(&self, id: ThingId) -> Value {
        self.label_as(id, &heading(self.rules.name(id)))
    }

    pub fn entry_as(&self, id: ThingId, name: &str) -> Value {
        context! { labels => vec![self.label_as(id, name)], text => self.text(id) }
    }

    /// The declaration of a kind.
    pub fn kind(&self, kind: usize) -> Option<ThingId> {
        self.rules.find("kind", &self.rules.kinds[kind].name)
    }

    /// The places of the fields of a kind that players read.
    pub fn fields(&self, kind: usize) -> impl Iterator<Item = usize> {
        let defs = self.rules.kinds[kind].fields.iter();
        let of_the_game = defs.positions(|def| !BOOKKEEPING.contains(&def.key.as_str()) && !def.is_newly_common());
        of_the_game
            .filter(move |&at| self.rules.declared_field(kind, at).is_none_or(|field| self.is_printed(field, true)))
    }

    pub fn title(&self) -> String {
        let title = self.rules.system().and_then(|id| self.rules.text(id, "title"));
        title.map_or_else(|| heading(self.rules.system_name()), str::to_owned)
    }

    /// The game's name and credit, from its header.
    pub fn system(&self) -> Value {
        let rules = self.rules;
        let header = |id: ThingId| {
            let title = self.title();
            let has_invented = rules.ids().any(|id| rules.flag(id, "invented"));
            context! { credit => credited(rules, id, &title), title, about => self.text(id), has_invented }
        };
        rules.system().map(header).into()
    }
}

/// A name as the start of a line: `first_refresh` is `First refresh`.
pub fn heading(name: &str) -> String {
    let spaced = name.replace('_', " ");
    let mut letters = spaced.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
