//! Words that the core gained within format 1. Older rules may use them for things of their own, so
//! each gives way to a later layer's word of that name, and takes what was written for it along.

use super::draft::{Draft, Drafts};
use crate::text::Key;

/// The core is always the first layer.
const CORE: usize = 0;
const KINDS: [&str; 5] = ["design", "notation", "card", "deck", "terms"];
const EVENTS: [&str; 4] = ["evaluate", "keep", "edited", "arrive"];
/// Each with the kind that has it.
const FIELDS: [(&str, &str); 20] = [
    ("anything", "gives way"),
    ("fighter", "deck"),
    ("zone", "in play"),
    ("anything", "rule"),
    ("anything", "picture"),
    ("status", "worth"),
    ("value", "worth"),
    ("bot", "tries out"),
    ("system", "health"),
    ("system", "looks ahead"),
    ("system", "default bot"),
    ("system", "starter"),
    ("value", "headline"),
    ("value", "only if"),
    ("field", "only if"),
    ("keyword", "only if"),
    ("keyword", "plays blank"),
    ("window", "answers"),
    ("event", "subject"),
    ("event", "only if"),
];

/// Whether a layer may declare another in its place.
pub fn gives_way(draft: &Draft, layer: usize) -> bool {
    let says_so = draft.written("gives way").is_some_and(|it| Key::of(it.text()).is("yes"));
    draft.layer < layer && (says_so || is_newer_word(draft))
}

fn is_newer_word(draft: &Draft) -> bool {
    let name = Key::of(draft.name.text());
    draft.layer == CORE
        && match Key::of(draft.kind.text()).as_str() {
            "kind" => KINDS.iter().any(|it| name.is(it)),
            "event" => EVENTS.iter().any(|it| name.is(it)),
            "field" => FIELDS.iter().any(|(_, it)| name.is(it)),
            _ => false,
        }
}

/// Drops what earlier layers wrote for each word that this layer has taken for its own.
pub fn withdraw_taken(drafts: &mut Drafts, layer: usize) {
    let is_taken = |drafts: &Drafts, kind: &str, name: &str| {
        layer != CORE && find(drafts, kind, name).is_some_and(|draft| draft.layer == layer)
    };
    let is_a = |draft: &Draft, kind: &str| Key::of(draft.kind.text()).is(kind);
    for kind in KINDS {
        if is_taken(drafts, "kind", kind) {
            drafts.remove_all(|draft| draft.layer < layer && is_a(draft, kind));
        }
    }
    for event in EVENTS {
        if is_taken(drafts, "event", event) {
            drafts.change_all(&|draft| {
                if draft.layer < layer {
                    draft.handlers.retain(|handler| handler.replaces || !Key::of(handler.event.text()).is(event));
                }
            });
        }
    }
    for (kind, field) in FIELDS {
        let has_it =
            |owner: &&str| find(drafts, "kind", owner).is_some_and(|it| is_taken(&it.children, "field", field));
        if [kind, "anything"].iter().any(has_it) {
            drafts.change_all(&|draft| {
                if is_a(draft, kind) {
                    draft.fields.retain(|written| written.layer == layer || !written.key.is(field));
                }
                if is_a(draft, "kind") && Key::of(draft.name.text()).is(kind) {
                    draft.children.remove_all(|it| it.layer == CORE && Key::of(it.name.text()).is(field));
                }
            });
        }
    }
}

/// A game with no decks has no `deck` among its fighters' fields, so its sheets and tables read as they did.
pub fn withdraw_unused(drafts: &mut Drafts) {
    let is_a = |draft: &Draft, kind: &str| Key::of(draft.kind.text()).is(kind);
    let uses_it = |draft: &Draft| is_a(draft, "deck") || (is_a(draft, "fighter") && draft.written("deck").is_some());
    let is_only_the_core = drafts.iter().all(|draft| draft.layer == CORE);
    let is_ours = find(drafts, "kind", "deck").is_some_and(|kind| kind.layer == CORE);
    let is_used = is_only_the_core || (is_ours && drafts.iter().any(uses_it));
    let fighter = drafts.slot(&Key::of("kind"), "fighter").filter(|_| !is_used);
    if let Some(fighter) = fighter.and_then(|slot| drafts.get_mut(slot)) {
        fighter.children.remove_all(|field| field.layer == CORE && field.name.text() == "deck");
    }
}

fn find<'a>(drafts: &'a Drafts, kind: &str, name: &str) -> Option<&'a Draft> {
    drafts.get(drafts.slot(&Key::of(kind), name)?)
}
