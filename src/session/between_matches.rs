//! A session in a campaign: the tasks that are run between matches, and the file that holds it all.

use std::rc::Rc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::save::{Save, seal, unseal};
use super::{Act, Campaign, HouseRule, Moment, Rulebook, Session};
use crate::game::{Game, Match};
use crate::record::{Journal, Setup, Task};
use crate::ruleset::{FORMAT, Recipe};
use crate::state::Carry;
use crate::text::{Problem, Problems, Span, find_named};

#[derive(Serialize, Deserialize)]
struct CampaignFile {
    script_interface: i64,
    campaign: Campaign,
    /// A match or a task that was left unfinished.
    unfinished: Option<Save>,
    house: Vec<HouseRule>,
    rules: Recipe,
}

impl Session {
    /// The key that holds the version of a campaign file's format.
    pub const CAMPAIGN_MARK: &str = "kumite_campaign";

    pub fn campaign(&self) -> Option<&Campaign> {
        self.now().campaign.as_deref()
    }

    /// Whether a campaign is open, and nothing in it is in progress.
    pub fn is_between_matches(&self) -> bool {
        self.campaign().is_some() && self.to_decide().is_none()
    }

    /// Leaves the match, if there is one, and goes on with this campaign or with none.
    pub fn set_campaign(&mut self, campaign: Option<Campaign>) {
        let campaign = campaign.map(Rc::new);
        self.push(Moment { act: Act::Begin, fight: None, news: Rc::default(), campaign, ..self.now().clone() });
    }

    /// Leaves the match as if it had not begun.
    pub fn abandon(&mut self) {
        self.set_campaign(self.campaign().cloned());
    }

    /// Takes a fighter out of the campaign, with all that they had gained.
    pub fn dismiss(&mut self, name: &str) -> Result<(), Problem> {
        let mut campaign = self.campaign().cloned().ok_or_else(|| Problem::new("no campaign is open"))?;
        let members = &mut campaign.carry.members;
        let at = find_named(name, members.iter().map(|member| &member.name).enumerate())?;
        members.remove(at.ok_or_else(|| Problem::unknown("member", name, members.iter().map(|member| &member.name)))?);
        self.set_campaign(Some(campaign));
        Ok(())
    }

    /// Runs a task with the campaign's members and the `guests`, who join it. It is an error
    /// while something else is unfinished.
    pub fn start_task(&mut self, task: Task, guests: &[String], chance: Setup) -> Result<(), Problems> {
        if self.to_decide().is_some() {
            return Err(Problem::new("a match or a command is still in progress")
                .help("finish it first, or `abandon` it")
                .into());
        }
        let mut fight = Match::new(self.game(), self.task_setup(task, guests, chance)?)?;
        let news = fight.play(&[], 0)?;
        let moment =
            self.settled(Moment { act: Act::Begin, players: Rc::new([]), ..self.now().clone() }, fight, news)?;
        self.push(moment);
        Ok(())
    }

    pub fn task_setup(&self, task: Task, guests: &[String], chance: Setup) -> Result<Setup, Problems> {
        let rules = &self.game().rules;
        let members = self
            .campaign()
            .iter()
            .flat_map(|it| &it.carry.members)
            .filter_map(|it| rules.find("fighter", &it.name))
            .collect_vec();
        let guests: Vec<_> = guests.iter().map(|name| rules.require("fighter", name)).try_collect()?;
        let named = if let Task::Command(line) = &task {
            rules.read_command(&Span::loose("command", line))?.fighters(rules)
        } else {
            Vec::new()
        };
        let sides = [members, guests, named]
            .concat()
            .into_iter()
            .unique()
            .map(|fighter| vec![rules.name(fighter).to_owned()])
            .collect();
        Ok(Setup { sides, task: Some(task), carry: self.carry(), ..chance })
    }

    /// Whether a declared command is to be carried out inside the fight that is going on.
    pub fn is_for_the_fight(&self, command: &str) -> bool {
        let rules = &self.game().rules;
        let command = command.split_whitespace().next().and_then(|word| rules.find("command", word));
        command.is_some_and(|command| rules.flag(command, "in fights"))
            && self.fight().is_ok_and(|it| it.pending().is_some() && it.setup.task.is_none())
    }

    pub fn carry(&self) -> Carry {
        self.campaign().map(|campaign| campaign.carry.clone()).unwrap_or_default()
    }

    /// In words, all that the campaign holds and the present rules have no place for.
    pub fn missing_from_campaign(&self) -> Vec<String> {
        let (mut carry, rules) = (self.carry(), &self.game().rules);
        carry.follow_renames(rules);
        carry.missing(rules)
    }

    /// The moment with this match in it. If the match has just ended, the campaign takes in its
    /// results and the rules take in what it declared; if they cannot, nothing has happened.
    pub(super) fn settled(&self, mut moment: Moment, fight: Match, news: Journal) -> Result<Moment, Problems> {
        if fight.outcome().is_some() {
            if let Some(campaign) = moment.campaign.as_mut().map(Rc::make_mut) {
                campaign.carry.absorb(fight.state());
                campaign.seed = campaign.seed.wrapping_add(1);
            }
            let earlier = self.history().iter().filter(|_| moment.act != Act::Begin).flat_map(|it| &it.news.declared);
            let declared = earlier.chain(&news.declared).collect_vec();
            if !declared.is_empty() {
                let rulebook = Rc::make_mut(&mut moment.rulebook);
                for text in declared {
                    rulebook.add(text);
                }
                moment.game = Game::load(&rulebook.recipe())?;
            }
        }
        Ok(Moment { fight: Some(fight), news: news.into(), ..moment })
    }

    pub fn to_campaign_file(&self) -> Result<String, Problem> {
        let Rulebook { base, house } = self.rulebook().clone();
        let file = CampaignFile {
            script_interface: FORMAT,
            campaign: self.campaign().cloned().ok_or_else(|| Problem::new("no campaign is open"))?,
            unfinished: self.to_decide().map(|_| Save::of(self)).transpose()?,
            house,
            rules: base,
        };
        Ok(seal(Self::CAMPAIGN_MARK, &file))
    }

    pub fn from_campaign_file(name: &str, text: &str) -> Result<Self, Problems> {
        let file: CampaignFile = unseal(Self::CAMPAIGN_MARK, "campaign", name, text)?;
        let mut session = match file.unfinished {
            Some(save) => save.replay_all(name)?,
            None => Self::open(Rulebook { base: file.rules, house: file.house })?,
        };
        session.adopt(&Rc::new(file.campaign));
        session.follow_renames();
        Ok(session)
    }
}
