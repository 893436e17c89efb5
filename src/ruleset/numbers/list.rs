//! Finds every number of a ruleset, and gives each its address.

use itertools::Itertools;
use rhai::Engine;
use rustc_hash::{FxHashMap, FxHashSet};

use super::number::{Number, Origin};
use super::{in_scripts, in_values};
use crate::ruleset::{Bound, Entry, Role, Ruleset, ThingId, Type};
use crate::text::{Key, Literal, Span, identifier};

pub struct Numbers<'a> {
    pub rules: &'a Ruleset,
    /// In the order declared, and then those of the script files.
    pub all: Vec<Number>,
    /// How many numbers have had each address so far.
    counts: FxHashMap<String, usize>,
    /// The things that others are like.
    models: FxHashSet<ThingId>,
}

impl<'a> Numbers<'a> {
    fn new(rules: &'a Ruleset) -> Self {
        let models = rules.ids().filter_map(|id| rules[id].model).collect();
        Self { rules, all: Vec::new(), counts: FxHashMap::default(), models }
    }

    /// What the core itself writes is no part of any game, and is left out.
    pub fn of(rules: &'a Ruleset) -> Self {
        let (mut numbers, engine) = (Self::new(rules), Engine::new_raw());
        let handlers = rules.handlers.iter().into_group_map_by(|handler| handler.owner);
        for id in rules.ids() {
            numbers.add_fields(id);
            for handler in handlers.get(&id).into_iter().flatten() {
                let heading =
                    format!("{} {}", if handler.phase.is_some() { "replace" } else { "on" }, handler.heading.text());
                // A script that is taken over has its numbers in one place, the model's.
                let of_model = rules[id].model.and_then(|model| handlers.get(&model)).into_iter().flatten();
                if !numbers.is_of_core(id, &handler.script) && !of_model.map(|it| &it.script).contains(&handler.script)
                {
                    numbers.add(Some(id), &heading, in_scripts::literals(&engine, &handler.script), &Origin::Script);
                }
            }
        }
        for layer in rules.recipe.layers.iter().filter(|layer| layer.role != Role::Core) {
            for file in &layer.scripts {
                // A system's functions go by their own names, and a pack's by their module's too.
                let stem = file.name.rsplit(['/', '\\']).next().and_then(|name| Some(name.rsplit_once('.')?.0));
                let module = stem.filter(|_| layer.role != Role::System).unwrap_or_default();
                numbers.add(None, module, in_scripts::literals(&engine, &file.whole()), &Origin::Script);
            }
        }
        numbers
    }

    /// Only those in the fields of some things.
    pub fn in_fields(rules: &'a Ruleset, things: impl IntoIterator<Item = ThingId>) -> Self {
        let mut numbers = Self::new(rules);
        things.into_iter().for_each(|id| numbers.add_fields(id));
        numbers
    }

    fn is_of_core(&self, id: ThingId, written: &Span) -> bool {
        let is_core = |layer: usize| self.rules.recipe.layers[layer].role == Role::Core;
        is_core(self.rules[id].layer) && self.rules.layer_of(written).is_some_and(is_core)
    }

    fn add_fields(&mut self, id: ThingId) {
        let rules = self.rules;
        if let Some(holds) = rules.is_a(id, "option").then(|| rules.option_type(id).ok()).flatten() {
            self.add(
                Some(id),
                "",
                in_values::literals(rules, &holds, &rules.options[rules[id].index].1, None),
                &Origin::Field,
            );
        }
        let is_varied = rules[id].model.is_some() || self.models.contains(&id);
        for (field, (def, entries)) in rules.kinds[rules[id].kind].fields.iter().zip(&rules[id].fields).enumerate() {
            for Entry { origin, .. } in entries {
                let holds = core_type(rules, id, &def.key, origin).unwrap_or_else(|| def.holds.clone());
                let literals = match def.is_the_rule() && !origin.text().contains('{') {
                    true => rules.numbers_in_rule(id, origin),
                    false => in_values::literals(rules, &holds, origin, Some(&def.key)),
                };
                if !literals.is_empty() && !self.is_of_core(id, origin) {
                    let origin = match rules.is_default(id, origin) {
                        true => Origin::Default { field },
                        false if is_varied || origin.in_a_file() != origin => Origin::Shared { field },
                        false => Origin::Field,
                    };
                    self.add(Some(id), &def.name, literals, &origin);
                }
            }
        }
    }

    /// An address is a kind, its owners, a name, a field and a part. Those that are alike are counted.
    fn add(&mut self, thing: Option<ThingId>, field: &str, literals: Vec<Literal>, origin: &Origin) {
        let rules = self.rules;
        let names = std::iter::successors(thing, |&it| rules[it].owner).map(|id| rules.name(id)).collect_vec();
        let start = [thing.map_or("fn", |id| rules.kind_name(id))].into_iter().chain(names.into_iter().rev());
        let start = start.chain([field]).collect_vec();
        for literal in literals {
            let parts = start.iter().copied().chain(literal.path.iter().map(String::as_str));
            let mut address = parts.map(identifier).filter(|part| !part.is_empty()).join(".");
            let count = *self.counts.entry(address.clone()).and_modify(|count| *count += 1).or_insert(1);
            // A script's plain numbers have nothing but their order to go by.
            let is_nameless = matches!(origin, Origin::Script) && !literal.path.iter().any(|part| part == "dice");
            if count > 1 || is_nameless {
                address += &format!("#{count}");
            }
            self.all.push(Number { address, thing, literal, origin: origin.clone() });
        }
    }
}

/// What a field of the core's really holds, where its declared type does not say. Text holds no numbers.
fn core_type(rules: &Ruleset, id: ThingId, field: &Key, written: &Span) -> Option<Type> {
    let kind = rules.is_core_kind(rules[id].kind).then(|| rules.kinds[rules[id].kind].key.as_str())?;
    match (kind, field.as_str()) {
        ("notation", _) | ("system" | "pack", "format") | (_, "phrase") => Some(Type::Text),
        ("field", "default") => {
            let mut defs = rules.kinds.iter().flat_map(|kind| &kind.fields);
            defs.find(|def| def.default.as_ref() == Some(written)).map(|def| def.holds.clone())
        }
        ("value", "min" | "max") => Some(Type::ANY_NUMBER),
        ("value", "start") => {
            let def = &rules.values[rules[id].index];
            let fixed = |bound, otherwise| if let Some(Bound::Number(number)) = bound { number } else { otherwise };
            Some(Type::Number { min: fixed(def.min, -Type::LARGEST), max: fixed(def.max, Type::LARGEST) })
        }
        _ => None,
    }
}
