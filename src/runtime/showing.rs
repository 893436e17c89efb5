//! A script's values as a player would read them.

use std::rc::Rc;

use itertools::Itertools;
use smallvec::SmallVec;

use super::halt::{ScriptResult, fail};
use super::handles::{ActionId, Handle, Keywords, Object, Tags, Template};
use super::host::Cx;
use crate::dice::{Dice, Roll};
use crate::ruleset::{Cost, ThingId};
use crate::script::{LONGEST_STRING, Text, Value};
use crate::state::{CardId, Handful, Item, Pile, Seat};

impl Cx<'_> {
    pub fn show(&self, value: &Value) -> String {
        let shown = match value {
            Value::Text(text) => Some(text.to_string()),
            Value::Int(number) => Some(number.to_string()),
            Value::True => Some("yes".into()),
            Value::False => Some("no".into()),
            Value::Array(items) => Some(items.iter().map(|item| self.show(item)).join(", ")),
            Value::Handle(_) => self.show_handle(value),
            _ => self.show_object(value),
        };
        shown.or_else(|| Some(self.host.scripts().ok()?.display(value))).unwrap_or_default()
    }

    /// The same, as a script's string.
    pub fn worded(&self, value: &Value) -> Value {
        if let Value::Text(_) = value { value.clone() } else { self.show(value).into() }
    }

    fn show_handle(&self, value: &Value) -> Option<String> {
        let rules = self.rules();
        let zone = Pile::of(value).map(|pile| rules.zones[pile.zone].thing);
        let thing = ThingId::of(value).or(Item::of(value).map(|item| item.thing)).or(zone);
        (thing.map(|thing| rules.name(thing).to_owned()))
            .or_else(|| Seat::of(value).map(|seat| self.state().name(seat).to_owned()))
            .or_else(|| ActionId::of(value).map(|action| self.action(action).name(&rules)))
            .or_else(|| CardId::of(value).map(|card| self.show_card(card)))
    }

    fn show_card(&self, card: CardId) -> String {
        if self.is_hidden(card) { "a hidden card".into() } else { self.state().card_name(card).to_owned() }
    }

    fn show_handful(&self, cards: &Handful) -> String {
        let counted = (cards.counted.size() > 0).then(|| cards.counted.show(&self.state().rules.suits));
        cards.named.iter().map(|&card| self.show_card(card)).chain(counted).join(" + ")
    }

    fn show_object(&self, value: &Value) -> Option<String> {
        let written = |uses: &Keywords| uses.iter().filter(|it| !it.implied).map(|it| it.span.text()).join(" + ");
        (Cost::of(value).map(|cost| cost.show(&self.state().rules.suits)))
            .or_else(|| Template::of(value).map(|template| self.fill(&template.text, &template.blanks)))
            .or_else(|| Tags::of(value).map(|tags| tags.text.clone()))
            .or_else(|| Rc::<Dice>::of(value).map(|dice| dice.to_string()))
            .or_else(|| Rc::<Roll>::of(value).map(|roll| roll.to_string()))
            .or_else(|| Keywords::of(value).map(written))
            .or_else(|| Handful::of(value).map(|cards| self.show_handful(cards)))
    }

    /// The text, with each `{}` in it standing for the next of the blanks.
    pub fn fill<'v>(&self, text: &str, blanks: impl IntoIterator<Item = &'v Value>) -> String {
        let (mut pieces, mut blanks) = (text.split("{}"), blanks.into_iter());
        let first = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(first, |filled, piece| {
            filled + blanks.next().map_or("{}".into(), |it| self.show(it)).as_str() + piece
        })
    }

    /// Text to be filled when it is read. An action may be gone by then, and text inside text could
    /// grow without limit, so whatever might hold either is worded now.
    pub fn template(&self, text: Text, blanks: &[&Value]) -> ScriptResult<Value> {
        let mut lasting = SmallVec::new();
        for &blank in blanks {
            let is_collection = matches!(blank, Value::Array(_) | Value::Map(_));
            let is_cards = CardId::of(blank).is_some() || Handful::of(blank).is_some();
            let may_not_last =
                is_collection || is_cards || ActionId::of(blank).is_some() || Template::of(blank).is_some();
            lasting.push(if may_not_last { self.worded(blank) } else { blank.clone() });
            if matches!(lasting.last(), Some(Value::Text(text)) if text.len() > LONGEST_STRING) {
                return fail("a script built a value that is too large");
            }
        }
        Ok(Template { text, blanks: lasting }.into_value())
    }
}
