//! Applies each layer's declarations, `change`s, `remove`s and `set`s, before any has a type.

use rustc_hash::FxHashMap;

use super::recipe::Role;
use crate::syntax::{Block, Field, Handler, Item, Table};
use crate::text::{Key, Problem, Problems, Span, listed};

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

    fn slot(&self, kind: &Key, name: &str) -> Option<usize> {
        self.by_name.get(&(kind.clone(), Key::of(name))).copied()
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

    fn routes_to(&self, block: &Block) -> Vec<Vec<usize>> {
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
    fn locate(&mut self, block: &Block) -> Result<(&mut Drafts, usize), Problem> {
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

/// What the layers so far add up to.
#[derive(Default)]
pub struct Merge {
    pub drafts: Drafts,
    pub settings: Vec<Written>,
    pub problems: Problems,
    layers: Vec<(String, Role)>,
}

impl Merge {
    pub fn add_layer(&mut self, name: &str, role: Role, items: Vec<Item>) {
        self.layers.push((name.to_owned(), role));
        let mut drafts = std::mem::take(&mut self.drafts);
        let mut early = Vec::new();
        for item in items {
            match item {
                // What it changes may be in a file of this layer that sorts later.
                Item::Change(ref block) | Item::Remove(ref block) if drafts.routes_to(block).is_empty() => {
                    early.push(item)
                }
                Item::Set(setting) => self.set(setting),
                Item::Field(field) => self.problems.push(
                    Problem::new(format!("the field `{}` belongs to nothing", field.name.text()))
                        .at(&field.name, "outside any braces")
                        .help("look for a `}` too many above; an option is set with `set name = value`"),
                ),
                Item::Handler(handler) => self.problems.push(
                    Problem::new("a handler belongs to nothing")
                        .at(&handler.event, "outside any braces")
                        .help("put it inside `rule \"Name\" { ... }`"),
                ),
                other => self.nested(&mut drafts, other),
            }
        }
        early.into_iter().for_each(|item| self.nested(&mut drafts, item));
        self.drafts = drafts;
    }

    fn layer(&self) -> usize {
        self.layers.len() - 1
    }

    fn written(&self, field: Field) -> Written {
        Written { key: Key::of(field.name.text()), name: field.name, value: field.value, layer: self.layer() }
    }

    fn set(&mut self, setting: Field) {
        let setting = self.written(setting);
        if let Some(earlier) = self.settings.iter().rfind(|earlier| earlier.key == setting.key).cloned() {
            self.warn_of_clash(setting.name.text(), (earlier.layer, &earlier.value), &setting.value);
        }
        self.settings.push(setting);
    }

    fn warn_of_clash(&mut self, what: &str, (layer, earlier): (usize, &Span), later: &Span) {
        if let ((first, Role::Pack), (second, Role::Pack)) = (&self.layers[layer], &self.layers[self.layer()])
            && layer != self.layer()
        {
            let message = format!("{first} and {second} both change `{what}`");
            self.problems.push(Problem::new(message).at(later, "this one wins").at(earlier, "overridden").warning());
        }
    }

    fn nested(&mut self, drafts: &mut Drafts, item: Item) {
        let result = match item {
            Item::Declare(block) => self.declare(drafts, block),
            Item::Table(table) => self.table(drafts, table),
            Item::Change(block) => drafts.locate(&block).map(|(drafts, slot)| {
                if let Some(draft) = &mut drafts.slots[slot] {
                    self.change(draft, block.items);
                }
            }),
            Item::Remove(block) => drafts.locate(&block).map(|(drafts, slot)| {
                if let Some(draft) = drafts.slots[slot].take() {
                    drafts.by_name.remove(&(Key::of(draft.kind.text()), Key::of(draft.name.text())));
                }
            }),
            Item::Set(setting) => {
                Err(Problem::new("`set` belongs outside any braces").at(&setting.whole, "move this out"))
            }
            Item::Field(_) | Item::Handler(_) | Item::Comment(_) => Ok(()),
        };
        self.problems.keep(result);
    }

    fn declare(&mut self, drafts: &mut Drafts, block: Block) -> Result<(), Problem> {
        let (kind, name) = (Key::of(block.kind.text()), Key::of(block.name.text()));
        if name.as_str().is_empty() {
            return Err(Problem::new(format!("this {} has no name", block.kind.text())).at(&block.whole, "name it"));
        }
        if let Some(first) = drafts.slot(&kind, block.name.text()).and_then(|slot| drafts.slots[slot].as_ref()) {
            let title = format!("{} \"{}\"", block.kind.text(), block.name.text());
            return Err(Problem::new(format!("{title} is declared twice"))
                .at(&block.name, "declared again here")
                .at(&first.name, "first declared here")
                .help(format!("to alter it, write `change {title} {{ ... }}`")));
        }
        let mut draft = Draft {
            kind: block.kind,
            name: block.name,
            layer: self.layer(),
            fields: Vec::new(),
            handlers: Vec::new(),
            children: Drafts::default(),
            steps: Vec::new(),
        };
        if kind.as_str() == "scenario" {
            draft.steps = block.items;
        } else {
            self.fill(&mut draft, block.items);
        }
        drafts.by_name.insert((kind, name), drafts.slots.len());
        drafts.slots.push(Some(draft));
        Ok(())
    }

    fn fill(&mut self, draft: &mut Draft, items: Vec<Item>) {
        for item in items {
            match item {
                Item::Field(field) => draft.fields.push(self.written(field)),
                Item::Handler(handler) => draft.handlers.push(handler),
                other => self.nested(&mut draft.children, other),
            }
        }
    }

    /// Drops the fields and handlers that `items` name, and only those, then adds the new ones.
    fn change(&mut self, draft: &mut Draft, items: Vec<Item>) {
        for item in &items {
            match item {
                Item::Field(field) => {
                    let key = Key::of(field.name.text());
                    if let Some(old) = draft.fields.iter().find(|old| old.key == key && old.layer != draft.layer) {
                        let what = format!("{}: {}", draft.name.text(), field.name.text());
                        self.warn_of_clash(&what, (old.layer, &old.value), &field.value);
                    }
                    draft.fields.retain(|old| old.key != key);
                }
                Item::Handler(handler) => {
                    let event = Key::of(handler.event.text());
                    draft.handlers.retain(|old| old.replaces != handler.replaces || !event.is(old.event.text()));
                }
                _ => {}
            }
        }
        self.fill(draft, items);
    }

    fn table(&mut self, drafts: &mut Drafts, table: Table) -> Result<(), Problem> {
        let mut rows = table.rows.into_iter().filter(|row| !row.iter().all(is_blank_or_ruled));
        let Some(header) = rows.next() else { return Ok(()) };
        let Some(name_column) = header.iter().position(|cell| Key::of(cell.unquoted().text()).as_str() == "name")
        else {
            return Err(Problem::new("this table has no `name` column")
                .at(&row_span(&header), "the first row names the fields")
                .help("start with a row such as `name | cost | effect`"));
        };
        for row in rows {
            let declared =
                row_block(&table.kind, &header, name_column, &row).and_then(|block| self.declare(drafts, block));
            self.problems.keep(declared);
        }
        Ok(())
    }
}

/// An empty cell, or the `---` that Markdown puts under a header.
fn is_blank_or_ruled(cell: &Span) -> bool {
    cell.text().chars().all(|letter| matches!(letter, '-' | ':'))
}

fn row_span(row: &[Span]) -> Span {
    Span { end: row[row.len() - 1].end, ..row[0].clone() }
}

fn row_block(kind: &Span, header: &[Span], name_column: usize, row: &[Span]) -> Result<Block, Problem> {
    let mut items = Vec::new();
    for (column, cell) in
        row.iter().enumerate().filter(|(column, cell)| *column != name_column && !cell.text().is_empty())
    {
        let Some(name) = header.get(column).filter(|name| !name.text().is_empty()) else {
            return Err(Problem::new("this row has more cells than the table has columns")
                .at(cell, "no column for this")
                .help("put quotes around a cell that holds a `|`"));
        };
        items.push(Item::Field(Field { name: name.unquoted(), value: cell.clone(), whole: cell.clone() }));
    }
    let name = row.get(name_column).map_or_else(|| row[0].slice(0..0), Span::unquoted);
    Ok(Block { kind: kind.clone(), name, items, whole: row_span(row) })
}
