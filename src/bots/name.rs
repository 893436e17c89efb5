//! What a bot's name asks for.

use std::ops::RangeInclusive;

use super::bot::Bot;
use crate::ruleset::{Ruleset, ThingId};
use crate::text::{Key, Problem};

const SEARCH_ITERATIONS: u64 = 600;
const EXPERT_ITERATIONS: u64 = 1200;
const ITERATIONS: RangeInclusive<u64> = 1..=1_000_000;
pub const TRAINING_MATCHES: RangeInclusive<u64> = 1..=10_000_000;

pub enum BotName {
    Ready(Bot),
    /// With iterations, it is `expert`.
    Trained {
        lesson: Lesson,
        iterations: Option<u32>,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Lesson {
    pub aim: Aim,
    /// The matches in which the system is learned, if not as many as usual.
    pub budget: Option<u64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// To play every fighter well against anyone.
    Play,
    /// To beat `learned`, with one fighter or with any.
    Exploit(Option<ThingId>),
    /// To beat one fighter's exploit.
    Counter(ThingId),
}

impl BotName {
    pub fn all(rules: &Ruleset) -> impl Iterator<Item = &str> {
        rules.names("bot").chain(["random", "search", "learned", "expert"])
    }

    /// A declared bot comes before a built-in one.
    pub fn read(rules: &Ruleset, name: &str) -> Result<Self, Problem> {
        if let Some(bot) = rules.find("bot", name) {
            return Ok(Self::Ready(Bot::Scripted(bot)));
        }
        let (sort, rest) = name.split_once(':').map_or((name, None), |(sort, rest)| (sort, Some(rest.trim())));
        let count = |text: Option<&str>, range: RangeInclusive<u64>, unit: &str| {
            let read = |text: &str| text.trim().parse().ok().filter(|count| range.contains(count));
            let misfit = || Problem::new(format!("`{name}` needs from 1 to {} {unit}", range.end()));
            text.map(|text| read(text).ok_or_else(|| misfit().help(format!("or write `{sort}` alone")))).transpose()
        };
        let iterations = |text, usual| Ok::<_, Problem>(count(text, ITERATIONS, "iterations")?.unwrap_or(usual) as u32);
        let lesson =
            |aim, budget| Ok::<_, Problem>(Lesson { aim, budget: count(budget, TRAINING_MATCHES, "matches")? });
        let is_a_fighter =
            Key::of(sort).as_str() != "expert" && rest.is_some_and(|it| rules.find("fighter", it).is_some());
        let (number, after_number) = match rest.map(|rest| rest.split_once(':').unwrap_or((rest, ""))) {
            Some((first, after)) if first.parse::<u64>().is_ok() && !is_a_fighter => {
                (Some(first), Some(after).filter(|it| !it.is_empty()))
            }
            _ => (None, rest),
        };
        let trained = |lesson| Self::Trained { lesson, iterations: None };
        Ok(match (Key::of(sort).as_str(), after_number) {
            ("random", _) if rest.is_none() => Self::Ready(Bot::Random),
            ("search", _) => Self::Ready(Bot::Search(iterations(rest, SEARCH_ITERATIONS)?)),
            ("learned", _) => trained(lesson(Aim::Play, rest)?),
            ("expert", matches) => Self::Trained {
                iterations: Some(iterations(number.or(rest), EXPERT_ITERATIONS)?),
                lesson: lesson(Aim::Play, matches)?,
            },
            ("exploit", who) => trained(lesson(Aim::Exploit(who.map(|who| fighter(rules, who)).transpose()?), number)?),
            ("counter", Some(who)) => trained(lesson(Aim::Counter(fighter(rules, who)?), number)?),
            _ => return Err(Problem::unknown("bot", name, Self::all(rules))),
        })
    }
}

/// A comma would end the bot's name in `--bots`, so it can be left out.
fn fighter(rules: &Ruleset, name: &str) -> Result<ThingId, Problem> {
    let is_it = |&&id: &&ThingId| Key::of(name).is(&rules.name(id).replace(',', ""));
    rules.require_fighter(name).or_else(|unknown| rules.all("fighter").iter().find(is_it).copied().ok_or(unknown))
}

impl Lesson {
    /// The name that [`BotName::read`] turns back into it.
    pub fn name(&self, rules: &Ruleset) -> String {
        let (sort, who) = match self.aim {
            Aim::Play => ("learned", None),
            Aim::Exploit(who) => ("exploit", who),
            Aim::Counter(who) => ("counter", Some(who)),
        };
        let who = who.map(|who| rules.name(who).replace(',', ""));
        [Some(sort.to_owned()), self.budget.map(|it| it.to_string()), who]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(":")
    }
}
