//! One number of a ruleset, and replacing it.

use std::sync::Arc;

use itertools::Itertools;

use crate::ruleset::{Entry, Layer, Recipe, Ruleset, ThingId};
use crate::text::{Literal, Problem, Source};

#[derive(Debug, Clone)]
pub struct Number {
    pub address: String,
    /// The thing that it belongs to. One in a script file has none.
    pub thing: Option<ThingId>,
    pub literal: Literal,
    pub origin: Origin,
}

#[derive(Debug, Clone)]
pub enum Origin {
    Field,
    /// The `default` of a field, which every thing of the kind shares.
    Default {
        field: usize,
    },
    /// A line that is not the thing's alone to rewrite, since `like`, `add` or `remove` has a part in it.
    Shared {
        field: usize,
    },
    Script,
}

impl Number {
    pub fn is_default(&self) -> bool {
        matches!(self.origin, Origin::Default { .. })
    }

    pub fn is_in_a_script(&self) -> bool {
        matches!(self.origin, Origin::Script)
    }

    /// `1 to 99`, or nothing if it can be any number.
    pub fn bounds(&self) -> Option<String> {
        match (self.literal.min, self.literal.max) {
            (Some(min), Some(max)) => Some(format!("{min} to {max}")),
            (Some(min), None) => Some(format!("{min} or more")),
            (None, max) => max.map(|max| format!("{max} or less")),
        }
    }

    /// The text of the `rules` that this number is from, with another in its place. Loading that
    /// runs every check and every `prepare` again, which patching a loaded ruleset would not.
    pub fn replaced(&self, rules: &Ruleset, value: i64) -> Result<Recipe, Problem> {
        let Literal { min, max, span, .. } = &self.literal;
        if min.is_some_and(|min| value < min) || max.is_some_and(|max| value > max) {
            let bounds = self.bounds().unwrap_or_default();
            return Err(
                Problem::new(format!("{} cannot be {value}", self.address)).at(span, format!("this takes {bounds}"))
            );
        }
        let (&Origin::Default { field } | &Origin::Shared { field }, Some(thing)) = (&self.origin, self.thing) else {
            return Ok(rules.recipe.with_text(&span.source, &self.literal.replaced_in(&span.source.whole(), value)));
        };
        // Whatever else the text serves must keep it.
        let line = |Entry { origin, .. }: &Entry| {
            let holds_it =
                Arc::ptr_eq(&origin.source, &span.source) && (origin.start..origin.end).contains(&span.start);
            let text = if holds_it { self.literal.replaced_in(origin, value) } else { origin.text().to_owned() };
            format!("{}: {text}", rules.kinds[rules[thing].kind].fields[field].name)
        };
        let owners = std::iter::successors(Some(thing), |&it| rules[it].owner);
        let change = owners.fold(rules[thing].fields[field].iter().map(line).join("\n"), |inner, id| {
            format!("change {} \"{}\" {{\n{inner}\n}}", rules.kind_name(id), rules.name(id))
        });
        Ok(rules.recipe.with(Layer::of_file(&Source::new(&self.address, &change))))
    }
}
