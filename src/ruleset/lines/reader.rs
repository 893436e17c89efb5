//! A place in a sentence, which can go back, and remembers what it hoped to find.

use itertools::Itertools;

use super::operands::{Tally, Who};
use crate::ruleset::{Ruleset, ThingId};
use crate::text::{Key, Literal, Problem, Span, listed_up_to, nearest};

const LONGEST_NAME: usize = 6;
const QUOTES: [char; 4] = ['"', '“', '”', '„'];
const FIRST_PERSON: [(&str, &str); 5] =
    [("i", "you"), ("me", "you"), ("my", "your"), ("myself", "yourself"), ("am", "are")];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Hope {
    /// What was left of a wording.
    Words(&'static str),
    /// The name of a thing of this kind.
    Name(&'static str),
    Number,
}

/// What the words so far depend on, which not every moment has.
#[derive(Clone, Copy, Default)]
pub struct Needs {
    pub chance: bool,
    pub a_move: bool,
    pub cards: bool,
    pub history: bool,
    /// The moment's own number.
    pub a_number: bool,
    /// Whether it says `that much`.
    pub refers_back: bool,
    /// Whether an effect has been read, whose number `that much` then is.
    pub follows_an_effect: bool,
    /// What it counts, as in `for each Rage`.
    pub counts: Option<Tally>,
    /// Whom `they` would mean here.
    pub antecedent: Antecedent,
}

/// The fighter last spoken of.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Antecedent {
    #[default]
    Nobody,
    /// Only `you`, so `they` are the other fighter.
    You,
    /// Only `they` itself, which was taken for the other fighter.
    Assumed,
    Named(Who),
}

pub struct Reader<'a> {
    pub rules: &'a Ruleset,
    /// The thing that the sentence is written on.
    pub owner: ThingId,
    pub text: Span,
    pub needs: Needs,
    pub literals: Vec<Literal>,
    words: Vec<(Key, Span)>,
    at: usize,
    furthest: usize,
    hopes: Vec<Hope>,
    fault: Option<Problem>,
}

/// Wordings say `you`, and people often write `I`. A word that is part of a name in the game keeps its own meaning.
fn as_addressed(rules: &Ruleset, word: &str) -> Key {
    let key = Key::of(word);
    let is_in_a_name = || {
        let others = |id| rules.entries(id, "also").iter().map(|it| it.origin.text());
        let things = rules.ids().filter(|&id| !rules.is_a(id, "pack") && !rules.is_a(id, "system"));
        let names = things.flat_map(|id| others(id).chain([rules.name(id)]));
        names.flat_map(|name| name.split([' ', ',', '"'])).any(|it| it.eq_ignore_ascii_case(word))
    };
    let second = FIRST_PERSON.iter().find(|(first, _)| key.as_str() == *first && !is_in_a_name());
    second.map_or(key, |(_, second)| Key::of(second))
}

impl<'a> Reader<'a> {
    pub fn new(rules: &'a Ruleset, owner: ThingId, text: &Span) -> Self {
        Self {
            rules,
            owner,
            text: text.clone(),
            needs: Needs::default(),
            literals: Vec::new(),
            words: words(text).into_iter().map(|word| (as_addressed(rules, word.text()), word)).collect(),
            at: 0,
            furthest: 0,
            hopes: Vec::new(),
            fault: None,
        }
    }

    /// Whether it has read all of its words, and there were some.
    pub fn is_done(&self) -> bool {
        self.at > 0 && self.at == self.words.len()
    }

