//! The systems and packs whose files are watched for edits.

use crate::ruleset::{Layer, Role};
use crate::session::Rulebook;
use crate::text::Problems;

/// What each system or pack was when it was last read, whether or not that could be used.
#[derive(Default)]
pub struct Watch(pub Vec<(String, Result<Layer, Problems>)>);

impl Watch {
    pub fn of(rulebook: &Rulebook) -> Self {
        let mut watch = Self::default();
        bundled(rulebook).for_each(|layer| watch.note(layer));
        watch
    }

    /// Starts watching whatever `after` has gained.
    pub fn note_gains(&mut self, before: &Rulebook, after: &Rulebook) {
        bundled(after).filter(|layer| !before.base.layers.contains(layer)).for_each(|layer| self.note(layer));
    }

    pub fn note(&mut self, layer: &Layer) {
        self.0.retain(|(name, _)| *name != layer.name);
        self.0.push((layer.name.clone(), Ok(layer.clone())));
    }
}

pub fn bundled(rulebook: &Rulebook) -> impl Iterator<Item = &Layer> {
    rulebook.layers(Role::System).chain(rulebook.layers(Role::Pack))
}
