//! Which events, modifiers and menus reach a place. This follows who hears an event in play.

use rustc_hash::{FxHashMap, FxHashSet};

use super::requirement::{Place, Requirement};
use crate::ruleset::{CoreEvent, Holder, Modifier, Role, Ruleset, ThingId, Type};
use crate::text::{Key, Problems, identifier};

/// If something does not work at a place: where it would.
pub type Works = Result<(), String>;

const ONLY_IN_PLAY: &str =
    "on a card it works only while the card is in play; give it a `played to` zone that is `in play`";

/// An event's first argument.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Subject {
    Fighter,
    Action,
    Item,
    Thing,
    /// It has none, or it is the match.
    Nobody,
    Undeclared,
}

pub struct Reach<'a> {
    pub rules: &'a Ruleset,
    requirements: FxHashMap<ThingId, Requirement>,
    /// All that the scripts have in quotes.
    quoted: FxHashSet<Key>,
    /// For each kind, whether a fighter can come to know its things.
    knowable: Vec<bool>,
    cards_are_put_in_play: bool,
    scripts_offer_cards: bool,
}

impl<'a> Reach<'a> {
    pub fn new(rules: &'a Ruleset, problems: &mut Problems) -> Self {
        let requirement = |id: ThingId| {
            let written = rules.core_field(id, "only if")?;
            Some((id, problems.keep(Requirement::read(&written.origin.unquoted(), rules))?))
        };
        let files = rules.recipe.layers.iter().flat_map(|layer| &layer.scripts).map(|file| file.whole());
        let scripts: Vec<_> = files.chain(rules.handlers.iter().map(|handler| handler.script.clone())).collect();
        let in_play = rules.zones.iter().filter(|zone| zone.in_play);
        let mut in_play = in_play.map(|zone| format!(".{}", identifier(rules.name(zone.thing))));
        Self {
            rules,
            cards_are_put_in_play: rules.lines_put_cards_in_play()
                || in_play.any(|zone| scripts.iter().any(|script| script.text().contains(&zone))),
            scripts_offer_cards: ["offer_cards(", "turn_up("]
                .iter()
                .any(|call| scripts.iter().any(|it| it.text().contains(call))),
            requirements: rules.ids().filter_map(requirement).collect(),
            quoted: scripts.iter().flat_map(|script| script.text().split('"')).map(Key::of).collect(),
            knowable: knowable_kinds(rules, scripts.iter().any(|script| script.text().contains("acquire("))),
        }
    }

    /// Whether a place meets the `only if` of a keyword, a field, a value or an event.
    pub fn meets(&self, declared: ThingId, place: Place) -> Works {
        match self.requirements.get(&declared) {
            Some(needed) if !needed.holds(self.rules, place) => {
                Err(format!("it works only on {}", needed.in_words(self.rules)))
            }
            _ => Ok(()),
        }
    }

    /// Whether a script can get at a window or an event: by its name, or among all of its kind.
    pub fn is_named(&self, id: ThingId) -> bool {
        let others = self.rules.entries(id, "also").iter().map(|entry| entry.origin.text());
        let mut names = [self.rules.name(id), self.rules.kind_name(id)].into_iter().chain(others);
        names.any(|name| self.quoted.contains(&Key::of(name)))
    }

    fn is_knowable(&self, place: Place) -> bool {
        place.thing.is_some_and(|thing| self.knowable[self.rules[thing].kind] || self.may_stay_in_play(thing))
    }

    /// Whether it is a card that starts in play, is played there, or could be moved there.
    fn may_stay_in_play(&self, thing: ThingId) -> bool {
        let rules = self.rules;
        let starts = || rules.all_stock().filter(|stock| stock.card == thing).map(|stock| stock.starts_in);
        let mut zones = rules.is_card(thing).then(|| rules.card_def(thing).played_to.into_iter().chain(starts()));
        zones.as_mut().is_some_and(|zones| self.cards_are_put_in_play || zones.any(|zone| rules.zones[zone].in_play))
    }

    fn is_card(&self, place: Place) -> bool {
        place.thing.is_some_and(|thing| self.rules.is_card(thing))
    }

    /// Whether a script has the thing's name in quotes.
    pub fn is_quoted(&self, id: ThingId) -> bool {
        [self.rules.name(id), &self.rules.path(id)].iter().any(|name| self.quoted.contains(&Key::of(name)))
    }

