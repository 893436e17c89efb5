//! The lines of many logs, gathered so that those which differ only in their numbers count as one.

use itertools::Itertools;

use crate::record::Line;
use crate::ruleset::Cost;
use crate::state::State;
use crate::text::Span;

/// Far more than are shown.
const MOST_KEPT: usize = 500;

/// In the order in which they are told.
#[derive(Default)]
pub struct Lines(Vec<Told>);

#[derive(Clone)]
struct Told {
    /// The words around the numbers.
    words: Vec<String>,
    /// The least and the most of each number.
    numbers: Vec<[u64; 2]>,
    chance: f64,
}

impl Lines {
    /// Each line, with a range for each number that varies, and its chance.
    pub fn all(&self) -> Vec<(String, f64)> {
        self.0.iter().map(|line| (line.text(), line.chance)).collect()
    }

    pub(super) fn chances_mut(&mut self) -> impl Iterator<Item = &mut f64> {
        self.0.iter_mut().map(|line| &mut line.chance)
    }

    pub(super) fn add(&mut self, state: &State, log: &[Line], chance: f64) {
        let (mut counted, mut place) = (Vec::new(), 0);
        // The change to a bar has a table of its own.
        for line in log.iter().filter(|line| !line.is_heading && !line.text.contains('→')).take(MOST_KEPT) {
            let new = Told::read(state, &without_payment(state, &line.text));
            let at = match self.0.iter().position(|known| known.words == new.words) {
                Some(at) => at,
                None if self.0.len() == MOST_KEPT => continue,
                None => {
                    self.0.insert(place, new.clone());
                    place
                }
            };
            let known = &mut self.0[at];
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

/// Which cards paid for a move is no part of what came of it.
fn without_payment(state: &State, line: &str) -> String {
    let parts = line.rsplit_once(" (").and_then(|(before, rest)| Some((before, rest.split_once(')')?)));
    let paid = parts.filter(|(_, (inside, _))| Cost::read(&Span::loose("", inside), &state.rules.suits).is_ok());
    paid.map_or_else(|| line.to_owned(), |(before, (_, after))| format!("{before}{after}"))
}

impl Told {
    fn read(state: &State, line: &str) -> Self {
        let (mut words, mut numbers) = (vec![String::new()], Vec::new());
        for (is_number, run) in &line.chars().chunk_by(char::is_ascii_digit) {
            let (run, last): (String, usize) = (run.collect(), words.len() - 1);
            // The number in `d10` or `Goro (2)` is part of a name.
            let is_in_a_name = words[last].ends_with(char::is_alphabetic)
                || state.seats.iter().any(|seated| format!("{}{run})", words[last]).ends_with(&seated.name));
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

    fn text(&self) -> String {
        let range = |([least, most], next): (&[u64; 2], &String)| match (least == most, next.starts_with(['+', '-'])) {
            (true, _) => least.to_string(),
            // `8–19+4` would read as a subtraction.
            (_, true) => format!("({least}–{most})"),
            _ => format!("{least}–{most}"),
        };
        self.words.iter().cloned().interleave(self.numbers.iter().zip(&self.words[1..]).map(range)).collect()
    }
}
