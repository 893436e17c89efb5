//! The engine's own reading of `value`, `status`, `zone` and `suit` declarations.

use super::templates::Templates;
use super::{Cards, Modifier, Ruleset, Thing, ThingId, Value};
use crate::text::{Key, Problem, Problems, Span};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Holder {
    Fighter,
    Match,
    Action,
    Item,
}

impl Holder {
    /// Whether such values are in the state's own table of numbers, where modifiers reach them.
    pub fn is_seated(self) -> bool {
        matches!(self, Self::Fighter | Self::Match)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shown {
    No,
    Number,
    Bar,
}

/// A fixed number, or whatever another value of the same holder is.
#[derive(Debug, Clone, Copy)]
pub enum Bound {
    Number(i64),
    Value(usize),
}

#[derive(Debug, Clone)]
pub struct ValueDef {
    pub thing: ThingId,
    pub holder: Holder,
    pub is_flag: bool,
    pub start: Option<Bound>,
    pub min: Option<Bound>,
    pub max: Option<Bound>,
    pub shown: Shown,
    pub kept: bool,
    pub lasting: bool,
    /// Its place among the values of actions, or among those of fighters and the match.
    pub slot: usize,
    /// For each kind, its field that has this value's name.
    fields: Vec<Option<usize>>,
}

impl Bound {
    pub fn resolve(self, value: impl Fn(usize) -> i64) -> i64 {
        match self {
            Self::Number(number) => number,
            Self::Value(other) => value(other),
        }
    }
}

impl ValueDef {
    /// The nearest number within its bounds. `value` reads the holder's other values.
    pub fn clamp(&self, number: i64, value: impl Fn(usize) -> i64) -> i64 {
        let capped = self.max.map_or(number, |max| number.min(max.resolve(&value)));
        self.min.map_or(capped, |min| capped.max(min.resolve(&value)))
    }

    /// Where a thing gives this value's start in a field of its own.
    pub fn origin_on<'a>(&self, thing: &'a Thing) -> Option<&'a Span> {
        Some(&thing.fields[self.fields[thing.kind]?].first()?.origin)
    }

    /// The start that a fighter, or the thing played in an action, gives in a field of its own.
    pub fn written_on(&self, thing: &Thing) -> Option<i64> {
        match thing.fields[self.fields[thing.kind]?].first()?.value {
            Value::Number(number) => Some(number),
            Value::Flag(flag) => Some(flag.into()),
            _ => None,
        }
    }
}

#[derive(Debug, Clone)]
pub struct StatusDef {
    pub thing: ThingId,
    pub shared: bool,
    pub stacks: bool,
    pub lasts: Option<u32>,
    pub modifiers: Vec<Modifier>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Visibility {
    All,
    Owner,
    Nobody,
}

#[derive(Debug, Clone)]
pub struct ZoneDef {
    pub thing: ThingId,
    pub shared: bool,
    pub seen_by: Visibility,
    pub draws_from: Option<usize>,
    pub refills_from: Option<usize>,
    pub discards_to: Option<usize>,
    pub pays: bool,
    /// The cards that start in it.
    pub stock: Cards,
}

impl Ruleset {
    pub(super) fn value_defs(&self, problems: &mut Problems) -> Vec<ValueDef> {
        let mut defs: Vec<ValueDef> = Vec::new();
        // Reading a value reads both its bounds, so a long chain would take for ever.
        const DEEPEST_BOUNDS: usize = 4;
        let (mut slots, mut depths) = ([0, 0], Vec::<usize>::new());
        for &thing in self.all("value") {
            let holder = self.holder(thing);
            let mut bound = |field: &str| problems.keep(self.bound(thing, field)).flatten();
            let slot = &mut slots[usize::from(holder == Holder::Action)];
            let def = ValueDef {
                thing,
                holder,
                is_flag: self.text(thing, "type") == Some("yes or no"),
                start: bound("start"),
                min: bound("min"),
                max: bound("max"),
                shown: match self.text(thing, "shown") {
                    Some("bar") => Shown::Bar,
                    Some("number") => Shown::Number,
                    _ => Shown::No,
                },
                lasting: self.flag(thing, "lasting"),
                kept: self.flag(thing, "kept"),
                fields: self.fields_named(&Key::of(self.name(thing))),
                slot: std::mem::replace(slot, *slot + 1),
            };
            let leans_on =
                |bound: Option<Bound>| if let Some(Bound::Value(other)) = bound { depths[other] + 1 } else { 0 };
            let depth = leans_on(def.min).max(leans_on(def.max));
            if depth > DEEPEST_BOUNDS {
                let problem = Problem::new(format!("values may bound one another at most {DEEPEST_BOUNDS} deep"));
                problems.push(problem.at(&self[thing].name, "one too many"));
            }
            depths.push(depth);
            defs.push(def);
        }
        defs
    }

