//! Kinds and their typed fields, read from the `kind` declarations.

use super::draft::{Draft, Drafts};
use crate::text::{Key, Problem, Problems, Span};

#[derive(Debug, Clone)]
pub struct Kind {
    pub name: String,
    pub key: Key,
    pub fields: Vec<FieldDef>,
    pub inside: Vec<Key>,
    pub may_stand_alone: bool,
}

#[derive(Debug, Clone)]
pub struct FieldDef {
    pub name: String,
    pub key: Key,
    pub holds: Type,
    pub required: bool,
    pub list: bool,
    pub default: Option<Span>,
    pub layer: usize,
}

impl FieldDef {
    /// Whether it is the core's `rule`. Scripts do not see that, so it takes no name of theirs.
    pub fn is_the_rule(&self) -> bool {
        self.layer == 0 && self.name == "rule"
    }

    /// Whether it is one that the core gave to everything after kinds could have taken its name.
    pub fn is_newly_common(&self) -> bool {
        self.is_the_rule() || (self.layer == 0 && matches!(self.name.as_str(), "picture" | "gives way"))
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Type {
    Text,
    /// Text with `{blanks}`, which is read once they are filled.
    Template,
    Number {
        min: i64,
        max: i64,
    },
    Flag,
    Cost,
    Dice,
    Keywords,
    /// A test of keywords: `High or not Ranged`.
    Tags,
    OneOf(Vec<String>),
    /// The name of a thing of this kind.
    Thing(usize),
    /// Names of things of this kind, joined by `or` or `and`.
    Things(usize),
}

impl Type {
    pub const LARGEST: i64 = 1_000_000_000;
    pub const ANY_NUMBER: Self = Self::Number { min: -Self::LARGEST, max: Self::LARGEST };
    const PLAIN: [(&str, Self); 8] = [
        ("text", Self::Text),
        ("template", Self::Template),
        ("number", Self::ANY_NUMBER),
        ("yes or no", Self::Flag),
        ("cost", Self::Cost),
        ("dice", Self::Dice),
        ("keywords", Self::Keywords),
        ("tags", Self::Tags),
    ];

    pub(super) fn read(written: &Span, kinds: &[Kind]) -> Result<Self, Problem> {
        const ONE_OF: &str = "one of ";
        let key = Key::of(written.text());
        let kind = |name: &str| kinds.iter().position(|kind| kind.key.as_str() == name);
        if written.text().get(..ONE_OF.len()).is_some_and(|start| start.eq_ignore_ascii_case(ONE_OF)) {
            let choices = written.slice(ONE_OF.len()..written.text().len()).split(',');
            Ok(Self::OneOf(choices.iter().map(|choice| choice.unquoted().text().to_owned()).collect()))
        } else if let Some((_, plain)) = Self::PLAIN.into_iter().find(|(name, _)| key.is(name)) {
            Ok(plain)
        } else if let Some(kind) = kind(key.as_str()) {
            Ok(Self::Thing(kind))
        } else if let Some(kind) = key.as_str().strip_suffix('s').and_then(kind) {
            Ok(Self::Things(kind))
        } else {
            let names = Self::PLAIN.map(|(name, _)| name).into_iter().chain(["one of a, b"]);
            Err(Problem::unknown_at("type", written, names.chain(kinds.iter().map(|kind| kind.name.as_str()))))
        }
    }

    /// Each word that it can be, if it is one of a few.
    pub fn choices(&self) -> Vec<String> {
        match self {
            Self::OneOf(choices) => choices.clone(),
            Self::Flag => vec!["no".into(), "yes".into()],
            _ => Vec::new(),
        }
    }

    /// The type of a `field` or an `option`, with its limits. Ill-formed limits are reported
    /// when the declaration is itself checked.
    pub(super) fn declared_by(draft: &Draft, kinds: &[Kind]) -> Result<Self, Problem> {
        let limit = |name: &str| draft.written(name).and_then(|limit| limit.text().parse().ok());
        Ok(match draft.written("type").map(|written| Self::read(written, kinds)).transpose()? {
            Some(Self::Number { min, max }) => {
                Self::Number { min: limit("min").unwrap_or(min), max: limit("max").unwrap_or(max) }
            }
            other => other.unwrap_or(Self::Text),
        })
    }
}

pub(super) fn flag(word: &str) -> Option<bool> {
    match Key::of(word).as_str() {
        "yes" | "true" | "on" => Some(true),
        "no" | "false" | "off" => Some(false),
        _ => None,
    }
}

pub(super) fn kinds(drafts: &Drafts, problems: &mut Problems) -> Vec<Kind> {
    let of_kind = |drafts: &'_ Drafts, kind: &str| -> Vec<Draft> {
        drafts.iter().filter(|draft| Key::of(draft.kind.text()).as_str() == kind).cloned().collect()
    };
    let (common, declared): (Vec<_>, Vec<_>) =
        of_kind(drafts, "kind").into_iter().partition(|kind| Key::of(kind.name.text()).as_str() == "anything");
    let mut kinds: Vec<Kind> = declared
        .iter()
        .map(|kind| {
            let inside = kind.names_in("inside", |line| line.split(',')).into_iter().map(|name| Key::of(name.text()));
            let is_a_kind = |name: &Key| declared.iter().any(|kind| name.is(kind.name.text()));
            let (none, inside): (Vec<_>, Vec<_>) = inside.partition(|name| name.is("none") && !is_a_kind(name));
            Kind {
                name: kind.name.text().to_owned(),
                key: Key::of(kind.name.text()),
                fields: Vec::new(),
                may_stand_alone: inside.is_empty() || !none.is_empty(),
                inside,
            }
        })
        .collect();
    for (at, kind) in declared.iter().enumerate() {
        let fields = [kind].into_iter().chain(&common).flat_map(|kind| of_kind(&kind.children, "field"));
        // A kind's own `rule` or `picture` may be older than the core's.
        let has_own = |name: &str| kind.children.slot(&Key::of("field"), name).is_some();
        let defs = fields.map(|field| field_def(&field, &kinds, problems));
        kinds[at].fields = defs.filter(|def| !(def.is_newly_common() && has_own(&def.name))).collect();
    }
    kinds
}

fn field_def(field: &Draft, kinds: &[Kind], problems: &mut Problems) -> FieldDef {
    let is = |name: &str| field.written(name).and_then(|word| flag(word.text())).unwrap_or(false);
    FieldDef {
        name: field.name.text().to_owned(),
        key: Key::of(field.name.text()),
        holds: problems.keep(Type::declared_by(field, kinds)).unwrap_or(Type::Text),
        required: is("required"),
        list: is("list"),
        default: field.written("default").cloned(),
        layer: field.layer,
    }
}
