//! What a system tells bots and reports about its game.

use super::{Listener, ThingId};

#[derive(Debug, Clone, Default)]
pub struct Guide {
    /// The value that damage takes away.
    pub health: Option<usize>,
    /// For how many turns of each fighter a search plays on.
    pub looks_ahead: Option<u32>,
    pub default_bot: Option<ThingId>,
    /// The fighter whom a new one is a copy of, if the header names one who is there.
    pub starter: Option<ThingId>,
    /// Gives a fighter's strength.
    pub evaluate: Option<Listener>,
    /// Gives how sorry a fighter would be to lose a card.
    pub keep: Option<Listener>,
}
