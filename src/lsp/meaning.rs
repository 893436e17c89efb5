//! What the word under the cursor names, for hover and for going to its definition.

use std::rc::Rc;

use itertools::Itertools;

use super::document::Document;
use super::outline;
use crate::editing::{Analysis, enclosing, name_in, touches};
use crate::game::Game;
use crate::report;
use crate::ruleset::{Ruleset, ThingId, Type, Use, Value};
use crate::syntax::{Block, Item, Table, row_span};
use crate::text::{Key, Problems, Span};

/// The thing that is named at a place, in the rules that have it. What is removed is in those beneath.
pub fn thing_at(analysis: &Analysis, document: &Document, offset: usize) -> Option<(Rc<Ruleset>, ThingId)> {
    let items = outline::items(document);
    let within =
        |rules: Rc<Ruleset>| Cursor { rules: &rules, offset }.thing(document, &items).map(|id| (rules.clone(), id));
    within(analysis.rules.clone()).or_else(|| {
        let is_removal = enclosing(&items, offset).0.last()?.whole.text().to_lowercase().starts_with("remove");
        within(is_removal.then(|| Ruleset::load(&analysis.beneath, &mut Problems::default()))??.into())
    })
}

/// As Markdown.
pub fn hover(analysis: &Analysis, document: &Document, offset: usize) -> Option<String> {
    let described = thing_at(analysis, document, offset).map(|(rules, id)| {
        // The system's own sums need its scripts, so they are those of the last rules that loaded whole.
        let same = |game: &Rc<Game>| game.inspect(game.rules.at_path(rules.kind_name(id), &rules.path(id))).ok();
        let findings = analysis.game.as_ref().filter(|_| rules.is_content(id)).and_then(same).unwrap_or_default();
        let own = findings.iter().filter(|it| it.thing == findings[0].thing).map(|it| report::wrap("  ", &it.text));
        [report::describe(&rules, id), sums(&rules, id)].into_iter().chain(own).collect()
    });
    let text: String = described.or_else(|| {
        let word = word_at(&document.source.whole(), offset)?;
        let natives = analysis.game.as_ref()?.natives.iter().filter(|native| native.word() == word.text());
        let entries = natives
            .unique_by(|it| it.signature)
            .map(|it| format!("{}\n{}", it.signature, report::wrap("  ", it.about)));
        let is_in_script =
            document.is_script() || matches!(enclosing(&outline::items(document), offset).1, Some(Item::Handler(_)));
        Some(entries.collect::<String>()).filter(|text| is_in_script && !text.is_empty())
    })?;
    // Indenting makes it code, and unlike a fence, nothing in an author's words can end that.
    Some(textwrap::indent(&anstream::adapter::strip_str(&text).to_string(), "    "))
}

/// How many cards a move costs, and what its keywords are worth.
fn sums(rules: &Ruleset, id: ThingId) -> String {
    let cost = rules.cost(id);
    let cards =
        format!("Costs {} = {} card{}.", cost.show(&rules.suits), cost.size(), if cost.size() == 1 { "" } else { "s" });
    let terms = rules[id]
        .uses
        .iter()
        .filter(|it| it.worth != 0)
        .map(|it| format!("{} for {}", it.worth, it.span.text()))
        .chain(
            rules[id]
                .lines
                .iter()
                .filter(|it| it.worth != 0)
                .map(|it| format!("{} for \"{}\"", it.worth, it.text.text())),
        )
        .join(" + ");
    let lines = [
        (cost.size() > 0, cards),
        (!terms.is_empty(), format!("Worth {terms} = {}.", rules[id].worth_with(&rules[id].uses))),
    ];
    lines.iter().filter(|(is_wanted, _)| *is_wanted).map(|(_, line)| report::wrap("  ", line)).collect()
}

struct Cursor<'a> {
    rules: &'a Ruleset,
    offset: usize,
}

