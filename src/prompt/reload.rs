//! Noticing that the files of the system or of a pack have been edited.

use super::line::Line;
use super::state::{CommandResult, Prompt};
use super::watch::{Watch, bundled};
use crate::packs::Library;
use crate::ruleset::{Layer, Role};
use crate::text::{Problems, listed};

pub(super) fn read_again(layer: &Layer, library: Library) -> Result<Layer, Problems> {
    if layer.role == Role::System { library.system(&layer.name) } else { library.pack(&layer.name) }
        .map(|bundle| bundle.layer)
}

impl Prompt {
    /// A broken edit is reported once, and leaves the rules and the match as they were.
    pub fn notice_edits(&mut self) {
        let mut edited = Vec::new();
        for layer in bundled(self.session.rulebook()) {
            if let Some((_, seen)) = self.watch.0.iter_mut().find(|(name, _)| *name == layer.name) {
                let now = read_again(layer, Library(&*self.host));
                if std::mem::replace(seen, now.clone()) != now {
                    edited.push(layer.name.clone());
                }
            }
        }
        if !edited.is_empty()
            && let Err(problems) = self.apply_files(&format!("{} has changed.", listed(&edited, "and")))
        {
            self.out.report(&problems);
            self.out.say(&format!(
                "{} has changed, but cannot be used. The rules are as they were.",
                listed(&edited, "and")
            ));
        }
    }

    pub(super) fn reload(&mut self, _: &Line) -> CommandResult {
        let read =
            bundled(self.session.rulebook()).map(|layer| (layer.name.clone(), read_again(layer, Library(&*self.host))));
        self.watch = Watch(read.collect());
        self.apply_files("Reloaded.")
    }

    fn apply_files(&mut self, news: &str) -> CommandResult {
        let mut rulebook = self.session.rulebook().clone();
        for (name, layer) in &self.watch.0 {
            if bundled(&rulebook).any(|layer| layer.name == *name) {
                self.library().add_pack(&mut rulebook.base, layer.as_ref().map_err(Problems::clone)?)?;
            }
        }
        if rulebook == *self.session.rulebook() {
            self.out.say("The files of the system and its packs match the rules in play.");
            self.warn_of_missing(&[]);
            return Ok(());
        }
        let before = self.session.rulebook().clone();
        self.change_rules(rulebook, news)?;
        self.watch.note_gains(&before, self.session.rulebook());
        Ok(())
    }
}
