//! Letting bots play a match.

use std::rc::Rc;

use super::bot::Bot;
use super::inline::Players;
use super::search::search;
use crate::game::Match;
use crate::record::{Entry, Journal};
use crate::text::Problems;

impl Match {
    /// Lets each side's bot decide, up to `budget` times, until the match ends or needs someone else.
    /// It returns what happened, and changes nothing on failure.
    pub fn play(&mut self, bots: &[Option<Bot>], budget: u64) -> Result<Journal, Problems> {
        let (players, mut next) = (Rc::new(Players::new(bots, budget)), self.clone());
        let mut news = next.advance(None, players.clone())?;
        while let Some(seat) = next.pending().map(|choice| choice.seat)
            && let Some(Bot::Search(iterations)) = players.bot_for(next.state(), seat)
        {
            players.count_decision();
            let entry = Entry::Answer { seat, answer: search(&next, iterations)?, asks_details: false };
            news.append(next.advance(Some(entry), players.clone())?);
        }
        *self = next;
        Ok(news)
    }
}
