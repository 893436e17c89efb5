//! Letting bots play a match.

use std::rc::Rc;

use super::bot::Bot;
use super::expert::expert;
use super::inline::Players;
use super::search::{search, try_out};
use crate::game::Match;
use crate::record::{Entry, Journal};
use crate::text::Problems;

impl Match {
    /// Lets each side's bot decide, up to `budget` times, until the match ends or needs someone else.
    /// It returns what happened, and changes nothing on failure.
    pub fn play(&mut self, bots: &[Option<Bot>], budget: u64) -> Result<Journal, Problems> {
        let has_new_questions = !self.game.questions().added.is_empty();
        let (players, mut next) = (Rc::new(Players::new(bots, budget).trying_out(has_new_questions)), self.clone());
        let mut news = next.advance(None, players.clone())?;
        while let Some(seat) = next.pending().map(|choice| choice.seat)
            && let Some(bot) = players.bot_for(next.state(), seat)
        {
            let answer = match bot {
                Bot::Search(iterations) => search(&next, *iterations)?,
                Bot::Expert(policy, iterations) => expert(&next, policy, *iterations)?,
                _ => try_out(&next)?,
            };
            let asks_details = bot.asks_details() && next.game.questions().has_details;
            players.count_decision();
            news.append(next.advance(Some(Entry::Answer { seat, answer, asks_details }), players.clone())?);
        }
        *self = next;
        Ok(news)
    }
}
