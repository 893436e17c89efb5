//! Finding numbers by what a person typed.

use itertools::Itertools;

use super::list::Numbers;
use super::number::Number;
use crate::ruleset::ThingId;
use crate::text::{Problem, listed, nearest, unaccented};

impl Numbers<'_> {
    /// The number with this address, or the only one whose address holds these parts.
    pub fn require(&self, typed: &str) -> Result<&Number, Problem> {
        let wanted = bare(typed);
        let mut found = self.those(|it| it.address == typed);
        if found.is_empty() {
            found = self.those(|it| bare(&it.address) == wanted);
        }
        if found.is_empty() {
            found = self.those(|it| holds(&it.address, &wanted));
        }
        match found.as_slice() {
            [number] => Ok(number),
            [] => Err(self.unknown(typed)),
            several => Err(Problem::new(format!("`{typed}` could be {} numbers", several.len()))
                .help(format!("write {}", listed(several.iter().map(|it| &it.address), "or")))),
        }
    }

    /// The numbers of the thing that some words name, and those whose address holds the words.
    pub fn of_subject(&self, words: &[String]) -> Result<Vec<&Number>, Problem> {
        let (rules, typed) = (self.rules, words.join(" "));
        let of_a_kind =
            (1..words.len()).filter_map(|at| Some((rules.kind(&words[..at].join(" "))?, words[at..].join(" "))));
        let readings = (0..rules.kinds.len()).map(|kind| (kind, typed.clone())).chain(of_a_kind);
        let things = readings.flat_map(|(kind, name)| rules.matching(kind, &name)).sorted().collect_vec();
        let is_theirs = |id: Option<ThingId>| {
            std::iter::successors(id, |&it| rules[it].owner).any(|it| things.binary_search(&it).is_ok())
        };
        let wanted = bare(&typed);
        let found = self.those(|it| words.is_empty() || is_theirs(it.thing) || holds(&it.address, &wanted));
        if found.is_empty() && things.is_empty() && !words.is_empty() { Err(self.unknown(&typed)) } else { Ok(found) }
    }

    /// What a begun address could become, as far as the end of its next part.
    pub fn continuations(&self, begun: &str) -> Vec<String> {
        let plain = |text: &str| text.to_lowercase().chars().map(unaccented).collect::<String>();
        let (parts, begun) = (begun.matches('.').count() + 1, plain(begun));
        let fitting = self.all.iter().filter(|it| plain(&it.address).starts_with(&begun));
        fitting.map(|it| it.address.split_inclusive('.').take(parts).collect::<String>()).unique().collect()
    }

    fn those(&self, is_wanted: impl Fn(&Number) -> bool) -> Vec<&Number> {
        self.all.iter().filter(|it| is_wanted(it)).collect()
    }

    fn unknown(&self, typed: &str) -> Problem {
        let names = self.all.iter().filter_map(|it| it.thing).dedup().map(|id| self.rules.name(id));
        let owners = self.rules.names("fighter");
        let guess = match typed.contains('.') {
            true => nearest(typed, self.all.iter().map(|it| it.address.as_str())),
            false => nearest(typed, owners.chain(names)),
        };
        let listing = format!("`kumite numbers {}` lists every address", self.rules.system_name());
        let help = guess.map(|guess| format!("did you mean `{guess}`?")).into_iter().chain([listing]).join("\n");
        Problem::new(format!("no number goes by `{typed}`")).help(help)
    }
}

/// Only what tells addresses apart, so that `technique "Jax/Take Down" cost G` is one too.
fn bare(text: &str) -> String {
    text.to_lowercase().chars().filter(|&letter| letter.is_alphanumeric() || letter == '#').map(unaccented).collect()
}

/// Whether some whole parts of an address, side by side, spell `wanted`.
fn holds(address: &str, wanted: &str) -> bool {
    let parts = address.replace('#', ".#").split('.').map(bare).collect_vec();
    (0..parts.len()).any(|start| (start..parts.len()).any(|end| parts[start..=end].concat() == wanted))
}
