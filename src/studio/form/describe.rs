//! The forms for a pack, from its text and from the kinds that the system declares.

use std::sync::Arc;

use itertools::Itertools;
use serde_json::{Value, json};

use super::entry::{Entry, Verb};
use crate::editing::Analysis;
use crate::ruleset::{FieldDef, Kind, Ruleset, ThingId, Type};
use crate::syntax::{self, Item};
use crate::text::{Key, Problem, Problems, Source, Span, printable};

/// More would make the page slow.
const MOST_ENTRIES: usize = 1000;
/// A field is shown unasked if one thing in so many of its kind gives it.
const USUAL_ONE_IN: usize = 4;
/// The core's kinds that a pack for any system may want to add to.
const EVERYDAY_KINDS: [&str; 4] = ["fighter", "rule", "keyword", "status"];
/// The core's fields that are bookkeeping, and no part of a design.
const MINOR_FIELDS: [&str; 7] = ["also", "format", "gives way", "invented", "quiet", "requires", "system"];

struct Form<'a> {
    source: &'a Source,
    rules: &'a Ruleset,
    problems: &'a Problems,
}

fn count_entries(items: &[Item]) -> usize {
    Entry::all_in(items).into_iter().map(|entry| 1 + count_entries(entry.items())).sum()
}

/// None if the pack is too large for forms.
pub fn describe(source: &Arc<Source>, analysis: &Analysis) -> Option<Value> {
    let (items, rules) = (&syntax::parse(source, &mut Problems::default()), &*analysis.rules);
    if count_entries(items) > MOST_ENTRIES {
        return None;
    }
    let form = Form { source, rules, problems: &analysis.problems };
    let is_earlier = |&&id: &&ThingId| rules[id].name.source.name != source.name;
    let kind = |(at, kind): (usize, &Kind)| {
        let things = rules.of_kind(at).iter().filter(is_earlier).map(|&id| rules.path(id)).collect_vec();
        json!({ "name": kind.name, "about": form.about_kind(at), "stands_alone": kind.may_stand_alone, "things": things,
                "is_content": rules.of_kind(at).iter().any(|&id| rules.is_content(id)) })
    };
    Some(json!({
        "suits": rules.suits.iter().map(|suit| format!("{} {}", suit.letter, suit.name)).collect_vec(),
        "starter": rules.starter().map(|it| rules.path(it)),
        "entries": form.entries(items, &[], ""),
        "kinds": rules.kinds.iter().enumerate().filter(|(at, _)| form.is_offered(*at)).map(kind).collect_vec(),
        "options": rules.all("option").iter().map(|&id| form.option(items, id)).collect_vec(),
    }))
}

