//! What one ruleset has that another has not, in a designer's words.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::layout::wrap;
use super::things::summary;
use crate::ruleset::{Ruleset, ThingId};
use crate::text::Key;

type Index = FxHashMap<Key, ThingId>;

fn index(rules: &Ruleset) -> Index {
    rules.ids().map(|id| (Key::of(&rules.title(id)), id)).collect()
}

/// The things that `others` lacks, less those inside something that it also lacks.
fn only_in<'a>(rules: &'a Ruleset, others: &'a Index) -> impl Iterator<Item = ThingId> + 'a {
    let is_shared = |id: ThingId| others.contains_key(&Key::of(&rules.title(id)));
    let is_rule = |id: ThingId| !rules.is_a(id, "pack") && !rules.is_a(id, "scenario");
    rules.ids().filter(move |&id| is_rule(id) && !is_shared(id) && rules[id].owner.is_none_or(is_shared))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Changes,
    Adds,
    Removes,
}

impl Verb {
    pub fn word(self) -> &'static str {
        match self {
            Self::Changes => "Changes",
            Self::Adds => "Adds",
            Self::Removes => "Removes",
        }
    }
}

pub struct Difference {
    pub verb: Verb,
    /// The thing in the later ruleset or, if it was removed, in the earlier.
    pub thing: ThingId,
    pub text: String,
    /// Whether it is only in how cards look.
    pub is_of_looks: bool,
}

pub fn differences(before: &Ruleset, after: &Ruleset) -> Vec<Difference> {
    let (old, new) = (index(before), index(after));
    let changed = after.ids().filter_map(|thing| {
        let changes = changes((before, *old.get(&Key::of(&after.title(thing)))?), (after, thing));
        let text = format!("{}: {}", after.title(thing), changes.join("; "));
        let is_a_picture = |change: &String| change.starts_with("picture from ");
        let is_of_looks = after.is_design(thing)
            || (after.core_field(thing, "picture").is_some() && changes.iter().all(is_a_picture));
        (!changes.is_empty()).then_some(Difference { verb: Verb::Changes, thing, text, is_of_looks })
    });
    let added = only_in(after, &old).map(|thing| Difference {
        verb: Verb::Adds,
        thing,
        text: addition(after, thing),
        is_of_looks: after.is_design(thing),
    });
    let removed = only_in(before, &new).map(|thing| Difference {
        verb: Verb::Removes,
        thing,
        text: before.title(thing),
        is_of_looks: before.is_design(thing),
    });
    changed.chain(added).chain(removed).collect()
}

pub fn diff(before: &Ruleset, after: &Ruleset) -> String {
    let lines = differences(before, after);
    if lines.is_empty() {
        "It changes nothing.\n".into()
    } else {
        lines.iter().map(|line| wrap(&format!("{:8}", line.verb.word()), &line.text)).collect()
    }
}

fn addition(rules: &Ruleset, id: ThingId) -> String {
    let about = Some(rules.about(id)).filter(|about| !about.is_empty()).unwrap_or_else(|| summary(rules, id));
    // With nothing said of it, its script is all there is to go by.
    let own = rules.handlers.iter().filter(|handler| handler.owner == id && about.is_empty());
    let scripts =
        own.map(|it| format!("{}: {}", it.heading.text(), it.script.text().split_whitespace().format(" "))).join("; ");
    let inside = rules[id].children.iter().map(|&child| rules.name(child)).join(", ");
    let replaced =
        rules.handlers.iter().filter(|it| it.owner == id).filter_map(|it| it.phase).map(|it| rules.name(it)).join(", ");
    let details = [("", about), ("at ", scripts), ("with ", inside), ("replaces ", replaced)]
        .into_iter()
        .filter(|(_, text)| !text.is_empty());
    [rules.title(id), details.map(|(lead, text)| format!("{lead}{text}")).join("; ")]
        .iter()
        .filter(|it| !it.is_empty())
        .join(": ")
}

fn changes(before: (&Ruleset, ThingId), after: (&Ruleset, ThingId)) -> Vec<String> {
    let facts = |(rules, id): (&Ruleset, ThingId)| {
        let fields =
            rules.kinds[rules[id].kind].fields.iter().zip(&rules[id].fields).filter(|(_, entries)| !entries.is_empty());
        let fields =
            fields.map(|(def, entries)| (def.name.clone(), entries.iter().map(|it| rules.show(&it.value)).join(", ")));
        let value =
            rules.is_a(id, "option").then(|| ("its value".to_owned(), rules.show(&rules.options[rules[id].index].0)));
        fields.chain(value).collect_vec()
    };
    let scripts = |(rules, id): (&Ruleset, ThingId)| {
        let own = rules.handlers.iter().filter(|handler| handler.owner == id);
        own.map(|handler| (handler.heading.text().to_owned(), handler.script.text().to_owned())).collect_vec()
    };
    let (old, new, old_scripts) = (facts(before), facts(after), scripts(before));
    let value = |facts: &[(String, String)], name: &str| {
        facts.iter().find(|it| it.0 == name).map_or("nothing".into(), |it| it.1.clone())
    };
    let names =
        new.iter().chain(&old).map(|(name, _)| name).unique().filter(|name| value(&old, name) != value(&new, name));
    let new_scripts = scripts(after);
    let rewritten = new_scripts.iter().filter(|script| !old_scripts.contains(script));
    let dropped = old_scripts.iter().filter(|old| new_scripts.iter().all(|new| new.0 != old.0));
    let fields = names.map(|name| format!("{name} from {} to {}", value(&old, name), value(&new, name)));
    let rewritten = rewritten.map(|(event, _)| format!("what it does on {event}"));
    fields.chain(rewritten).chain(dropped.map(|(event, _)| format!("it no longer acts on {event}"))).collect()
}
