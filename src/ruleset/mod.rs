//! Sources to one checked, immutable [`Ruleset`] that knows where each value came from.

mod cards;
mod command;
mod condition;
mod decks;
mod declaration;
mod draft;
mod event;
mod guide;
mod handlers;
mod keyword;
mod kit;
mod lines;
mod lists;
mod load;
mod lookup;
mod merge;
mod newer_words;
mod no_effect;
mod numbers;
mod own_fields;
mod phrase;
mod pictures;
mod primitives;
mod read_decks;
mod read_guide;
mod read_primitives;
mod read_value;
mod recipe;
mod removals;
mod schema;
mod spelling;
mod templates;
mod thing;
mod thing_id;
mod value;
mod variations;
mod versions;

use rustc_hash::FxHashMap;

pub use cards::{Cards, Cost, Outline, Suit};
pub use condition::Condition;
pub use decks::{CardSort, Decks, Depth, Stock};
pub use event::{CoreEvent, Handler, Listener};
pub use kit::{Kit, Playable};
pub use lines::{
    Adjustment, Amount, CardEffect, Carriage, Change, Cue, Deed, Effect, Filter, Lasting, Limit, Line, Moment, Part,
    Period, Tally, Term, Test, Toll, Who, Whose, worth_of_lines,
};
pub use numbers::{Number, Numbers};
pub use phrase::{Blank, Fit, Phrase, is_word_end};
pub use pictures::Picture;
pub use primitives::{Bound, Holder, Shown, StatusDef, ValueDef, Visibility};
pub use recipe::{FORMAT, Layer, Recipe, Role};
pub use schema::{FieldDef, Kind, Type};
pub use thing::{Entry, Thing};
pub use thing_id::ThingId;
pub use value::{Conversion, Modifier, Use, Value, worth};
pub use versions::{Requirement, Wanted, read_version};

use crate::text::{Key, Problems, Span};

/// A system with its packs and settings applied.
#[derive(Clone, Default)]
pub struct Ruleset {
    pub recipe: Recipe,
    pub warnings: Problems,
    pub kinds: Vec<schema::Kind>,
    things: Vec<Thing>,
    /// For each kind and name less its accents, the things that have it, in the order declared.
    by_name: FxHashMap<(usize, Key), Vec<ThingId>>,
    removals: removals::Removals,
    by_kind: Vec<Vec<ThingId>>,
    kind_by_name: FxHashMap<Key, usize>,
    /// Each option's present value, and where it was last set.
    pub options: Vec<(Value, Span)>,
    pub suits: Vec<Suit>,
    pub zones: Vec<primitives::ZoneDef>,
    pub decks: Decks,
    pub values: Vec<ValueDef>,
    pub statuses: Vec<StatusDef>,
    pub events: Vec<event::Event>,
    core_events: Vec<usize>,
    pub handlers: Vec<Handler>,
    pub guide: guide::Guide,
    pub terms: lines::Terms,
    keywords: Vec<phrase::KeywordDef>,
    commands: Vec<phrase::KeywordDef>,
    /// For each kind, whether the core declares it.
    core_kinds: Vec<bool>,
}
