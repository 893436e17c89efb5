//! The bots that there are, and their names.

use crate::ruleset::{Ruleset, ThingId};
use crate::text::{Key, Problem};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bot {
    Random,
    /// A `bot` that the rules declare.
    Scripted(ThingId),
    /// The same, but now and then it plays at random. It stands in for everyone when `search` looks ahead.
    Noisy(ThingId),
    /// Tries its options in so many iterations.
    Search(u32),
}

impl Bot {
    const USUAL_ITERATIONS: u32 = 600;
    const MOST_ITERATIONS: u32 = 1_000_000;

    pub fn names(rules: &Ruleset) -> impl Iterator<Item = &str> {
        rules.names("bot").chain(["random", "search"])
    }

    /// A declared bot comes before a built-in one. `search:N` gives the search its iterations.
    pub fn named(rules: &Ruleset, name: &str) -> Result<Self, Problem> {
        let key = Key::of(name);
        match (rules.find("bot", name), key.as_str(), key.as_str().strip_prefix("search:")) {
            (Some(bot), ..) => Ok(Self::Scripted(bot)),
            (_, "random", _) => Ok(Self::Random),
            (_, "search", _) => Ok(Self::Search(Self::USUAL_ITERATIONS)),
            (_, _, Some(count)) => {
                let count = count.parse().ok().filter(|count| (1..=Self::MOST_ITERATIONS).contains(count));
                count.map(Self::Search).ok_or_else(|| {
                    Problem::new(format!("`{name}` needs from 1 to {} iterations", Self::MOST_ITERATIONS))
                        .help(format!("`search` alone is `search:{}`", Self::USUAL_ITERATIONS))
                })
            }
            _ => Err(Problem::unknown("bot", name, Self::names(rules))),
        }
    }

    /// The one that plays when none is named, and stands in for everyone when play is looked ahead to.
    pub fn usual(rules: &Ruleset) -> Self {
        rules.guide.default_bot.map_or(Self::Random, Self::Scripted)
    }

    pub fn usual_name(rules: &Ruleset) -> &str {
        rules.guide.default_bot.map_or("random", |bot| rules.name(bot))
    }

    /// Whether it can answer from inside the script. A search must run the script itself.
    pub(super) fn answers_inline(self) -> bool {
        !matches!(self, Self::Search(_))
    }
}