    fn is_any_of(&self, place: Place, kinds: &[&str]) -> bool {
        place.thing.is_some_and(|thing| kinds.iter().any(|kind| self.rules.is_a(thing, kind)))
    }

    pub fn offers(&self, window: ThingId, place: Place) -> Works {
        if !self.is_named(window) {
            return Err(format!("no script offers the window \"{}\"", self.rules.name(window)));
        }
        if self.is_card(place) {
            let is_offered = self.scripts_offer_cards || self.rules.zones.iter().any(|zone| zone.pays);
            return is_offered
                .then_some(())
                .ok_or_else(|| "cards are played from a zone that `pays`, and none does".into());
        }
        self.is_knowable(place).then_some(()).ok_or_else(|| "only what a fighter knows comes on their menus".into())
    }

    /// Whether conversions, and modifiers of a fighter's values, are in force.
    pub fn stands(&self, place: Place) -> Works {
        let stands = self.is_knowable(place) || self.is_any_of(place, &["fighter", "status", "rule"]);
        let advice = if self.is_card(place) {
            ONLY_IN_PLAY
        } else {
            "it works on a fighter, on what they know, and on a status"
        };
        stands.then_some(()).ok_or_else(|| advice.into())
    }

    pub fn modifies(&self, modifier: Modifier, place: Place) -> Works {
        let def = &self.rules.values[modifier.value];
        let name = self.rules.name(def.thing);
        match def.holder {
            Holder::Fighter | Holder::Match => self.stands(place),
            Holder::Action if self.is_played(place) => self.meets(def.thing, place),
            Holder::Action => Err(format!(
                "{name} belongs to an action, so only the keywords of what is played modify it; \
                 from here, change it in a handler"
            )),
            Holder::Item => {
                Err(format!("{name} belongs to an item, which no modifier reaches; change it in a handler"))
            }
        }
    }

    /// Whether any action can be made of it. A system that does not say so may play whatever it has.
    pub fn is_played(&self, place: Place) -> bool {
        let events = self.rules.all("event").iter().filter(|&&event| !self.is_of_core(event));
        let mut of_actions =
            events.filter(|&&event| self.subject(self.rules[event].index) == Subject::Action).peekable();
        if of_actions.peek().is_none() {
            return !self.is_any_of(place, &["fighter", "status"]);
        }
        is_chosen(place) || of_actions.any(|&event| self.raised_for(event, place).is_ok())
    }

    fn is_of_core(&self, id: ThingId) -> bool {
        self.rules.recipe.layers[self.rules[id].layer].role == Role::Core
    }

    /// The declaration of an event, or of the value whose change it is.
    fn declaration(&self, event: usize) -> ThingId {
        let declared = self.rules.all("event");
        declared.get(event).copied().unwrap_or_else(|| self.rules.values[(event - declared.len()) / 2].thing)
    }

    fn subject(&self, event: usize) -> Subject {
        let id = self.declaration(event);
        let written = self.rules.core_field(id, if self.rules.is_a(id, "value") { "of" } else { "subject" });
        match written.map(|entry| self.rules.show(&entry.value)).as_deref() {
            _ if self.rules.events[event].gives.is_empty() => Subject::Nobody,
            Some("fighter") => Subject::Fighter,
            Some("action") => Subject::Action,
            Some("item") => Subject::Item,
            Some("thing") => Subject::Thing,
            Some(_) => Subject::Nobody,
            None => Subject::Undeclared,
        }
    }

    /// Whether the event is about a declaration, as `prepare` is, and not about play.
    pub fn is_about_sheets(&self, event: usize) -> bool {
        self.subject(event) == Subject::Thing
    }

    /// Whether an event of actions is raised when the thing at a place is played.
    fn raised_for(&self, event: ThingId, place: Place) -> Works {
        if self.requirements.contains_key(&event) {
            return self.meets(event, place);
        }
        let is_raised = if self.rules.is_a(event, "value") { self.is_played(place) } else { is_chosen(place) };
        is_raised.then_some(()).ok_or_else(|| "it works only on something that comes on a menu".into())
    }