impl Form<'_> {
    fn is_offered(&self, kind: usize) -> bool {
        let (rules, name) = (self.rules, self.rules.kinds[kind].name.as_str());
        let is_in_use = rules.of_kind(kind).iter().any(|&id| rules.is_content(id));
        !rules.is_core_kind(kind) || is_in_use || EVERYDAY_KINDS.contains(&name)
    }

    fn about_kind(&self, kind: usize) -> String {
        self.rules.find("kind", &self.rules.kinds[kind].name).map(|it| self.rules.about(it)).unwrap_or_default()
    }

    fn entries(&self, items: &[Item], path: &[usize], owners: &str) -> Vec<Value> {
        let entries = Entry::all_in(items).into_iter().enumerate();
        entries.map(|(at, entry)| self.entry(entry, &[path, &[at]].concat(), owners)).collect()
    }

    fn entry(&self, entry: Entry, at: &[usize], owners: &str) -> Value {
        let (rules, name) = (self.rules, entry.name());
        let (kind, path) = (rules.kind(entry.kind()), format!("{owners}{}", name.text()));
        let thing = rules.at_path(entry.kind(), &path).or_else(|| rules.find(entry.kind(), &path));
        let defs = kind.filter(|_| entry.verb() != Verb::Remove).map_or(&[][..], |kind| &rules.kinds[kind].fields);
        let declared =
            kind.iter().flat_map(|&kind| (0..defs.len()).map(move |at| self.field(entry, thing, (kind, at))));
        // Lines such as `like` and `add`, and slips, have no declaration but must still show.
        let written = entry.fields().into_iter().map(|(name, _)| name.text().to_owned()).unique_by(|it| Key::of(it));
        let others = written.filter(|it| !Key::of(it).is("name") && defs.iter().all(|def| !def.key.is(it)));
        let others = others.map(|name| self.input(entry, &name, json!({ "is_usual": true, "is_list": true })));
        let fits =
            |&inner: &usize| self.is_offered(inner) && rules.kinds[inner].inside.iter().any(|it| it.is(entry.kind()));
        let holds = (0..rules.kinds.len()).filter(fits).filter(|_| matches!(entry, Entry::Block(..)));
        let inner = Entry::all_in(entry.items()).into_iter().map(Entry::whole);
        let values = entry.fields().into_iter().filter(|(name, _)| !Key::of(name.text()).is("name"));
        json!({
            "at": at,
            "verb": entry.verb(),
            "kind": kind.map_or(entry.kind(), |kind| &rules.kinds[kind].name),
            "name": name.text(),
            "path": path,
            "about": kind.map(|kind| self.about_kind(kind)),
            "is_header": at.len() == 1 && Key::of(entry.kind()).is("pack"),
            "fields": declared.chain(others).collect_vec(),
            "entries": self.entries(entry.items(), at, &format!("{path}/")),
            "holds": holds.map(|inner| &rules.kinds[inner].name).collect_vec(),
            "scripts": entry.items().iter().filter(|it| matches!(it, Item::Handler(_))).count(),
            "problems": self.problems_in(&[entry.whole()], &inner.chain(values.map(|(_, it)| it.clone())).collect_vec()),
        })
    }

    fn field(&self, entry: Entry, thing: Option<ThingId>, (kind, at): (usize, usize)) -> Value {
        let (rules, def) = (self.rules, &self.rules.kinds[kind].fields[at]);
        let declared =
            rules.declared_field(kind, at).or_else(|| rules.at_path("field", &format!("anything/{}", def.name)));
        let present = thing.iter().flat_map(|&id| rules[id].fields.get(at)).flatten().map(|it| it.origin.text());
        let choices = match def.holds {
            Type::Thing(kind) => rules.of_kind(kind).iter().map(|&id| rules.name(id).to_owned()).unique().collect(),
            _ => def.holds.choices(),
        };
        let is_minor = def.layer == 0 && MINOR_FIELDS.contains(&def.name.as_str());
        let details = json!({
            "about": if def.is_the_rule() { Some(self.about_sentences(kind)) } else { declared.map(|it| rules.about(it)) },
            "is_sentence": def.is_the_rule(),
            "is_cost": def.holds == Type::Cost,
            "choices": choices,
            "is_number": matches!(def.holds, Type::Number { .. }),
            "is_long": matches!(def.holds, Type::Keywords | Type::Text | Type::Template),
            "joint": matches!(def.holds, Type::Keywords | Type::Cost).then_some(" + "),
            "is_list": def.list,
            "is_required": def.required && entry.verb() == Verb::Declare,
            "is_usual": !is_minor && self.is_usual(def, (kind, at)),
            "is_minor": is_minor,
            "otherwise": present.collect_vec().join("; "),
        });
        self.input(entry, &def.name, details)
    }

    /// Its example has one of the game's own values, so that it works as it stands.
    fn about_sentences(&self, kind: usize) -> String {
        let is_a_move =
            !self.rules.is_core_kind(kind) && self.rules.kinds[kind].inside.iter().any(|it| it.is("fighter"));
        let health = self.rules.guide.health.map(|value| self.rules.name(self.rules.values[value].thing));
        let example = health.map(|health| match is_a_move {
            true => format!(": \"the foe loses 1 {health} at the start of each of their next 3 turns\""),
            false => format!(": \"at the start of your turn, lose 1 {health}\""),
        });
        format!("What it does, as a rulebook would say it{}.", example.unwrap_or_default())
    }

    fn is_usual(&self, def: &FieldDef, (kind, at): (usize, usize)) -> bool {
        let (rules, name) = (self.rules, self.rules.kinds[kind].name.as_str());
        let is_given = |&&id: &&ThingId| rules[id].fields[at].iter().any(|it| !rules.is_default(id, &it.origin));
        let (all, given) = (rules.of_kind(kind).len(), rules.of_kind(kind).iter().filter(is_given).count());
        match name {
            _ if def.is_the_rule() => EVERYDAY_KINDS.contains(&name),
            "pack" => def.name != "picture",
            // The built-in ones are written for scripts, and a sentence needs none of that.
            "rule" | "status" | "keyword" => ["about", "lasts", "stacks"].contains(&def.name.as_str()),
            _ => def.required || (given > 0 && given * USUAL_ONE_IN >= all),
        }
    }

    fn input(&self, entry: Entry, name: &str, mut details: Value) -> Value {
        let values = entry.values(name).into_iter().cloned().collect_vec();
        details["name"] = name.into();
        details["values"] = values.iter().map(Span::text).filter(|it| !it.is_empty()).collect();
        details["problems"] = self.problems_in(&values, &[]);
        if let Entry::Row(..) = entry {
            details["is_list"] = false.into();
        }
        details
    }

    fn option(&self, items: &[Item], id: ThingId) -> Value {
        let (rules, name) = (self.rules, self.rules.name(id));
        let set = |item: &Item| match item {
            Item::Set(it) if Key::of(name).is(it.name.text()) => Some(it.value.clone()),
            _ => None,
        };
        let values = Vec::from_iter(items.iter().rev().find_map(set));
        json!({
            "name": name,
            "about": rules.about(id),
            "choices": rules.option_choices(name),
            "is_number": matches!(rules.option_type(id), Ok(Type::Number { .. })),
            "is_usual": true,
            "otherwise": rules.options.get(rules[id].index).map(|(value, _)| rules.show(value)),
            "values": values.iter().map(Span::text).collect_vec(),
            "problems": self.problems_in(&values, &[]),
        })
    }

    /// Those whose first place in the pack is in one of `spans`, and in none of `others`.
    fn problems_in(&self, spans: &[Span], others: &[Span]) -> Value {
        let holds = |spans: &[Span], it: &Span| spans.iter().any(|span| (span.start..=span.end).contains(&it.start));
        let placed = self.problems.iter().filter_map(|problem| {
            let (span, label) = problem.labels.iter().find(|(span, _)| span.source.name == self.source.name)?;
            (holds(spans, span) && !holds(others, span)).then(|| self.remark(problem, span, label))
        });
        placed.collect()
    }

    /// A form offers the choices itself, so advice on what to type is left out.
    fn remark(&self, problem: &Problem, span: &Span, label: &str) -> Value {
        let problem = Problem { help: problem.help.clone().filter(|_| !problem.may_be_meant), ..problem.clone() };
        let message = problem.in_place(Some(label)).lines().filter(|line| !line.contains("`kumite ")).join("\n");
        let guess =
            label.strip_prefix("did you mean `").and_then(|it| it.strip_suffix("`?")).filter(|it| !it.contains('`'));
        let can_be_added = |kind: usize| self.is_offered(kind) && self.rules.kinds[kind].may_stand_alone;
        let missing = problem.missing.as_deref().filter(|(kind, _)| self.rules.kind(kind).is_some_and(can_be_added));
        json!({ "message": printable(&message), "is_warning": problem.is_warning, "missing": missing,
                "may_be_meant": problem.may_be_meant, "written": span.text(), "guess": guess })
    }
}
