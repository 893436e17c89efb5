//! Asking the people at the table for a die. Their answer is an entry like any other, but no decision:
//! it moves no bot's chance, so a seed gives the same match whether or not the dice are asked for.

use super::halt::{Halt, ScriptResult, fail};
use super::host::Cx;
use crate::dice::Die;
use crate::record::{Answer, Choice, Entry, RealDie, RecordedAnswer, Shape};
use crate::text::printable;

impl Cx<'_> {
    /// The side that a person says came up, or none if they leave it to chance.
    #[cold]
    pub(super) fn ask_for_die(&self, die: Die) -> ScriptResult<Option<u32>> {
        drop(self.write()?);
        let name = self.world_mut().scratch.name_of_roll(self.site.position);
        self.world_mut().replay.reach_choice();
        self.replay_edits()?;
        if !self.world().position.chance.wants_a_face() {
            return Ok(None);
        }
        let real = match die {
            Die::Plain(2) => RealDie::coin(),
            _ => RealDie { name: die.to_string(), sides: die.sides(), faces: die.own_faces() },
        };
        let recorded = self.world().replay.remaining().first().cloned();
        let (seat, side) = match recorded {
            Some(Entry::Answer { seat, answer: Answer::Number(side), .. }) if side <= real.sides.into() => (seat, side),
            Some(_) => return fail("the record no longer fits the match"),
            None => return Err(Halt::Wait(self.choice_of(real, name).into())),
        };
        let world = &mut **self.world_mut();
        world.observers.catch_up(world.replay.replayed());
        world.replay.advance();
        if let Some(journal) = world.observers.journal() {
            journal.answers.push(RecordedAnswer { seat, said: real.say(side), asks_details: false, sealed: false });
        }
        Ok((side != RealDie::LEFT_TO_CHANCE).then_some(side as u32))
    }

    fn choice_of(&self, die: RealDie, name: Option<String>) -> Choice {
        let what = if die == RealDie::coin() { "Flip a coin".into() } else { format!("Roll a {}", die.name) };
        Choice {
            id: "die".into(),
            windows: Vec::new(),
            seat: self.state().table(),
            prompt: printable(
                &name.or_else(|| self.guess_roll()).map_or(what.clone(), |it| format!("{what} for {it}")),
            ),
            against: None,
            shape: Shape::Number { min: RealDie::LEFT_TO_CHANCE, max: die.sides.into() },
            options: Vec::new(),
            is_cards: false,
            is_dice: false,
            die: Some(die),
            default: Answer::Number(RealDie::LEFT_TO_CHANCE),
            is_sealed: false,
            obstacles: Vec::new(),
        }
    }

    /// Whose roll it seems to be, where the script has not said.
    fn guess_roll(&self) -> Option<String> {
        let (world, state) = (self.world(), self.state());
        let of_line = world.scratch.line().map(|line| (line.bearer, line.source));
        match of_line.or_else(|| world.scratch.actions().last().map(|action| (action.actor, action.thing))) {
            Some((seat, thing)) => Some(format!("{}: {}", state.name(seat), state.rules.name(thing))),
            None => state.active.map(|seat| state.name(seat).to_owned()),
        }
    }
}
