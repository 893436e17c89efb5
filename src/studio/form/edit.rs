//! What a form can ask to have done to the text.

use serde::Deserialize;

use super::draft::{Draft, bare};
use super::entry::Entry;
use crate::ruleset::{Ruleset, ThingId};
use crate::text::{Key, Problem};

#[derive(Deserialize)]
#[serde(tag = "sort", rename_all = "lowercase")]
pub enum Edit {
    Field {
        at: Vec<usize>,
        field: String,
        values: Vec<String>,
    },
    Rename {
        at: Vec<usize>,
        name: String,
    },
    Remove {
        at: Vec<usize>,
    },
    /// A new thing, which starts as a copy of `model`.
    Add {
        inside: Vec<usize>,
        kind: String,
        name: String,
        model: Option<String>,
    },
    /// An empty `change` of a thing from an earlier layer.
    Change {
        kind: String,
        name: String,
    },
    Option {
        name: String,
        value: String,
    },
}

impl Edit {
    pub fn apply(self, draft: &mut Draft, rules: &Ruleset) -> Result<(), Problem> {
        match self {
            Self::Field { at, field, values } => draft.set_field(&at, &field, &values),
            Self::Rename { at, name } => draft.rename(&at, &name),
            Self::Remove { at } => draft.remove(&at),
            Self::Add { inside, kind, name, model } => {
                let model = model.map(|model| rules.require(&kind, &model)).transpose()?;
                add(draft, rules, (&inside, &kind, &bare(&name)), model)
            }
            Self::Change { kind, name } => {
                let title = rules.title(rules.require(&kind, &name)?);
                draft.append(&[], &Draft::new(&format!("change {title} {{\n}}")).items())
            }
            Self::Option { name, value } => draft.set_option(&name, &value),
        }
    }
}

/// With no model, it takes what it cannot do without from another of its kind, so that the rules go on loading.
fn add(
    draft: &mut Draft,
    rules: &Ruleset,
    (inside, kind, name): (&[usize], &str, &str),
    model: Option<ThingId>,
) -> Result<(), Problem> {
    if let Some(model) = model {
        return draft.append(inside, &Draft::new(&rules.declaration(model, name)).items());
    }
    let items = draft.items();
    let siblings = Entry::all_in(Entry::at(&items, inside).map_or(&items[..], Entry::items));
    let path = |at: usize| [inside, &[at]].concat();
    let last_row = siblings.iter().rposition(|it| matches!(it, Entry::Row(..)) && Key::of(kind).is(it.kind()));
    match last_row {
        Some(at) => draft.add_row(&path(at), name)?,
        None => draft.append(inside, &Draft::new(&format!("{kind} \"{name}\"")).items())?,
    }
    let (added, kind) = (path(last_row.map_or(siblings.len(), |at| at + 1)), rules.require_kind(kind)?);
    // A move may need one of two fields, so it takes any that all the others give.
    let is_given =
        |place: usize, id: ThingId| rules[id].fields[place].iter().any(|it| !rules.is_default(id, &it.origin));
    let is_in_all = |place| !inside.is_empty() && rules.of_kind(kind).iter().all(|&id| is_given(place, id));
    let needed = rules.kinds[kind].fields.iter().enumerate().filter(|(place, def)| def.required || is_in_all(*place));
    for (place, def) in needed {
        let example = rules.of_kind(kind).iter().find_map(|&id| rules[id].fields.get(place)?.first());
        draft.set_field(&added, &def.name, &Vec::from_iter(example.map(|it| it.origin.text().to_owned())))?;
    }
    Ok(())
}
