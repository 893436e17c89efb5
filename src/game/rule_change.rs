//! Moving a match in progress to other rules.

use std::rc::Rc;

use super::loaded::Game;
use super::play::Match;
use super::seats::seats;
use crate::record::{Entries, Entry, Journal};
use crate::runtime::Nobody;
use crate::text::Problems;

/// When a change of rules takes hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum When {
    Now,
    NextTurn,
}

impl Match {
    /// Moves the match to other rules: at once if the turn so far comes out the same under them,
    /// or else when the next turn begins.
    pub fn change_rules(&mut self, game: &Rc<Game>) -> Result<When, Problems> {
        let seats = seats(game, &self.setup, self.state())
            .map_err(|problems| problems.map(|it| it.note("the match in progress needs it")))?;
        self.state().migrate(game.rules.clone(), seats)?;
        match self.retold(game) {
            Some(retold) => *self = retold,
            None => self.next_game = Some(game.clone()),
        }
        Ok(if self.next_game.is_none() { When::Now } else { When::NextTurn })
    }

    /// The step so far, played again under other rules, if nobody could tell the difference.
    fn retold(&self, game: &Rc<Game>) -> Option<Self> {
        let mut retold = Self { entries: Entries::default(), waiting: None, ..self.clone() };
        retold.take_up(game.clone()).ok()?;
        if self.waiting.is_none() {
            return Some(retold);
        }
        let before = Self { waiting: None, ..self.clone() }.advance(None, Rc::new(Nobody)).ok()?;
        let (mut answers, mut after) = (before.answers.iter(), retold.advance(None, Rc::new(Nobody)).ok()?);
        for entry in self.entries.to_vec() {
            after.append(match entry {
                Entry::Answer { asks_details, .. } => retold.say(&answers.next()?.said, asks_details).ok()?,
                Entry::Edit { edit, .. } => retold.edit(edit).ok()?,
            });
        }
        let story = |fight: &Self, journal: Journal| {
            let (state, choice) = (fight.state(), fight.pending()?);
            let piles: Vec<_> = state.all_piles().map(|pile| state.size(pile)).collect();
            Some((
                state.turn,
                choice.seat,
                choice.prompt.clone(),
                journal.log,
                journal.outcomes,
                journal.answers,
                piles,
            ))
        };
        (story(self, before)? == story(&retold, after)?).then_some(retold)
    }
}
