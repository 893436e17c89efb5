//! What a card says, worked out from the rules.

use itertools::Itertools;

use super::text::Paragraph;
use crate::ruleset::{Cost, ThingId, Type, Value};
use crate::sheet::deck::{effect, paid_for_by};
use crate::sheet::fighter::facts;
use crate::sheet::glossary;
use crate::sheet::numbers::numbers;
use crate::sheet::opening::Start;
use crate::sheet::table::{cell, derived, inside};
use crate::sheet::wording::{Wording, heading};

/// Any more go among the words.
const MOST_FIGURES: usize = 12;
const LONGEST_FIGURE: usize = 12;

pub struct Face {
    pub thing: ThingId,
    /// With its marks.
    pub name: String,
    pub subtitle: String,
    pub suit: Option<usize>,
    pub is_a_suit: bool,
    pub cost: Cost,
    /// Names and numbers.
    pub figures: Vec<(String, String)>,
    pub paragraphs: Vec<Paragraph>,
    /// What its keywords mean, if there is room.
    pub reminders: Vec<Paragraph>,
    pub footer: String,
}

impl Face {
    fn blank(wording: &Wording, thing: ThingId, subtitle: String) -> Self {
        let rules = wording.rules;
        let meanings = glossary::meanings(wording, std::slice::from_ref(&thing));
        let reminder = |(phrase, text): (String, String)| Paragraph {
            is_small_print: true,
            ..Paragraph::new(&format!("{phrase}:"), &text)
        };
        Self {
            thing,
            name: marked(wording, thing, rules.name(thing)),
            subtitle,
            suit: None,
            is_a_suit: false,
            cost: Cost::default(),
            figures: Vec::new(),
            paragraphs: Vec::new(),
            reminders: meanings.filter(|(_, text)| !text.is_empty()).map(reminder).collect(),
            footer: wording.title(),
        }
    }

    /// It lists the shared moves that its suit pays for alone.
    pub fn of_suit(wording: &Wording, suit: usize) -> Self {
        let (rules, id) = (wording.rules, wording.rules.all("suit")[suit]);
        let name = marked(wording, id, &heading(rules.name(id)));
        let mut face = Self { name, suit: Some(suit), is_a_suit: true, ..Self::blank(wording, id, String::new()) };
        face.say("", &wording.text(id));
        let (moves, more) = paid_for_by(wording, suit);
        for id in moves {
            let lead = format!("{} {}", rules.cost(id).show(&rules.suits), marked(wording, id, rules.name(id)));
            face.say(&lead, &effect(wording, id));
        }
        if more > 0 {
            face.say("", &format!("and {more} more"));
        }
        face
    }

    pub fn of_fighter(wording: &Wording, fighter: ThingId, start: &Start) -> Self {
        let title = wording.rules.text(fighter, "title").unwrap_or("Fighter");
        let mut face = Self::blank(wording, fighter, title.to_owned());
        // What starts at nothing is for a sheet and a pencil.
        for number in numbers(wording, start, &[]).iter().filter(|it| it.value != Some(0) || !it.changes) {
            match (number.value, number.out_of) {
                (Some(0) | None, _) if number.is_flag => {}
                _ if number.is_flag => face.say(&number.name, ""),
                (Some(value), Some(most)) if value != most => face.figure(&number.name, &format!("{value}/{most}")),
                (Some(value), _) => face.figure(&number.name, &value.to_string()),
                (None, _) => face.figure(&number.name, ""),
            }
        }
        for fact in facts(wording, fighter, start) {
            match fact.values.join("; ") {
                value if fact.is_figure => face.figure(&fact.name, &value),
                value => face.say(&format!("{}:", fact.name), &value),
            }
        }
        face.say("", &wording.text(fighter));
        face
    }

    /// A move, an item or a named card. `whose` is the fighter or the pile that it goes with.
    pub fn of_thing(wording: &Wording, id: ThingId, whose: &str) -> Self {
        let (rules, kind) = (wording.rules, &wording.rules.kinds[wording.rules[id].kind]);
        let sort = if rules.is_card(id) { String::new() } else { heading(&kind.name) };
        let subtitle = [sort, derived(wording, id)].iter().filter(|it| !it.is_empty()).join(" · ");
        let mut face = Self::blank(wording, id, subtitle);
        face.footer = [whose, &face.footer].iter().filter(|it| !it.is_empty()).join(" · ");
        let has_one_effect = kind.fields.iter().filter(|def| def.holds == Type::Keywords).count() == 1;
        for field in wording.fields(rules[id].kind) {
            let (def, text) = (&kind.fields[field], cell(rules, id, field));
            let (name, is_of_core) = (heading(&def.name), def.layer == 0);
            match rules[id].fields[field].first().map(|entry| &entry.value) {
                _ if text.is_empty() || (is_of_core && def.name == "count") => {}
                Some(Value::Thing(suit)) if is_of_core && def.name == "suit" => face.suit = Some(rules[*suit].index),
                Some(Value::Cost(cards)) if def.name == "cost" && cards.size() > 0 => face.cost = cards.clone(),
                Some(Value::Price { cards, tolls }) if def.name == "cost" => {
                    face.cost = cards.clone();
                    face.figure(&name, tolls);
                }
                Some(Value::Number(_) | Value::Dice(_) | Value::Cost(_)) if !def.list => face.figure(&name, &text),
                Some(Value::Keywords { .. }) if has_one_effect => face.say(&text, ""),
                Some(Value::Flag(_)) => face.say(&name, ""),
                _ => face.say(&format!("{name}:"), &text),
            }
        }
        face.say("", &wording.text(id));
        face.say("", &inside(wording, id));
        if let Some(legend) = wording.legend(rules[id].kind) {
            face.reminders.insert(0, Paragraph { is_small_print: true, ..Paragraph::new("", &legend) });
        }
        face
    }

    fn say(&mut self, lead: &str, rest: &str) {
        self.paragraphs.push(Paragraph::new(lead, rest));
    }

    fn figure(&mut self, name: &str, value: &str) {
        if self.figures.len() < MOST_FIGURES && value.chars().count() <= LONGEST_FIGURE {
            self.figures.push((name.to_owned(), value.to_owned()));
        } else {
            self.say(&format!("{name}:"), value);
        }
    }
}

fn marked(wording: &Wording, id: ThingId, name: &str) -> String {
    let dagger = if wording.rules.flag(id, "invented") { "†" } else { "" };
    format!("{name}{dagger}{}", wording.marks(id).iter().map(|number| format!(" (H{number})")).format(""))
}
