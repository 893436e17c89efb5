//! Moving a match in progress to other rules.

use std::rc::Rc;

use super::play::Waiting;
use super::setup::seats;
use super::world::Entry;
use super::{Game, Match};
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
        let seats = seats(game, &self.setup)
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
        let mut retold = Self { next_game: Some(game.clone()), entries: Vec::new(), waiting: None, ..self.clone() };
        retold.take_up_next_game().ok()?;
        let Some(before) = self.waiting.as_deref() else { return Some(retold) };
        let mut answers = before.journal.answers.iter();
        retold.play(&[], 0).ok()?;
        for entry in &self.entries {
            match entry {
                Entry::Answer { careful, .. } => retold.say(&answers.next()?.said, *careful).ok()?,
                Entry::Edit { edit, .. } => retold.edit(edit.clone()).ok()?,
            };
        }
        let after = retold.waiting.as_deref()?;
        let story = |it: &Waiting| {
            let piles: Vec<_> =
                it.position.state.all_piles().map(|pile| it.position.state.cards(pile).size()).collect();
            (
                it.position.state.turn,
                it.choice.seat,
                it.choice.prompt.clone(),
                it.journal.log.clone(),
                it.journal.outcomes.clone(),
                piles,
            )
        };
        (story(before) == story(after) && before.journal.answers == after.journal.answers).then_some(retold)
    }

    pub(super) fn take_up_next_game(&mut self) -> Result<(), Problems> {
        if let Some(game) = self.next_game.take() {
            self.start.state = self.start.state.migrate(game.rules.clone(), seats(&game, &self.setup)?)?;
            self.game = game;
        }
        Ok(())
    }
}
