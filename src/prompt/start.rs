//! Starting a match, and choosing a system.

use super::line::Line;
use super::options::{MatchOptions, read_start};
use super::state::{CommandResult, Prompt};
use super::watch::Watch;
use crate::packs;
use crate::session::{self, Player, Rulebook, Session};
use crate::text::{Key, Problem, Problems, listed};

impl Prompt {
    pub(super) fn start(&mut self, line: &Line) -> CommandResult {
        let (words, rules, mut options) = read_start(line)?;
        let (mut rulebook, fighters) = match words.split_first() {
            None => (self.session.rulebook().clone(), self.rematch(&mut options)?),
            Some(_) if self.begins_with_fighter(&words) => (self.session.rulebook().clone(), words),
            Some((system, fighters)) => (self.rulebook_for(system)?, fighters.to_vec()),
        };
        for pack in &rules.packs {
            self.library().add_pack(&mut rulebook.base, &self.library().pack(pack)?.layer)?;
        }
        for setting in &rules.settings {
            rulebook.add(&format!("set {}", setting.replacen('=', " = ", 1)));
        }
        let is_same = rulebook == *self.session.rulebook();
        let mut rules = self.session.clone();
        if rules.campaign().is_some() {
            if rules.to_decide().is_some() || rulebook.system() != rules.rulebook().system() {
                let problem = Problem::new("the campaign is in the middle of something, or is for another system");
                return Err(problem.help("`abandon` leaves a match, and `campaign close` the campaign").into());
            }
            if !is_same {
                rules.set_rules(rulebook)?;
            }
        } else if !is_same {
            rules = Session::open(rulebook)?;
        }
        self.trainer.start_afresh();
        let started = options.start(&rules, &fighters, self.next_chance(self.host.fresh_seed()))?;
        self.next_dice.clear();
        if !is_same {
            self.report_new_warnings(&started);
            self.watch = Watch::of(started.rulebook());
        }
        self.out.report(&started.opening_warnings()?);
        let missing = self.session.missing_from_campaign();
        self.switch_to(started);
        self.warn_of_missing(&missing);
        self.play_on()
    }

    pub(super) fn begins_with_fighter(&self, words: &[String]) -> bool {
        let rules = &self.session.game().rules;
        let is_system = packs::system_names().iter().any(|name| Key::of(name).is(&words[0]));
        !is_system && session::sides(rules, words)[0].iter().all(|name| rules.find("fighter", name).is_some())
    }

    /// The fighters of the last match, and its players unless others are named.
    fn rematch(&self, options: &mut MatchOptions) -> Result<Vec<String>, Problem> {
        let fight = self.session.fight().ok().filter(|fight| fight.setup.task.is_none()).ok_or_else(|| {
            Problem::new("write `start SYSTEM FIGHTER FIGHTER`")
                .help(format!("the systems are {}", listed(packs::system_names(), "and")))
        })?;
        if options.bots.is_empty() {
            let name = |player: &Player| if let Player::Bot(name) = player { name.clone() } else { "human".into() };
            options.bots = self.session.players().iter().map(name).collect();
        }
        Ok(fight.setup.side_words())
    }

    /// The present rules if they are for this system; otherwise the system as it comes, with any
    /// house rules that were typed before a system was chosen.
    pub(super) fn rulebook_for(&self, system: &str) -> Result<Rulebook, Problems> {
        let (present, fresh) = (self.session.rulebook(), Rulebook::new(self.library().recipe(system, &[], &[])?));
        Ok(match self.has_default_system {
            _ if present.system() == fresh.system() => present.clone(),
            true => Rulebook { house: present.house.clone(), ..fresh },
            false => fresh,
        })
    }

    pub(super) fn system(&mut self, line: &Line) -> CommandResult {
        if let Some(system) = line.optional_name() {
            let rulebook = self.rulebook_for(&system)?;
            if rulebook != *self.session.rulebook() {
                self.open(rulebook)?;
            }
            self.has_default_system = false;
        } else {
            self.out.say(&format!("The built-in systems are {}.", listed(packs::system_names(), "and")));
        }
        let rules = &self.session.game().rules;
        let about = rules.system().map(|system| rules.about(system)).unwrap_or_default();
        self.out.say(&format!("The system is {}. {about}", rules.system_name()));
        Ok(())
    }

    /// Leaves the match, if there is one, for other rules.
    pub(super) fn open(&mut self, rulebook: Rulebook) -> CommandResult {
        let opened = Session::open(rulebook)?;
        self.report_new_warnings(&opened);
        self.watch = Watch::of(opened.rulebook());
        self.switch_to(opened);
        Ok(())
    }
}
