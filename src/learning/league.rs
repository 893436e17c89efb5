//! Who meets whom in training.

use super::course::Moment;
use super::practice::Bout;
use crate::bots::Bot;
use crate::dice::BotChance;
use crate::record::Setup;
use crate::ruleset::{Role, Ruleset, ThingId};

const LONGEST_WHIM: usize = 12;
/// Shares of the matches. The rest are against itself.
const AGAINST_SCRIPTS: f32 = 0.2;
const AGAINST_PAST_SELVES: f32 = 0.15;
const WITH_A_WHIM: f32 = 0.05;

/// A match between two fighters, in which either may be named first or win the toss. Gives the side of
/// the first too. Each four numbers in a row have all the ways round.
pub fn duel(rules: &Ruleset, fighters: [ThingId; 2], number: u64, seed: u64) -> (Setup, usize) {
    let (mut sides, side) = (fighters.map(|it| vec![rules.name(it).to_owned()]), (number % 2) as usize);
    sides.swap(0, side);
    (Setup { sides: sides.into(), seed: seed >> 16, first: Some((number / 2 % 2) as usize), ..Setup::default() }, side)
}

/// The fighters whom a pack or a house rule has added or changed.
pub fn changed_fighters(rules: &Ruleset) -> Vec<ThingId> {
    let is_added = |layer: usize| matches!(rules.recipe.layers[layer].role, Role::Pack | Role::Loose);
    let is_changed = |&id: &ThingId| {
        let mut origins = rules[id].fields.iter().flatten().filter_map(|entry| rules.layer_of(&entry.origin));
        is_added(rules[id].layer) || origins.any(is_added)
    };
    rules
        .all("fighter")
        .iter()
        .copied()
        .filter(|id| is_changed(id) || rules[*id].children.iter().any(is_changed))
        .collect()
}

fn any<T: Clone>(items: &[T], chance: &mut BotChance) -> Option<T> {
    items.get(chance.below(items.len())).cloned()
}

impl Moment<'_> {
    /// Mostly two sides of one. Gives the side of a fighter from `focus`, or else any side.
    fn line_up(&mut self, focus: &[ThingId]) -> (Setup, usize) {
        let (rules, chance) = (self.rules, &mut self.chance);
        let (roster, system) = (rules.all("fighter"), rules.system());
        let limit = |field: &str| system.and_then(|it| rules.number(it, field)).unwrap_or(1);
        let (sides, size) = match chance.below(16) {
            0 if limit("most sides") > 2 => (3, 1),
            1 | 2 if limit("largest team") > 1 => (2, 2),
            _ => (2, 1),
        };
        let (side, first, seed) = (chance.below(sides), Some(chance.below(sides)), chance.word() >> 16);
        let mut name = |is_focus: bool| {
            let fighter = any(if is_focus && !focus.is_empty() { focus } else { roster }, chance);
            fighter.map(|it| rules.name(it).to_owned()).unwrap_or_default()
        };
        let sides = (0..sides).map(|at| (0..size).map(|place| name(at == side && place == 0)).collect()).collect();
        (Setup { sides, seed, first, ..Setup::default() }, side)
    }

    fn whim(&mut self, side: usize, share: f32) -> Option<(usize, u32)> {
        (self.chance.share() < share).then(|| (side, 1 + self.chance.below(LONGEST_WHIM) as u32))
    }

    /// The pupil against itself, its past selves and the system's scripted bots.
    pub fn league_bout(&mut self, focus: &[ThingId], is_small: bool) -> Bout {
        let focus = if self.chance.below(4) > 0 { focus } else { &[] };
        let (setup, _) = self.line_up(focus);
        let (sides, rules) = (setup.sides.len(), self.rules);
        // In a small game the others would pull it away from the exact mix, so they bow out early.
        let variety = if is_small { (1.0 - 2.5 * self.progress).max(0.0) } else { 1.0 };
        let scripted = any(rules.all("bot"), &mut self.chance).filter(|_| self.chance.below(2) == 0);
        let (other, is_test) = match self.chance.share() {
            share if share < 0.01 + AGAINST_SCRIPTS * variety => (
                Some(scripted.map_or_else(|| Bot::usual(rules), Bot::Scripted)),
                scripted.is_none_or(|it| Some(it) == rules.guide.default_bot),
            ),
            share if share < (AGAINST_SCRIPTS + AGAINST_PAST_SELVES) * variety => {
                (any(self.past_selves, &mut self.chance).map(Bot::Learned), false)
            }
            _ => (None, false),
        };
        let own = self.chance.below(sides);
        let bots = (0..sides).map(|side| other.clone().filter(|_| side != own)).collect();
        let whim = self.whim(own, if is_small { 0.5 * (1.0 - 1.6 * self.progress) } else { WITH_A_WHIM });
        Bout { setup, bots, whim, is_test: is_test && sides == 2 }
    }

    /// The pupil against one who does not learn. `fighter` meets the rest, and `plays_them` says on which side the pupil is.
    pub fn duel_bout(&mut self, fighter: Option<ThingId>, plays_them: bool, other: &Bot) -> Bout {
        let roster = self.rules.all("fighter");
        let rest: Vec<ThingId> = roster.iter().copied().filter(|&it| Some(it) != fighter).collect();
        let one = fighter.unwrap_or(roster[self.chance.below(roster.len())]);
        let foe = any(&rest, &mut self.chance).unwrap_or(one);
        let (setup, side) = duel(self.rules, [one, foe], self.chance.word(), self.chance.word());
        let own = if plays_them { side } else { 1 - side };
        let bots = (0..2).map(|side| (side != own).then(|| other.clone())).collect();
        Bout { setup, bots, whim: self.whim(own, 0.2 * (1.0 - 1.5 * self.progress)), is_test: true }
    }
}
