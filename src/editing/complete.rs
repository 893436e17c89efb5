//! What could be written at a place. The line being typed seldom parses, so its own words say what
//! is wanted, and the tree says only what it is inside.

use itertools::Itertools;
use serde::Serialize;

use super::analysis::Analysis;
use super::enclosing::enclosing;
use crate::natives::Native;
use crate::packs;
use crate::ruleset::{Ruleset, ThingId, Type};
use crate::scenario::STEPS;
use crate::syntax::{self, Block, Item, Table};
use crate::text::{Key, Problems, Source, Span, identifier};

#[derive(Serialize)]
pub struct Word {
    pub text: String,
    pub icon: Icon,
    pub about: String,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Icon {
    Class,
    Constant,
    Enum,
    Event,
    Field,
    Function,
    Keyword,
    Module,
    Property,
    Unit,
    Value,
}

/// The end of the line that has been typed so far, and what could take its place.
type Offer<'a> = (&'a str, Vec<Word>);

fn distinct((begun, words): Offer) -> Offer {
    (begun, words.into_iter().unique_by(|word| word.text.clone()).collect())
}

fn after_last<'a>(line: &'a str, marks: &[char]) -> &'a str {
    line.rsplit(marks).next().unwrap_or_default().trim_start()
}

fn plain<S: ToString>(words: impl IntoIterator<Item = S>, icon: Icon) -> Vec<Word> {
    words.into_iter().map(|text| Word { text: text.to_string(), icon, about: String::new() }).collect()
}

pub struct Words<'a> {
    rules: &'a Ruleset,
    natives: &'a [Native],
}

impl<'r> Words<'r> {
    pub fn of(analysis: &'r Analysis) -> Self {
        Self { rules: &analysis.rules, natives: analysis.game.as_ref().map_or(&[], |game| &game.natives) }
    }

