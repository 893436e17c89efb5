//! Finding things by name, and reading their fields.

use std::ops::Index;
use std::sync::Arc;

use itertools::Itertools;

use super::draft::Verb;
use super::schema::FieldDef;
use super::{Entry, Layer, Role, Ruleset, Thing, ThingId, Value};
use crate::text::{Key, Problem, Span, listed};

impl Index<ThingId> for Ruleset {
    type Output = Thing;

    fn index(&self, id: ThingId) -> &Thing {
        &self.things[id.0]
    }
}

impl Ruleset {
    pub fn ids(&self) -> impl Iterator<Item = ThingId> + use<> {
        (0..self.things.len()).map(ThingId)
    }

    pub fn kind(&self, name: &str) -> Option<usize> {
        self.kind_by_name.get(&Key::of(name)).copied()
    }

    /// The kind that a person typed, in the singular or the plural.
    pub fn require_kind(&self, name: &str) -> Result<usize, Problem> {
        let found = self.kind(name).or_else(|| ["s", "es"].iter().find_map(|end| self.kind(name.strip_suffix(end)?)));
        let found = found.or_else(|| self.kind(self.name(self.find("kind", name)?)));
        found.ok_or_else(|| Problem::unknown("kind", name, self.kinds.iter().map(|kind| &kind.name)))
    }

    pub fn of_kind(&self, kind: usize) -> &[ThingId] {
        &self.by_kind[kind]
    }

    pub fn all(&self, kind: &str) -> &[ThingId] {
        self.kind(kind).map_or(&[], |kind| self.of_kind(kind))
    }

