//! A pending choice as a person sees it, and answers as they type them.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::real_die::RealDie;
use super::rerolls::read_rerolls;
use crate::ruleset::ThingId;
use crate::state::Seat;
use crate::text::{Key, Problem, Span, listed, nearest, printable};

const LONGEST_TEXT: usize = 1000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(tag = "sort", rename_all = "lowercase")]
pub enum Shape {
    One,
    Several { min: usize, max: usize },
    Number { min: i64, max: i64 },
    Text,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Answer {
    One(usize),
    Several(Vec<usize>),
    Number(i64),
    Text(String),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Choice {
    /// The same whenever this question is put, however its prompt is worded.
    pub id: String,
    /// The windows that are open on it, if it is a menu.
    pub windows: Vec<usize>,
    pub seat: Seat,
    pub prompt: String,
    /// The action that a menu answers, in words.
    pub against: Option<String>,
    pub shape: Shape,
    pub options: Vec<Alternative>,
    /// Whether the options are cards, of which several may have one label.
    pub is_cards: bool,
    /// Whether they are dice to roll again, which may be alike too.
    pub is_dice: bool,
    /// The die, if this asks what one shows. That is for a person to say, whoever plays the seat.
    pub die: Option<RealDie>,
    pub default: Answer,
    pub is_sealed: bool,
    /// What is in a menu's windows but not on offer, and why.
    pub obstacles: Vec<(ThingId, String)>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Alternative {
    /// The same whenever this option is offered, wherever it comes in the list.
    pub id: String,
    pub label: String,
    pub cost: String,
    pub about: String,
    pub thing: Option<ThingId>,
    pub via: Option<ThingId>,
}

impl Alternative {
    pub fn named(label: String) -> Self {
        Self { id: String::new(), label, cost: String::new(), about: String::new(), thing: None, via: None }
    }
}

impl Answer {
    pub fn index(&self) -> Option<usize> {
        if let Self::One(index) = self { Some(*index) } else { None }
    }

    pub fn indices(&self) -> &[usize] {
        if let Self::Several(indices) = self { indices } else { &[] }
    }

    /// Whether this is a legal answer to a choice of this shape with so many options.
    pub fn suits(&self, shape: Shape, options: usize) -> bool {
        match (self, shape) {
            (Self::One(index), Shape::One) => *index < options,
            (Self::Several(indices), Shape::Several { min, max }) => {
                (min..=max).contains(&indices.len())
                    && indices.is_sorted_by(|a, b| a < b)
                    && indices.iter().all(|&at| at < options)
            }
            (Self::Number(number), Shape::Number { min, max }) => (min..=max).contains(number),
            (Self::Text(text), Shape::Text) => text.len() <= LONGEST_TEXT,
            _ => false,
        }
    }
}

impl Choice {
    /// The words that [`Choice::read`] turns back into this answer.
    pub fn say(&self, answer: &Answer) -> String {
        let label = |&at: &usize| self.options[at].label.as_str();
        match answer {
            Answer::One(at) => label(at).to_owned(),
            Answer::Several(chosen) if chosen.is_empty() => "none".into(),
            Answer::Several(chosen) if self.is_cards => chosen.iter().map(label).join(" "),
            Answer::Several(chosen) => chosen.iter().map(|at| format!("\"{}\"", label(at))).join(", "),
            Answer::Number(number) => self.die.as_ref().map_or_else(|| number.to_string(), |die| die.say(*number)),
            Answer::Text(text) => text.clone(),
        }
    }

    /// Reads numbers from the list, names or their beginnings, and `pass` for the default.
    pub fn read(&self, typed: &str) -> Result<Answer, Problem> {
        let typed = typed.trim();
        if let Some(die) = &self.die {
            return die.read(typed).map(Answer::Number);
        }
        let is_default = self.exact(typed).is_none() && matches!(typed.to_lowercase().as_str(), "pass" | "default");
        let answer = match self.shape {
            _ if is_default => self.default.clone(),
            Shape::Text => Answer::Text(printable(typed)),
            Shape::One => Answer::One(self.option(typed)?),
            Shape::Several { .. } if self.is_dice => {
                Answer::Several(read_rerolls(&self.options.iter().map(|it| it.label.as_str()).collect_vec(), typed)?)
            }
            Shape::Several { .. } => Answer::Several(self.several(typed)?),
            Shape::Number { .. } => Answer::Number(typed.parse().map_err(|_| self.misfit(typed))?),
        };
        if answer.suits(self.shape, self.options.len()) { Ok(answer) } else { Err(self.misfit(typed)) }
    }

    /// What sort of answer is wanted, in words.
    pub fn wanted(&self) -> String {
        match self.shape {
            Shape::One => format!("a number from 1 to {}, or a name", self.options.len()),
            Shape::Several { max, .. } if self.is_dice => {
                let most = if max < self.options.len() { format!("up to {max}") } else { "the".into() };
                format!("{most} dice to roll again, by number or face, or `keep` and the others")
            }
            Shape::Several { min, max } => {
                let count = match (min, max) {
                    (0, _) => format!("up to {max}"),
                    _ if min == max => min.to_string(),
                    _ => format!("{min} to {max}"),
                };
                let none = if min == 0 { ", or `none`" } else { "" };
                format!("{count} of them, by number or {}{none}", if self.is_cards { "letter" } else { "name" })
            }
            Shape::Number { min, max } => format!("a number from {min} to {max}"),
            Shape::Text => "a short line of text".into(),
        }
    }

    fn misfit(&self, typed: &str) -> Problem {
        Problem::new(format!("`{typed}` does not answer \"{}\"", self.prompt)).help(format!("give {}", self.wanted()))
    }

    /// The option whose whole label this is.
    pub fn exact(&self, typed: &str) -> Option<usize> {
        let key = Key::of(typed);
        self.options.iter().position(|option| key.is(&option.label))
    }

    fn numbered(&self, typed: &str) -> Option<usize> {
        typed.parse::<usize>().ok().and_then(|number| number.checked_sub(1)).filter(|&at| at < self.options.len())
    }

    fn option(&self, typed: &str) -> Result<usize, Problem> {
        if let Some(at) = self.exact(typed).or_else(|| self.numbered(typed)) {
            return Ok(at);
        }
        if typed.is_empty() || typed.parse::<i64>().is_ok() {
            return Err(self.misfit(typed));
        }
        let labels = || self.options.iter().map(|option| option.label.as_str());
        let found = Key::of(typed).pick_by_part(labels());
        match found.as_slice() {
            [at] => Ok(*at),
            [] => {
                let guess = nearest(typed, labels()).map(|label| format!("did you mean `{label}`?"));
                let help = guess.unwrap_or_else(|| format!("the choices are {}", listed(labels(), "and")));
                Err(Problem::new(format!("`{typed}` is not on offer")).help(help))
            }
            several => {
                let labels = several.iter().map(|&at| &self.options[at].label);
                Err(Problem::new(format!("`{typed}` could be {}", listed(labels, "or"))))
            }
        }
    }

    fn several(&self, typed: &str) -> Result<Vec<usize>, Problem> {
        // Spacing matters here: `A L L` is three cards.
        match typed.to_lowercase().as_str() {
            "none" | "no" | "0" => return Ok(Vec::new()),
            "all" => return Ok((0..self.options.len()).collect()),
            _ => {}
        }
        let mut chosen = Vec::new();
        if self.is_cards || !typed.contains(|letter: char| letter.is_alphabetic() || letter == '"') {
            for word in typed.split([' ', ',', '+']).filter(|word| !word.is_empty()) {
                let (before, mut letters) = (chosen.len(), word.chars().map(String::from));
                if self.add_cards(word, &mut chosen).is_none() {
                    chosen.truncate(before);
                    let is_run = word.chars().all(char::is_alphabetic)
                        && letters.all(|letter| self.add_cards(&letter, &mut chosen).is_some());
                    is_run.then_some(()).ok_or_else(|| self.misfit(typed))?;
                }
            }
        } else {
            let names = Span::loose("", typed).split(',');
            for name in names {
                let first = self.option(name.unquoted().text())?;
                // A name that is given again means the next option that has it.
                let copies = (2..).map_while(|copy| self.exact(&format!("{} ({copy})", self.options[first].label)));
                chosen.push([first].into_iter().chain(copies).find(|at| !chosen.contains(at)).unwrap_or(first));
            }
        }
        chosen.sort_unstable();
        Ok(chosen)
    }

    /// Adds what a word such as `3`, `K`, `2K` or `Kick` stands for.
    fn add_cards(&self, word: &str, chosen: &mut Vec<usize>) -> Option<()> {
        let Some(digits) = word.find(|letter: char| !letter.is_ascii_digit()) else {
            chosen.push(self.numbered(word)?);
            return Some(());
        };
        let (count, suit) = (word[..digits].parse().unwrap_or(1_usize), Key::of(&word[digits..]));
        let of_suit =
            suit.pick(self.options.iter().enumerate().flat_map(|(at, it)| [(at, &it.label), (at, &it.about)]));
        for _ in 0..count {
            let free = |&at: &usize| !chosen.contains(&at) && of_suit.contains(&at);
            chosen.push((0..self.options.len()).find(free)?);
        }
        Some(())
    }
}
