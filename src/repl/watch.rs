//! Noticing that the files of the system or of a pack have been edited.

use super::line::Line;
use super::{Outcome, Repl};
use crate::files::{self, Bundle};
use crate::ruleset::{Layer, Role};
use crate::session::Rulebook;
use crate::text::{Problems, listed};

/// What each system or pack was when it was last read, whether or not that could be used.
#[derive(Default)]
pub struct Watch(Vec<(String, Result<Layer, Problems>)>);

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

fn bundled(rulebook: &Rulebook) -> impl Iterator<Item = &Layer> {
    rulebook.layers(Role::System).chain(rulebook.layers(Role::Pack))
}

fn read_again(layer: &Layer) -> Result<Layer, Problems> {
    if layer.role == Role::System { Bundle::system(&layer.name) } else { Bundle::pack(&layer.name) }
        .map(|bundle| bundle.layer)
}

impl Repl {
    /// A broken edit is reported once, and leaves the rules and the match as they were.
    pub(super) fn notice_edits(&mut self) {
        let mut edited = Vec::new();
        for layer in bundled(self.session.rulebook()) {
            if let Some((_, seen)) = self.watch.0.iter_mut().find(|(name, _)| *name == layer.name) {
                let now = read_again(layer);
                if std::mem::replace(seen, now.clone()) != now {
                    edited.push(layer.name.clone());
                }
            }
        }
        if !edited.is_empty()
            && let Err(problems) = self.take_up_files(&format!("{} has changed.", listed(&edited, "and")))
        {
            self.console.report(&problems);
            self.console.say(&format!(
                "{} has changed, but cannot be used. The rules are as they were.",
                listed(&edited, "and")
            ));
        }
    }

    pub(super) fn reload(&mut self, _: &Line) -> Outcome {
        let read = bundled(self.session.rulebook()).map(|layer| (layer.name.clone(), read_again(layer)));
        self.watch = Watch(read.collect());
        self.take_up_files("Reloaded.")
    }

    fn take_up_files(&mut self, news: &str) -> Outcome {
        let mut rulebook = self.session.rulebook().clone();
        for (name, layer) in &self.watch.0 {
            if bundled(&rulebook).any(|layer| layer.name == *name) {
                files::add_pack(&mut rulebook.base, layer.as_ref().map_err(Problems::clone)?)?;
            }
        }
        if rulebook == *self.session.rulebook() {
            self.console.say("The files of the system and its packs match the rules in play.");
            return Ok(());
        }
        let before = self.session.rulebook().clone();
        self.change_rules(rulebook, news)?;
        self.watch.note_gains(&before, self.session.rulebook());
        Ok(())
    }
}