    /// Goes back to where it was, if `read` finds nothing.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (at, needs, literals) = (self.at, self.needs, self.literals.len());
        let found = read(self);
        if found.is_none() {
            (self.at, self.needs) = (at, needs);
            self.literals.truncate(literals);
        }
        found
    }

    /// Names the numbers that `read` finds, for their addresses.
    pub fn naming<T>(&mut self, name: &str, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let first = self.literals.len();
        let found = self.attempt(read)?;
        self.name_numbers(first, name);
        Some(found)
    }

    pub fn name_numbers(&mut self, first: usize, name: &str) {
        self.literals[first..].iter_mut().for_each(|literal| literal.path.insert(0, name.to_owned()));
    }

    /// Passes a wording, if it stands here. In one, `a|b` is either word, `[a]` may be left out, and
    /// `gain*` may end in an s.
    pub fn eat(&mut self, wording: &'static str) -> bool {
        let (start, mut rest) = (self.at, wording);
        while !rest.is_empty() {
            let (piece, later) = rest.split_once(' ').unwrap_or((rest, ""));
            if self.sees(piece.trim_matches(['[', ']'])) {
                self.at += 1;
            } else if !piece.starts_with('[') {
                self.hope(Hope::Words(if self.at == start { wording } else { rest }));
                self.at = start;
                return false;
            }
            rest = later;
        }
        true
    }

    pub fn need(&mut self, wording: &'static str) -> Option<()> {
        self.eat(wording).then_some(())
    }

    /// The meaning of the first of these wordings that stands here.
    pub fn one_of<T: Clone>(&mut self, wordings: &[(&'static str, T)]) -> Option<T> {
        wordings.iter().find(|(wording, _)| self.eat(wording)).map(|(_, meaning)| meaning.clone())
    }

    /// Whether the next word is one of `a|b`.
    pub fn sees(&self, choices: &str) -> bool {
        self.is_at(self.at, choices)
    }

    /// The same of the word before.
    pub fn follows(&self, choices: &str) -> bool {
        self.stood_before(1, choices)
    }

    pub fn stood_before(&self, words: usize, choices: &str) -> bool {
        self.at.checked_sub(words).is_some_and(|place| self.is_at(place, choices))
    }

    fn is_at(&self, place: usize, choices: &str) -> bool {
        let Some(word) = self.words.get(place).map(|(key, _)| key.as_str()) else { return false };
        choices.split('|').any(|choice| match choice.strip_suffix('*') {
            Some(stem) => word == stem || word.strip_suffix('s') == Some(stem),
            None => word == choice,
        })
    }

    pub fn next_word(&self) -> Option<&Span> {
        self.words.get(self.at).map(|(_, word)| word)
    }

    /// Passes the next word, if `read` makes something of it.
    pub fn word<T>(&mut self, read: impl FnOnce(&Span) -> Option<T>) -> Option<T> {
        let found = read(self.next_word()?)?;
        self.at += 1;
        Some(found)
    }

    /// Passes the most words, up to `most`, that `find` makes something of.
    pub fn longest<T>(&mut self, most: usize, find: impl Fn(&Span) -> Option<T>) -> Option<T> {
        let words = &self.words[self.at..];
        let span = |count: usize| self.text.source.span(words[0].1.start..words[count - 1].1.end).unquoted();
        let (count, found) = (1..=most.min(words.len())).rev().find_map(|count| Some((count, find(&span(count))?)))?;
        self.at += count;
        Some(found)
    }

    /// Passes the longest name that `find` knows, in the singular or the plural. It is of one of the `kinds`.
    pub fn name<T>(&mut self, kinds: &[&'static str], find: impl Fn(&str) -> Option<T>) -> Option<T> {
        let found = self.longest(LONGEST_NAME, |name| {
            let name = name.text();
            let stems = ["s", "es"].into_iter().filter_map(|end| name.strip_suffix(end));
            [name].into_iter().chain(stems).find_map(&find).or_else(|| find(&format!("{name}s")))
        });
        if found.is_none() {
            kinds.iter().for_each(|kind| self.hope(Hope::Name(kind)));
        }
        found
    }

    pub fn hope(&mut self, hope: Hope) {
        if self.at > self.furthest {
            self.furthest = self.at;
            self.hopes.clear();
        }
        self.hopes.extend((self.at == self.furthest).then_some(hope));
    }

    /// For words that are understood, and mean nothing in this game. It outweighs any other failure.
    pub fn refuse<T>(&mut self, message: impl Into<String>, help: impl Into<String>) -> Option<T> {
        let problem = Problem::new(message).at(&self.text, "in this rule").help(help);
        self.fault.get_or_insert(problem);
        None
    }

    /// Why the sentence could not be read.
    pub fn problem(&mut self) -> Problem {
        if let Some(fault) = self.fault.take() {
            return fault;
        }
        let hint = |hope: &Hope| match hope {
            Hope::Words(wording) => format!("`{}`", plainly(wording).trim_end_matches([' ', ','])),
            Hope::Name(kind) => format!("the name of a {kind}"),
            Hope::Number => "a number".into(),
        };
        let is_telling = |hope: &&Hope| !matches!(hope, Hope::Words(wording) if !is_a_word(&plainly(wording)));
        let hopes = self.hopes.iter().sorted_by_key(|hope| matches!(hope, Hope::Words(_)));
        let help = format!(
            "here it could go on with {}\nthe manual's cookbook has the wordings",
            listed_up_to(14, hopes.filter(is_telling).map(hint).unique(), "or")
        );
        let Some((_, word)) = self.words.get(self.furthest) else {
            return Problem::new("this rule ends too soon")
                .at(&self.text, "something is missing at the end")
                .help(help);
        };
        let guess = nearest(word.text(), self.hoped_for()).map(|guess| format!("did you mean `{guess}`?"));
        Problem::new(format!("`{}` makes no sense here in a rule", word.text()))
            .at(word, guess.unwrap_or_else(|| "not understood".into()))
            .help(help)
    }

    /// What could follow the last word, if all before it made sense.
    pub fn continuations(&self) -> Vec<String> {
        if self.furthest == self.words.len() { self.hoped_for() } else { Vec::new() }
    }

    fn hoped_for(&self) -> Vec<String> {
        let rules = self.rules;
        let words = |hope: &Hope| match hope {
            Hope::Words(wording) => vec![plainly(wording)],
            Hope::Name(kind) => rules.names(kind).map(str::to_owned).collect(),
            Hope::Number => Vec::new(),
        };
        self.hopes.iter().unique().flat_map(words).filter(|it| is_a_word(it)).unique().collect()
    }
}

/// Not a mark, nor the end of `foe's`.
fn is_a_word(text: &str) -> bool {
    text.starts_with(char::is_alphanumeric) && text != "s"
}

/// The usual way to write a wording.
fn plainly(wording: &str) -> String {
    let needed = wording.split(' ').filter(|piece| !piece.starts_with('[') || *piece == "[the]");
    needed.filter_map(|piece| piece.trim_matches(['[', ']']).split(['|', '*']).next()).join(" ")
}

/// Words, numbers, names in quotes, each `'s`, and single marks.
fn words(text: &Span) -> Vec<Span> {
    let (all, mut words, mut at) = (text.text(), Vec::new(), 0);
    let is_possessive = |rest: &str| {
        let after = rest.strip_prefix(['\'', '’']).and_then(|rest| rest.strip_prefix(['s', 'S']));
        after.is_some_and(|after| !after.starts_with(char::is_alphanumeric))
    };
    while let Some(first) = all[at..].chars().next() {
        let after = at + first.len_utf8();
        let end = if QUOTES.contains(&first) {
            all[after..].match_indices(QUOTES).next().map_or(after, |(close, quote)| after + close + quote.len())
        } else if is_possessive(&all[at..]) {
            after + 1
        } else if first.is_alphanumeric() {
            let is_past = |&(offset, letter): &(usize, char)| match letter {
                '-' => !all[at + offset + 1..].starts_with(char::is_alphabetic),
                '\'' | '’' => is_possessive(&all[at + offset..]),
                _ => !letter.is_alphanumeric() && letter != '_',
            };
            all[at..].char_indices().find(is_past).map_or(all.len(), |(offset, _)| at + offset)
        } else {
            after
        };
        words.extend((!first.is_whitespace()).then(|| text.slice(at..end)));
        at = end;
    }
    words
}
