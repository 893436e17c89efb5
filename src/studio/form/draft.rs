//! A pack's text while it is edited. Comments, and lines that make no sense yet, stay as they are.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::entry::{Entry, Verb};
use crate::syntax::{self, Block, Item, Table, row_span};
use crate::text::{Key, Problem, Problems, Source, Span};

const INDENT: &str = "  ";

#[derive(Clone)]
pub struct Draft(Arc<Source>);

impl Draft {
    pub fn new(text: &str) -> Self {
        Self(Source::new("", text))
    }

    pub fn text(&self) -> &str {
        &self.0.text
    }

    pub fn items(&self) -> Vec<Item> {
        syntax::parse(&self.0, &mut Problems::default())
    }

    /// Gives a field these values, or with none takes it out. A value is put in quotes if it needs them.
    pub fn set_field(&mut self, at: &[usize], field: &str, values: &[String]) -> Result<(), Problem> {
        let is_a_row = matches!(found(&self.items(), at)?, Entry::Row(..));
        let write = |value: String| {
            let mut forms = [value.clone(), format!("\"{value}\"")].into_iter();
            forms.find(|it| reads_back(it, is_a_row)).ok_or_else(|| {
                Problem::new(format!("`{field}` cannot hold that")).help("leave out its quotes, braces and bars")
            })
        };
        let values = values.iter().map(|it| Self::new(it).text().split_whitespace().join(" "));
        self.write_field(at, field, &values.filter(|it| !it.is_empty()).map(write).collect::<Result<Vec<_>, _>>()?)
    }

    pub fn rename(&mut self, at: &[usize], name: &str) -> Result<(), Problem> {
        let (items, name) = (self.items(), bare(name));
        match found(&items, at)? {
            Entry::Block(_, block) => self.splice(block.name.start..block.name.end, &name),
            Entry::Row(..) => self.set_field(at, "name", &[if name.is_empty() { "\"\"".into() } else { name }])?,
        }
        Ok(())
    }

    pub fn remove(&mut self, at: &[usize]) -> Result<(), Problem> {
        match found(&self.items(), at)? {
            Entry::Row(table, _) if table.rows.len() <= 2 && table.comments.is_empty() => self.delete(&table.whole),
            entry => self.delete(&entry.whole()),
        }
        Ok(())
    }

    /// Adds declarations at the end of a block or, with no path, of the pack.
    pub fn append(&mut self, inside: &[usize], declarations: &[Item]) -> Result<(), Problem> {
        if inside.is_empty() {
            *self = Self::new(&format!("{}\n\n{}", self.text().trim_end(), syntax::format(declarations, 0)));
            return Ok(());
        }
        let block = self.opened_block(inside)?;
        let text = syntax::format(declarations, inside.len());
        self.insert_after(&block, block.items.len(), &format!("\n{}", text.trim_end()));
        Ok(())
    }

    /// Adds a row with only a name after the row at `at`.
    pub fn add_row(&mut self, at: &[usize], name: &str) -> Result<(), Problem> {
        let items = self.items();
        let Entry::Row(table, row) = found(&items, at)? else { return Err(gone()) };
        let place = syntax::name_column(&table.rows[0]);
        let cells = (0..table.rows[0].len()).map(|at| if Some(at) == place { bare(name) } else { String::new() });
        let end = row_span(row).end;
        let comment = table.comments.iter().find(|it| it.start >= end && !self.text()[end..it.start].contains('\n'));
        let end = comment.map_or(end, |it| it.end);
        self.splice(end..end, &format!("\n{}", cells.collect_vec().join(" | ")));
        self.tidy_table(at);
        Ok(())
    }

