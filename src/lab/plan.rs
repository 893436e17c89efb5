//! Which matches are to be played. Each has a number, from which all else about it follows.

use std::rc::Rc;

use itertools::Itertools;

use crate::bots::{Bot, BotName};
use crate::dice::Chance;
use crate::game::{Game, Match};
use crate::record::Setup;
use crate::session;
use crate::text::{Key, Problem, Problems};

const MOST_PAIRS: usize = 20_000;
/// Unless told how many, it plays about so many in all.
const USUAL_MATCHES: u64 = 4000;

/// Who is to meet whom.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Field {
    /// Sides as they were typed. One alone meets every other fighter.
    Named(Vec<String>),
    AllPairs,
    Mirrors,
}

#[derive(Debug, Clone)]
pub struct Contender {
    pub name: String,
    pub fighters: Vec<String>,
}

#[derive(Debug, Clone)]
pub struct Plan {
    pub contenders: Vec<Contender>,
    /// The contender on each side of each pair. A free-for-all has more than two.
    pub pairs: Vec<Vec<usize>>,
    /// Whether the first contender is being measured against the rest.
    pub has_focus: bool,
    pub matches_a_pair: u64,
    /// One for each side.
    pub bots: Vec<String>,
    pub seed: u64,
}

impl Plan {
    /// Takes only fighters that all the `games` have.
    pub fn new(
        games: &[Rc<Game>],
        field: &Field,
        bots: &[String],
        matches_a_pair: Option<u64>,
        seed: u64,
    ) -> Result<Self, Problems> {
        let rules = &games[games.len() - 1].rules;
        let is_in_all = |name: &&str| games.iter().all(|game| game.rules.find("fighter", name).is_some());
        let roster = rules.names("fighter").filter(is_in_all);
        let roster = roster.map(|name| Contender { name: name.to_owned(), fighters: vec![name.to_owned()] });
        let named = if let Field::Named(words) = field { seated(games, words)? } else { Vec::new() };
        let bots = match bots {
            [] => vec![Bot::usual_name(rules).to_owned(); named.len().max(2)],
            [bot] => vec![bot.trim().to_owned(); named.len().max(2)],
            bots => bots.iter().map(|bot| bot.trim().to_owned()).collect(),
        };

        let mut plan =
            Self { has_focus: named.len() == 1, contenders: named, pairs: Vec::new(), matches_a_pair: 0, bots, seed };
        if plan.contenders.len() < 2 {
            let focus = plan.contenders.first().map(|focus| focus.fighters.clone()).unwrap_or_default();
            plan.contenders.extend(roster.filter(|other| !focus.contains(&other.name)));
        }
        plan.pairs = plan.pair_off(field).take(MOST_PAIRS + 1).collect();
        let usual = (USUAL_MATCHES / plan.pairs.len().max(1) as u64).clamp(20, 1000);
        plan.matches_a_pair = matches_a_pair.unwrap_or(usual - usual % 2);
        games.iter().try_for_each(|game| plan.check(game))?;
        Ok(plan)
    }

    fn pair_off(&self, field: &Field) -> Box<dyn Iterator<Item = Vec<usize>>> {
        let all = 0..self.contenders.len();
        match field {
            Field::Named(_) if self.has_focus => Box::new(all.skip(1).map(|other| vec![0, other])),
            Field::Named(_) => Box::new(std::iter::once(all.collect())),
            Field::Mirrors => Box::new(all.map(|one| vec![one, one])),
            Field::AllPairs if self.has_one_bot() => Box::new(all.combinations(2)),
            // Each must have the better bot as often as the worse.
            Field::AllPairs => Box::new(all.permutations(2)),
        }
    }

    fn check(&self, game: &Rc<Game>) -> Result<(), Problems> {
        let Some(sides) = self.pairs.first().map(Vec::len) else {
            return Err(Problem::new(format!("{} has nobody to fight against", game.rules.system_name())).into());
        };
        if self.pairs.len() > MOST_PAIRS {
            let problem = Problem::new(format!("that is more than {MOST_PAIRS} pairs"));
            return Err(problem.help("name one fighter, to measure them against the rest").into());
        }
        Match::new(game, self.setup(0))?;
        if self.bots.len() != sides {
            let problem = Problem::new(format!("`--bots` needs {sides} entries, one a side, not {}", self.bots.len()));
            return Err(problem.help("or give one, to play every side").into());
        }
        self.bots.iter().try_for_each(|bot| BotName::read(&game.rules, bot).map(drop))?;
        Ok(())
    }

    pub fn has_one_bot(&self) -> bool {
        self.bots.iter().map(|bot| Key::of(bot)).all_equal()
    }

    /// As a match names them, so the second of a mirror has a number.
    pub fn side_names(&self, pair: &[usize]) -> Vec<String> {
        let name = |(side, &contender): (usize, &usize)| {
            self.contenders[contender].name.clone() + if pair[..side].contains(&contender) { " (2)" } else { "" }
        };
        pair.iter().enumerate().map(name).collect()
    }

    pub fn is_mirrors(&self) -> bool {
        self.pairs.iter().all(|sides| sides.iter().all_equal())
    }

    pub fn sides(&self) -> usize {
        self.bots.len()
    }

    pub fn matches(&self) -> u64 {
        self.matches_a_pair * self.pairs.len() as u64
    }

    /// The pairs take turns, so that stopping early leaves each with a like share.
    pub fn pair_of(&self, number: u64) -> usize {
        (number % self.pairs.len() as u64) as usize
    }

    pub fn setup(&self, number: u64) -> Setup {
        let (pair, round) = (self.pair_of(number), number / self.pairs.len() as u64);
        Setup {
            sides: self.pairs[pair].iter().map(|&side| self.contenders[side].fighters.clone()).collect(),
            seed: Chance::new(self.seed).aside((pair as u64) << 32 | round).fresh_seed(),
            first: Some((round % self.pairs[pair].len() as u64) as usize),
            ..Setup::default()
        }
    }
}

/// The sides that some words name, spelt as the rules spell them. A second Goro is `Goro (2)`.
fn seated(games: &[Rc<Game>], words: &[String]) -> Result<Vec<Contender>, Problems> {
    let rules = &games[games.len() - 1].rules;
    let spelt = |name: &String| {
        let fighter = rules.require_fighter(name)?;
        if games.iter().any(|game| game.rules.find("fighter", name).is_none()) {
            return Err(Problem::new(format!("{} does not exist without the change", rules.name(fighter)))
                .help("`sim` measures a new fighter; to compare a change to one, give their pack as `--base`"));
        }
        Ok(rules.name(fighter).to_owned())
    };
    let mut contenders: Vec<Contender> = Vec::new();
    for side in session::sides(rules, words) {
        let fighters: Vec<String> = side.iter().map(spelt).try_collect()?;
        let name = match contenders.iter().filter(|earlier| earlier.fighters == fighters).count() {
            0 => fighters.join("+"),
            earlier => format!("{} ({})", fighters.join("+"), earlier + 1),
        };
        contenders.push(Contender { name, fighters });
    }
    Ok(contenders)
}
