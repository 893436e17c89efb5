//! What the editor and the forms ask as someone types.

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use serde_json::{Value, json};

use super::files::plain_name;
use super::form::{self, Draft};
use super::output::Shown;
use super::project::Project;
use super::units::Units;
use crate::editing::Words;
use crate::packs::check::{Base, Target};
use crate::packs::{self, Library, Storage};
use crate::prompt::CommandResult;
use crate::ruleset::{Layer, Role};
use crate::sheet::preview::{self, Preview};
use crate::text::{Problem, Problems, Source, Span, printable};

impl Project {
    /// Checks the pack or system that a file is part of, and brings the match up to date with the files.
    pub fn check(&mut self, file: &str) -> Result<Value, Problems> {
        let text = if file == self.own { self.own_text()? } else { self.worker.read_text(file.as_ref())? };
        let source = Source::new(file, &text);
        self.analysis.renew(self.target(&source));
        let is_in_play = self.follow_files(false).is_ok();
        let (problems, units) = (&self.analysis.problems, Units::of(&source.text));
        let is_here = |span: &Span| plain_name(span.source.name.as_ref()).is_some_and(|name| name == file);
        let diagnostic = |problem: &Problem| {
            let place = problem.labels.iter().find(|(span, _)| is_here(span));
            let message = printable(&problem.in_place(place.map(|(_, label)| label.as_str())));
            json!({ "range": place.map(|(span, _)| units.range(span)), "message": message, "is_warning": problem.is_warning })
        };
        Ok(json!({
            "text": source.text,
            "diagnostics": problems.iter().map(diagnostic).collect_vec(),
            "report": Shown::unless_empty(problems),
            "is_in_play": is_in_play,
            "form": (file == self.own).then(|| form::describe(&source, &self.analysis)),
        }))
    }

    fn target(&self, file: &Arc<Source>) -> Result<Target, Problems> {
        let (library, root) = (Library(&self.worker), file.name.split('/').next().unwrap_or_default());
        let mut recipe = self.prompt.rulebook_from_files(&self.own, false)?.recipe();
        if !self.worker.exists(root.as_ref()) {
            let layer = Layer { role: Role::Pack, ..Layer::of_file(file) };
            recipe.put(layer.clone(), None);
            return Ok(Target { bundle: packs::Bundle { layer, tests: Vec::new() }, recipe });
        }
        match recipe.layers.iter().find(|layer| plain_name(layer.name.as_ref()).is_some_and(|name| name == root)) {
            Some(layer) => Ok(Target { bundle: library.any(&layer.name)?, recipe }),
            None => {
                let candidates = &[self.session().rulebook().system().to_owned()];
                Base { library, system: None, candidates, packs: &[], settings: &[] }.place(library.any(root)?)
            }
        }
    }

    pub fn complete(&self, file: &str, text: &str, at: u32) -> Value {
        let (source, is_script) = (Source::new("", text), packs::has_extension(Path::new(file), "rhai"));
        let offset = source.text.floor_char_boundary(Units::of(&source.text).byte(at));
        let (begun, words) = Words::of(&self.analysis).at(&source.text, is_script, offset);
        json!({ "begun": begun, "words": words })
    }

    pub fn suggest(&self, kind: &str, field: &str, typed: &str) -> Value {
        let (begun, words) = Words::of(&self.analysis).in_field(kind, field, typed);
        json!({ "begun": begun, "words": words })
    }

    /// They are drawn from the rules as they last loaded.
    pub fn cards(&self, kind: &str, name: &str) -> Result<Vec<Preview>, Problems> {
        let game = self.analysis.game.as_ref().unwrap_or(self.session().game());
        let thing = game.rules.find(kind, name).filter(|&it| game.rules.is_content(it));
        thing.map_or(Ok(Vec::new()), |thing| preview::cards_of(game, thing))
    }

    pub fn edit_own(&self, edit: impl FnOnce(&mut Draft) -> Result<(), Problem>) -> CommandResult {
        let mut draft = Draft::new(&self.own_text()?);
        edit(&mut draft)?;
        Ok(self.write_own(draft.text())?)
    }

    /// The same, but only if the rules then load.
    pub fn extend_own(&mut self, edit: impl FnOnce(&mut Draft) -> Result<(), Problem>) -> CommandResult {
        let before = self.own_text()?;
        self.edit_own(edit)?;
        self.follow_files(false).or_else(|problems| self.write_own(&before).map_err(Into::into).and(Err(problems)))
    }

    /// House rules come after the pack and would override it, so where there are any the fix joins them.
    pub fn adopt(&mut self, fix: &str) -> CommandResult {
        match self.session().rulebook().house.iter().any(|rule| rule.on) {
            true => self.prompt.add_rule(fix),
            false => self.extend_own(|draft| draft.take_up(fix)),
        }
    }
}
