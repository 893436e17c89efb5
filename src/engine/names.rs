//! The strings that scripts pass to natives, each read once and then remembered.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::dice::Dice;
use crate::ruleset::{Condition, Cost, Kit, Ruleset, Suit, ThingId, Use};
use crate::text::{Problem, Problems, Span};

/// What a string argument names.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Status,
    Window,
    Option,
    Ending,
    Value,
    Event,
    Kind,
    Suit,
    Cost,
    Tags,
    Keywords,
    Dice,
}

#[derive(Debug, Clone)]
pub enum Meaning {
    /// A place among the things of one kind, or among the events, kinds or suits.
    Index(usize),
    Cost(Cost),
    Tags(Rc<Condition>),
    Keywords(Rc<[Rc<Use>]>),
    Dice(Rc<Dice>),
}

impl Sort {
    /// The kind of the things that it is written with.
    pub fn kind(self) -> Option<&'static str> {
        Some(match self {
            Self::Status => "status",
            Self::Window => "window",
            Self::Option => "option",
            Self::Ending => "ending",
            Self::Value => "value",
            Self::Event => "event",
            Self::Kind => "kind",
            Self::Suit => "suit",
            Self::Tags | Self::Keywords => "keyword",
            Self::Cost | Self::Dice => return None,
        })
    }

    pub fn read(self, rules: &Ruleset, written: &Span) -> Result<Meaning, Problems> {
        let events = || rules.events.iter().map(|event| &event.name);
        let kinds = || rules.kinds.iter().map(|kind| &kind.name);
        Ok(match self {
            Self::Status | Self::Window | Self::Option | Self::Ending | Self::Value => {
                let kind = rules.require_kind(self.kind().unwrap_or_default())?;
                Meaning::Index(rules[rules.require_at(kind, written)?].index)
            }
            Self::Event => Meaning::Index(
                rules.event(written.text()).ok_or_else(|| Problem::unknown_at("event", written, events()))?,
            ),
            Self::Kind => {
                Meaning::Index(rules.kind(written.text()).ok_or_else(|| Problem::unknown_at("kind", written, kinds()))?)
            }
            Self::Suit => Meaning::Index(Suit::find(&rules.suits, written)?),
            Self::Cost => Meaning::Cost(Cost::read(written, &rules.suits)?),
            Self::Tags => Meaning::Tags(Condition::read(written, rules)?.into()),
            Self::Keywords => Meaning::Keywords(rules.read_keywords(written, None)?.into()),
            Self::Dice => {
                Meaning::Dice(Dice::parse(written.text()).map_err(|problem| problem.at(written, "here"))?.into())
            }
        })
    }
}

#[derive(Default)]
pub struct Names {
    meanings: RefCell<[FxHashMap<Box<str>, Meaning>; Sort::Dice as usize + 1]>,
    kits: RefCell<FxHashMap<ThingId, Rc<Kit>>>,
}

impl Names {
    const MOST_REMEMBERED: usize = 2048;

    pub fn remembered(&self, sort: Sort, text: &str) -> Option<Meaning> {
        self.meanings.borrow()[sort as usize].get(text).cloned()
    }

    pub fn read(&self, rules: &Ruleset, sort: Sort, text: &str) -> Result<Meaning, Problems> {
        let meaning = sort.read(rules, &Span::loose("", text))?;
        let remembered = &mut self.meanings.borrow_mut()[sort as usize];
        if remembered.len() < Self::MOST_REMEMBERED {
            remembered.insert(text.into(), meaning.clone());
        }
        Ok(meaning)
    }

    pub fn kit(&self, rules: &Ruleset, thing: ThingId) -> Rc<Kit> {
        self.kits.borrow_mut().entry(thing).or_insert_with(|| Kit::of(rules, thing).into()).clone()
    }

    /// Kits made before keywords were derived would lack them.
    pub fn forget_kits(&self) {
        self.kits.take();
    }
}
