//! Applies each layer's declarations, `change`s, `remove`s and `set`s, before any has a type.

use rustc_hash::FxHashMap;

use super::draft::{Accents, Awaited, Draft, Drafts, Verb, Written};
use super::newer_words::{gives_way, withdraw_taken};
use super::own_fields::OwnFields;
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
    /// Each layer, as a message names it.
    titles: Vec<String>,
    /// The one whose items are being applied.
    layer: usize,
    own_fields: OwnFields,
    /// The place in `settings` of each option's latest.
    latest_settings: FxHashMap<Key, usize>,
    /// The name of everything declared so far, in order.
    declared: Vec<Key>,
}

impl Merge {
    pub fn add_layer(&mut self, name: &str, role: Role, items: Vec<Item>) {
        self.layer = self.layers.len();
        self.layers.push((name.to_owned(), role));
        self.own_fields.note(&items);
        self.titles.push(match items.iter().find_map(as_header) {
            Some(header) => format!("the {} \"{}\" ({name})", header.kind.text(), header.name.text()),
            None => name.to_owned(),
        });
        let mut drafts = std::mem::take(&mut self.drafts);
        let mut early = Vec::new();
        for item in items {
            match item {
                Item::Change(_) | Item::Remove(_) if self.problems.is_full() => {}
                // What it changes may be in a file of this layer that sorts later.
                Item::Change(ref block) | Item::Remove(ref block)
                    if drafts.routes_to(block, Accents::Count).is_empty()
                        && drafts.variation_along(&block.name).is_none() =>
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
        withdraw_taken(&mut drafts, self.layer);
        self.drafts = drafts;
    }

    fn written(&self, (verb, name): (Verb, Span), value: Span) -> Written {
        Written { key: Key::of(name.text()), name, verb, value, layer: self.layer, is_taken_over: false }
    }

    fn set(&mut self, setting: Field) {
        let setting = self.written((Verb::Set, setting.name), setting.value);
        if let Some(at) = self.latest_settings.insert(setting.key.clone(), self.settings.len()) {
            let earlier = self.settings[at].clone();
            self.warn_of_clash(setting.name.text(), (earlier.layer, &earlier.value), &setting.value);
        }
        self.settings.push(setting);
    }

    fn warn_of_clash(&mut self, what: &str, (layer, earlier): (usize, &Span), later: &Span) {
        if let ((first, Role::Pack), (second, Role::Pack)) = (&self.layers[layer], &self.layers[self.layer])
            && layer != self.layer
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
            Item::Change(block) => self.change_or_remove(drafts, owner, block, true),
            Item::Remove(block) => self.change_or_remove(drafts, owner, block, false),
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
        let is_making_way = |slot: &usize| drafts.get(*slot).is_some_and(|it| gives_way(it, self.layer));
        if let Some(slot) = drafts.slot(&kind, block.name.text()).filter(is_making_way) {
            drafts.remove(slot);
        }
        if let Some(first) = drafts.slot(&kind, block.name.text()).and_then(|slot| drafts.get(slot)) {
            let title = format!("{} \"{}\"", block.kind.text(), block.name.text());
            if first.layer != self.layer && [first.layer, self.layer].iter().all(|&it| self.layers[it].1 == Role::Pack)
            {
                return match first.is_declared_by(&block) {
                    true => Ok(()),
                    false => Err(clash(
                        &title,
                        (&self.titles[first.layer], &first.name),
                        (&self.titles[self.layer], &block.name),
                    )),
                };
            }
            return Err(Problem::new(format!("{title} is declared twice"))
                .at(&block.name, "declared again here")
                .at(&first.name, "first declared here")
                .help(format!("to alter it, write `change {title} {{ ... }}`")));
        }
        let mut draft = Draft {
            kind: block.kind,
            name: block.name,
            layer: self.layer,
            fields: Vec::new(),
            handlers: Vec::new(),
            children: Drafts::default(),
            steps: Vec::new(),
            like: None,
            model: None,
            is_taken_over: false,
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
        self.note_model(draft, &items);
        let mut children = std::mem::take(&mut draft.children);
        for item in items {
            match item {
                Item::Field(field) if self.own_fields.is_like(&draft.kind, &field.name) => {}
                Item::Field(field) => {
                    draft.fields.push(self.written(self.own_fields.verb(&draft.kind, &field.name), field.value))
                }
                Item::Handler(handler) => draft.handlers.push(handler),
                other => self.nested(&mut children, Some(draft), other),
            }
        }
        draft.children = children;
    }

    /// A `like` counts for all of its block, wherever in that it stands.
    fn note_model(&mut self, draft: &mut Draft, items: &[Item]) {
        let fields = items.iter().filter_map(|item| if let Item::Field(field) = item { Some(field) } else { None });
        let likes: Vec<&Field> = fields.filter(|field| self.own_fields.is_like(&draft.kind, &field.name)).collect();
        match likes.as_slice() {
            [] => {}
            [like] if like.value.text().is_empty() => {
                let label = format!("name another {} on this line", draft.kind.text());
                self.problems.push(Problem::new("`like` has no value").at(&like.name, label));
            }
            [like] => {
                draft.like = Some(like.value.unquoted());
                draft.children.awaited.get_or_insert_default();
            }
            [first, again, ..] => self.problems.push(
                Problem::new("`like` is given twice")
                    .at(&again.name, "again here")
                    .at(&first.name, "first here")
                    .help("a thing follows one other"),
            ),
        }
    }

    /// Inside a variation, what only its model can have must wait for that.
    fn change_or_remove(
        &mut self,
        drafts: &mut Drafts,
        owner: Option<&Draft>,
        block: Block,
        is_a_change: bool,
    ) -> Result<(), Problem> {
        let wrap = if is_a_change { Item::Change } else { Item::Remove };
        let layer = self.layer;
        let wait = |inside: &mut Drafts, block: Block, is_optional: bool| {
            inside
                .awaited
                .iter_mut()
                .for_each(|list| list.push(Awaited { item: wrap(block.clone()), layer, is_optional }));
        };
        let is_absent = drafts.routes_to(&block, Accents::Ignored).is_empty();
        if let Some((route, name)) = drafts.variation_along(&block.name).filter(|_| is_absent) {
            wait(drafts.inside(&route), Block { name, ..block }, false);
            return Ok(());
        }
        let route = drafts.locate(&block)?;
        if !is_a_change {
            let removed = owner.into_iter().chain(drafts.along(&route)).collect::<Vec<_>>();
            self.removals.add(&removed, (layer, &self.titles[layer]), &block.whole);
            // It may have stood in the place of a namesake in the model, which must not come back.
            let name = removed[removed.len() - 1].name.clone();
            wait(drafts.inside(&route[..route.len() - 1]), Block { name, ..block.clone() }, true);
        }
        self.alter(drafts, &route, is_a_change.then_some(block.items));
        Ok(())
    }

    /// Applies one of a variation's differences to what it has taken over.
    pub(super) fn apply_awaited(&mut self, taken_over: &mut Drafts, variation: &Draft, awaited: Awaited) {
        let (Item::Change(block) | Item::Remove(block)) = &awaited.item else { return };
        // A later layer is free to take from the model what the variation alters.
        let is_moot = taken_over.routes_to(block, Accents::Ignored).is_empty()
            && (awaited.is_optional
                || self.removals.is_removed_after(awaited.layer, block.kind.text(), block.name.text()));
        if !is_moot {
            self.layer = awaited.layer;
            self.nested(taken_over, Some(variation), awaited.item);
        }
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
                Item::Field(field) if self.own_fields.verb(&draft.kind, &field.name).0 == Verb::Set => {
                    let key = Key::of(field.name.text());
                    let is_a_change = |old: &&Written| old.key == key && old.layer != draft.layer && !old.is_taken_over;
                    if let Some(old) = draft.fields.iter().find(is_a_change) {
                        let what = format!("{}: {}", draft.name.text(), field.name.text());
                        self.warn_of_clash(&what, (old.layer, &old.value), &field.value);
                    }
                    draft.fields.retain(|old| old.key != key);
                }
                Item::Handler(handler) => draft.handlers.retain(|old| !handler.takes_the_place_of(old)),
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

/// Two packs that need know nothing of each other have used one name. Each is given with its title.
fn clash(thing: &str, (first, earlier): (&str, &Span), (second, later): (&str, &Span)) -> Problem {
    Problem::new(format!("{thing} is declared twice, and differently: by {first} and by {second}"))
        .at(later, "declared again here")
        .at(earlier, "first declared here")
        .help(format!(
            "to keep the two apart, rename it throughout one pack\n\
             to have both use the second, put a pack between them that says `remove {thing}`\n\
             if the second was meant to alter the first, write `change {thing} {{ ... }}` in it"
        ))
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
