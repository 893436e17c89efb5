//! What may come of a move or a command, before any die is rolled.
//!
//! It is played out again and again. Where only dice decide, each face is forced in turn, and the
//! chances are exact. Where there are cards, or too many rolls, they are a sample's.

use std::collections::BTreeMap;
use std::rc::Rc;

use itertools::Itertools;

use crate::dice::Chance;
use crate::engine::{Bot, Game, Journal, Match, Opening, Reach, Setup, Supposition};
use crate::ruleset::{Holder, Shown};
use crate::state::{Seat, State};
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
    /// In the order first told.
    pub lines: Vec<Told>,
    /// For a fighter and one of their bars, the chance of each change in it.
    pub changes: BTreeMap<(String, String), BTreeMap<i64, f64>>,
}

/// Lines of the log that differ only in their numbers.
pub struct Told {
    /// The words around the numbers.
    words: Vec<String>,
    /// The least and the most of each number.
    numbers: Vec<[u64; 2]>,
    pub chance: f64,
}

/// How one playing ended, with its log. None if it turned out to be impossible.
type Trial = Option<(Match, Journal)>;

impl Outlook {
    /// Plays from the pending choice until the chooser is to move again, with the usual bot for everyone.
    pub fn of_move(fight: &Match, opening: &Opening) -> Result<Self, Problems> {
        let bot = Bot::named(&fight.game.rules, Bot::DEFAULT).unwrap_or(Bot::Random);
        let bots = vec![Some(bot); fight.state().sides()];
        let outlook = Self::of(fight.state(), |seed, faces| {
            let mut chance = Chance::new(seed);
            chance.force(faces);
            fight.suppose(&Supposition { opening: opening.clone(), chance, reach: Reach::Move }, &bots, true)
        })?;
        Ok(Self { is_in_a_fight: true, ..outlook })
    }

    /// Plays a command outside a fight. Its questions take their defaults.
    pub fn of_errand(game: &Rc<Game>, setup: &Setup) -> Result<Self, Problems> {
        let mut gathered = Match::new(game, Setup { errand: Some(crate::engine::Errand::Gather), ..setup.clone() })?;
        gathered.play(&[], 0)?;
        Self::of(gathered.state(), |seed, faces| {
            let mut errand = Match::new(game, Setup { seed, dice: faces.to_vec(), ..setup.clone() })?;
            let mut told = errand.play(&[], 0)?;
            for _ in 0..MOST_QUESTIONS {
                let Some(default) = errand.pending().map(|choice| choice.default.clone()) else { break };
                told.log.extend(errand.answer(default, false)?.log);
            }
            Ok(Some((errand, told)))
        })
    }

    fn of(before: &State, play: impl Fn(u64, &[u32]) -> Result<Trial, Problems>) -> Result<Self, Problems> {
        if before.rules.suits.is_empty()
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
        sampled.lines.iter_mut().map(|line| &mut line.chance).chain(changes).for_each(|it| *it /= count as f64);
        Ok(Self { samples: Some(count), ..sampled })
    }

    /// None if there are too many rolls to try them all.
    fn by_every_roll(
        before: &State,
        play: &impl Fn(u64, &[u32]) -> Result<Trial, Problems>,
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
            waiting.extend((1..=sides).map(|face| ([&faces[..], &[face]].concat(), chance / f64::from(sides))));
        }
        Ok(Some(exact))
    }

    fn add(&mut self, before: &State, after: &State, told: &Journal, chance: f64) {
        let rules = &before.rules;
        let is_bar = |&value: &usize| rules.values[value].shown == Shown::Bar;
        for (seat, value) in
            before.fighters().cartesian_product(rules.values_of(Holder::Fighter).filter(is_bar).collect_vec())
        {
            let whose = (before.name(seat).to_owned(), rules.name(rules.values[value].thing).to_owned());
            let change = after.value(seat, value).saturating_sub(before.value(seat, value));
            *self.changes.entry(whose).or_default().entry(change).or_default() += chance;
        }
        let names = before.fighters().map(|seat: Seat| before.name(seat)).collect_vec();
        let (mut counted, mut place) = (Vec::new(), 0);
        // The change to a bar has a table of its own.
        for line in told.log.iter().filter(|line| !line.is_heading && !line.text.contains('→')) {
            let new = Told::read(&line.text, &names, !rules.suits.is_empty());
            let at = self.lines.iter().position(|known| known.words == new.words).unwrap_or_else(|| {
                self.lines.insert(place, Told { words: new.words.clone(), numbers: new.numbers.clone(), chance: 0.0 });
                place
            });
            let known = &mut self.lines[at];
            for (range, [number, _]) in known.numbers.iter_mut().zip(new.numbers) {
                *range = [range[0].min(number), range[1].max(number)];
            }
            if !counted.contains(&new.words) {
                known.chance += chance;
                counted.push(new.words);
            }
            place = place.max(at + 1);
        }
    }
}

impl Told {
    /// With cards, a closing bracket lists those that were paid, which is no part of what happened.
    fn read(line: &str, names: &[&str], has_cards: bool) -> Self {
        let paid = line.strip_suffix(").").and_then(|line| line.rsplit_once(" (")).filter(|(start, _)| {
            has_cards && !names.iter().any(|name| line[..line.len() - 1].ends_with(name) && !start.ends_with(name))
        });
        let line = paid.map_or_else(|| line.to_owned(), |(start, _)| format!("{start}."));
        let (mut words, mut numbers) = (vec![String::new()], Vec::new());
        for (is_number, run) in &line.chars().chunk_by(char::is_ascii_digit) {
            let (run, last): (String, usize) = (run.collect(), words.len() - 1);
            // The number in `d10` or `Goro (2)` is part of a name.
            let is_in_a_name = words[last].ends_with(char::is_alphabetic)
                || names.iter().any(|name| format!("{}{run})", words[last]).ends_with(name));
            match run.parse() {
                Ok(number) if is_number && !is_in_a_name => {
                    numbers.push([number; 2]);
                    words.push(String::new());
                }
                _ => words[last] += &run,
            }
        }
        Self { words, numbers, chance: 0.0 }
    }

    /// The line, with a range for each number that varies.
    pub fn text(&self) -> String {
        let range = |([least, most], next): (&[u64; 2], &String)| match () {
            () if least == most => least.to_string(),
            // `8–19+4` would read as a subtraction.
            () if next.starts_with(['+', '-']) => format!("({least}–{most})"),
            () => format!("{least}–{most}"),
        };
        self.words.iter().cloned().interleave(self.numbers.iter().zip(&self.words[1..]).map(range)).collect()
    }
}
