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
    /// The name of its model, until it has been completed from that.
    pub like: Option<Span>,
    /// The path of its model, from then on.
    pub model: Option<String>,
    /// Whether it came with its owner's model, and was not declared itself.
    pub is_taken_over: bool,
}

impl Draft {
    pub fn written(&self, field: &str) -> Option<&Span> {
        self.fields.iter().find(|it| it.verb == Verb::Set && it.key.is(field)).map(|written| &written.value)
    }

    /// Whether a block says the very same, but for its `about`.
    pub fn is_declared_by(&self, block: &Block) -> bool {
        let words = |span: &Span| span.text().split_whitespace().join(" ");
        let fields = self.fields.iter().filter(|it| !it.key.is("about"));
        let fields =
            fields.map(|it| (it.key.clone(), words(&it.value))).sorted_by(|a, b| a.0.as_str().cmp(b.0.as_str()));
        let (mut its_fields, mut its_handlers) = (Vec::new(), Vec::new());
        for item in &block.items {
            match item {
                Item::Field(field) if Key::of("about").is(field.name.text()) => {}
                Item::Field(field) => its_fields.push((Key::of(field.name.text()), words(&field.value))),
                Item::Handler(handler) => its_handlers.push(words(&handler.whole)),
                Item::Comment(_) => {}
                _ => return false,
            }
        }
        its_fields.sort_by(|a, b| a.0.as_str().cmp(b.0.as_str()));
        let is_plain = self.like.is_none()
            && self.model.is_none()
            && self.steps.is_empty()
            && self.children.iter().next().is_none();
        is_plain && fields.eq(its_fields) && self.handlers.iter().map(|it| words(&it.whole)).eq(its_handlers)
    }

    /// The names in a list that is needed before fields have types. `split` cuts a line into them.
    pub fn names_in(&self, field: &str, split: impl Fn(&Span) -> Vec<Span>) -> Vec<Span> {
        let mut names: Vec<Span> = Vec::new();
        for line in self.fields.iter().filter(|it| it.key.as_str() == field) {
            let given = split(&line.value).into_iter().map(|name| name.unquoted());
            match line.verb {
                Verb::Remove => given.for_each(|gone| names.retain(|name| !Key::of(gone.text()).is(name.text()))),
                _ => names.extend(given),
            }
        }
        names
    }

    /// Its own name, then each `also`, both whole and cut at its commas.
    pub fn names(&self) -> impl Iterator<Item = Span> {
        let others = self.names_in("also", |line| [vec![line.clone()], other_names(line)].concat());
        [self.name.clone()].into_iter().chain(others.into_iter().dedup())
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
    pub verb: Verb,
    pub value: Span,
    pub layer: usize,
    /// Whether it is a model's line, in a variation.
    pub is_taken_over: bool,
}

/// What a line does to its field.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Set,
    Add,
    Remove,
}

impl Verb {
    /// The verb that a field's name starts with, and the rest of the name.
    pub fn of(name: &str) -> (Self, &str) {
        let (first, rest) = name.split_once(char::is_whitespace).unwrap_or_default();
        let verb = [Self::Add, Self::Remove].into_iter().find(|verb| first.eq_ignore_ascii_case(verb.word()));
        verb.map_or((Self::Set, name), |verb| (verb, rest.trim_start()))
    }

    pub fn word(self) -> &'static str {
        ["set", "add", "remove"][self as usize]
    }
}

/// A `change` or a `remove` of something that a variation has yet to take over from its model.
#[derive(Debug, Clone)]
pub struct Awaited {
    pub item: Item,
    pub layer: usize,
    /// Whether it is no mistake if the model has no such thing.
    pub is_optional: bool,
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
    /// Some, inside a variation that is not complete.
    pub awaited: Option<Vec<Awaited>>,
}

