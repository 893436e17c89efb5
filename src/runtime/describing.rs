//! A question in words.

use itertools::Itertools;

use super::host::Cx;
use super::menu::Candidate;
use super::question::{Offered, Question};
use crate::record::{Alternative, Choice};
use crate::ruleset::{Ruleset, ThingId, Value};
use crate::text::{Key, printable};

impl Cx<'_> {
    /// It leaves out the ids and the obstacles, which only someone who is to answer needs.
    pub fn describe(&self, question: &Question) -> Choice {
        let rules = self.rules();
        let alternative = |item: &Offered| match item {
            Offered::Move(candidate) => describe_move(&rules, candidate, &question.options),
            Offered::Pass(label) => Alternative::named(printable(&self.show(label))),
            Offered::Card(suit) => Alternative {
                about: rules.suits[*suit].name.clone(),
                ..Alternative::named(rules.suits[*suit].letter.clone())
            },
            &Offered::Named(card) => {
                let thing = self.face_of(card);
                Alternative { about: summary(&rules, thing), ..Alternative::named(self.state().card_name(card).into()) }
            }
            Offered::Other(value) => Alternative::named(printable(&self.show(value))),
        };
        let mut options: Vec<Alternative> = question.options.iter().map(alternative).collect();
        let is_cards = matches!(question.options.first(), Some(Offered::Card(_)));
        let keys: Vec<Key> = options.iter().map(|option| Key::of(&option.label)).collect();
        for (at, option) in options.iter_mut().enumerate().filter(|_| !is_cards && question.pool.is_none()) {
            match keys[..at].iter().filter(|&key| *key == keys[at]).count() {
                0 => {}
                earlier => option.label += &format!(" ({})", earlier + 1),
            }
        }
        let menu = question.menu.map(|menu| self.menu(menu));
        Choice {
            id: String::new(),
            windows: menu.iter().flat_map(|menu| menu.windows.iter().copied()).collect(),
            seat: question.seat,
            prompt: printable(&self.show(&question.prompt)),
            against: menu.and_then(|menu| menu.against).map(|id| self.action(id).describe(&rules)),
            shape: question.shape,
            options,
            is_cards,
            is_dice: question.pool.is_some(),
            die: None,
            default: question.default.clone(),
            is_sealed: self.world().activity.is_sealed(),
            obstacles: Vec::new(),
        }
    }
}

/// A move's name, with whatever tells it from the others on the menu.
fn describe_move(rules: &Ruleset, candidate: &Candidate, all: &[Offered]) -> Alternative {
    let (playable, name) = (&candidate.playable, rules.name(candidate.playable.thing));
    let namesakes = all.iter().filter_map(|item| match item {
        Offered::Move(other) if other.via == candidate.via && rules.name(other.playable.thing) == name => {
            Some(other.playable.thing)
        }
        _ => None,
    });
    let (same, others): (Vec<_>, Vec<_>) = namesakes.partition(|&thing| thing == playable.thing);
    let owner = rules[playable.thing].owner.filter(|_| !others.is_empty()).map(|owner| rules.name(owner));
    let how = playable.offered_by.as_ref().filter(|_| same.len() > 1).map(|used| used.span.text());
    let notes = [candidate.via.map(|via| rules.name(via)), owner, how].into_iter().flatten().join(", ");
    let cards = (candidate.cost.size() > 0).then(|| candidate.cost.show(&rules.suits));
    let tolls = match rules.field(playable.thing, "cost") {
        Some(Value::Price { tolls, .. }) => Some(tolls.to_string()),
        _ => None,
    };
    Alternative {
        id: String::new(),
        label: if notes.is_empty() { name.to_owned() } else { format!("{name} ({notes})") },
        cost: cards.into_iter().chain(tolls).join(" + "),
        about: summary(rules, playable.thing),
        thing: Some(playable.thing),
        via: candidate.via,
    }
}

fn summary(rules: &Ruleset, thing: ThingId) -> String {
    let keywords = rules[thing].fields.iter().flatten().filter(|entry| matches!(entry.value, Value::Keywords { .. }));
    let about = figures(rules, thing).into_iter().chain(keywords.map(|entry| rules.show(&entry.value))).join("; ");
    let rule = rules.rule_text(thing);
    let about = rules[thing]
        .summary
        .clone()
        .unwrap_or_else(|| if about.is_empty() && rule.is_empty() { rules.about(thing) } else { about });
    [about, rule].iter().filter(|it| !it.is_empty()).join(". ")
}

/// The numbers that a system has put on a named card: `speed 3, reach 2`.
fn figures(rules: &Ruleset, card: ThingId) -> Option<String> {
    let fields = rules.kinds[rules[card].kind].fields.iter().zip(&rules[card].fields).filter(|_| rules.is_card(card));
    let figures =
        fields.filter(|(def, _)| def.name != "count").filter_map(|(def, entries)| match &entries.first()?.value {
            figure @ (Value::Number(_) | Value::Dice(_)) => Some(format!("{} {}", def.name, rules.show(figure))),
            _ => None,
        });
    Some(figures.format(", ").to_string()).filter(|text| !text.is_empty())
}
