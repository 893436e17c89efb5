//! The numbers that are read off each match, and compared between sets of rules.

use std::rc::Rc;

use itertools::Itertools;

use super::Plan;
use crate::game::{Game, Match};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Measure {
    /// Whether this contender won.
    Wins(usize),
    /// Whether the bot of this side won.
    BotWins(usize),
    Ending(String),
    /// Whether the winner had the first turn, where a toss gives that.
    FirstTurn,
    Turns,
}

impl Measure {
    pub(super) fn all(plan: &Plan, games: &[Rc<Game>]) -> Vec<Self> {
        let contenders = (0..plan.contenders.len()).map(Self::Wins);
        let bots = (0..plan.sides()).filter(|_| !plan.has_one_bot()).map(Self::BotWins);
        let endings = games.iter().flat_map(|game| game.rules.names("ending")).unique();
        let endings = endings.map(|name| Self::Ending(name.to_owned()));
        contenders.chain(bots).chain(endings).chain([Self::FirstTurn, Self::Turns]).collect()
    }

    /// What a finished match between a `pair` says, if it says anything.
    pub(super) fn read(&self, pair: &[usize], fight: &Match) -> Option<i64> {
        let outcome = fight.outcome()?;
        Some(match self {
            Self::Wins(contender) => {
                let side = pair.iter().position(|side| side == contender)?;
                (outcome.winner == Some(side)).into()
            }
            Self::BotWins(side) => (outcome.winner == Some(*side)).into(),
            Self::Ending(name) => (outcome.ending == *name).into(),
            Self::FirstTurn => (outcome.winner? == fight.stats.as_ref()?.toss?).into(),
            Self::Turns => fight.state().turn.into(),
        })
    }

    /// Whether it runs from 0 to 1.
    pub fn is_share(&self) -> bool {
        *self != Self::Turns
    }

    pub fn name(&self, plan: &Plan) -> String {
        match self {
            Self::Wins(other @ 1..) if plan.has_focus => {
                format!("{} beats {}", plan.contenders[*other].name, plan.contenders[0].name)
            }
            Self::Wins(contender) => format!("{} wins", plan.contenders[*contender].name),
            Self::BotWins(side) => format!("Bot {} ({}) wins", side + 1, plan.bots[*side]),
            Self::Ending(name) => format!("Ends in {name}"),
            Self::FirstTurn => "First turn wins".into(),
            Self::Turns => "Turns".into(),
        }
    }
}
