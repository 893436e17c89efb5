//! House rules and packs.

use std::path::Path;

use itertools::Itertools;

use super::line::Line;
use super::state::{CommandResult, Prompt};
use crate::game::When;
use crate::packs::{self, Library};
use crate::report::{DIM, paint};
use crate::ruleset::Role;
use crate::session::{Rulebook, Session};
use crate::syntax;
use crate::text::{Key, Problems, find_named, for_a_shell, printable};

impl Prompt {
    /// Moves to other rules, and says what happened and when it takes hold.
    pub(super) fn change_rules(&mut self, rulebook: Rulebook, news: &str) -> CommandResult {
        let (list, warnings) = (self.offered(), self.session.game().rules.warnings.clone());
        let missing = self.session.missing_from_campaign();
        let when = match self.session.set_rules(rulebook)? {
            Some(When::Now) => " It applies now.",
            Some(When::NextTurn) => " It applies from the next turn, because it would alter this one so far.",
            None => " It applies to the next match.",
        };
        self.out.report(&self.session.game().rules.warnings.without(&warnings));
        self.out.say(&format!("{news}{when}"));
        self.warn_of_missing(&missing);
        if list != self.offered() && !self.is_handing_over { self.show_choice() } else { Ok(()) }
    }

    /// The pending choice's options, each with its cost.
    pub(super) fn offered(&self) -> Vec<(String, String)> {
        let choice = self.session.fight().ok().and_then(|fight| fight.pending());
        choice.iter().flat_map(|choice| &choice.options).map(|it| (it.label.clone(), it.cost.clone())).collect()
    }

    pub(super) fn report_new_warnings(&mut self, next: &Session) {
        self.out.report(&next.game().rules.warnings.without(&self.session.game().rules.warnings));
    }

    /// Before a system is chosen, a change goes to the first built-in system that accepts it.
    fn change_any_rules(&mut self, change: impl Fn(&mut Rulebook) -> Result<String, Problems>) -> CommandResult {
        let mut rulebook = self.session.rulebook().clone();
        let news = change(&mut rulebook)?;
        let refusal = match self.change_rules(rulebook, &news) {
            Err(refusal) if self.has_default_system => refusal,
            outcome => return outcome,
        };
        for system in packs::system_names().into_iter().skip(1) {
            let mut rulebook = self.rulebook_for(system)?;
            let news = change(&mut rulebook)?;
            if self.open(rulebook).is_ok() {
                self.out.say(&format!("{news} It applies to the next match of {system}."));
                return Ok(());
            }
        }
        Err(refusal)
    }

    pub fn add_rule(&mut self, text: &str) -> CommandResult {
        self.change_any_rules(|rulebook| {
            let (count, number) = (rulebook.house.len(), rulebook.add(text));
            Ok(format!("House rule {number} is {}.", if number > count { "added" } else { "replaced" }))
        })
    }

    pub(super) fn use_pack(&mut self, line: &Line) -> CommandResult {
        let (pack, before) = (self.library().pack(&line.name())?.layer, self.session.rulebook().clone());
        let host = self.host.clone();
        self.change_any_rules(|rulebook| {
            Library(&*host).add_pack(&mut rulebook.base, &pack)?;
            Ok(format!("Using {}.", pack.name))
        })?;
        self.watch.note_gains(&before, self.session.rulebook());
        self.watch.note(&pack);
        Ok(())
    }

    pub(super) fn rules(&mut self, _: &Line) -> CommandResult {
        let rulebook = self.session.rulebook();
        for layer in rulebook.base.layers.iter().filter(|layer| layer.role != Role::Core) {
            self.out.say(&match layer.role {
                Role::System => format!("System: {}", layer.name),
                Role::Loose => format!("Settings: {}", layer.rules.iter().map(|source| &source.text).join(", ")),
                _ => format!("Pack: {}", layer.name),
            });
        }
        for (at, rule) in rulebook.house.iter().enumerate() {
            let text = printable(&syntax::format(&rule.items(), 4));
            let entry = format!("{:>2} {:<4} {}", at + 1, if rule.on { "on" } else { "off" }, text.trim());
            self.out.print(&format!("{}\n", if rule.on { entry } else { paint(DIM, entry) }));
        }
        if rulebook.house.is_empty() {
            self.out.say("There are no house rules. `help rules` shows how to type one.");
        }
        Ok(())
    }

    pub(super) fn on(&mut self, line: &Line) -> CommandResult {
        self.switch(line, true)
    }

    pub(super) fn off(&mut self, line: &Line) -> CommandResult {
        self.switch(line, false)
    }

    fn switch(&mut self, line: &Line, on: bool) -> CommandResult {
        let (mut rulebook, rules) = (self.session.rulebook().clone(), &self.session.game().rules);
        // A rule that comes from a pack is switched off by a house rule that removes it.
        let removal = |name: &str| Key::of(&format!("remove rule \"{name}\""));
        let (at, on) = match (rulebook.find(&line.name()), rules.find("rule", &line.name())) {
            (Ok(at), _) => (at, on != removal(&line.name()).is(&rulebook.house[at].text)),
            (Err(_), Some(rule)) if !on => return self.add_rule(&format!("remove {}", rules.title(rule))),
            (Err(problem), _) => return Err(problem.into()),
        };
        rulebook.house[at].on = on;
        self.change_rules(rulebook, &format!("House rule {} is {}.", at + 1, if on { "on" } else { "off" }))
    }

    pub(super) fn drop_rule(&mut self, line: &Line) -> CommandResult {
        let (mut rulebook, name) = (self.session.rulebook().clone(), line.name());
        let packs = rulebook.base.layers.iter().enumerate().filter(|(_, layer)| layer.role == Role::Pack);
        let news = if let Some(at) = find_named(&name, packs.map(|(at, pack)| (at, &pack.name)))? {
            format!("No longer using {}.", rulebook.base.layers.remove(at).name)
        } else {
            let at = rulebook.find(&name)?;
            rulebook.house.remove(at);
            format!("House rule {} is dropped.", at + 1)
        };
        self.change_rules(rulebook, &news)
    }

    pub(super) fn export(&mut self, line: &Line) -> CommandResult {
        let (path, name) = self.rule_file(line)?;
        self.host.write_text(Path::new(&path), &self.session.to_pack(&name)?)?;
        self.unsaved.mark_saved(self.session.rulebook());
        let packs = self
            .session
            .rulebook()
            .layers(Role::Pack)
            .map(|pack| format!("--with {} ", for_a_shell(&pack.name)))
            .join("");
        self.out.say(&format!("Wrote {path}. Play it with `{packs}--with {}`.", for_a_shell(&path)));
        Ok(())
    }
}