impl Cursor<'_> {
    fn is_on(&self, span: &Span) -> bool {
        touches(span, self.offset)
    }

    fn thing(&self, document: &Document, items: &[Item]) -> Option<ThingId> {
        let (rules, (blocks, item)) = (self.rules, enclosing(items, self.offset));
        let owner = blocks.iter().fold(None, |owner, block| self.named(owner, &block.kind, &block.name));
        match (blocks.last(), item) {
            _ if document.is_script() => self.in_script(&document.source.whole()),
            (_, Some(Item::Set(setting))) => rules.find("option", setting.name.text()),
            (_, Some(Item::Table(table))) => self.in_table(owner, table),
            (_, Some(Item::Handler(it))) if self.is_on(&it.event) => {
                rules.find(if it.replaces { "phase" } else { "event" }, it.event.text())
            }
            (_, Some(Item::Handler(handler))) => self.in_script(&handler.script),
            (Some(block), Some(Item::Field(field))) if self.is_on(&field.name) => self.field(&block.kind, &field.name),
            (Some(block), Some(Item::Field(field))) => self.in_value(owner, &block.kind, &field.name, &field.value),
            (Some(Block { kind, .. }), None) if self.is_on(kind) => rules.find("kind", kind.text()),
            (Some(block), None) if self.offset <= block.name.end + 1 => owner,
            _ => None,
        }
    }

    /// Of several that have a name, the one inside `owner`.
    fn named(&self, owner: Option<ThingId>, kind: &Span, name: &Span) -> Option<ThingId> {
        let matching = self.rules.matching(self.rules.kind(kind.text())?, name.text());
        matching.iter().find(|&&id| self.rules[id].owner == owner).or(matching.first()).copied()
    }

    fn field(&self, kind: &Span, name: &Span) -> Option<ThingId> {
        let def = self.rules.field_def(kind.text(), name.unquoted().text())?;
        let in_kind = |kind: &str| self.rules.find("field", &format!("{kind}/{}", def.name));
        in_kind(kind.text()).or_else(|| in_kind("anything"))
    }

    fn in_table(&self, owner: Option<ThingId>, table: &Table) -> Option<ThingId> {
        let Some(at) = table.rows.iter().position(|row| self.is_on(&row_span(row))) else {
            return self.rules.find("kind", table.kind.text()).filter(|_| self.is_on(&table.kind));
        };
        let row = &table.rows[at];
        let own = name_in(table, row).and_then(|name| self.named(owner, &table.kind, &name));
        match row.iter().zip(&table.rows[0]).find(|(cell, _)| self.is_on(cell)) {
            Some((_, title)) if at == 0 => self.field(&table.kind, title),
            Some((cell, title)) => self.in_value(own, &table.kind, title, cell).or(own),
            None => own,
        }
    }

    /// `own` is the thing whose field it is, for which a cost stands.
    fn in_value(&self, own: Option<ThingId>, kind: &Span, field: &Span, value: &Span) -> Option<ThingId> {
        let rules = self.rules;
        let Some(def) = rules.field_def(kind.text(), field.unquoted().text()) else {
            return rules[own.filter(|_| Key::of(field.text()).is("like"))?].model;
        };
        let piece = |separator: char| value.split(separator).into_iter().find(|piece| self.is_on(piece));
        match def.holds {
            // A slip elsewhere in the line should not hide what this part of it means.
            Type::Keywords => [Some(value.unquoted()), piece('+')]
                .into_iter()
                .flatten()
                .find_map(|text| self.keyword_among(&rules.read_keywords(&text, Some(&def.key)).ok()?)),
            Type::Thing(kind) => rules.matching(kind, piece(',')?.unquoted().text()).first().copied(),
            Type::Cost | Type::Number { .. } => own,
            _ => None,
        }
    }

    fn keyword_among(&self, uses: &[Rc<Use>]) -> Option<ThingId> {
        let used = uses.iter().find(|used| !used.implied && self.is_on(&used.span))?;
        let inner = used.arguments.iter().flatten().find_map(|argument| match argument {
            Value::Keywords { uses, .. } => self.keyword_among(uses),
            _ => None,
        });
        inner.or(Some(used.keyword))
    }

    /// A name in quotes, or a declared property.
    fn in_script(&self, script: &Span) -> Option<ThingId> {
        let rules = self.rules;
        let (before, after) = script.text().split_at_checked(self.offset.checked_sub(script.start)?)?;
        let line = before.rsplit('\n').next()?;
        if line.matches('"').count() % 2 == 1 {
            let name = Key::of(&[line.rsplit('"').next()?, after.split('"').next()?].concat());
            let kinds = ["status", "keyword", "option", "event", "window", "ending", "value"];
            return kinds.iter().find_map(|kind| rules.find(kind, name.as_str()));
        }
        let word = word_at(script, self.offset).filter(|word| word.source.text[..word.start].ends_with('.'))?;
        ["value", "zone"].iter().find_map(|kind| rules.find(kind, word.text()))
    }
}

fn word_at(text: &Span, offset: usize) -> Option<Span> {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let (before, after) = text.text().split_at_checked(offset.checked_sub(text.start)?)?;
    let (start, end) =
        (before.trim_end_matches(is_word).len(), text.text().len() - after.trim_start_matches(is_word).len());
    (start < end).then(|| text.slice(start..end))
}
