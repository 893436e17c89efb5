//! Reading `value`, `status`, `zone` and `suit` declarations.

use super::primitives::ZoneDef;
use super::templates::Templates;
use super::{Bound, Cards, Entry, Holder, Ruleset, Shown, StatusDef, ThingId, Value, ValueDef, Visibility};
use crate::text::{Key, Problem, Problems};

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
                is_headline: match self.core_field(thing, "headline") {
                    Some(Entry { value: Value::Flag(is_headline), .. }) => *is_headline,
                    _ => self.text(thing, "shown") == Some("bar"),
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
            in_play: self.core_field(thing, "in play").is_some() && self.flag(thing, "in play"),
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
