//! Finding things by name, and reading their fields.

use std::ops::Index;
use std::sync::Arc;

use super::{Entry, Layer, Ruleset, Thing, ThingId, Value};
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
        found.ok_or_else(|| Problem::unknown("kind", name, self.kinds.iter().map(|kind| &kind.name)))
    }

    pub fn of_kind(&self, kind: usize) -> &[ThingId] {
        &self.by_kind[kind]
    }

    pub fn all(&self, kind: &str) -> &[ThingId] {
        self.kind(kind).map_or(&[], |kind| self.of_kind(kind))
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

    /// Whether it is a fighter or of a kind that a system declares, and not part of the machinery.
    pub fn is_content(&self, id: ThingId) -> bool {
        !self.is_core_kind(self[id].kind) || self.is_a(id, "fighter")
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
        let holds = |layer: &Layer| layer.rules.iter().any(|file| Arc::ptr_eq(file, &written.source));
        self.recipe.layers.iter().position(holds)
    }

    /// The thing that has exactly this [`Ruleset::path`].
    pub fn at_path(&self, kind: &str, path: &str) -> Option<ThingId> {
        let key = Key::of(path);
        self.all(kind).iter().copied().find(|&id| key.is(&self.path(id)))
    }

    /// `Owner/Name`, or just the name of a thing that stands alone.
    pub fn path(&self, id: ThingId) -> String {
        self[id]
            .owner
            .map_or_else(|| self.name(id).to_owned(), |owner| format!("{}/{}", self.path(owner), self.name(id)))
    }

    /// `kind "Owner/Name"`
    pub fn title(&self, id: ThingId) -> String {
        format!("{} \"{}\"", self.kind_name(id), self.path(id))
    }

    /// Everything of a kind that answers to a name or to an `Owner/Name`.
    pub fn matching(&self, kind: usize, name: &str) -> Vec<ThingId> {
        let named = |name: &str| self.by_name.get(&(kind, Key::of(name))).into_iter().flatten().copied();
        let mut found: Vec<ThingId> = named(name).collect();
        if let (true, Some((owner, rest))) = (found.is_empty(), name.split_once('/')) {
            found.extend(named(rest).filter(|&id| self[id].owner.is_some_and(|it| self.answers_to(it, owner))));
        }
        found
    }

    pub fn answers_to(&self, id: ThingId, name: &str) -> bool {
        self.by_name.get(&(self[id].kind, Key::of(name))).is_some_and(|ids| ids.contains(&id))
    }

    pub fn find(&self, kind: &str, name: &str) -> Option<ThingId> {
        self.matching(self.kind(kind)?, name).first().copied()
    }

    /// The one thing with this name, or an error that suggests what was meant.
    pub fn require(&self, kind: &str, name: &str) -> Result<ThingId, Problem> {
        let kind = self.require_kind(kind)?;
        self.only(kind, name)
            .unwrap_or_else(|| Err(Problem::unknown(&self.kinds[kind].name, name, self.choices(kind, name))))
    }

    /// As [`Ruleset::require`], for a fighter whom a person has named.
    pub fn require_fighter(&self, name: &str) -> Result<ThingId, Problem> {
        self.require("fighter", name).map_err(|it| it.note("a fighter from a file needs `--with FILE`"))
    }

    /// As [`Ruleset::require`], for a name written in a file.
    pub fn require_at(&self, kind: usize, name: &Span) -> Result<ThingId, Problem> {
        match self.only(kind, name.text()) {
            Some(found) => found.map_err(|problem| problem.at(name, "whose?")),
            None => Err(Problem::unknown_at(&self.kinds[kind].name, name, self.choices(kind, name.text()))),
        }
    }

    fn only(&self, kind: usize, name: &str) -> Option<Result<ThingId, Problem>> {
        let found = self.matching(kind, name);
        if let Some(&alone) = found.iter().find(|&&id| found.len() == 1 || self[id].owner.is_none()) {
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

    pub fn entries(&self, id: ThingId, field: &str) -> &[Entry] {
        let fields = &self.kinds[self[id].kind].fields;
        let at = fields.iter().position(|def| def.name.eq_ignore_ascii_case(field));
        at.and_then(|at| self[id].fields.get(at)).map_or(&[], Vec::as_slice)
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

    pub fn system_name(&self) -> &str {
        self.system().map_or("", |system| self.name(system))
    }
}
