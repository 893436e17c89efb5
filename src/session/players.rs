//! Who plays each side.

use serde::{Deserialize, Serialize};

use crate::bots::{Bot, BotName};
use crate::ruleset::Ruleset;
use crate::text::{Key, Problem};

/// A bot is kept by name, because the rules that declare it can change mid-match.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    Human,
    Bot(String),
}

impl Player {
    /// One player a side. With no names, a person plays the first side against bots.
    pub fn for_sides(rules: &Ruleset, names: &[String], sides: usize) -> Result<Vec<Self>, Problem> {
        if names.is_empty() {
            return Ok((0..sides)
                .map(|side| if side == 0 { Self::Human } else { Self::Bot(Bot::usual_name(rules).into()) })
                .collect());
        }
        if names.len() != sides {
            let problem = Problem::new(format!("`--bots` needs {sides} entries, one a side, not {}", names.len()));
            return Err(problem.help("for example `--bots human,greedy`"));
        }
        let player = |name: &String| match BotName::read(rules, name) {
            _ if Key::of(name).as_str() == "human" => Ok(Self::Human),
            Ok(_) => Ok(Self::Bot(name.trim().to_owned())),
            Err(problem) if name.contains(':') => Err(problem),
            Err(_) => Err(Problem::unknown("bot", name, BotName::all(rules).chain(["human"]))),
        };
        names.iter().map(player).collect()
    }
}

/// Groups words into sides. `A+B` is a team, and a name of several words needs no quotes.
pub fn sides(rules: &Ruleset, mut words: &[String]) -> Vec<Vec<String>> {
    const LONGEST_SIDE: usize = 24;
    let is_fighter = |name: &str| rules.find("fighter", name).is_some();
    let team = |words: &[String]| {
        let text = words.join(" ");
        if is_fighter(&text) { vec![text] } else { text.split('+').map(|name| name.trim().to_owned()).collect() }
    };
    let mut sides = Vec::new();
    while !words.is_empty() {
        let is_side = |&length: &usize| team(&words[..length]).iter().all(|name| is_fighter(name));
        let length = (1..=words.len().min(LONGEST_SIDE)).rfind(is_side).unwrap_or(1);
        sides.push(team(&words[..length]));
        words = &words[length..];
    }
    sides
}