    /// With no value, the option goes back to its default.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), Problem> {
        let (items, line) = (self.items(), format!("set {name} = {}", value.split_whitespace().join(" ")));
        let written = items.iter().rfind(|it| matches!(it, Item::Set(it) if Key::of(name).is(it.name.text())));
        match (written.map(Item::whole), value.trim().is_empty()) {
            (Some(old), true) => self.delete(old),
            (Some(old), false) => self.splice(old.start..old.end, &line),
            (None, true) => {}
            (None, false) => self.append(&[], &Self::new(&line).items())?,
        }
        Ok(())
    }

    /// Adds packs to those that the header requires.
    pub fn require(&mut self, packs: impl Iterator<Item = String>) -> Result<(), Problem> {
        let items = self.items();
        let mut entries = Entry::all_in(&items).into_iter().enumerate();
        let (at, header) = entries.find(|(_, it)| Key::of(it.kind()).is("pack")).ok_or_else(gone)?;
        let old = header.values("requires").into_iter().map(|it| it.text().to_owned());
        self.set_field(&[at], "requires", &old.chain(packs).collect_vec())
    }

    /// Takes up `change` lines. What the pack declares or changes already is rewritten where it stands.
    pub fn take_up(&mut self, changes: &str) -> Result<(), Problem> {
        let mut comments = Vec::new();
        for item in Self::new(changes).items() {
            let place = if let Item::Change(block) = &item { self.place_for(block) } else { None };
            match (&item, place) {
                (Item::Comment(_), _) => comments.push(item),
                (Item::Change(block), Some(at)) => {
                    comments.clear();
                    let change = Entry::Block(Verb::Change, block);
                    for field in change.fields().iter().map(|(name, _)| name.text()).unique() {
                        self.set_field(
                            &at,
                            field,
                            &change.values(field).iter().map(|it| it.text().into()).collect_vec(),
                        )?;
                    }
                }
                (Item::Set(setting), _) => self.set_option(setting.name.text(), setting.value.text())?,
                _ => self.append(&[], &comments.drain(..).chain([item]).collect_vec())?,
            }
        }
        Ok(())
    }

    /// The last entry for the thing that a change names, if plain fields can be written into it.
    fn place_for(&self, change: &Block) -> Option<Vec<usize>> {
        fn search(items: &[Item], owners: &str, change: &Block) -> Option<Vec<usize>> {
            Entry::all_in(items).into_iter().enumerate().rev().find_map(|(at, entry)| {
                let path = format!("{owners}{}", entry.name().text());
                let is_it = Key::of(entry.kind()).is(change.kind.text()) && Key::of(&path).is(change.name.text());
                let rest = if is_it { Some(Vec::new()) } else { search(entry.items(), &format!("{path}/"), change) };
                rest.map(|rest| [vec![at], rest].concat())
            })
        }
        let is_plain = |item: &Item| matches!(item, Item::Field(it) if it.value.text() != "none");
        search(&self.items(), "", change).filter(|_| change.items.iter().all(is_plain))
    }

    fn write_field(&mut self, at: &[usize], field: &str, values: &[String]) -> Result<(), Problem> {
        let items = self.items();
        if let Entry::Row(table, _) = found(&items, at)? {
            return self.write_cell(table, at, field, &values.join(", "));
        }
        let (block, key) = (self.opened_block(at)?, Key::of(field));
        let fields = block.items.iter().positions(|item| matches!(item, Item::Field(_))).collect_vec();
        let is_old = |&at: &usize| matches!(&block.items[at], Item::Field(it) if key.is(it.name.text()));
        let old = fields.iter().copied().filter(is_old).collect_vec();
        let line = |value: &String| format!("{}{field}: {value}", INDENT.repeat(at.len()));
        // From the end backwards, so that the earlier places hold.
        if values.len() > old.len() {
            let after = old.last().or(fields.last()).map_or(0, |last| last + 1);
            self.insert_after(&block, after, &values[old.len()..].iter().map(line).join("\n"));
        }
        for (count, whole) in old.iter().map(|&at| block.items[at].whole()).enumerate().rev() {
            match values.get(count) {
                Some(value) => self.splice(whole.start..whole.end, line(value).trim_start()),
                None => self.delete(whole),
            }
        }
        Ok(())
    }

    fn write_cell(&mut self, table: &Table, at: &[usize], field: &str, value: &str) -> Result<(), Problem> {
        let (header, key) = (&table.rows[0], Key::of(field));
        let column = header.iter().position(|title| key.is(title.unquoted().text()));
        if column.is_none() && value.is_empty() {
            return Ok(());
        }
        let width = header.len() + usize::from(column.is_none());
        for (count, row) in table.rows.iter().enumerate().rev().filter(|(_, row)| row.len() < width) {
            let (end, title) = (row_span(row).end, if count == 0 { field } else { "" });
            self.splice(end..end, &format!("{} {title}", " |".repeat(width - row.len())));
        }
        let items = self.items();
        let cell = found(&items, at)?.values(field).first().map(|cell| cell.start..cell.end).ok_or_else(gone)?;
        self.splice(cell, &format!(" {value} "));
        self.tidy_table(at);
        Ok(())
    }

    fn tidy_table(&mut self, row: &[usize]) {
        if let Some(Entry::Row(table, _)) = Entry::at(&self.items(), row)
            && table.whole.text().ends_with('}')
        {
            let tidy = syntax::format(&[Item::Table(table.clone())], row.len() - 1);
            self.splice(table.whole.start..table.whole.end, tidy.trim());
        }
    }

    /// The block at a path, first spread over lines of its own if it was on one.
    fn opened_block(&mut self, at: &[usize]) -> Result<Block, Problem> {
        let items = self.items();
        let Entry::Block(_, block) = found(&items, at)? else { return Err(gone()) };
        if block.whole.text().contains('\n') {
            return Ok(block.clone());
        }
        let quote = self.text()[block.name.end..].find(['"', '“', '”', '„']).map_or(0, |at| block.name.end + at);
        let body = format!("\" {{\n{}{}}}", syntax::format(&block.items, at.len()), INDENT.repeat(at.len() - 1));
        self.splice(quote..block.whole.end, &body);
        self.opened_block(at)
    }

    /// Puts lines after so many of a block's items, and after a comment on the same line as the last of them.
    fn insert_after(&mut self, block: &Block, count: usize, lines: &str) {
        let brace = || self.text()[block.name.end..].find('{').map_or(block.whole.end, |at| block.name.end + at + 1);
        let mut end = count.checked_sub(1).map_or_else(brace, |last| block.items[last].whole().end);
        if let Some(Item::Comment(comment)) = block.items.get(count)
            && !self.text()[end..comment.start].contains('\n')
        {
            end = comment.end;
        }
        let rest = self.text()[end..].lines().next().unwrap_or_default();
        self.splice(end..end, &format!("\n{lines}{}", if rest.trim().is_empty() { "" } else { "\n" }));
    }

    /// Takes out its lines too, if nothing else is on them.
    fn delete(&mut self, span: &Span) {
        let text = self.text();
        let (before, after) =
            (text[..span.start].trim_end_matches([' ', '\t']), text[span.end..].trim_start_matches([' ', '\t']));
        let is_alone = (before.is_empty() || before.ends_with('\n')) && (after.is_empty() || after.starts_with('\n'));
        if !is_alone {
            return self.splice(span.start..span.end, "");
        }
        let after = after.strip_prefix('\n').unwrap_or(after);
        let is_last = after.trim().is_empty() || after.trim_start_matches(' ').starts_with(['\n', '}']);
        let before = before.strip_suffix("\n\n").filter(|_| is_last).map_or(before.len(), |it| it.len() + 1);
        self.splice(before..text.len() - after.len(), "");
    }

    fn splice(&mut self, range: Range<usize>, new: &str) {
        *self = Self::new(&[&self.text()[..range.start], new, &self.text()[range.end..]].concat());
    }
}

/// Whether a value would be read as it is written, and would leave alone what comes after it on its line.
fn reads_back(value: &str, is_in_a_row: bool) -> bool {
    let after = "\"}\"";
    let sample = match is_in_a_row {
        true => format!("table a {{\nb | c\n {value} | {after}\n}}"),
        false => format!("a \"\" {{\nb: {value} // {after}\n}}"),
    };
    let items = Draft::new(&sample).items();
    Entry::at(&items, &[0]).is_some_and(|entry| entry.values("b").iter().map(|it| it.text()).eq([value]))
}

/// A name as it can stand between quotes.
pub fn bare(name: &str) -> String {
    name.replace(['"', '“', '”', '„'], "'").split_whitespace().join(" ")
}

fn found<'a>(items: &'a [Item], at: &[usize]) -> Result<Entry<'a>, Problem> {
    Entry::at(items, at).ok_or_else(gone)
}

fn gone() -> Problem {
    Problem::new("that is no longer in the text")
}
