//! Declared things before they have types, and finding the one that a `change` or `remove` names.

use rustc_hash::FxHashMap;

use crate::syntax::{Block, Handler, Item};
use crate::text::{Key, Problem, Span, listed};

/// A declared thing, as written.
#[derive(Debug, Clone)]
pub struct Draft {
    pub kind: Span,
    pub name: Span,
    pub layer: usize,
    pub fields: Vec<Written>,
    pub handlers: Vec<Handler>,
    pub children: Drafts,
    /// A scenario's items, whose order matters and which are read when it runs.
    pub steps: Vec<Item>,
}

/// A field or a `set`, and the layer that wrote it.
#[derive(Debug, Clone)]
pub struct Written {
    pub key: Key,
    pub name: Span,
    pub value: Span,
    pub layer: usize,
}

/// Things side by side, in the order declared.
#[derive(Debug, Clone, Default)]
pub struct Drafts {
    slots: Vec<Option<Draft>>,
    by_name: FxHashMap<(Key, Key), usize>,
}

impl Drafts {
    pub fn iter(&self) -> impl Iterator<Item = &Draft> {
        self.slots.iter().flatten()
    }

    pub fn into_iter(self) -> impl Iterator<Item = Draft> {
        self.slots.into_iter().flatten()
    }

    fn numbered(&self) -> impl Iterator<Item = (usize, &Draft)> {
        self.slots.iter().enumerate().filter_map(|(slot, draft)| Some((slot, draft.as_ref()?)))
    }

    pub fn slot(&self, kind: &Key, name: &str) -> Option<usize> {
        self.by_name.get(&(kind.clone(), Key::of(name))).copied()
    }

    pub fn get(&self, slot: usize) -> Option<&Draft> {
        self.slots[slot].as_ref()
    }

    pub fn get_mut(&mut self, slot: usize) -> Option<&mut Draft> {
        self.slots[slot].as_mut()
    }

    pub fn add(&mut self, key: (Key, Key), draft: Draft) {
        self.by_name.insert(key, self.slots.len());
        self.slots.push(Some(draft));
    }

    pub fn remove(&mut self, slot: usize) {
        if let Some(draft) = self.slots[slot].take() {
            self.by_name.remove(&(Key::of(draft.kind.text()), Key::of(draft.name.text())));
        }
    }

    pub fn remove_all(&mut self, is_unwanted: impl Fn(&Draft) -> bool) {
        let slots: Vec<usize> = self.numbered().filter(|(_, draft)| is_unwanted(draft)).map(|(slot, _)| slot).collect();
        slots.into_iter().for_each(|slot| self.remove(slot));
    }

    /// The slots that lead to each thing that `path` could mean. The nearest meaning wins.
    fn routes(&self, kind: &Key, path: &str) -> Vec<Vec<usize>> {
        if let Some(slot) = self.slot(kind, path) {
            return vec![vec![slot]];
        }
        let (mut routes, owned) = (Vec::new(), path.split_once('/').map(|(name, rest)| (Key::of(name), rest)));
        for (slot, owner) in self.numbered().filter(|(_, owner)| !owner.children.slots.is_empty()) {
            let rest = match &owned {
                Some((name, rest)) if name.is(owner.name.text()) => rest,
                _ => path,
            };
            routes.extend(owner.children.routes(kind, rest).into_iter().map(|route| [vec![slot], route].concat()));
        }
        routes
    }

    pub fn routes_to(&self, block: &Block) -> Vec<Vec<usize>> {
        self.routes(&Key::of(block.kind.text()), block.name.text())
    }

    fn paths(&self, kind: &Key) -> Vec<String> {
        let own = self.iter().filter(|draft| kind.is(draft.kind.text())).map(|draft| draft.name.text().to_owned());
        let nested = self.iter().flat_map(|owner| {
            owner.children.paths(kind).into_iter().map(move |path| format!("{}/{path}", owner.name.text()))
        });
        own.chain(nested).collect()
    }

    fn kinds(&self) -> Vec<&str> {
        self.iter().flat_map(|draft| [draft.kind.text()].into_iter().chain(draft.children.kinds())).collect()
    }

    /// The list that holds the thing which `block` names, and the thing's slot in it.
    pub fn locate(&mut self, block: &Block) -> Result<(&mut Drafts, usize), Problem> {
        let (kind, path) = (Key::of(block.kind.text()), block.name.text());
        let route = match self.routes_to(block).as_slice() {
            [route] => route.clone(),
            [] => return Err(self.nothing_named(block, &kind)),
            _ => {
                let name = Key::of(path);
                let same =
                    self.paths(&kind).into_iter().filter(|it| it.rsplit('/').next().is_some_and(|it| name.is(it)));
                return Err(Problem::new(format!("more than one {} is named \"{path}\"", block.kind.text()))
                    .at(&block.name, "whose?")
                    .help(format!("write {}", listed(same.map(|path| format!("\"{path}\"")), "or"))));
            }
        };
        let mut drafts = self;
        for &slot in &route[..route.len() - 1] {
            let owner = drafts.slots[slot].as_mut().ok_or_else(|| Problem::new("its owner was removed"))?;
            drafts = &mut owner.children;
        }
        Ok((drafts, route[route.len() - 1]))
    }

    fn nothing_named(&self, block: &Block, kind: &Key) -> Problem {
        let mut paths = self.paths(kind);
        if paths.is_empty() && crate::text::nearest(block.kind.text(), self.kinds()).is_some() {
            return Problem::unknown_at("kind", &block.kind, self.kinds());
        }
        match block.name.text().split_once('/').map(|(owner, _)| Key::of(owner)) {
            Some(owner) => {
                let is_theirs = |path: &String| path.split_once('/').is_some_and(|(name, _)| owner.is(name));
                if paths.iter().any(is_theirs) {
                    paths.retain(is_theirs);
                }
            }
            None => paths = paths.iter().filter_map(|path| path.rsplit('/').next()).map(str::to_owned).collect(),
        }
        let mut problem = Problem::unknown_at(block.kind.text(), &block.name, paths);
        problem.message = format!("no {} is named \"{}\"", block.kind.text(), block.name.text());
        problem
    }
}
