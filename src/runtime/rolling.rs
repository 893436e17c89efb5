//! Rolling one die, and what a bot would roll again.

use itertools::Itertools;

use super::halt::{Halt, ScriptResult};
use super::host::Cx;
use crate::dice::{Aim, Die, Roll};
use crate::ruleset::{Amount, Moment, Playable, Toll};
use crate::state::{Carried, Seat, State};
use crate::text::Key;

impl Cx<'_> {
    /// The side that comes up, from 1. A bot that is thinking has chance of its own.
    pub fn roll(&self, die: Die) -> ScriptResult<u32> {
        self.host.meter.burn(1)?;
        if let Some(own) = self.world_mut().scratch.bot_chance() {
            return Ok(own.below(die.sides() as usize) as u32 + 1);
        }
        let is_asked = self.world().position.chance.is_by_hand && die.sides() > 1;
        let shown = if is_asked { self.ask_for_die(die)? } else { None };
        let mut world = self.write()?;
        let natural = world.position.chance.roll(die).map_err(|misfit| Halt::refusal(&misfit.message))?;
        let side = shown.unwrap_or(natural);
        world.observers.journal().into_iter().for_each(|journal| journal.outcomes.push(side));
        Ok(side)
    }

    /// The dice to roll again, for a fighter who wants a high total or the symbols that their moves cost.
    pub fn worst_dice(&self, me: Seat, roll: &Roll, most: usize) -> Vec<usize> {
        let (state, symbols) = (self.state(), roll.symbols().into_iter().map(Key::of).collect_vec());
        let playables = state.seats.get(me.0).into_iter().flat_map(|seated| seated.kit.playables.iter().flatten());
        roll.worst_dice(&playables.filter_map(|it| aim(&state, me, it, &symbols)).collect_vec(), most)
    }
}

/// The symbols that a move costs. None if it costs none, or if it is used up or too dear in something else.
fn aim(state: &State, me: Seat, playable: &Playable, symbols: &[Key]) -> Option<Aim> {
    let (rules, mut needs) = (&state.rules, Vec::new());
    let lines = playable.uses.iter().flat_map(|used| &used.lines).chain(&rules[playable.thing].lines);
    for line in lines.filter(|line| line.when.moment == Moment::Gate) {
        if state.used_up(&Carried { bearer: me, source: playable.thing, line: line.clone(), granted: 0 }).is_some() {
            return None;
        }
        for toll in &line.price {
            let &Toll::Tally(tally, Amount::Number(count)) = toll else { continue };
            match symbols.iter().find(|symbol| symbol.is(rules.tally_name(tally))) {
                Some(symbol) => needs.push((symbol.clone(), count)),
                None if state.tally(me, tally) < count => return None,
                None => {}
            }
        }
    }
    (!needs.is_empty()).then_some(Aim { needs, worth: playable.worth })
}
