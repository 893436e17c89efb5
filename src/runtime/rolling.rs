//! Rolling one die, and what a bot would roll again.

use super::halt::ScriptResult;
use super::host::Cx;
use crate::dice::{Aim, Die, Roll};
use crate::ruleset::{Playable, worth};
use crate::state::Seat;
use crate::text::Key;

impl Cx<'_> {
    /// The side that comes up, from 1. A bot that is thinking has chance of its own.
    pub fn roll(&self, die: Die) -> ScriptResult<u32> {
        self.host.meter.burn(1)?;
        if let Some(own) = self.world_mut().scratch.bot_chance() {
            return Ok(own.below(die.sides() as usize) as u32 + 1);
        }
        let mut world = self.write()?;
        let side = world.position.chance.roll(die)?;
        world.observers.journal().into_iter().for_each(|journal| journal.outcomes.push(side));
        Ok(side)
    }

    /// The dice to roll again, for a fighter who wants a high total or the symbols that their moves cost.
    pub fn worst_dice(&self, me: Seat, roll: &Roll, most: usize) -> Vec<usize> {
        let (state, symbols) = (self.state(), roll.symbols());
        let aim = |playable: &Playable| {
            let mut needs = Vec::new();
            for term in state.rules.entries(playable.thing, "cost").iter().flat_map(|cost| cost.origin.split('+')) {
                let (count, name) = term.text().split_at(term.text().find(|it: char| !it.is_ascii_digit())?);
                let (count, key) = (count.parse().unwrap_or(1), Key::of(name));
                if symbols.iter().any(|symbol| key.is(symbol)) {
                    needs.push((key, count));
                } else if state.value(me, state.rules[state.rules.find("value", name)?].index) < count {
                    return None;
                }
            }
            (!needs.is_empty()).then(|| Aim { needs, worth: worth(&playable.uses) })
        };
        let playables = state.seats.get(me.0).into_iter().flat_map(|seated| seated.kit.playables.iter().flatten());
        roll.worst_dice(&playables.filter_map(|it| aim(it)).collect::<Vec<_>>(), most)
    }
}