    pub fn values_of(&self, holder: Holder) -> impl Iterator<Item = usize> {
        itertools::Itertools::positions(self.values.iter(), move |def| def.holder == holder)
    }

    /// What damage takes away: a fighter's first bar, unless that is declared to start at 0.
    pub fn health(&self) -> Option<usize> {
        let is_a_bar = |def: &ValueDef| def.holder == Holder::Fighter && def.shown == Shown::Bar;
        self.values.iter().position(|def| is_a_bar(def) && !matches!(def.start, Some(Bound::Number(..=0))))
    }

    fn holder(&self, thing: ThingId) -> Holder {
        match self.text(thing, "of") {
            Some("match") => Holder::Match,
            Some("action") => Holder::Action,
            Some("item") => Holder::Item,
            _ => Holder::Fighter,
        }
    }

    /// A value may lean only on one declared before it, which rules out circles.
    fn bound(&self, value: ThingId, field: &str) -> Result<Option<Bound>, Problem> {
        let Some(written) = self.entries(value, field).first().map(|entry| entry.origin.unquoted()) else {
            return Ok(None);
        };
        if let Some(number) = written.text().parse().ok().or(super::schema::flag(written.text()).map(i64::from)) {
            return Ok(Some(Bound::Number(number)));
        }
        let other = self.require_at(self[value].kind, &written)?;
        if other >= value || self.holder(other) != self.holder(value) {
            return Err(Problem::new(format!(
                "`{}` cannot be the {field} of `{}`",
                self.name(other),
                self.name(value)
            ))
            .at(&written, "name a value of the same holder that is declared earlier"));
        }
        Ok(Some(Bound::Value(self[other].index)))
    }

    pub(super) fn status_defs(&self, problems: &mut Problems) -> Vec<StatusDef> {
        let def = |&thing: &ThingId| StatusDef {
            thing,
            shared: self.holder(thing) == Holder::Match,
            stacks: self.flag(thing, "stacks"),
            lasts: self.number(thing, "lasts").and_then(|turns| turns.try_into().ok()),
            modifiers: problems.keep(Templates { rules: self, thing, arguments: &[] }.modifiers()).unwrap_or_default(),
        };
        self.all("status").iter().map(def).collect()
    }

    pub(super) fn zone_defs(&self, problems: &mut Problems) -> Vec<ZoneDef> {
        let zone =
            |thing: ThingId, field: &str| self.references(thing, field, "zone").next().map(|zone| self[zone].index);
        let def = |&thing: &ThingId| ZoneDef {
            thing,
            shared: self.holder(thing) == Holder::Match,
            seen_by: match self.text(thing, "seen by") {
                Some("owner") => Visibility::Owner,
                Some("nobody") => Visibility::Nobody,
                _ => Visibility::All,
            },
            draws_from: zone(thing, "draws from"),
            refills_from: zone(thing, "refills from"),
            discards_to: zone(thing, "discards to"),
            pays: self.flag(thing, "pays"),
            stock: Cards::default(),
        };
        let mut zones: Vec<ZoneDef> = self.all("zone").iter().map(def).collect();
        if let (true, Some(&suit)) = (zones.is_empty(), self.all("suit").first()) {
            problems.push(Problem::new("these cards have nowhere to be").at(&self[suit].name, "declare a `zone` too"));
        }
        for suit in 0..self.suits.len() {
            let (count, home) = self.home(suit);
            zones.get_mut(home).into_iter().for_each(|zone| zone.stock.add(suit, count));
        }
        zones
    }

    /// How many cards of a suit there are, and the zone that they start in.
    pub fn home(&self, suit: usize) -> (u16, usize) {
        let thing = self.all("suit")[suit];
        let count = self.number(thing, "count").and_then(|count| count.try_into().ok());
        (count.unwrap_or(0), self.references(thing, "starts in", "zone").next().map_or(0, |zone| self[zone].index))
    }
}