impl Drafts {
    pub fn iter(&self) -> impl Iterator<Item = &Draft> {
        self.slots.iter().flatten()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Draft> {
        self.slots.iter_mut().flatten()
    }

    pub fn with_slots(&self) -> impl Iterator<Item = (usize, &Draft)> {
        self.slots.iter().enumerate().filter_map(|(slot, draft)| Some((slot, draft.as_ref()?)))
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

    /// Adds a draft, in the place of its namesake if it has one.
    pub fn put(&mut self, draft: Draft) {
        let inner = draft.children.all_names();
        let slot = match self.slot(&Key::of(draft.kind.text()), draft.name.text()) {
            Some(slot) => {
                self.slots[slot] = Some(draft);
                slot
            }
            None => self.add(&Key::of(draft.name.text()), draft),
        };
        self.note_inside(slot, &inner);
    }

    fn all_names(&self) -> Vec<Key> {
        self.iter().flat_map(|it| [Key::of(it.name.text())].into_iter().chain(it.children.all_names())).collect()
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
        for draft in self.iter_mut() {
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

    pub fn at(&self, route: &[usize]) -> Option<&Draft> {
        self.along(route).pop()
    }

    /// What is inside the draft that a route leads to. With no route, these.
    pub fn inside(&mut self, route: &[usize]) -> &mut Self {
        route.iter().fold(self, |drafts, &slot| match drafts.slots[slot] {
            Some(ref mut draft) => &mut draft.children,
            None => unreachable!("a route passes only through drafts that are there"),
        })
    }

    pub fn path(&self, route: &[usize]) -> String {
        self.along(route).iter().map(|draft| draft.name.text()).join("/")
    }

    /// The innermost variation that a path leads into, as a route, and the rest of the path.
    pub fn variation_along(&self, path: &Span) -> Option<(Vec<usize>, Span)> {
        let inner = path.split_once("/").and_then(|(first, rest)| {
            let name = Key::of(first.text());
            let mut owners = self.named(&name, Accents::Count).chain(self.named(&name, Accents::Ignored));
            owners.find_map(|(slot, owner)| {
                let (route, rest) = owner.children.variation_along(&rest)?;
                Some(([vec![slot], route].concat(), rest))
            })
        });
        inner.or_else(|| self.awaited.as_ref().map(|_| (Vec::new(), path.clone())))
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
        self.locate_other(&block.kind, &block.name, &[])
    }

    /// The same by kind and name. What was `asking` or only taken over counts if nothing else has the name.
    pub fn locate_other(&self, kind: &Span, name: &Span, asking: &[usize]) -> Result<Vec<usize>, Problem> {
        let key = Key::of(kind.text());
        let mut routes = self.routes(&key, name.text(), Accents::Count);
        if routes.is_empty() {
            routes = self.routes(&key, name.text(), Accents::Ignored);
        }
        let is_second_best =
            |route: &&Vec<usize>| *route == asking || self.at(route).is_some_and(|it| it.is_taken_over);
        match routes.iter().min_set_by_key(is_second_best).as_slice() {
            [] => Err(self.nothing_named(kind, name)),
            [route] => Ok(route.to_vec()),
            routes => {
                let paths = routes.iter().map(|route| format!("\"{}\"", self.path(route)));
                Err(Problem::new(format!("more than one {} is named \"{}\"", kind.text(), name.text()))
                    .at(name, "which?")
                    .help(format!("write {}", listed(paths, "or"))))
            }
        }
    }

    fn nothing_named(&self, kind: &Span, name: &Span) -> Problem {
        let mut paths = self.paths(&Key::of(kind.text()));
        if paths.is_empty() && crate::text::nearest(kind.text(), self.kinds()).is_some() {
            return Problem::unknown_at("kind", kind, self.kinds());
        }
        match name.text().split_once('/').map(|(owner, _)| Key::of(owner)) {
            Some(owner) => {
                let is_theirs = |path: &String| path.split_once('/').is_some_and(|(name, _)| owner.is(name));
                if paths.iter().any(is_theirs) {
                    paths.retain(is_theirs);
                }
            }
            None => paths = paths.iter().filter_map(|path| path.rsplit('/').next()).map(str::to_owned).collect(),
        }
        let mut problem = Problem::unknown_at(kind.text(), name, paths);
        problem.message = format!("no {} is named \"{}\"", kind.text(), name.text());
        problem
    }
}
