//! The rules under some settings, if the system allows them and a designer would want them.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use itertools::Itertools;

use super::dials::{Dials, Settings};
use crate::game::Game;
use crate::lab::rewrite::load_with;
use crate::record::Severity;
use crate::ruleset::{ThingId, Use, Value};
use crate::text::Problem;

/// A loaded game is some megabytes.
const MOST_KEPT: usize = 16;
/// How many steps a move may take in all, and how many if that makes the system doubt it.
const MOST_STEPS_A_MOVE: u64 = 3;
const MOST_STEPS_IF_DOUBTED: u64 = 2;

#[derive(Clone)]
pub struct Draft {
    pub settings: Settings,
    pub game: Rc<Game>,
}

/// Something that `check` would say.
pub struct Complaint {
    pub thing: ThingId,
    pub text: String,
    is_a_fault: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Refusal {
    /// It breaks a rule of construction, which a second change might meet.
    Illegal,
    Unwanted,
}

pub struct Drafts {
    pub original: Rc<Game>,
    pub dials: Dials,
    /// What `check` says already.
    complaints: BTreeSet<(ThingId, String)>,
    /// The most worth for each card of its cost that a move may come to have: half as much again as a good one has.
    best_bargain: f64,
    refused: RefCell<BTreeMap<Settings, Refusal>>,
    kept: RefCell<Vec<Draft>>,
}

impl Drafts {
    pub fn new(original: &Rc<Game>, dials: Dials) -> Result<Self, Problem> {
        let rules = &original.rules;
        let bargains = rules.all("fighter").iter().flat_map(|&it| moves(original, it)).filter_map(|it| it.bargain());
        let bargains = bargains.sorted_by(f64::total_cmp).collect_vec();
        Ok(Self {
            complaints: complaints(original, rules.all("fighter"))?.into_iter().map(|it| (it.thing, it.text)).collect(),
            best_bargain: bargains.get(bargains.len() * 9 / 10).map_or(f64::MAX, |good| good * 1.5),
            original: original.clone(),
            dials,
            refused: RefCell::default(),
            kept: RefCell::default(),
        })
    }

    pub fn untouched(&self) -> Draft {
        Draft { settings: Settings::new(), game: self.original.clone() }
    }

    /// The draft with some dials turned to these values.
    pub fn turned(&self, draft: &Draft, turns: &[(usize, i64)]) -> Result<Draft, Refusal> {
        let settings = self.dials.turned(&draft.settings, turns);
        if let Some(known) = self.kept.borrow().iter().find(|it| it.settings == settings) {
            return Ok(known.clone());
        }
        // Whether a fighter's sheet is allowed does not depend on the others'.
        let altered = |dial: usize| self.dials.0[dial].fighters(&self.original.rules);
        let owners = turns.iter().map(|(dial, _)| altered(*dial)).collect_vec();
        let is_theirs =
            |dial: usize| altered(dial).is_none_or(|all| owners.iter().flatten().flatten().any(|it| all.contains(it)));
        let theirs: Settings =
            settings.iter().filter(|(dial, _)| is_theirs(**dial)).map(|(dial, value)| (*dial, *value)).collect();
        if let Some(&refusal) = self.refused.borrow().get(&theirs) {
            return Err(refusal);
        }
        let roster = self.original.rules.all("fighter");
        let fighters =
            owners.into_iter().collect::<Option<Vec<_>>>().map_or_else(|| roster.to_vec(), |all| all.concat());
        let game = self
            .load(&settings, &fighters)
            .inspect_err(|&refusal| _ = self.refused.borrow_mut().insert(theirs, refusal))?;
        let mut kept = self.kept.borrow_mut();
        kept.insert(0, Draft { settings, game });
        kept.truncate(MOST_KEPT);
        Ok(kept[0].clone())
    }

    /// The same, whether or not it is allowed. It is for measuring, and never for a fix.
    pub fn unchecked(&self, draft: &Draft, turns: &[(usize, i64)]) -> Option<Draft> {
        let settings = self.dials.turned(&draft.settings, turns);
        Some(Draft { game: self.game(&settings)?, settings })
    }

