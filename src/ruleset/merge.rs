//! Applies each layer's declarations, `change`s, `remove`s and `set`s, before any has a type.

use rustc_hash::FxHashMap;

use super::draft::{Accents, Draft, Drafts, Written};
use super::newer_words::{gives_way, withdraw_taken};
use super::recipe::{Role, as_header};
use super::removals::Removals;
use crate::syntax::{Block, Field, Item, Table, name_column, row_span};
use crate::text::{Key, Problem, Problems, Span};

/// What the layers so far add up to.
#[derive(Default)]
pub struct Merge {
    pub drafts: Drafts,
    pub settings: Vec<Written>,
    pub problems: Problems,
    pub removals: Removals,
    layers: Vec<(String, Role)>,
    /// The present layer, as a message names it.
    title: String,
    /// The place in `settings` of each option's latest.
    latest_settings: FxHashMap<Key, usize>,
    /// The name of everything declared so far, in order.
    declared: Vec<Key>,
}

impl Merge {
    pub fn add_layer(&mut self, name: &str, role: Role, items: Vec<Item>) {
        self.layers.push((name.to_owned(), role));
        self.title = match items.iter().find_map(as_header) {
            Some(header) => format!("the {} \"{}\" ({name})", header.kind.text(), header.name.text()),
            None => name.to_owned(),
        };
        let mut drafts = std::mem::take(&mut self.drafts);
        let mut early = Vec::new();
        for item in items {
            match item {
                Item::Change(_) | Item::Remove(_) if self.problems.is_full() => {}
                // What it changes may be in a file of this layer that sorts later.
                Item::Change(ref block) | Item::Remove(ref block)
                    if drafts.routes_to(block, Accents::Count).is_empty() =>
                {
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
                other => self.nested(&mut drafts, None, other),
            }
        }
        early.into_iter().for_each(|item| self.nested(&mut drafts, None, item));
        withdraw_taken(&mut drafts, self.layer());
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
        if let Some(at) = self.latest_settings.insert(setting.key.clone(), self.settings.len()) {
            let earlier = self.settings[at].clone();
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

    fn nested(&mut self, drafts: &mut Drafts, owner: Option<&Draft>, item: Item) {
        let result = match item {
            Item::Declare(block) => self.declare(drafts, block),
            Item::Table(table) => self.table(drafts, table),
            Item::Change(_) | Item::Remove(_) if self.problems.is_full() => Ok(()),
            Item::Change(block) => drafts.locate(&block).map(|route| self.alter(drafts, &route, Some(block.items))),
            Item::Remove(block) => drafts.locate(&block).map(|route| {
                let removed = owner.into_iter().chain(drafts.along(&route)).collect::<Vec<_>>();
                self.removals.add(&removed, &self.title, &block.whole);
                self.alter(drafts, &route, None);
            }),
            Item::Set(setting) => {
                Err(Problem::new("`set` belongs outside any braces").at(&setting.whole, "move this out"))
            }
            Item::Field(_) | Item::Handler(_) | Item::Comment(_) => Ok(()),
        };
        self.problems.keep(result.map_err(|problem| self.removals.explain(problem)));
    }

    fn declare(&mut self, drafts: &mut Drafts, block: Block) -> Result<(), Problem> {
        let (kind, name) = (Key::of(block.kind.text()), Key::of(block.name.text()));
        if name.as_str().is_empty() {
            return Err(Problem::new(format!("this {} has no name", block.kind.text())).at(&block.whole, "name it"));
        }
        let is_making_way = |slot: &usize| self.layer() > 0 && drafts.get(*slot).is_some_and(gives_way);
        if let Some(slot) = drafts.slot(&kind, block.name.text()).filter(is_making_way) {
            drafts.remove(slot);
        }
        if let Some(first) = drafts.slot(&kind, block.name.text()).and_then(|slot| drafts.get(slot)) {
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
        let earlier = self.declared.len();
        if kind.as_str() == "scenario" {
            draft.steps = block.items;
        } else {
            self.fill(&mut draft, block.items);
        }
        let slot = drafts.add(&name, draft);
        drafts.note_inside(slot, &self.declared[earlier..]);
        self.declared.push(name);
        Ok(())
    }

    fn fill(&mut self, draft: &mut Draft, items: Vec<Item>) {
        let mut children = std::mem::take(&mut draft.children);
        for item in items {
            match item {
                Item::Field(field) => draft.fields.push(self.written(field)),
                Item::Handler(handler) => draft.handlers.push(handler),
                other => self.nested(&mut children, Some(draft), other),
            }
        }
        draft.children = children;
    }

    /// Applies a `change` to what a route leads to. A `remove` has no `items`.
    fn alter(&mut self, drafts: &mut Drafts, route: &[usize], items: Option<Vec<Item>>) {
        let Some((&slot, deeper)) = route.split_first() else { return };
        let earlier = self.declared.len();
        match (drafts.get_mut(slot), items) {
            (Some(owner), items) if !deeper.is_empty() => self.alter(&mut owner.children, deeper, items),
            (Some(draft), Some(items)) => self.change(draft, items),
            _ => drafts.remove(slot),
        }
        drafts.note_inside(slot, &self.declared[earlier..]);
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
        let Some(name_column) = name_column(&header) else {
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
