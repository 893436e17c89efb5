//! Declared things before they have types, and finding the one that a `change` or `remove` names.

use itertools::Itertools;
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

impl Draft {
    pub fn written(&self, field: &str) -> Option<&Span> {
        self.fields.iter().find(|written| written.key.is(field)).map(|written| &written.value)
    }

    /// Its own name, then each `also`, both whole and cut at its commas.
    pub fn names(&self) -> impl Iterator<Item = Span> {
        let others = self.fields.iter().filter(|field| field.key.as_str() == "also");
        let others = others.flat_map(|field| [vec![field.value.clone()], other_names(&field.value)].concat());
        [self.name.clone()].into_iter().chain(others.dedup().map(|name| name.unquoted()))
    }
}

/// The names in one `also`. A keyword's is a phrase, whose blanks may hold commas of their own.
pub fn other_names(written: &Span) -> Vec<Span> {
    if written.text().contains('{') { vec![written.clone()] } else { written.split(',') }
}

/// A field or a `set`, and the layer that wrote it.
#[derive(Debug, Clone)]
pub struct Written {
    pub key: Key,
    pub name: Span,
    pub value: Span,
    pub layer: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Accents {
    Count,
    Ignored,
}

/// Things side by side, in the order declared.
#[derive(Debug, Clone, Default)]
pub struct Drafts {
    slots: Vec<Option<Draft>>,
    /// The slots that have had each name, less its accents.
    by_name: FxHashMap<Key, Vec<usize>>,
    /// The slots inside which something of each name has been declared, at any depth.
    by_inner_name: FxHashMap<Key, Vec<usize>>,
}

impl Drafts {
    pub fn iter(&self) -> impl Iterator<Item = &Draft> {
        self.slots.iter().flatten()
    }

    pub fn into_iter(self) -> impl Iterator<Item = Draft> {
        self.slots.into_iter().flatten()
    }

    pub fn slot(&self, kind: &Key, name: &str) -> Option<usize> {
        self.slots_of(kind, &Key::of(name), Accents::Count).next()
    }

    fn slots_of(&self, kind: &Key, name: &Key, accents: Accents) -> impl Iterator<Item = usize> {
        self.named(name, accents).filter(|(_, draft)| kind.is(draft.kind.text())).map(|(slot, _)| slot)
    }

    fn named(&self, name: &Key, accents: Accents) -> impl Iterator<Item = (usize, &Draft)> {
        let slots = self.by_name.get(&name.unaccented()).into_iter().flatten();
        let drafts = slots.filter_map(|&slot| Some((slot, self.get(slot)?)));
        drafts.filter(move |(_, draft)| accents == Accents::Ignored || name.is(draft.name.text()))
    }

    pub fn get(&self, slot: usize) -> Option<&Draft> {
        self.slots[slot].as_ref()
    }

    pub fn get_mut(&mut self, slot: usize) -> Option<&mut Draft> {
        self.slots[slot].as_mut()
    }

    pub fn add(&mut self, name: &Key, draft: Draft) -> usize {
        self.by_name.entry(name.unaccented()).or_default().push(self.slots.len());
        self.slots.push(Some(draft));
        self.slots.len() - 1
    }

    /// Records what has been declared inside a slot, so that a search looks only into likely owners.
    pub fn note_inside(&mut self, slot: usize, names: &[Key]) {
        names.iter().for_each(|name| self.by_inner_name.entry(name.unaccented()).or_default().push(slot));
    }

    pub fn remove(&mut self, slot: usize) {
        self.slots[slot] = None;
    }

    pub fn remove_all(&mut self, is_unwanted: impl Fn(&Draft) -> bool) {
        self.slots.iter_mut().filter(|slot| slot.as_ref().is_some_and(&is_unwanted)).for_each(|slot| *slot = None);
    }

    /// Visits every draft, at any depth.
    pub fn change_all(&mut self, change: &impl Fn(&mut Draft)) {
        for draft in self.slots.iter_mut().flatten() {
            change(draft);
            draft.children.change_all(change);
        }
    }

    /// The slots that lead to each thing that `path` could mean. The nearest meaning wins.
    fn routes(&self, kind: &Key, path: &str, accents: Accents) -> Vec<Vec<usize>> {
        let whole = Key::of(path);
        let here = self.slots_of(kind, &whole, accents).map(|slot| vec![slot]).collect_vec();
        if !here.is_empty() {
            return here;
        }
        let (first, rest) = path.split_once('/').map(|(first, rest)| (Key::of(first), rest)).unzip();
        let owners = first.iter().flat_map(|name| self.named(name, accents)).map(|(slot, _)| slot).collect_vec();
        let holders = first.iter().chain([&whole]).filter_map(|name| self.by_inner_name.get(&name.unaccented()));
        let mut routes = Vec::new();
        for &slot in owners.iter().chain(holders.flatten()).sorted().dedup() {
            let path = rest.filter(|_| owners.contains(&slot)).unwrap_or(path);
            let inner = self.get(slot).into_iter().flat_map(|owner| owner.children.routes(kind, path, accents));
            routes.extend(inner.map(|route| [vec![slot], route].concat()));
        }
        routes
    }

    pub fn routes_to(&self, block: &Block, accents: Accents) -> Vec<Vec<usize>> {
        self.routes(&Key::of(block.kind.text()), block.name.text(), accents)
    }

    /// The drafts that a route passes through, from the outermost.
    pub fn along<'a>(&'a self, route: &[usize]) -> Vec<&'a Draft> {
        let step = |drafts: &mut &'a Self, &slot: &usize| {
            let draft = drafts.get(slot)?;
            *drafts = &draft.children;
            Some(draft)
        };
        route.iter().scan(self, step).collect()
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

    /// The route to the one thing that `block` names.
    pub fn locate(&self, block: &Block) -> Result<Vec<usize>, Problem> {
        let mut routes = self.routes_to(block, Accents::Count);
        if routes.is_empty() {
            routes = self.routes_to(block, Accents::Ignored);
        }
        if routes.len() < 2 {
            return routes.pop().ok_or_else(|| self.nothing_named(block, &Key::of(block.kind.text())));
        }
        let path = |route: &Vec<usize>| self.along(route).iter().map(|draft| draft.name.text()).join("/");
        Err(Problem::new(format!("more than one {} is named \"{}\"", block.kind.text(), block.name.text()))
            .at(&block.name, "which?")
            .help(format!("write {}", listed(routes.iter().map(|route| format!("\"{}\"", path(route))), "or"))))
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
