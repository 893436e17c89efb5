//! Plays probes, and asks what `check` says of them.

use std::cell::RefCell;
use std::collections::btree_map::{BTreeMap, Entry};
use std::rc::Rc;

use itertools::Itertools;

use super::probes::{Pack, Probe};
use crate::bots::Bot;
use crate::conformance::setup;
use crate::dice::Chance;
use crate::game::{Game, Match};
use crate::record::{Edit, Severity};
use crate::ruleset::{Ruleset, ThingId};
use crate::state::Seat;
use crate::text::{Problems, Span, identifier};

const DECISIONS: u64 = 60;
const COMPANIONS: usize = 6;
/// The trials after these are played in legs, each from the same spot, so that even a seldom-played move meets it.
pub const PLAIN_TRIALS: usize = 400;
const LEGS: u64 = 20;
const DECISIONS_A_LEG: u64 = 8;

pub struct Bench<'a> {
    pub rules: &'a Ruleset,
    pub probes: &'a [Probe],
    pub game: Rc<Game>,
    /// What `check` says has no effect: the thing, and the words on it.
    warned: Vec<(ThingId, String)>,
    /// Probes to hand to both sides in the later trials, so that rare keywords meet.
    pub companions: Vec<usize>,
    controls: RefCell<BTreeMap<[usize; 3], String>>,
}

impl<'a> Bench<'a> {
    pub fn new(pack: &'a Pack) -> Self {
        let game = pack.load();
        let found = game.rules.without_effect().unwrap_or_else(|problems| panic!("{problems}"));
        let warned = found.into_iter().map(|it| (it.thing, it.label)).sorted().collect();
        Self {
            rules: pack.rules,
            probes: &pack.probes,
            game,
            warned,
            companions: Vec::new(),
            controls: RefCell::default(),
        }
    }

    pub fn id(&self, probe: usize) -> ThingId {
        self.probes[probe].id(self.rules, &self.game.rules)
    }

    pub fn warns(&self, thing: ThingId, words: &str) -> bool {
        self.warned.binary_search(&(thing, format!("`{words}`"))).is_ok()
    }

    /// Whether the system's own rules for sheets object more to the probe than to its control, at one field or at any.
    pub fn objects(&self, probe: usize, control: usize, field: Option<&str>) -> bool {
        let objections = |probe: usize| {
            let found = self.game.inspect([self.id(probe)]).unwrap().into_iter();
            found
                .filter(|it| it.severity != Severity::Remark && (field.is_none() || it.field.as_deref() == field))
                .count()
        };
        let count = objections(probe);
        count > 0 && count > objections(control)
    }

    pub fn differs(&self, probe: usize, control: usize, trial: usize, armed: usize) -> Result<bool, Problems> {
        let mut controls = self.controls.borrow_mut();
        let usual = match controls.entry([control, trial, armed]) {
            Entry::Occupied(played) => played.into_mut(),
            Entry::Vacant(place) => place.insert(self.play(control, trial, armed)?),
        };
        Ok(self.play(probe, trial, armed)? != *usual)
    }

    /// Random play by someone who has the probe. Gives all that the players then see.
    pub fn play(&self, probe: usize, trial: usize, armed: usize) -> Result<String, Problems> {
        let (rules, probe) = (self.rules, &self.probes[probe]);
        let mut chance = Chance::new(trial as u64);
        let mut below = |count: usize| chance.below(count as u32) as usize;
        let roster = rules.names("fighter").collect_vec();
        let mut sides = vec![vec![probe.fighter(rules)], vec![roster[below(roster.len())].to_owned()]];
        if trial % 2 == 1 && rules.number(rules.system().unwrap(), "largest team") > Some(1) {
            sides.iter_mut().for_each(|side| side.push(roster[below(roster.len())].to_owned()));
        }
        let mut script = format!("let all = table(); all.armed = {armed}; {}", probe.exchange(rules));
        for who in ["me", "foe"].repeat(if trial < 2 || self.companions.is_empty() { 0 } else { COMPANIONS }) {
            script += &self.probes[self.companions[below(self.companions.len())]].gift(rules, who);
        }
        let foe = if trial % 3 == 2 { Bot::usual(&self.game.rules) } else { Bot::Random };
        let mut fight = Match::new(&self.game, setup(sides, trial as u64))?;
        fight.keeps_journal = false;
        fight.play(&[], 0)?;
        let decisions = DECISIONS * (1 + trial as u64 % 4);
        let (spot, legs, decisions) = match trial {
            0 | 1 => (String::new(), 1, decisions),
            2..PLAIN_TRIALS => (self.tight_spot(&mut below), 1, decisions),
            _ => (self.steady_spot(&mut below), LEGS, DECISIONS_A_LEG),
        };
        let mut seen = String::new();
        for _ in 0..legs {
            if fight.pending().is_some() {
                let script = std::mem::take(&mut script) + spot.as_str();
                fight.edit(Edit::Run(Span::loose("the trial", &script), Seat(0)))?;
                fight.play(&[Some(Bot::Random), Some(foe.clone())], decisions)?;
            }
            seen += &in_sight(&fight);
        }
        Ok(seen.replace(&probe.name, ""))
    }

    /// Some things matter only to someone who has a status, or is nearly beaten.
    fn tight_spot(&self, below: &mut impl FnMut(usize) -> usize) -> String {
        let (rules, mut script) = (self.rules, String::new());
        for who in ["me", "foe"] {
            for status in rules.names("status").filter(|_| below(5) == 0).collect_vec() {
                script += &format!("{who}.gain(\"{status}\");");
            }
            if let Some(health) = rules.guide.health.filter(|_| below(4) == 0) {
                script += &format!("{who}.{} = 1;", identifier(rules.name(rules.values[health].thing)));
            }
        }
        script
    }

    /// One status, cards to spare, and health to last against a foe who may have none.
    fn steady_spot(&self, below: &mut impl FnMut(usize) -> usize) -> String {
        let (rules, statuses) = (self.rules, self.rules.names("status").collect_vec());
        let status = statuses.get(below(statuses.len() + 1)).map(|it| format!("me.gain(\"{it}\");"));
        let hands = rules.zones.iter().filter(|zone| zone.pays && zone.draws_from.is_some());
        let draws =
            hands.map(|zone| format!("for who in [me, foe] {{ who.{}.draw(5); }}", identifier(rules.name(zone.thing))));
        let health = rules.guide.health.map(|health| {
            let (name, foes) = (identifier(rules.name(rules.values[health].thing)), [1, 20][below(2)]);
            format!("if !me.out {{ me.{name} = 20; }} if !foe.out {{ foe.{name} = {foes}; }}")
        });
        status.into_iter().chain(draws).chain(health).collect()
    }
}

fn in_sight(fight: &Match) -> String {
    let mut view = fight.state().view(None);
    for place in view.fighters.iter_mut().map(|fighter| &mut fighter.place).chain([&mut view.table]) {
        place.values.clear();
        place.items.clear();
    }
    format!("{view:?} {}", fight.chance().position())
}

/// Tries first what has worked before, since one keyword mostly needs the same in every place.
#[derive(Default)]
pub struct Hunch(Vec<usize>);

impl Hunch {
    pub fn search(
        &mut self,
        trials: usize,
        mut shows: impl FnMut(usize) -> Result<bool, Problems>,
    ) -> Result<(), String> {
        for trial in self.0.clone().into_iter().chain(0..trials).unique() {
            if shows(trial).map_err(|problems| format!("it fails in play:\n{problems}"))? {
                self.0.insert(0, trial);
                return Ok(());
            }
        }
        Err("it made no difference, and `check` did not say so".into())
    }
}
