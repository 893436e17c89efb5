//! The field `only if`: what a thing must be for a keyword, a field, a value or an event to count there.

use std::rc::Rc;

use itertools::Itertools;

use crate::ruleset::condition::split_at_word;
use crate::ruleset::{Ruleset, ThingId, Use, Value};
use crate::text::{Key, Problem, Span};

/// Somewhere that keywords are written.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    /// Absent in the blank of another keyword.
    pub thing: Option<ThingId>,
    pub uses: &'a [Rc<Use>],
    /// The windows in which it comes on a menu.
    pub windows: &'a [ThingId],
}

enum Term {
    Keyword(ThingId),
    /// `in defence`
    Window(ThingId),
    /// `in a blank`: among the keywords that another keyword holds.
    Blank,
    /// `has converts`
    Given(Span),
    /// `type = number`. Every thing has a `kind` and a `name` too.
    Equal(Span, Span),
    /// `owner has npc`: the same of the thing that it is declared inside.
    OfOwner(Box<Term>),
}

/// Holds if, in any one group, every term is true or false as it says.
pub struct Requirement(Vec<Vec<(Term, bool)>>);

impl Requirement {
    pub fn read(written: &Span, rules: &Ruleset) -> Result<Self, Problem> {
        if Key::of(written.text()).is("any") {
            return Ok(Self(vec![Vec::new()]));
        }
        let group = |group: &Span| split_at_word(group, "and").iter().map(|term| Term::read(term, rules)).collect();
        split_at_word(written, "or").iter().map(group).try_collect().map(Self)
    }

    pub fn holds(&self, rules: &Ruleset, place: Place) -> bool {
        self.0.iter().any(|group| group.iter().all(|(term, wanted)| term.holds(rules, place) == *wanted))
    }

    /// As in "something that has Attack, or that is played against a hit".
    pub fn in_words(&self, rules: &Ruleset) -> String {
        let group =
            |group: &Vec<(Term, bool)>| group.iter().map(|(term, wanted)| term.in_words(rules, *wanted)).join(" and ");
        format!("something that {}", self.0.iter().map(group).join(", or that "))
    }
}

impl Ruleset {
    /// Whether a thing is as an `only if` says.
    pub fn satisfies(&self, thing: ThingId, written: &Span) -> Result<bool, Problem> {
        let place = Place { thing: Some(thing), uses: &self[thing].uses, windows: &self.windows_of(thing) };
        Ok(Requirement::read(written, self)?.holds(self, place))
    }
}

impl Term {
    fn read(written: &Span, rules: &Ruleset) -> Result<(Self, bool), Problem> {
        let after = |text: &Span, word: &str| match split_at_word(text, word).as_slice() {
            [before, rest] if before.text().is_empty() => Some(rest.clone()),
            _ => None,
        };
        let field = |name: Span| {
            let known = || rules.names("field").chain(["kind", "name"]);
            let key = Key::of(name.text());
            if known().any(|it| key.is(it)) { Ok(name) } else { Err(Problem::unknown_at("field", &name, known())) }
        };
        let named = |kind: &str, name: &Span| rules.require_at(rules.require_kind(kind)?, name);
        let (text, wanted) = after(written, "not").map_or((written.clone(), true), |rest| (rest, false));
        if let Some(rest) = after(&text, "owner") {
            return Self::read(&rest, rules).map(|(term, holds)| (Self::OfOwner(term.into()), holds == wanted));
        }
        Ok(if let Some((name, value)) = text.split_once("!=") {
            (Self::Equal(field(name.trimmed())?, value.trimmed()), !wanted)
        } else if let Some((name, value)) = text.split_once("=") {
            (Self::Equal(field(name.trimmed())?, value.trimmed()), wanted)
        } else if let Some(name) = after(&text, "has") {
            (Self::Given(field(name)?), wanted)
        } else if let Some(name) = after(&text, "in") {
            let blank = |unknown| if Key::of(name.text()).is("a blank") { Ok(Self::Blank) } else { Err(unknown) };
            (named("window", &name).map(Self::Window).or_else(blank)?, wanted)
        } else {
            (Self::Keyword(named("keyword", &text)?), wanted)
        })
    }

    fn holds(&self, rules: &Ruleset, place: Place) -> bool {
        match (self, place.thing) {
            (Self::Keyword(keyword), _) => place.uses.iter().any(|used| used.keyword == *keyword),
            (Self::Window(window), _) => place.windows.contains(window),
            (Self::Blank, thing) => thing.is_none(),
            (_, None) => false,
            (Self::OfOwner(term), Some(thing)) => rules[thing].owner.is_some_and(|owner| {
                term.holds(rules, Place { thing: Some(owner), uses: &rules[owner].uses, windows: &[] })
            }),
            (Self::Given(field), Some(thing)) => {
                rules.field(thing, field.text()).is_some_and(|value| !matches!(value, Value::Flag(false)))
            }
            (Self::Equal(field, value), Some(thing)) => match Key::of(field.text()).as_str() {
                "kind" => rules.is_a(thing, value.text()),
                "name" => rules.answers_to(thing, value.text()),
                _ => {
                    let wanted = Key::of(value.text());
                    rules.entries(thing, field.text()).iter().any(|entry| wanted.is(&rules.show(&entry.value)))
                }
            },
        }
    }

    fn in_words(&self, rules: &Ruleset, wanted: bool) -> String {
        let (has, is) = if wanted { ("has", "is") } else { ("does not have", "is not") };
        match self {
            Self::Keyword(keyword) => format!("{has} `{}`", rules.name(*keyword)),
            Self::Window(window) => format!("{is} played in the window \"{}\"", rules.name(*window)),
            Self::Blank => format!("{is} in the blank of another keyword"),
            Self::OfOwner(term) => format!("{is} inside something that {}", term.in_words(rules, true)),
            Self::Given(field) => format!("{has} `{}`", field.text()),
            Self::Equal(field, value) => match Key::of(field.text()).as_str() {
                "kind" => format!("{is} of the kind \"{}\"", value.text()),
                "name" => format!("{is} named \"{}\"", value.text()),
                _ => format!("{has} `{}: {}`", field.text(), value.text()),
            },
        }
    }
}
