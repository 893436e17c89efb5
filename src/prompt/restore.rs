//! Bringing back house rules that were left unsaved.

use super::line::Line;
use super::state::{CommandResult, Prompt};
use super::unsaved::Unsaved;
use crate::session::{HouseRule, Rulebook};
use crate::text::Problem;

impl Prompt {
    pub(super) fn offer_unsaved(&mut self) {
        for unsaved in &self.unsaved.aside {
            let names: Vec<String> = unsaved.rules.iter().filter_map(HouseRule::name).collect();
            self.out.say(&format!(
                "You left unsaved house rules for {}: {}.",
                unsaved.system,
                crate::text::listed(names, "and")
            ));
        }
        if !self.unsaved.aside.is_empty() {
            self.out.say("`restore` brings them back, and `restore none` forgets them.");
        }
    }

    pub(super) fn restore(&mut self, line: &Line) -> CommandResult {
        let system = self.host.lasting_name(self.session.rulebook().system());
        let for_this_system = self.unsaved.aside.iter().rposition(|unsaved| unsaved.system == system);
        let at = for_this_system
            .or(self.unsaved.aside.len().checked_sub(1))
            .ok_or_else(|| Problem::new("no house rules were left unsaved"))?;
        match line.name().as_str() {
            "" => {}
            "none" => {
                self.unsaved.aside.clear();
                self.out.say("They are forgotten.");
                return Ok(());
            }
            other => return Err(Problem::unknown("word", other, ["none"]).into()),
        }
        let unsaved = self.unsaved.aside[at].clone();
        let mut rulebook = if for_this_system.is_some() {
            self.session.rulebook().clone()
        } else {
            self.rulebook_for(&unsaved.system)?
        };
        let in_use = Unsaved::of(&rulebook, &*self.host).packs;
        for pack in unsaved.packs.iter().filter(|pack| !in_use.contains(pack)) {
            let before = rulebook.clone();
            if let Err(problems) =
                self.library().pack(pack).and_then(|pack| self.library().add_pack(&mut rulebook.base, &pack.layer))
            {
                self.out.report(&problems);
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
            self.out.report(&problems);
            rulebook.house[first_restored..].iter_mut().for_each(|rule| rule.on = false);
            self.change_rules(rulebook, "Your set of house rules is back, but switched off.")?;
        }
        self.unsaved.aside.remove(at);
        self.rules(line)?;
        self.offer_unsaved();
        Ok(())
    }
}
