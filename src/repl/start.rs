//! Starting a match, choosing a system, and saves.

use std::path::Path;

use clap::Args;

use super::line::Line;
use super::watch::Watch;
use super::{Outcome, Repl};
use crate::dice::Face;
use crate::engine::Setup;
use crate::files::{self, Bundle};
use crate::session::{self, Player, Rulebook, Session};
use crate::text::{Key, Problem, Problems, listed};

/// What is laid over a system.
#[derive(Debug, Clone, Default, Args)]
pub struct RuleOptions {
    /// Add a pack: a file, a folder or a built-in name. Repeat it for more, in order
    #[arg(long = "with", value_name = "PACK")]
    pub packs: Vec<String>,
    /// Set an option
    #[arg(long = "set", value_name = "OPTION=VALUE", value_parser = setting)]
    pub settings: Vec<String>,
}

impl RuleOptions {
    pub fn laid_over(&self, rulebook: &Rulebook) -> Result<Rulebook, Problems> {
        // House rules come last, so only another can override one.
        let (in_base, typed) = self.settings.split_at(if rulebook.house.is_empty() { self.settings.len() } else { 0 });
        let mut laid =
            Rulebook { base: files::extended(rulebook.base.clone(), &self.packs, in_base)?, ..rulebook.clone() };
        for setting in typed {
            laid.add(&format!("set {setting}"));
        }
        Ok(laid)
    }

    /// As they would be typed.
    pub fn words(&self) -> Vec<String> {
        let (packs, settings) =
            (self.packs.iter().map(|it| ["--with", it]), self.settings.iter().map(|it| ["--set", it]));
        packs.chain(settings).flatten().map(str::to_owned).collect()
    }
}

fn setting(text: &str) -> Result<String, &'static str> {
    if text.contains('=') && !text.contains('\n') { Ok(text.to_owned()) } else { Err("write it as OPTION=VALUE") }
}

/// Who plays, and with what chance.
#[derive(Debug, Clone, Default, Args)]
pub struct MatchOptions {
    /// Who plays each side: human, greedy, search or random [default: human against greedy]
    #[arg(long, value_name = "X,Y", value_delimiter = ',')]
    pub bots: Vec<String>,
    /// The seed for all chance [default: a new one, which is shown]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The faces of the first dice and coins; a coin is heads or tails
    #[arg(long, value_name = "9,2")]
    pub dice: Option<String>,
    /// The side that wins the toss for the first turn, from 1
    #[arg(long, value_name = "SIDE", value_parser = clap::value_parser!(u8).range(1..))]
    pub first: Option<u8>,
}

impl MatchOptions {
    /// Starts a match under the session's rules.
    pub fn start(&self, session: &Session, fighters: &[String]) -> Result<Session, Problems> {
        let rules = &session.game().rules;
        let setup = Setup {
            sides: session::sides(rules, fighters),
            seed: self.seed.unwrap_or_else(fresh_seed),
            dice: Face::parse_all(self.dice.as_deref().unwrap_or_default())?,
            first: self.first.map(|side| usize::from(side) - 1),
            carry: session.carry(),
            ..Setup::default()
        };
        let fight = crate::engine::Match::new(session.game(), setup)?;
        let players = Player::for_sides(rules, &self.bots, fight.state().sides())?;
        session.start_with(fight, players)
    }
}

pub(super) fn read_seed(text: &str) -> Result<u64, Problem> {
    text.trim().parse().map_err(|_| Problem::new("a seed is a whole number"))
}

/// Short enough to type again.
#[allow(clippy::disallowed_methods, reason = "this is where a seed comes from")]
pub(super) fn fresh_seed() -> u64 {
    rand::random_range(0..1_000_000)
}

#[derive(Args)]
struct Start {
    words: Vec<String>,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    options: MatchOptions,
}