    /// Whether anything could hear the event through a keyword.
    pub fn keywords_hear(&self, event: usize) -> Works {
        let carriers = self.rules.ids().filter(|&id| !self.rules[id].uses.is_empty());
        let mut carriers = carriers.map(|id| Place { thing: Some(id), uses: &[], windows: &[] });
        match self.subject(event) {
            Subject::Nobody | Subject::Undeclared if !carriers.any(|place| self.hears(event, place).is_ok()) => {
                self.hears(event, Place { thing: None, uses: &[], windows: &[] })
            }
            _ => self.is_raised(event),
        }
    }

    pub fn is_raised(&self, event: usize) -> Works {
        let id = self.declaration(event);
        let is_raised = self.rules.is_a(id, "value") || self.is_of_core(id) || self.is_named(id);
        is_raised.then_some(()).ok_or_else(|| format!("no script raises `{}`", self.rules.events[event].name))
    }

    pub fn hears(&self, event: usize, place: Place) -> Works {
        use CoreEvent::{Check, Choose, Inspect, Join, Prepare, Rejoin, Run};
        self.is_raised(event)?;
        let rules = self.rules;
        let is = |events: &[CoreEvent]| events.iter().any(|&it| rules.core_event(it) == event);
        let only = |hears: bool, who: &str| {
            hears.then_some(()).ok_or_else(|| format!("`{}` is heard only by {who}", rules.events[event].name))
        };
        let consulted = [(Run, "command"), (Check, "invariant"), (Choose, "bot")];
        let consulted = consulted.map(|(it, kind)| (Some(rules.core_event(it)), kind)).into_iter();
        let mut consulted = consulted.chain(["evaluate", "keep"].map(|name| (rules.newer_event(name), "system")));
        if let Some((_, kind)) = consulted.find(|&(it, _)| it == Some(event)) {
            return only(self.is_any_of(place, &[kind]), &format!("things of the kind \"{kind}\""));
        }
        if self.is_any_of(place, &["rule", "value"]) {
            return Ok(());
        }
        let is_content = place.thing.is_some_and(|thing| rules.is_content(thing));
        let is_bearer = self.is_any_of(place, &["fighter", "status"]);
        match self.subject(event) {
            Subject::Undeclared => Ok(()),
            Subject::Nobody => only(false, "rules and values"),
            Subject::Fighter if self.is_card(place) && !self.is_knowable(place) => Err(ONLY_IN_PLAY.into()),
            Subject::Fighter if is(&[Join, Rejoin]) => only(
                self.is_any_of(place, &["fighter"]) || self.is_knowable(place),
                "a fighter, what they know, rules and values",
            ),
            Subject::Fighter => only(
                is_bearer || self.is_knowable(place),
                "a fighter, what they know, their statuses, rules and values",
            ),
            Subject::Item => only(is_bearer || is_content, "a thing that is held, its holder, rules and values"),
            Subject::Thing if is(&[Prepare, Inspect]) => {
                only(is_content, "fighters, things of the system's own kinds, rules and values")
            }
            Subject::Thing => self.meets(self.declaration(event), place),
            Subject::Action if is_bearer => Ok(()),
            Subject::Action => self.raised_for(self.declaration(event), place),
        }
    }
}

/// Whether it comes on a menu, or is played from the blank of another keyword.
fn is_chosen(place: Place) -> bool {
    !place.windows.is_empty() || place.thing.is_none()
}

/// The kinds that are declared inside a fighter or named by their fields, and so on from those.
fn knowable_kinds(rules: &Ruleset, scripts_give_things: bool) -> Vec<bool> {
    let is_own = |kind: usize| !rules.is_core_kind(kind);
    let mut knowable: Vec<bool> = (0..rules.kinds.len()).map(|kind| scripts_give_things && is_own(kind)).collect();
    let mut waiting = Vec::from_iter(rules.kind("fighter"));
    while let Some(outer) = waiting.pop() {
        let outer = &rules.kinds[outer];
        for (kind, def) in rules.kinds.iter().enumerate() {
            let is_reached =
                def.inside.contains(&outer.key) || outer.fields.iter().any(|field| field.holds == Type::Thing(kind));
            if is_reached && is_own(kind) && !std::mem::replace(&mut knowable[kind], true) {
                waiting.push(kind);
            }
        }
    }
    knowable
}