    fn game(&self, settings: &Settings) -> Option<Rc<Game>> {
        let rewritten = self.dials.rewritten(&self.original.rules, settings)?;
        load_with(&self.original, &rewritten.iter().map(|it| &it.text).join("\n")).ok()
    }

    fn load(&self, settings: &Settings, fighters: &[ThingId]) -> Result<Rc<Game>, Refusal> {
        let game = self.game(settings).ok_or(Refusal::Unwanted)?;
        let found = self.new_complaints(&game, fighters).map_err(|_| Refusal::Unwanted)?;
        let turns_of = |thing: ThingId| {
            let own = settings.iter().filter(|(dial, _)| self.dials.0[**dial].thing == thing);
            own.map(|(&dial, &value)| self.dials.0[dial].turns_to(value)).sum::<u64>()
        };
        let is_slight = |it: &Complaint| {
            !game.rules.is_a(it.thing, "fighter") && (1..=MOST_STEPS_IF_DOUBTED).contains(&turns_of(it.thing))
        };
        let keeps_shape = |&fighter: &ThingId| {
            self.is_in_character(&game, fighter)
                && game.rules[fighter].children.iter().all(|&it| turns_of(it) <= MOST_STEPS_A_MOVE)
        };
        match found.iter().any(|it| it.is_a_fault) {
            true => Err(Refusal::Illegal),
            false if found.iter().all(is_slight) && fighters.iter().all(keeps_shape) => Ok(game),
            false => Err(Refusal::Unwanted),
        }
    }

    /// What `check` would say of some fighters that it does not say already.
    pub fn new_complaints(&self, game: &Game, fighters: &[ThingId]) -> Result<Vec<Complaint>, Problem> {
        Ok(complaints(game, fighters)?
            .into_iter()
            .filter(|it| !self.complaints.contains(&(it.thing, it.text.clone())))
            .collect())
    }

    /// Whether their best move is still their best, and none has become too good a bargain.
    fn is_in_character(&self, game: &Game, fighter: ThingId) -> bool {
        let (before, after) = (moves(&self.original, fighter), moves(game, fighter));
        let best = |moves: &[Move]| moves.iter().max_set_by_key(|it| it.worth).iter().map(|it| it.thing).collect_vec();
        let is_too_cheap =
            |(old, new): (&Move, &Move)| new.bargain() > old.bargain() && new.bargain() > Some(self.best_bargain);
        let (was_best, is_best) = (best(&before), best(&after));
        (was_best.is_empty() || was_best.iter().any(|it| is_best.contains(it)))
            && !before.iter().zip(&after).any(is_too_cheap)
    }
}

struct Move {
    thing: ThingId,
    worth: i64,
    cards: u32,
}

impl Move {
    fn bargain(&self) -> Option<f64> {
        (self.cards > 0).then(|| self.worth as f64 / f64::from(self.cards))
    }
}

/// A fighter's own moves that are made of numbers. One that simply wins is no measure for the others.
fn moves(game: &Game, fighter: ThingId) -> Vec<Move> {
    let kit = game.repertoire(fighter);
    let own = kit.playables.iter().flatten().filter(|it| game.rules[it.thing].owner == Some(fighter));
    let has_number = |used: &Rc<Use>| used.arguments.iter().any(|it| matches!(it, Some(Value::Number(_))));
    let own = own.filter(|it| it.uses.iter().any(has_number)).unique_by(|it| it.thing);
    own.map(|it| Move { thing: it.thing, worth: it.worth, cards: it.cost.size() }).collect()
}

fn complaints(game: &Game, fighters: &[ThingId]) -> Result<Vec<Complaint>, Problem> {
    let found = game.inspect(fighters.iter().copied())?.into_iter().filter(|it| it.severity != Severity::Remark);
    Ok(found
        .map(|it| Complaint { thing: it.thing, text: it.text, is_a_fault: it.severity == Severity::Fault })
        .collect())
}
