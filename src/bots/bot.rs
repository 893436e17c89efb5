//! The bots that there are.

use std::sync::Arc;

use super::learned::Policy;
use crate::ruleset::{Ruleset, ThingId};

#[derive(Debug, Clone)]
pub enum Bot {
    Random,
    /// A `bot` that the rules declare.
    Scripted(ThingId),
    /// The same, but now and then it plays at random. It stands in for everyone when `search` looks ahead.
    Noisy(ThingId),
    /// Tries its options in so many iterations.
    Search(u32),
    Learned(Arc<Policy>),
    /// Tries the policy's likeliest options in so many iterations.
    Expert(Arc<Policy>, u32),
}

impl Bot {
    /// The one that plays when none is named, and stands in for everyone when play is looked ahead to.
    pub fn usual(rules: &Ruleset) -> Self {
        rules.guide.default_bot.map_or(Self::Random, Self::Scripted)
    }

    pub fn usual_name(rules: &Ruleset) -> &str {
        rules.guide.default_bot.map_or("random", |bot| rules.name(bot))
    }

    /// The likest bot that does not search.
    pub fn inline(&self, rules: &Ruleset) -> Self {
        match self {
            Self::Search(_) => Self::usual(rules),
            Self::Expert(policy, _) => Self::Learned(policy.clone()),
            other => other.clone(),
        }
    }

    /// Whether it can answer from inside the script. A search must run the script itself.
    pub(super) fn answers_inline(&self) -> bool {
        !matches!(self, Self::Search(_) | Self::Expert(..))
    }

    /// Whether it is asked about choices that have a standing default.
    pub(super) fn asks_details(&self) -> bool {
        matches!(self, Self::Learned(_) | Self::Expert(..))
    }
}