    /// Every other fighter.
    pub fn foes_of(&self, fighter: ThingId) -> impl Iterator<Item = ThingId> + use<'_> {
        self.all("fighter").iter().copied().filter(move |&it| it != fighter)
    }

    pub fn names(&self, kind: &str) -> impl Iterator<Item = &str> + use<'_> {
        self.all(kind).iter().map(|&id| self.name(id))
    }

    pub fn name(&self, id: ThingId) -> &str {
        self[id].name.text()
    }

    pub fn kind_name(&self, id: ThingId) -> &str {
        &self.kinds[self[id].kind].name
    }

    pub fn is_a(&self, id: ThingId, kind: &str) -> bool {
        self.kinds[self[id].kind].key.is(kind)
    }

    /// Whether the kind is one that the engine itself reads.
    pub fn is_core_kind(&self, kind: usize) -> bool {
        self.core_kinds[kind]
    }

    /// Whether it is a fighter, a card or of a kind that a system declares, and not part of the machinery.
    pub fn is_content(&self, id: ThingId) -> bool {
        !self.is_core_kind(self[id].kind) || self.is_a(id, "fighter") || self.is_card(id)
    }

    /// Whether it is the core's `design`, and not a game's own kind of that name.
    pub fn is_design(&self, id: ThingId) -> bool {
        self.is_a(id, "design") && self.is_core_kind(self[id].kind)
    }

    /// Whether its author has asked for no warnings about it.
    pub fn is_quiet(&self, id: ThingId) -> bool {
        std::iter::successors(Some(id), |&it| self[it].owner).any(|it| self.flag(it, "quiet"))
    }

    /// Whether an entry's origin is the `default` of one of the thing's fields.
    pub fn is_default(&self, id: ThingId, origin: &Span) -> bool {
        let mut defaults = self.kinds[self[id].kind].fields.iter().filter_map(|def| def.default.as_ref());
        defaults.any(|it| it.source == origin.source && (it.start..=it.end).contains(&origin.start))
    }

    /// The layer that some text is in.
    pub fn layer_of(&self, written: &Span) -> Option<usize> {
        let holds = |layer: &Layer| layer.rules.iter().any(|file| Arc::ptr_eq(file, &written.in_a_file().source));
        self.recipe.layers.iter().position(holds)
    }

    /// The thing that has exactly this [`Ruleset::path`].
    pub fn at_path(&self, kind: &str, path: &str) -> Option<ThingId> {
        let (kind, key) = (self.kind(kind)?, Key::of(path));
        let is_it = |&id: &ThingId| key.is(&self.path(id));
        let quickly = self.matching(kind, path).into_iter().find(is_it);
        quickly.or_else(|| self.of_kind(kind).iter().copied().find(is_it))
    }

    /// `Owner/Name`, or just the name of a thing that stands alone.
    pub fn path(&self, id: ThingId) -> String {
        self[id]
            .owner
            .map_or_else(|| self.name(id).to_owned(), |owner| format!("{}/{}", self.path(owner), self.name(id)))
    }

    /// A thing, and all that is declared inside it.
    pub fn family(&self, id: ThingId) -> Vec<ThingId> {
        [id].into_iter().chain(self[id].children.iter().flat_map(|&child| self.family(child))).collect()
    }

    /// The things that are like this one, at first hand or not. What is changed in it may change in them.
    pub fn followers(&self, id: ThingId) -> impl Iterator<Item = ThingId> + use<'_> {
        let follows =
            move |&other: &ThingId| std::iter::successors(self[other].model, |&it| self[it].model).contains(&id);
        self.of_kind(self[id].kind).iter().copied().filter(follows)
    }

    /// `kind "Owner/Name"`
    pub fn title(&self, id: ThingId) -> String {
        format!("{} \"{}\"", self.kind_name(id), self.path(id))
    }

    /// Everything of a kind that answers to a name or to an `Owner/Name`. Accents may be left out,
    /// but only where nothing has the name as written.
    pub fn matching(&self, kind: usize, name: &str) -> Vec<ThingId> {
        let key = Key::of(name);
        let found = self.closest(self.namesakes(kind, &key), &key);
        let Some((owner, rest)) = name.split_once('/').filter(|_| found.is_empty()) else { return found };
        let (owner, kinds) =
            (Key::of(owner), self.kinds[kind].inside.iter().filter_map(|it| self.kind_by_name.get(it)));
        let owners = kinds.flat_map(|&kind| self.namesakes(kind, &owner)).copied().collect::<Vec<_>>();
        self.closest(&owners, &owner).into_iter().flat_map(|owner| self.matching_inside(owner, kind, rest)).collect()
    }

    /// The same, among the things declared directly inside one owner.
    pub fn matching_inside(&self, owner: ThingId, kind: usize, name: &str) -> Vec<ThingId> {
        let key = Key::of(name);
        // What is inside a thing is numbered straight after it, so other owners' things need no look.
        let (all, last) = (self.namesakes(kind, &key), self[owner].children.last());
        let near = all[all.partition_point(|&id| id <= owner)..].iter().take_while(|&id| Some(id) <= last);
        self.closest(&near.copied().filter(|&id| self[id].owner == Some(owner)).collect::<Vec<_>>(), &key)
    }

    fn namesakes(&self, kind: usize, name: &Key) -> &[ThingId] {
        self.by_name.get(&(kind, name.unaccented())).map_or(&[], Vec::as_slice)
    }

    fn closest(&self, namesakes: &[ThingId], name: &Key) -> Vec<ThingId> {
        let exact: Vec<ThingId> = namesakes.iter().copied().filter(|&id| self[id].keys.contains(name)).collect();
        if exact.is_empty() { namesakes.to_vec() } else { exact }
    }

    /// Whether this is one of the thing's names, with its accents.
    pub fn answers_to(&self, id: ThingId, name: &str) -> bool {
        self[id].keys.contains(&Key::of(name))
    }

    /// The first thing with this name. One that differs in its accents counts only if no other does.
    pub fn find(&self, kind: &str, name: &str) -> Option<ThingId> {
        let found = self.matching(self.kind(kind)?, name);
        found.first().copied().filter(|&first| found.len() == 1 || self.is_spelt(first, name))
    }

    /// Whether a name, or the end of an `Owner/Name`, is the thing's own down to its accents.
    fn is_spelt(&self, id: ThingId, name: &str) -> bool {
        self.answers_to(id, name) || name.split_once('/').is_some_and(|(_, rest)| self.answers_to(id, rest))
    }

    /// The one thing with this name, or an error that suggests what was meant.
    pub fn require(&self, kind: &str, name: &str) -> Result<ThingId, Problem> {
        let kind = self.require_kind(kind)?;
        let unknown = || Problem::unknown(&self.kinds[kind].name, name, self.choices(kind, name));
        self.only(kind, name).unwrap_or_else(|| Err(self.removals.explain(unknown())))
    }

    /// As [`Ruleset::require`], for a fighter whom a person has named.
    pub fn require_fighter(&self, name: &str) -> Result<ThingId, Problem> {
        let advise =
            |it: Problem| if it.missing.is_some() { it.note("a fighter from a file needs `--with FILE`") } else { it };
        self.require("fighter", name).map_err(advise)
    }

    /// As [`Ruleset::require`], for a name written in a file.
    pub fn require_at(&self, kind: usize, name: &Span) -> Result<ThingId, Problem> {
        match self.only(kind, name.text()) {
            Some(found) => found.map_err(|problem| problem.at(name, "which?")),
            None => {
                let unknown = Problem::unknown_at(&self.kinds[kind].name, name, self.choices(kind, name.text()));
                Err(self.removals.explain(unknown))
            }
        }
    }

    fn only(&self, kind: usize, name: &str) -> Option<Result<ThingId, Problem>> {
        // A variation's copy does not make its model's name ambiguous.
        let found = self.matching(kind, name).into_iter().min_set_by_key(|&id| self[id].is_taken_over);
        let stands_alone = |id: ThingId| self[id].owner.is_none() && self.answers_to(id, name);
        if let Some(&alone) = found.iter().find(|&&id| found.len() == 1 || stands_alone(id)) {
            return Some(Ok(alone));
        }
        let paths = found.iter().map(|&id| format!("\"{}\"", self.path(id)));
        let message = format!("more than one {} is named \"{name}\"", self.kinds[kind].name);
        (!found.is_empty()).then(|| Err(Problem::new(message).help(format!("write {}", listed(paths, "or")))))
    }

    fn choices(&self, kind: usize, written: &str) -> Vec<String> {
        let shown = |&id: &ThingId| if written.contains('/') { self.path(id) } else { self.name(id).to_owned() };
        self.of_kind(kind).iter().map(shown).collect()
    }

    /// For each kind, the place of its field with this name.
    pub fn fields_named(&self, name: &Key) -> Vec<Option<usize>> {
        self.kinds.iter().map(|kind| kind.fields.iter().position(|def| def.key == *name)).collect()
    }

    /// The declaration of one of a kind's own fields.
    pub fn declared_field(&self, kind: usize, field: usize) -> Option<ThingId> {
        let (kind, key) = (self.find("kind", &self.kinds[kind].name)?, &self.kinds[kind].fields[field].key);
        self[kind].children.iter().copied().find(|&id| key.is(self.name(id)))
    }

    /// The field that a line is for, which may start with `add` or `remove`.
    pub fn field_def(&self, kind: &str, line: &str) -> Option<&FieldDef> {
        let named = |name: &str| self.kinds[self.kind(kind)?].fields.iter().find(|def| def.key.is(name));
        named(line).or_else(|| named(Verb::of(line.trim()).1))
    }

    pub fn entries(&self, id: ThingId, field: &str) -> &[Entry] {
        let fields = &self.kinds[self[id].kind].fields;
        let at = fields.iter().position(|def| def.name.eq_ignore_ascii_case(field));
        at.and_then(|at| self[id].fields.get(at)).map_or(&[], Vec::as_slice)
    }

    /// A field that the core may lack, or that may have given way to someone's own of that name.
    pub fn core_field(&self, id: ThingId, field: &str) -> Option<&Entry> {
        let mut defs = self.kinds[self[id].kind].fields.iter();
        let is_of_core = defs.any(|def| def.name == field && self.recipe.layers[def.layer].role == Role::Core);
        self.entries(id, field).first().filter(|_| is_of_core)
    }

    /// The same for an event.
    pub fn newer_event(&self, name: &str) -> Option<usize> {
        let event = self.find("event", name)?;
        (self.recipe.layers[self[event].layer].role == Role::Core).then_some(self[event].index)
    }

    pub fn field(&self, id: ThingId, field: &str) -> Option<&Value> {
        self.entries(id, field).first().map(|entry| &entry.value)
    }

    pub fn text(&self, id: ThingId, field: &str) -> Option<&str> {
        match self.field(id, field)? {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn number(&self, id: ThingId, field: &str) -> Option<i64> {
        match self.field(id, field)? {
            Value::Number(number) => Some(*number),
            _ => None,
        }
    }

    pub fn flag(&self, id: ThingId, field: &str) -> bool {
        matches!(self.field(id, field), Some(Value::Flag(true)))
    }

    /// The things that a field names. A pack can change a field's type, so their kind is checked.
    pub fn references(&self, id: ThingId, field: &str, kind: &str) -> impl Iterator<Item = ThingId> {
        self.entries(id, field).iter().filter_map(move |entry| match entry.value {
            Value::Thing(other) if self.is_a(other, kind) => Some(other),
            _ => None,
        })
    }

    /// A thing's help text, on one line.
    pub fn about(&self, id: ThingId) -> String {
        let lines: Vec<String> = self.entries(id, "about").iter().map(|entry| self.show(&entry.value)).collect();
        lines.join(" ")
    }

    /// The header of the system.
    pub fn system(&self) -> Option<ThingId> {
        self.all("system").first().copied()
    }

    pub fn system_title(&self) -> &str {
        self.system().and_then(|system| self.text(system, "title")).unwrap_or(self.system_name())
    }

    pub fn system_name(&self) -> &str {
        self.system().map_or("", |system| self.name(system))
    }
}
