//! Campaigns, and the commands that a system declares.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::autosave::Autosave;
use super::line::{Line, file_name};
use super::options::read_seed;
use super::state::{CommandResult, Prompt};
use super::watch::Watch;
use crate::packs;
use crate::record::{Edit, Setup, Task};
use crate::report;
use crate::session::{self, Campaign, HouseRule, Session};
use crate::state::Carry;
use crate::text::{Problem, Problems, Span};

impl Prompt {
    pub(super) fn campaign(&mut self, line: &Line) -> CommandResult {
        let (first, rest) = line.words.split_first().map_or(("", &[][..]), |(first, rest)| (first.as_str(), rest));
        let rules = self.session.game().rules.clone();
        if !matches!(first, "" | "add" | "remove" | "close") {
            return self.open_campaign(Path::new(&file_name(&line.words)?));
        }
        if self.session.campaign().is_none() {
            return Err(Problem::new("no campaign is open")
                .help("`campaign FILE` opens one, or begins one for the present system")
                .into());
        }
        match first {
            "add" => {
                self.session.start_task(Task::SeatFighters, &session::sides(&rules, rest).concat(), Setup::default())?
            }
            "remove" => self.session.dismiss(&rest.join(" "))?,
            "close" => {
                self.switch_to(Session::open(self.session.rulebook().clone())?);
                self.out.say("The campaign is closed. Matches start fresh again.");
                return Ok(());
            }
            _ => self.warn_of_missing(&[]),
        }
        self.show_campaign()
    }

    fn open_campaign(&mut self, path: &Path) -> CommandResult {
        self.save_progress();
        let (name, file) = (path.display().to_string(), self.lock(path)?);
        let text = file.read()?;
        let is_new = text.is_none();
        let session =
            text.as_ref().map_or_else(|| self.new_campaign(&name), |it| Session::from_campaign_file(&name, it))?;
        let mut autosave = Autosave::of_campaign(path, file, text, &session);
        autosave.update(&session)?;
        self.autosave = Some(autosave);
        self.switch_to(session);
        self.unsaved.mark_saved(self.session.rulebook());
        if is_new {
            self.out.say(&format!(
                "Began {name}. Whoever fights or is named in a command joins it, and it is saved after every line."
            ));
        } else {
            self.watch = Watch::default();
            self.out.say(&format!("Opened {name}, a campaign of {}.", self.session.game().rules.system_name()));
            self.warn_of_missing(&[]);
        }
        self.moments_told = self.session.history().len();
        if self.session.to_decide().is_some() { self.show_position() } else { self.show_campaign() }
    }

    /// Shows the members as they would take their seats.
    pub(super) fn show_campaign(&mut self) -> CommandResult {
        let mut gathered = self.session.clone();
        gathered.abandon();
        gathered.start_task(Task::SeatFighters, &[], Setup::default())?;
        let view = gathered.fight()?.state().view(None);
        self.out.print(&report::board(&view));
        if view.fighters.is_empty() {
            self.out.say("Nobody has joined yet. `campaign add FIGHTER` adds someone.");
        }
        Ok(())
    }

    fn new_campaign(&self, name: &str) -> Result<Session, Problems> {
        if self.has_default_system {
            let problem = Problem::new(format!("there is no campaign {name}"));
            return Err(problem.help("to begin one, choose its system first: `system NAME`").into());
        }
        let mut begun = Session::open(self.session.rulebook().clone())?;
        begun.adopt(&Campaign { carry: Carry::default(), seed: self.host.fresh_seed() }.into());
        Ok(begun)
    }

    /// Names what the campaign holds and the rules have no place for, apart from what is `known` already.
    pub(super) fn warn_of_missing(&mut self, known: &[String]) {
        let missing = self.session.missing_from_campaign().into_iter().filter(|it| !known.contains(it)).join("\n");
        if !missing.is_empty() {
            let advice = "They stay in its file, and count again once the rules have them. To carry one over to a new \
                          name, add `also: OLD NAME` to it.";
            let problem = Problem::new("the campaign holds things that the rules no longer have");
            self.out.report(&problem.help(missing).note(advice).warning().into());
        }
    }

