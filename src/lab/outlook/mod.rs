//! What may come of a move or a command, before any die is rolled.
//!
//! It is played out again and again. Where only dice decide, each face is forced in turn, and the
//! chances are exact. Where there are cards, or too many rolls, they are a sample's.

mod lines;

use std::collections::BTreeMap;
use std::rc::Rc;

use itertools::Itertools;

use self::lines::Lines;
use crate::bots::{Bot, Horizon, Lookahead, Opening};
use crate::dice::{Chance, Face};
use crate::game::{Game, Match};
use crate::record::{Journal, Setup, Task};
use crate::ruleset::Holder;
use crate::state::State;
use crate::text::{Problem, Problems};

const MOST_ROLLS: usize = 5000;
const SAMPLES: u64 = 2000;
const MOST_QUESTIONS: usize = 200;

#[derive(Default)]
pub struct Outlook {
    /// How many times it was played, if the chances are not exact.
    pub samples: Option<u64>,
    /// Whether bots make later choices in it.
    pub is_in_a_fight: bool,
    pub lines: Lines,
    /// For a fighter and one of their headline values, the chance of each change in it.
    pub changes: BTreeMap<(String, String), BTreeMap<i64, f64>>,
}

/// How one playing ended, with its log. None if it turned out to be impossible.
type Trial = Option<(Match, Journal)>;

impl Outlook {
    /// Plays from the pending choice until the chooser is to move again, with the usual bot for everyone.
    pub fn of_move(fight: &Match, opening: &Opening) -> Result<Self, Problems> {
        let bot = Bot::usual(&fight.game.rules);
        let bots = vec![Some(bot); fight.state().sides()];
        let outlook = Self::of(fight.state(), |seed, faces| {
            let mut chance = Chance::new(seed);
            chance.force(faces);
            fight.look_ahead(&Lookahead { opening: opening.clone(), chance, horizon: Horizon::Move }, &bots, true)
        })?;
        Ok(Self { is_in_a_fight: true, ..outlook })
    }

    /// Plays a command outside a fight. Its questions take their defaults.
    pub fn of_task(game: &Rc<Game>, setup: &Setup) -> Result<Self, Problems> {
        let mut gathered = Match::new(game, Setup { task: Some(Task::SeatFighters), ..setup.clone() })?;
        gathered.play(&[], 0)?;
        Self::of(gathered.state(), |seed, faces| {
            let mut task = Match::new(game, Setup { seed, dice: faces.to_vec(), ..setup.clone() })?;
            let mut told = task.play(&[], 0)?;
            for _ in 0..MOST_QUESTIONS {
                let Some(default) = task.pending().map(|choice| choice.default.clone()) else { break };
                told.log.extend(task.answer(default, false)?.log);
            }
            Ok(Some((task, told)))
        })
    }

    fn of(before: &State, play: impl Fn(u64, &[Face]) -> Result<Trial, Problems>) -> Result<Self, Problems> {
        if before.rules.suits.is_empty()
            && before.rules.named_cards().is_empty()
            && let Some(exact) = Self::by_every_roll(before, &play)?
        {
            return Ok(exact);
        }
        let (mut sampled, mut count) = (Self::default(), 0);
        for seed in 0..SAMPLES {
            if let Some((ended, told)) = play(seed, &[])? {
                sampled.add(before, ended.state(), &told, 1.0);
                count += 1;
            }
        }
        if count == 0 {
            return Err(Problem::new("the odds of this depend on something that is hidden from you").into());
        }
        let changes = sampled.changes.values_mut().flat_map(BTreeMap::values_mut);
        sampled.lines.chances_mut().chain(changes).for_each(|it| *it /= count as f64);
        Ok(Self { samples: Some(count), ..sampled })
    }

    /// None if there are too many rolls to try them all.
    fn by_every_roll(
        before: &State,
        play: &impl Fn(u64, &[Face]) -> Result<Trial, Problems>,
    ) -> Result<Option<Self>, Problems> {
        let (mut exact, mut waiting, mut rolls) = (Self::default(), vec![(Vec::new(), 1.0)], 1);
        while let Some((faces, chance)) = waiting.pop() {
            let Some((ended, told)) = play(0, &faces)? else { return Ok(None) };
            let Some(sides) = ended.chance().first_free_die() else {
                exact.add(before, ended.state(), &told, chance);
                continue;
            };
            rolls += sides as usize;
            if rolls > MOST_ROLLS {
                return Ok(None);
            }
            waiting.extend(
                (1..=sides).map(|face| ([&faces[..], &[Face::Side(face)]].concat(), chance / f64::from(sides))),
            );
        }
        Ok(Some(exact))
    }

    fn add(&mut self, before: &State, after: &State, told: &Journal, chance: f64) {
        let rules = &before.rules;
        let is_headline = |&value: &usize| rules.values[value].is_headline;
        for (seat, value) in
            before.fighters().cartesian_product(rules.values_of(Holder::Fighter).filter(is_headline).collect_vec())
        {
            let whose = (before.name(seat).to_owned(), rules.name(rules.values[value].thing).to_owned());
            let change = after.value(seat, value).saturating_sub(before.value(seat, value));
            *self.changes.entry(whose).or_default().entry(change).or_default() += chance;
        }
        self.lines.add(before, &told.log, chance);
    }
}
