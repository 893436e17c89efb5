//! The rules at a table: a system and its packs, then the house rules typed on top.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::ruleset::{Layer, Recipe, Role};
use crate::syntax::{self, Item};
use crate::text::{Key, Problem, Problems, Source, find_named};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rulebook {
    pub base: Recipe,
    pub house: Vec<HouseRule>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct HouseRule {
    pub text: String,
    pub on: bool,
}

impl HouseRule {
    pub fn items(&self) -> Vec<Item> {
        syntax::parse(&Source::new("", &self.text), &mut Problems::default())
    }

    /// What it declares or sets, if that is one thing. Typing that again replaces it.
    fn subject(&self) -> Option<(Key, Key)> {
        let items = self.items();
        let mut items = items.iter().filter(|item| !matches!(item, Item::Comment(_)));
        match (items.next()?, items.next()) {
            (Item::Declare(block), None) => Some((Key::of(block.kind.text()), Key::of(block.name.text()))),
            (Item::Set(setting), None) => Some((Key::of("set"), Key::of(setting.name.text()))),
            _ => None,
        }
    }

    /// The name that `on`, `off` and `drop` know it by, besides its number.
    pub fn name(&self) -> Option<String> {
        self.items().iter().find_map(|item| match item {
            Item::Declare(block) | Item::Change(block) | Item::Remove(block) => Some(block.name.text().to_owned()),
            Item::Set(setting) => Some(setting.name.text().to_owned()),
            _ => None,
        })
    }
}

impl Rulebook {
    pub fn new(base: Recipe) -> Self {
        Self { base, house: Vec::new() }
    }

    pub fn recipe(&self) -> Recipe {
        let sources = self.house_sources();
        if sources.is_empty() { self.base.clone() } else { self.base.with(Layer::loose("house rules", sources)) }
    }

    pub(super) fn house_sources(&self) -> Vec<Arc<Source>> {
        let numbered = self.house.iter().enumerate().filter(|(_, rule)| rule.on);
        numbered.map(|(at, rule)| Source::new(&format!("house rule {}", at + 1), &rule.text)).collect()
    }

    /// The name or path by which the system was opened.
    pub fn system(&self) -> &str {
        self.layers(Role::System).next().map_or("", |layer| &layer.name)
    }

    pub fn layers(&self, role: Role) -> impl Iterator<Item = &Layer> {
        self.base.layers.iter().filter(move |layer| layer.role == role)
    }

    /// Adds typed text, and returns its number. A bare handler gets a rule to live in.
    pub fn add(&mut self, text: &str) -> usize {
        let mut rule = HouseRule { text: text.trim().to_owned(), on: true };
        if matches!(rule.items().first(), Some(Item::Handler(_))) {
            let is_free = |name: &String| self.house.iter().all(|rule| rule.name().as_ref() != Some(name));
            let name = (self.house.len() + 1..).map(|number| format!("House Rule {number}")).find(is_free);
            rule.text = format!("rule \"{}\" {{\n{}\n}}", name.unwrap_or_default(), rule.text);
        }
        let subject = rule.subject();
        let at =
            self.house.iter().position(|old| subject.is_some() && old.subject() == subject).unwrap_or(self.house.len());
        self.house.splice(at..self.house.len().min(at + 1), [rule]);
        at + 1
    }

    /// The place of the house rule with this number or name.
    pub fn find(&self, wanted: &str) -> Result<usize, Problem> {
        let numbered =
            wanted.parse::<usize>().ok().and_then(|number| number.checked_sub(1)).filter(|&at| at < self.house.len());
        let names = self.house.iter().enumerate().rev().filter_map(|(at, rule)| Some((at, rule.name()?)));
        numbered.or(find_named(wanted, names)?).ok_or_else(|| {
            Problem::unknown("house rule", wanted, self.house.iter().filter_map(HouseRule::name))
                .note("`rules` lists them by number")
        })
    }
}