impl Repl {
    pub(super) fn start(&mut self, line: &Line) -> Outcome {
        let Start { words, rules, mut options } = line.arguments()?;
        let (mut rulebook, fighters) = match words.split_first() {
            None => (self.session.rulebook().clone(), self.rematch(&mut options)?),
            Some(_) if self.begins_with_fighter(&words) => (self.session.rulebook().clone(), words),
            Some((system, fighters)) => (self.rulebook_for(system)?, fighters.to_vec()),
        };
        for pack in &rules.packs {
            files::add_pack(&mut rulebook.base, &Bundle::pack(pack)?.layer)?;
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
        if options.dice.is_none() && !self.next_dice.is_empty() {
            options.dice =
                Some(std::mem::take(&mut self.next_dice).iter().map(u32::to_string).collect::<Vec<_>>().join(","));
        }
        let started = options.start(&rules, &fighters)?;
        if !is_same {
            self.report_new_warnings(&started);
            self.watch = Watch::of(started.rulebook());
        }
        self.console.report(&started.sheet_faults()?);
        self.autosave = None;
        self.switch_to(started);
        self.play_on()
    }

    pub(super) fn begins_with_fighter(&self, words: &[String]) -> bool {
        let rules = &self.session.game().rules;
        let is_system = files::system_names().iter().any(|name| Key::of(name).is(&words[0]));
        !is_system && session::sides(rules, words)[0].iter().all(|name| rules.find("fighter", name).is_some())
    }

    /// The fighters of the last match, and its players unless others are named.
    fn rematch(&self, options: &mut MatchOptions) -> Result<Vec<String>, Problem> {
        let fight = self.session.fight().ok().filter(|fight| fight.setup.errand.is_none()).ok_or_else(|| {
            Problem::new("write `start SYSTEM FIGHTER FIGHTER`")
                .help(format!("the systems are {}", listed(files::system_names(), "and")))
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
        let (present, fresh) = (self.session.rulebook(), Rulebook::new(files::recipe(system, &[], &[])?));
        Ok(match self.is_tentative {
            _ if present.system() == fresh.system() => present.clone(),
            true => Rulebook { house: present.house.clone(), ..fresh },
            false => fresh,
        })
    }

    pub(super) fn system(&mut self, line: &Line) -> Outcome {
        if let Some(system) = line.optional_name() {
            let rulebook = self.rulebook_for(&system)?;
            if rulebook != *self.session.rulebook() {
                self.open(rulebook)?;
            }
            self.is_tentative = false;
        } else {
            self.console.say(&format!("The built-in systems are {}.", listed(files::system_names(), "and")));
        }
        let rules = &self.session.game().rules;
        let about = rules.system().map(|system| rules.about(system)).unwrap_or_default();
        self.console.say(&format!("The system is {}. {about}", rules.system_name()));
        Ok(())
    }

    /// Leaves the match, if there is one, for other rules.
    pub(super) fn open(&mut self, rulebook: Rulebook) -> Outcome {
        let opened = Session::open(rulebook)?;
        self.report_new_warnings(&opened);
        self.watch = Watch::of(opened.rulebook());
        self.switch_to(opened);
        Ok(())
    }

    pub(super) fn save(&mut self, line: &Line) -> Outcome {
        self.save_to(Path::new(&line.name()))?;
        self.console.say(&format!("Saved to {}.", line.name()));
        Ok(())
    }

    pub(super) fn save_to(&mut self, path: &Path) -> Outcome {
        files::write_save(path, &self.session)?;
        self.shelf.mark_kept(self.session.rulebook());
        Ok(())
    }

    pub(super) fn load(&mut self, line: &Line) -> Outcome {
        let name = line.name();
        self.switch_to(Session::from_save(&name, &files::read_text(Path::new(&name))?)?);
        // A save stands by its own rules, whatever has become of the files that they came from.
        (self.watch, self.autosave) = (Watch::default(), None);
        self.shelf.mark_kept(self.session.rulebook());
        self.moments_told = self.session.history().len();
        self.console.say(&format!("Loaded {name}, and verified its {} decisions.", self.session.fight()?.decisions()));
        self.show_position()
    }
}
