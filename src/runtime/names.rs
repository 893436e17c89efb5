//! What is worked out from the rules once and then remembered, above all the names that scripts quote.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rhai::Position;
use rustc_hash::{FxHashMap, FxHashSet};

use super::handles::{Keywords, NameIndex, Object, Tags, script_value};
use crate::dice::{Dice, fingerprint};
use crate::ruleset::{Condition, Cost, Kit, Playable, Ruleset, Suit, ThingId, Type};
use crate::script::{Text, Value};
use crate::text::{Problem, Problems, Span};

/// What a string argument names.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NameKind {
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

impl NameKind {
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

    pub fn read(self, rules: &Ruleset, written: &Span) -> Result<Value, Problems> {
        let events = || rules.events.iter().map(|event| &event.name);
        let kinds = || rules.kinds.iter().map(|kind| &kind.name);
        let index = match self {
            Self::Status | Self::Window | Self::Option | Self::Ending | Self::Value => {
                let kind = rules.require_kind(self.kind().unwrap_or_default())?;
                rules[rules.require_at(kind, written)?].index
            }
            Self::Event => {
                rules.event(written.text()).ok_or_else(|| Problem::unknown_at("event", written, events()))?
            }
            Self::Kind => rules.kind(written.text()).ok_or_else(|| Problem::unknown_at("kind", written, kinds()))?,
            Self::Suit => Suit::find(&rules.suits, written)?,
            Self::Cost => return Ok(Cost::read(written, &rules.suits)?.into_value()),
            Self::Tags => return Ok(Tags::new(Condition::read(written, rules)?).into_value()),
            Self::Keywords => return Ok(Keywords::from(rules.read_keywords(written, None)?).into_value()),
            Self::Dice => {
                return Ok(
                    Rc::new(Dice::parse(written.text()).map_err(|problem| problem.at(written, "here"))?).into_value()
                );
            }
        };
        Ok(NameIndex(index).into())
    }
}

/// A thing's properties, as scripts get them.
pub struct Properties {
    pub name: Value,
    pub kind: usize,
    pub kind_name: Value,
    pub fields: Box<[Value]>,
}

impl Properties {
    fn of(rules: &Ruleset, id: ThingId) -> Self {
        let fields = rules.kinds[rules[id].kind].fields.iter().zip(&rules[id].fields).map(|(def, entries)| {
            let mut values = entries.iter().map(|entry| script_value(&entry.value));
            match def.list {
                true => Value::array(values),
                false => values.next().unwrap_or(if def.holds == Type::Flag { Value::False } else { Value::Unit }),
            }
        });
        Self {
            name: rules.name(id).into(),
            kind: rules[id].kind,
            kind_name: rules.kind_name(id).into(),
            fields: fields.collect(),
        }
    }
}

/// The calls in the scripts that can put a question.
#[derive(Default)]
pub struct Questions {
    pub ids: FxHashMap<Position, String>,
    /// Those that a pack or a house rule makes, which the system's bots know nothing of.
    pub added: FxHashSet<Position>,
    /// Whether any is put only to a player who has chosen to be asked. Payment does not count.
    pub has_details: bool,
}

/// Each way to play a thing, with the place of its window.
type Ways = Rc<[(usize, Rc<Playable>)]>;

pub struct Names {
    meanings: RefCell<[FxHashMap<Text, Value>; NameKind::Dice as usize + 1]>,
    kits: RefCell<FxHashMap<ThingId, Rc<Kit>>>,
    ways: RefCell<FxHashMap<ThingId, Ways>>,
    properties: Box<[OnceCell<Box<Properties>>]>,
    questions: OnceCell<Questions>,
    windows: Box<[u64]>,
}

impl Names {
    const MOST_REMEMBERED: usize = 2048;

    pub fn new(rules: &Ruleset) -> Self {
        let properties = rules.ids().map(|_| OnceCell::new()).collect();
        let windows = rules.all("window").iter().map(|&window| rules[window].fingerprint).collect();
        Self {
            meanings: RefCell::default(),
            kits: RefCell::default(),
            ways: RefCell::default(),
            properties,
            questions: OnceCell::new(),
            windows,
        }
    }

    #[inline]
    pub fn remembered(&self, kind: NameKind, text: &str) -> Option<Value> {
        self.meanings.borrow()[kind as usize].get(text).cloned()
    }

    pub fn read(&self, rules: &Ruleset, kind: NameKind, text: &str) -> Result<Value, Problems> {
        if let Some(meaning) = self.remembered(kind, text) {
            return Ok(meaning);
        }
        let meaning = kind.read(rules, &Span::loose("", text))?;
        let remembered = &mut self.meanings.borrow_mut()[kind as usize];
        if remembered.len() < Self::MOST_REMEMBERED {
            remembered.insert(text.into(), meaning.clone());
        }
        Ok(meaning)
    }

    pub fn kit(&self, rules: &Ruleset, thing: ThingId) -> Rc<Kit> {
        self.kits.borrow_mut().entry(thing).or_insert_with(|| Kit::of(rules, thing).into()).clone()
    }

    pub fn ways(&self, rules: &Ruleset, card: ThingId) -> Ways {
        let ways = || Playable::all(rules, card, true).into_iter().map(|(window, way)| (window, way.into())).collect();
        self.ways.borrow_mut().entry(card).or_insert_with(ways).clone()
    }

    /// Kits made before keywords were derived would lack them.
    pub fn forget_kits(&self) {
        self.kits.take();
        self.ways.take();
    }

    #[inline]
    pub fn known_properties(&self, thing: ThingId) -> Option<&Properties> {
        self.properties[thing.0].get().map(|properties| &**properties)
    }

    pub fn properties(&self, rules: &Ruleset, thing: ThingId) -> &Properties {
        self.properties[thing.0].get_or_init(|| Properties::of(rules, thing).into())
    }

    pub fn set_questions(&self, questions: Questions) {
        self.questions.get_or_init(|| questions);
    }

    pub fn questions(&self) -> &Questions {
        self.questions.get_or_init(Questions::default)
    }

    pub fn question_at(&self, position: Position) -> String {
        self.questions().ids.get(&position).cloned().unwrap_or_else(|| "typed".into())
    }

    pub fn question_fingerprint(&self, position: Position) -> u64 {
        self.questions().ids.get(&position).map_or(0, |id| fingerprint(id))
    }

    pub fn window_fingerprint(&self, window: usize) -> u64 {
        self.windows[window]
    }
}