    pub(super) fn abandon(&mut self, _: &Line) -> CommandResult {
        self.session.to_decide().ok_or_else(|| Problem::new("nothing is in progress"))?;
        self.session.abandon();
        self.out.say("Abandoned, as if it had not begun. `undo` brings it back.");
        Ok(())
    }

    /// Runs a command of the system's own.
    pub(super) fn run_declared(&mut self, line: &Line) -> CommandResult {
        let mut parts = line.text.split(" --");
        let text = parts.next().unwrap_or_default();
        let seed = self.session.campaign().map_or_else(|| self.host.fresh_seed(), |campaign| campaign.seed);
        let mut chance = self.next_chance(seed);
        for flag in parts {
            match flag.split_once([' ', '=']) {
                Some(("dice", faces)) => chance.set_dice(faces)?,
                Some(("seed", seed)) => chance.seed = read_seed(seed)?,
                _ => return Err(Problem::unknown("flag", &format!("--{flag}"), ["--dice 9,2", "--seed N"]).into()),
            }
        }
        if self.session.is_for_the_fight(text) {
            if chance.rolls_by_hand != self.asks_for_dice {
                self.session.edit(Edit::RollByHand(chance.rolls_by_hand))?;
            }
            if !chance.dice.is_empty() {
                self.session.edit(Edit::Force(chance.dice))?;
            }
            return self.edit(Edit::Command(Span::loose("command", text)));
        }
        self.run_task(Task::Command(text.to_owned()), chance)
    }

    pub(super) fn run_task(&mut self, task: Task, chance: Setup) -> CommandResult {
        self.session.start_task(task, &[], chance)?;
        self.next_dice.clear();
        self.moments_told = 0;
        self.play_on()
    }

    /// What follows a task's last line.
    pub(super) fn finish_task(&mut self) -> CommandResult {
        let (fight, history) = (self.session.fight()?, self.session.history());
        if history.iter().any(|moment| !moment.news.outcomes.is_empty()) {
            self.out.print(&format!("{}\n", report::paint(report::DIM, format!("(seed {})", fight.setup.seed))));
        }
        let declared = history.iter().flat_map(|moment| &moment.news.declared).join("\n");
        let Some(Task::Command(line)) = &fight.setup.task else { return self.show_campaign() };
        let rules = &fight.game.rules;
        if !declared.is_empty() && rules.flag(rules.read_command(&Span::loose("", line))?.command, "writes a file") {
            self.keep_as_pack(&declared)?;
        } else if self.session.campaign().is_none()
            && history.iter().flat_map(|it| &it.news.changes).any(|it| it.is_lasting)
        {
            self.out.say("No campaign is open, so this is not kept. `campaign FILE` begins one.");
        }
        Ok(())
    }

    /// Moves what a command declared out of the house rules and into a new file, where edits to it count.
    fn keep_as_pack(&mut self, declared: &str) -> CommandResult {
        let name = HouseRule { text: declared.to_owned(), on: true }.name().unwrap_or_default();
        let stem = packs::file_stem_for(&name);
        let numbered = (1..).map(|number| {
            PathBuf::from(if number == 1 { format!("{stem}.kata") } else { format!("{stem}-{number}.kata") })
        });
        let path = numbered
            .take(1000)
            .find(|path| !self.host.exists(path))
            .ok_or_else(|| Problem::new("every name for the file is taken"))?;
        self.host.write_text(&path, &self.session.pack_of(&name, declared))?;
        let (path, mut rulebook) = (path.display().to_string(), self.session.rulebook().clone());
        let pack = self.library().at(path.as_ref())?.layer;
        self.watch.note(&pack);
        rulebook.base.put(pack, None);
        rulebook.house.retain(|rule| !declared.contains(&rule.text));
        // What leans on a house rule cannot come before it, and stays a house rule.
        let state = if self.session.set_rules(rulebook).is_ok() {
            "It is in use here"
        } else {
            "A copy is among the house rules"
        };
        self.out.say(&format!("Wrote {path}. {state}; elsewhere, add `--with {path}`."));
        if self.session.campaign().is_some() && self.session.game().rules.find("fighter", &name).is_some() {
            self.session.start_task(Task::SeatFighters, &[name], Setup::default())?;
        }
        Ok(())
    }
}
