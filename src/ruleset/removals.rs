//! What each `remove` took out, so that a name which is no longer found can be explained.

use super::draft::Draft;
use crate::text::{Key, Problem, Span};

#[derive(Debug, Clone, Default)]
pub struct Removals(Vec<Removal>);

/// One thing that is gone, by a `remove` of itself or of something that it was inside.
#[derive(Debug, Clone)]
struct Removal {
    kind: Key,
    /// Whatever it could be written as: its names, a suit's letter, and `Owner/Name`.
    names: Vec<Key>,
    /// The title of the owner that was removed, if it went with one.
    owner: Option<String>,
    by: String,
    layer: usize,
    place: Span,
}

impl Removals {
    /// Records that a layer, titled `by`, removes the last of these drafts. Each is inside the one before.
    pub fn add(&mut self, drafts: &[&Draft], (layer, by): (usize, &str), place: &Span) {
        let Some((&removed, owners)) = drafts.split_last() else { return };
        let title = format!("{} \"{}\"", removed.kind.text(), removed.name.text());
        let mut waiting = vec![(removed, owners.last().copied())];
        while let Some((draft, owner)) = waiting.pop() {
            let names = draft.names().chain(draft.written("letter").cloned()).map(|name| Key::of(name.text()));
            let path = owner.map(|owner| Key::of(&format!("{}/{}", owner.name.text(), draft.name.text())));
            self.0.push(Removal {
                kind: Key::of(draft.kind.text()),
                names: names.chain(path).map(|name| name.unaccented()).collect(),
                owner: (!std::ptr::eq(draft, removed)).then(|| title.clone()),
                by: by.to_owned(),
                layer,
                place: place.clone(),
            });
            waiting.extend(draft.children.iter().map(|child| (child, Some(draft))));
        }
    }

    /// If the problem is a name that was removed, says who removed it in place of any guess.
    pub fn explain(&self, problem: Problem) -> Problem {
        let Some((kind, name)) = problem.missing.as_deref() else { return problem };
        let Some(Removal { owner, by, place, .. }) = self.find(&Key::of(kind), name) else { return problem };
        let what = owner.as_ref().map_or("it".into(), |owner| format!("its owner, {owner}"));
        let mut explained = Problem::new(format!("{}: {by} removed {what}", problem.message));
        explained.is_warning = problem.is_warning;
        explained.labels = problem.labels.into_iter().map(|(span, _)| (span, "no longer in the game".into())).collect();
        explained.at(place, "removed here").help(format!("do without it, or leave out {by}"))
    }

    pub fn is_removed_after(&self, layer: usize, kind: &str, name: &str) -> bool {
        self.find(&Key::of(kind), name).is_some_and(|removal| removal.layer > layer)
    }

    fn find(&self, kind: &Key, written: &str) -> Option<&Removal> {
        // A keyword is written with its blanks filled, as in `Regenerate 2`.
        let unnumbered = written.split_whitespace().filter(|word| !word.contains(|it: char| it.is_ascii_digit()));
        let phrase = (kind.as_str() == "keyword").then(|| Key::of(&unnumbered.collect::<String>()).unaccented());
        let name = Key::of(written).unaccented();
        let is_meant = |it: &Key| *it == name || Some(it) == phrase.as_ref();
        self.0.iter().rfind(|removal| removal.kind == *kind && removal.names.iter().any(is_meant))
    }
}