    pub fn at<'a>(&self, text: &'a str, is_script: bool, offset: usize) -> Offer<'a> {
        let line = text[..offset].rsplit('\n').next().unwrap_or_default();
        // A table or a handler that is never closed would be left out of the tree.
        let closed = Source::new("", &format!("{text}\n}}}}}}}}"));
        let items = syntax::parse(&closed, &mut Problems::default());
        let (mut blocks, item) = enclosing(&items, offset);
        // A block is not entered until its brace, and is left at the other.
        let is_inside = |whole: &Span| {
            whole.text()[..offset - whole.start].contains('{') && (offset < whole.end || !whole.text().ends_with('}'))
        };
        blocks.retain(|block| is_inside(&block.whole));
        distinct(match item {
            _ if is_script => self.in_script(line),
            Some(Item::Comment(_)) => ("", Vec::new()),
            Some(Item::Handler(handler)) if is_inside(&handler.whole) => self.in_script(line),
            Some(Item::Table(table)) if is_inside(&table.whole) => self.in_table(table, line, offset - line.len()),
            _ => self.in_block(blocks.last().copied(), after_last(line, &['{', '}'])),
        })
    }

    /// For a field of a form.
    pub fn in_field<'a>(&self, kind: &str, field: &str, typed: &'a str) -> Offer<'a> {
        distinct(self.value(kind, field, typed))
    }

    fn word(&self, id: ThingId, text: impl Into<String>, icon: Icon) -> Word {
        Word { text: text.into(), icon, about: self.rules.about(id) }
    }

    fn things(&self, kind: &str, icon: Icon) -> Vec<Word> {
        self.rules.all(kind).iter().map(|&id| self.word(id, self.rules.name(id), icon)).collect()
    }

    fn fields(&self, kind: &str) -> Vec<Word> {
        let kinds = [kind, "anything"].into_iter().filter_map(|kind| self.rules.find("kind", kind));
        kinds
            .flat_map(|kind| &self.rules[kind].children)
            .map(|&id| self.word(id, self.rules.name(id), Icon::Field))
            .collect()
    }

    /// The fields that `add` and `remove` work on.
    fn lists(&self, kind: Option<&str>) -> Vec<Word> {
        let is_list = |word: &Word| {
            let def = kind.and_then(|kind| self.rules.field_def(kind, &word.text));
            def.is_some_and(|def| def.list || def.holds == Type::Keywords)
        };
        kind.into_iter().flat_map(|kind| self.fields(kind)).filter(is_list).collect()
    }

    /// Those that can be declared inside a thing of this kind or, with none, at the top.
    fn kinds(&self, around: Option<&str>) -> Vec<Word> {
        let fits = |word: &Word| {
            let inside = self.rules.kind(&word.text).map(|kind| &self.rules.kinds[kind].inside);
            inside
                .is_some_and(|inside| around.map_or(inside.is_empty(), |around| inside.iter().any(|it| it.is(around))))
        };
        self.things("kind", Icon::Class).into_iter().filter(fits).collect()
    }

    fn in_block<'a>(&self, block: Option<&Block>, typed: &'a str) -> Offer<'a> {
        let (rules, kind) = (self.rules, block.map(|block| block.kind.text()));
        let is_scenario = kind.is_some_and(|kind| Key::of(kind).as_str() == "scenario");
        if let (Some(kind), Some((field, value))) = (kind, typed.split_once(':')) {
            return if is_scenario { self.in_step(value) } else { self.value(kind, field, value) };
        }
        let (verb, rest) = typed.split_once(' ').map_or(("", typed), |(verb, rest)| (verb, rest.trim_start()));
        match (verb.to_lowercase().as_str(), rest.split_once(['"', '“']), rest.split_once('=')) {
            ("change" | "remove", Some((kind, name)), _) => {
                let name_of = |id: ThingId| if block.is_some() { rules.name(id).into() } else { rules.path(id) };
                let is_inside = |&id: &ThingId| {
                    block.is_none_or(|block| {
                        is_scenario || rules[id].owner.is_some_and(|it| rules.answers_to(it, block.name.text()))
                    })
                };
                let things = rules.all(kind).iter().copied().filter(is_inside);
                (name, things.map(|id| self.word(id, name_of(id), Icon::Value)).collect())
            }
            (_, Some(_), _) => ("", Vec::new()),
            ("add", ..) => (rest, self.lists(kind)),
            ("remove", ..) => (rest, self.lists(kind).into_iter().chain(self.things("kind", Icon::Class)).collect()),
            ("change", ..) => (rest, self.things("kind", Icon::Class)),
            ("table", ..) => (rest, self.kinds(kind)),
            ("set", _, Some((option, value))) => (value.trim_start(), plain(rules.option_choices(option), Icon::Enum)),
            ("set", ..) => (rest, self.things("option", Icon::Constant)),
            ("on", ..) => {
                let of_values = plain(rules.events.iter().map(|event| &event.name), Icon::Event);
                (rest, self.things("event", Icon::Event).into_iter().chain(of_values).collect())
            }
            ("replace", ..) => (rest, self.things("phase", Icon::Function)),
            _ if is_scenario => (
                typed,
                STEPS.map(|(name, _, about)| Word { text: name.into(), icon: Icon::Field, about: about.into() }).into(),
            ),
            _ => {
                let verbs = ["change", "remove", "table"].into_iter().chain(if kind.is_some() {
                    vec!["like", "add", "on", "replace"]
                } else {
                    vec!["set"]
                });
                let fields = kind.map(|kind| self.fields(kind)).unwrap_or_default();
                (typed, [fields, self.kinds(kind), plain(verbs, Icon::Keyword)].into_iter().flatten().collect())
            }
        }
    }

    fn in_table<'a>(&self, table: &Table, line: &'a str, line_start: usize) -> Offer<'a> {
        let (line, kind) = (after_last(line, &['{']), table.kind.text());
        let cell = after_last(line, &['|']);
        match table.rows.first().filter(|header| header[0].start < line_start) {
            None => (cell, plain(["name"], Icon::Field).into_iter().chain(self.fields(kind)).collect()),
            Some(header) => self.value(kind, header.get(line.matches('|').count()).map_or("", Span::text), cell),
        }
    }

    fn in_step<'a>(&self, typed: &'a str) -> Offer<'a> {
        let named = self.rules.ids().filter(|&id| self.rules.is_content(id));
        (after_last(typed, &[',', ';', '+']), named.map(|id| self.word(id, self.rules.name(id), Icon::Value)).collect())
    }

    fn value<'a>(&self, kind: &str, field: &str, typed: &'a str) -> Offer<'a> {
        let (rules, key, begun) = (self.rules, Key::of(field), after_last(typed, &['+', '(', ')', ',']));
        let def = rules.field_def(kind, field);
        let key = def.map_or(key, |def| def.key.clone());
        let after_number = begun.trim_start_matches(|it: char| it.is_ascii_digit()).trim_start();
        match def.map(|def| &def.holds) {
            _ if (Key::of(kind).as_str(), key.as_str()) == ("pack", "system") => {
                (begun, plain(packs::system_names(), Icon::Module))
            }
            None if key.as_str() == "like" => (
                typed.trim_start(),
                rules.all(kind).iter().map(|&id| self.word(id, rules.path(id), Icon::Value)).collect(),
            ),
            _ if def.is_some_and(|def| def.is_the_rule()) => {
                let begun = typed.rsplit(|it: char| !it.is_alphanumeric()).next().unwrap_or_default();
                (begun, plain(rules.rule_continuations(&typed[..typed.len() - begun.len()]), Icon::Keyword))
            }
            Some(Type::Keywords) => (after_number, self.keywords(&key, after_number.len() < begun.len())),
            Some(Type::Tags) => (after_last(begun, &[' ']), self.things("keyword", Icon::Keyword)),
            Some(Type::Cost) => {
                let letter = |suit: &crate::ruleset::Suit| Word {
                    text: suit.letter.clone(),
                    icon: Icon::Unit,
                    about: suit.name.clone(),
                };
                let is_paid = |word: &Word| {
                    rules
                        .find("value", &word.text)
                        .is_some_and(|it| rules.values[rules[it].index].is_shown_of_fighters())
                };
                let values = self.things("value", Icon::Value).into_iter().filter(|it| key.is("cost") && is_paid(it));
                (after_number, rules.suits.iter().map(letter).chain(values).collect())
            }
            Some(Type::Thing(kind) | Type::Things(kind)) => (begun, self.things(&rules.kinds[*kind].name, Icon::Value)),
            holds => (begun, plain(holds.into_iter().flat_map(Type::choices), Icon::Enum)),
        }
    }

    /// The keywords that a field takes, each as far as its first blank for words.
    fn keywords(&self, field: &Key, follows_a_number: bool) -> Vec<Word> {
        let rules = self.rules;
        let word = |&id: &ThingId| {
            let phrase = &rules.keyword(id).phrases.first().filter(|_| rules.is_for(id, field))?.text;
            let phrase = if follows_a_number { phrase.strip_prefix("{n}")?.trim() } else { phrase };
            let text = phrase.replace("{n}", "1").split('{').next()?.trim().to_owned();
            let about = format!("{}\n{}", rules.usage(id).join(", "), rules.about(id));
            (!text.is_empty()).then_some(Word { text, icon: Icon::Keyword, about })
        };
        rules.all("keyword").iter().filter_map(word).collect()
    }

    fn in_script<'a>(&self, line: &'a str) -> Offer<'a> {
        let rules = self.rules;
        if line.matches('"').count() % 2 == 1 {
            let call = line.rsplit('(').nth(1).unwrap_or_default();
            let natives =
                self.natives.iter().filter(|native| !native.name().is_empty() && call.ends_with(native.name()));
            let kinds =
                natives.flat_map(|native| native.name_kinds.iter().flatten().filter_map(|kind| kind.kind())).unique();
            return (after_last(line, &['"']), kinds.flat_map(|kind| self.things(kind, Icon::Value)).collect());
        }
        let before = line.trim_end_matches(|it: char| it.is_alphanumeric() || it == '_');
        let is_member = before.ends_with('.');
        let natives = self
            .natives
            .iter()
            .filter(|it| it.signature.split('(').next().is_some_and(|it| it.contains('.')) == is_member);
        let natives = natives.map(|it| Word {
            text: it.word().into(),
            icon: Icon::Function,
            about: format!("{}\n{}", it.signature, it.about),
        });
        let fields = rules.all("field").iter().filter(|&&id| {
            let kind = rules[id].owner.map_or("", |kind| rules.name(kind));
            kind == "fighter" || rules.kind(kind).is_some_and(|kind| !rules.is_core_kind(kind))
        });
        let declared = match is_member {
            true => rules.all("value").iter().chain(rules.all("zone")).chain(fields).collect_vec(),
            false => rules.all("phase").iter().collect(),
        };
        let declared = declared.into_iter().map(|&id| self.word(id, identifier(rules.name(id)), Icon::Property));
        (&line[before.len()..], declared.chain(natives).collect())
    }
}
