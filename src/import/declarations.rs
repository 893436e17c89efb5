//! Gathers pasted statements into things, and writes those as `.kata` text.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::output::{Imported, Lines, loaded, protected, quoted};
use super::statement::{Given, Statement};
use crate::ruleset::{Ruleset, ThingId};
use crate::text::{Key, Problem, Problems, Span, listed};

struct Pasted {
    kind: usize,
    name: String,
    fields: Vec<Given>,
    line: Span,
    children: Vec<Pasted>,
}

pub struct Things<'a> {
    rules: &'a Ruleset,
    outermost: Vec<Pasted>,
}

impl<'a> Things<'a> {
    pub fn new(rules: &'a Ruleset) -> Self {
        Self { rules, outermost: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.outermost.is_empty()
    }

    pub fn add(&mut self, Statement { kind, name, fields, line }: Statement) -> Result<(), Problem> {
        let kinds = &self.rules.kinds;
        let owners = if name.is_some() { &kinds[kind].inside[..] } else { std::slice::from_ref(&kinds[kind].key) };
        let owner = latest(&mut self.outermost, &|it| owners.contains(&kinds[it].key));
        match (name, owner) {
            (Some(name), Some(owner)) => owner.children.push(Pasted { kind, name, fields, line, children: Vec::new() }),
            (Some(name), None) if owners.is_empty() => {
                self.outermost.push(Pasted { kind, name: out_of_capitals(&name), fields, line, children: Vec::new() })
            }
            (None, Some(owner)) => owner.fields.extend(fields),
            (_, None) => {
                let owners = listed(owners.iter().map(Key::as_str), "or");
                return Err(Problem::new(format!("this line belongs to no {owners}")).at(&line, "none is named above"));
            }
        }
        Ok(())
    }

    /// Loads what it writes, so that a mistake which spans lines is shown in the pasted text too.
    pub fn declare(&self) -> Result<Imported, Problems> {
        let rules = self.rules;
        // Replacing is too much to do on a name that differs in its accents.
        let namesake = |it: &Pasted| {
            let is_it = |&id: &ThingId| rules[id].owner.is_none() && rules.answers_to(id, &it.name);
            rules.matching(it.kind, &it.name).into_iter().find(is_it)
        };
        let (mut lines, mut replaced, mut names) = (Lines::new(), BTreeSet::new(), Vec::new());
        for thing in &self.outermost {
            let old = namesake(thing);
            if let Some(old) = old.filter(|&old| replaced.insert(old)) {
                lines.push((format!("remove {}", rules.title(old)), &thing.line));
            }
            self.write(thing, old, &mut lines);
            lines.push((String::new(), &thing.line));
            names.push(old.map_or(thing.name.as_str(), |old| rules.name(old)));
        }
        let declarations = loaded(rules, &lines)?;

        let mut summary = format!("Read {}.", listed(names, "and"));
        if !replaced.is_empty() {
            let old = listed(replaced.iter().map(|&old| rules.name(old)), "and");
            summary += &format!("\nThe pack replaces {old}. To keep both, paste under another name.");
        }
        Ok(Imported { declarations, summary, warnings: Problems::default() })
    }

    /// A thing that replaces an `old` one keeps the names that it went by, and nothing else.
    fn write<'b>(&self, thing: &'b Pasted, old: Option<ThingId>, lines: &mut Lines<'b>) {
        let (rules, kind) = (self.rules, &self.rules.kinds[thing.kind]);
        let name = old.map_or(thing.name.as_str(), |old| rules.name(old));
        lines.push((format!("{} {} {{", kind.name, quoted(name)), &thing.line));
        let other_names = old.iter().flat_map(|&old| rules.entries(old, "also"));
        lines.extend(other_names.map(|also| (format!("also: {}", also.origin.text()), &thing.line)));
        for given in &thing.fields {
            lines.push((format!("{}: {}", kind.fields[given.field].name, protected(&given.value)), &given.line));
        }
        for (columns, children) in &thing.children.iter().chunk_by(|child| columns(child)) {
            let Some((kind, fields)) = columns else {
                children.for_each(|child| self.write(child, None, lines));
                continue;
            };
            let kind = &rules.kinds[kind];
            let header = fields.iter().map(|&field| format!(" | {}", kind.fields[field].name)).join("");
            let opening = [String::new(), format!("table {} {{", kind.name), format!("name{header}")];
            lines.extend(opening.map(|text| (text, &thing.line)));
            lines.extend(children.map(|child| (row(child), &child.line)));
            lines.push(("}".into(), &thing.line));
        }
        lines.push(("}".into(), &thing.line));
    }
}

/// The outermost thing of a wanted kind among those that are still being told of.
fn latest<'a>(things: &'a mut [Pasted], is_wanted: &dyn Fn(usize) -> bool) -> Option<&'a mut Pasted> {
    let last = things.last_mut()?;
    if is_wanted(last.kind) { Some(last) } else { latest(&mut last.children, is_wanted) }
}

/// The kind and the fields of the table that a thing can be a row of, if it can be one.
fn columns(thing: &Pasted) -> Option<(usize, Vec<usize>)> {
    let fields = thing.fields.iter().map(|given| given.field).sorted().collect_vec();
    (thing.children.is_empty() && !fields.is_empty() && fields.iter().all_unique()).then_some((thing.kind, fields))
}

fn row(thing: &Pasted) -> String {
    let values = thing.fields.iter().sorted_by_key(|given| given.field).map(|given| &given.value);
    [&thing.name].into_iter().chain(values).map(|cell| protected(cell)).join(" | ")
}

/// Rulebooks set headings in capitals: `IRON-JAW JIM` is `Iron-Jaw Jim`.
fn out_of_capitals(name: &str) -> String {
    if name.contains(char::is_lowercase) {
        return name.to_owned();
    }
    let word = |word: &str| {
        let (first, rest) = word.split_at(word.chars().next().map_or(0, char::len_utf8));
        first.to_owned() + rest.to_lowercase().as_str()
    };
    name.split_inclusive([' ', '-', '.']).map(word).collect()
}
