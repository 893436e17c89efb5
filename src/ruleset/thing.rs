//! A declared thing of any kind, once its fields have types.

use std::rc::Rc;

use super::{Line, Listener, ThingId, Use, Value, worth, worth_of_lines};
use crate::syntax::Item;
use crate::text::{Key, Span};

#[derive(Debug, Clone)]
pub struct Thing {
    pub name: Span,
    /// Its name and its other names.
    pub keys: Vec<Key>,
    /// A hash of its kind and its path. It stays the same when other things are added or reordered.
    pub fingerprint: u64,
    pub kind: usize,
    /// Its place among the things of its kind.
    pub index: usize,
    pub layer: usize,
    pub owner: Option<ThingId>,
    /// What it follows: the thing that its `like` names, or its namesake in its owner's model.
    pub model: Option<ThingId>,
    /// Whether it came with its owner's model, and was not declared itself.
    pub is_taken_over: bool,
    pub children: Vec<ThingId>,
    /// What was given for each field of its kind: at most one entry, unless the field is a list.
    pub fields: Vec<Vec<Entry>>,
    /// The keywords of all its fields, with those that they imply and those derived on loading.
    pub uses: Rc<[Rc<Use>]>,
    /// What its own `rule` and its `cost` in values come to.
    pub lines: Vec<Rc<Line>>,
    /// Its own handlers, then those of its keywords.
    pub listeners: Vec<Listener>,
    /// The line that menus show for it, if a script has written one.
    pub summary: Option<String>,
    /// A scenario's items, in order.
    pub steps: Vec<Item>,
}

impl Thing {
    /// Those of its keywords, then its own.
    pub fn all_lines(&self) -> impl Iterator<Item = &Rc<Line>> {
        self.uses.iter().flat_map(|used| &used.lines).chain(&self.lines)
    }

    /// What it is worth to a bot, when it is played with these keywords.
    #[inline]
    pub fn worth_with(&self, uses: &[Rc<Use>]) -> i64 {
        worth(uses).saturating_add(worth_of_lines(&self.lines))
    }
}

/// One value of a field, and where it was written.
#[derive(Debug, Clone)]
pub struct Entry {
    pub value: Value,
    pub origin: Span,
}
