//! House rules that are in no file yet. At a terminal they are mirrored to the data folder after
//! every line, so that leaving, or a crash, loses none.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::line::Line;
use super::{Outcome, Repl};
use crate::files::{self, Bundle};
use crate::ruleset::Role;
use crate::session::{HouseRule, Rulebook};
use crate::text::Problem;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Unsaved {
    format: u32,
    system: String,
    packs: Vec<String>,
    rules: Vec<HouseRule>,
}

impl Unsaved {
    const FORMAT: u32 = 1;

    fn of(rulebook: &Rulebook) -> Self {
        let packs = rulebook.layers(Role::Pack).map(|pack| files::lasting_name(&pack.name)).collect();
        Self {
            format: Self::FORMAT,
            system: files::lasting_name(rulebook.system()),
            packs,
            rules: rulebook.house.clone(),
        }
    }
}

#[derive(Default)]
pub struct Shelf {
    folder: Option<PathBuf>,
    /// Rules from earlier runs and other systems, oldest first, each with its file.
    aside: Vec<(Unsaved, Option<PathBuf>)>,
    /// The rules now in play, as last mirrored.
    mirrored: Option<(Unsaved, PathBuf)>,
    /// Sets of rules that are safe in a pack or a save.
    kept: Vec<Vec<HouseRule>>,
}

impl Shelf {
    pub fn open(is_lasting: bool) -> Self {
        let folder = is_lasting.then(|| files::data_folder("unsaved")).flatten();
        let read = |path: PathBuf| {
            let unsaved: Unsaved = serde_json::from_str(&files::read_text(&path).ok()?).ok()?;
            (unsaved.format == Unsaved::FORMAT).then_some((unsaved, Some(path)))
        };
        let aside = folder.iter().flat_map(|folder| files::files_in(folder)).filter_map(read).collect();
        Self { folder, aside, ..Self::default() }
    }

    pub fn mark_kept(&mut self, rulebook: &Rulebook) {
        if !self.kept.contains(&rulebook.house) {
            self.kept.push(rulebook.house.clone());
        }
    }

    fn unsaved(&self, rulebook: &Rulebook) -> Option<Unsaved> {
        (!rulebook.house.is_empty() && !self.kept.contains(&rulebook.house)).then(|| Unsaved::of(rulebook))
    }

    pub fn mirror(&mut self, rulebook: &Rulebook) -> Result<(), Problem> {
        let Some(unsaved) = self.unsaved(rulebook) else {
            return self
                .mirrored
                .take()
                .filter(|(_, path)| files::exists(path))
                .map_or(Ok(()), |(_, path)| files::remove(&path));
        };
        let path = match (&self.mirrored, &self.folder) {
            (Some((old, path)), _) if *old == unsaved && files::exists(path) => return Ok(()),
            (Some((_, path)), _) => path.clone(),
            (None, Some(folder)) => folder.join(format!("{}.json", files::unique_name())),
            (None, None) => return Ok(()),
        };
        self.mirrored = Some((unsaved.clone(), path.clone()));
        files::write_text(&path, &format!("{:#}\n", serde_json::json!(unsaved)))
    }

    /// Keeps the rules of a rulebook that is being left. Returns whether any needed it.
    pub fn set_aside(&mut self, rulebook: &Rulebook) -> bool {
        let Some(unsaved) = self.unsaved(rulebook) else { return false };
        self.aside.push((unsaved, self.mirrored.take().map(|(_, path)| path)));
        true
    }

    fn forget(&mut self, at: usize) -> Result<(), Problem> {
        self.aside.remove(at).1.filter(|path| files::exists(path)).map_or(Ok(()), |path| files::remove(&path))
    }
}

impl Repl {
    pub(super) fn offer_shelved(&self) {
        for (unsaved, _) in &self.shelf.aside {
            let names: Vec<String> = unsaved.rules.iter().filter_map(HouseRule::name).collect();
            self.console.say(&format!(
                "You left unsaved house rules for {}: {}.",
                unsaved.system,
                crate::text::listed(names, "and")
            ));
        }
        if !self.shelf.aside.is_empty() {
            self.console.say("`restore` brings them back, and `restore none` forgets them.");
        }
    }

    pub(super) fn restore(&mut self, line: &Line) -> Outcome {
        let system = files::lasting_name(self.session.rulebook().system());
        let for_this_system = self.shelf.aside.iter().rposition(|(unsaved, _)| unsaved.system == system);
        let at = for_this_system
            .or(self.shelf.aside.len().checked_sub(1))
            .ok_or_else(|| Problem::new("no house rules were left unsaved"))?;
        match line.name().as_str() {
            "" => {}
            "none" => {
                (0..self.shelf.aside.len()).rev().try_for_each(|at| self.shelf.forget(at))?;
                self.console.say("They are forgotten.");
                return Ok(());
            }
            other => return Err(Problem::unknown("word", other, ["none"]).into()),
        }
        let unsaved = self.shelf.aside[at].0.clone();
        let mut rulebook = if for_this_system.is_some() {
            self.session.rulebook().clone()
        } else {
            self.rulebook_for(&unsaved.system)?
        };
        let in_use = Unsaved::of(&rulebook).packs;
        for pack in unsaved.packs.iter().filter(|pack| !in_use.contains(pack)) {
            let before = rulebook.clone();
            if let Err(problems) = Bundle::pack(pack).and_then(|pack| files::add_pack(&mut rulebook.base, &pack.layer))
            {
                self.console.report(&problems);
            }
            self.watch.note_gains(&before, &rulebook);
        }
        let first_restored = rulebook.house.len();
        rulebook.house.extend(unsaved.rules);
        if for_this_system.is_none() {
            self.open(Rulebook { house: rulebook.house[..first_restored].to_vec(), ..rulebook.clone() })?;
        }
        // Rules that no longer fit still come back, switched off, so that they can be mended.
        if let Err(problems) = self.change_rules(rulebook.clone(), "Your set of house rules is back.") {
            self.console.report(&problems);
            rulebook.house[first_restored..].iter_mut().for_each(|rule| rule.on = false);
            self.change_rules(rulebook, "Your set of house rules is back, but switched off.")?;
        }
        self.shelf.mirror(self.session.rulebook())?;
        self.shelf.forget(at)?;
        self.rules(line)?;
        self.offer_shelved();
        Ok(())
    }
}
