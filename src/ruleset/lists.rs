//! The lines of a field, after each `add` and `remove`. A line of keywords counts as a list of them.

use itertools::Itertools;

use super::draft::{Verb, Written, other_names};
use super::schema::FieldDef;
use super::{Ruleset, Type, Use, Value};
use crate::text::{Key, Problem, Problems, Source, Span, listed};

/// One field of one thing.
struct List<'a> {
    rules: &'a Ruleset,
    def: &'a FieldDef,
    lines: Vec<Span>,
}

impl Ruleset {
    /// A field's entries as text. `written` is all that is written for it on one thing, in order.
    pub(super) fn lines_of(&self, def: &FieldDef, written: &[&Written], problems: &mut Problems) -> Vec<Span> {
        let mut list = List { rules: self, def, lines: Vec::new() };
        if written.iter().all(|it| it.verb != Verb::Set) {
            list.lines.extend(def.default.iter().flat_map(|default| list.entries_in(default)).collect_vec());
        }
        for (at, line) in written.iter().enumerate() {
            // A later layer may have altered the model in what its variation removes.
            let is_outdated = written[..at].iter().any(|earlier| earlier.layer > line.layer);
            for entry in list.entries_in(&line.value) {
                match line.verb {
                    Verb::Set => list.lines.push(entry),
                    _ if !def.list && def.holds != Type::Keywords => problems.push(not_a_list(def, line)),
                    Verb::Add => drop(problems.keep(list.add(entry))),
                    Verb::Remove => drop(problems.keep(list.remove(&entry, is_outdated))),
                }
            }
        }
        list.lines
    }
}

impl List<'_> {
    fn entries_in(&self, line: &Span) -> Vec<Span> {
        let Self { rules, def, .. } = self;
        let mut entries = match def.holds {
            Type::Text if def.list && def.key.as_str() == "also" => other_names(line),
            Type::Text if def.list && def.layer == 0 && def.key.as_str() == "cards" => line.split(','),
            Type::Thing(_) | Type::OneOf(_) if def.list => line.split(','),
            _ => vec![line.clone()],
        };
        if matches!(def.holds, Type::Thing(kind) if !def.required && rules.matching(kind, "none").is_empty()) {
            entries.retain(|name| !is_none(name));
        }
        entries
    }

    fn read(&self, entry: &Span) -> Result<Value, Problems> {
        self.rules.read(&self.def.holds, entry, Some(&self.def.key))
    }

    /// The keywords that are written in a line.
    fn keywords(&self, line: &Span) -> Result<Vec<Use>, Problems> {
        let uses = self.rules.read_keywords(&line.unquoted(), Some(&self.def.key))?;
        Ok(uses.iter().filter(|used| !used.implied).map(|used| (**used).clone()).collect())
    }

    fn add(&mut self, entry: Span) -> Result<(), Problems> {
        if self.def.holds == Type::Keywords {
            self.lines.retain(|line| !is_none(line));
        }
        let is_named = matches!(self.def.holds, Type::Thing(_) | Type::OneOf(_));
        match self.lines.first().filter(|_| !self.def.list) {
            Some(line) => {
                self.keywords(line).and(self.keywords(&entry))?;
                let joined = format!("{} + {}", line.unquoted().text(), entry.unquoted().text());
                self.lines[0] = Source::composed_at(&entry, &joined);
            }
            // Two packs may well both see to it that a fighter knows a style.
            None if is_named && self.position(&entry).is_some() => {}
            None => self.lines.push(entry),
        }
        Ok(())
    }

    fn position(&self, entry: &Span) -> Option<usize> {
        let (name, meaning) =
            (Key::of(entry.unquoted().text()), |it| self.read(it).ok().map(|it| self.rules.show(&it)));
        let meant = meaning(entry);
        let as_written = self.lines.iter().position(|line| name.is(line.unquoted().text()));
        as_written.or_else(|| self.lines.iter().position(|line| meant.is_some() && meaning(line) == meant))
    }

    fn remove(&mut self, entry: &Span, is_outdated: bool) -> Result<(), Problems> {
        if self.def.holds == Type::Keywords {
            return self.keywords(entry)?.iter().try_for_each(|used| self.remove_keyword(used, is_outdated));
        }
        match self.position(entry) {
            Some(at) => drop(self.lines.remove(at)),
            None => self.pieces(entry).iter().try_for_each(|piece| self.remove_piece(piece, is_outdated))?,
        }
        Ok(())
    }

    /// A line of text may hold several names, and a line of rules several sentences.
    fn pieces(&self, line: &Span) -> Vec<Span> {
        match self.def.holds {
            Type::Text => line.split(','),
            Type::Template => line.unquoted().split('.').iter().flat_map(|it| it.split(';')).collect(),
            _ => vec![line.clone()],
        }
    }

    fn remove_piece(&mut self, unwanted: &Span, is_outdated: bool) -> Result<(), Problem> {
        let lines = self.lines.iter().map(|line| self.pieces(line)).collect_vec();
        let all = || lines.iter().enumerate().flat_map(|(at, pieces)| pieces.iter().map(move |piece| (at, piece)));
        let find = |minds_numbers: bool| {
            let key = |it: &Span| {
                Key::of(&it.unquoted().text().replace(|it: char| !minds_numbers && it.is_ascii_digit(), ""))
            };
            all().find(|(_, piece)| key(piece) == key(unwanted))
        };
        match find(true).or_else(|| find(!is_outdated)) {
            Some((at, gone)) => drop(self.lines.splice(at..=at, lines[at].iter().filter(|it| *it != gone).cloned())),
            None if is_outdated => {}
            None => return Err(self.not_there(unwanted, all().map(|(_, piece)| piece))),
        }
        Ok(())
    }

    fn remove_keyword(&mut self, unwanted: &Use, is_outdated: bool) -> Result<(), Problems> {
        let lines: Vec<_> = self.lines.iter().map(|line| self.keywords(line)).try_collect()?;
        let all = || lines.iter().enumerate().flat_map(|(at, uses)| uses.iter().map(move |used| (at, used)));
        let find = |minds_numbers: bool| {
            let blanks = |used: &Use| {
                let filled = used.arguments.iter().flatten();
                let minded = filled.filter(|it| minds_numbers || !matches!(it, Value::Number(_) | Value::Dice(_)));
                minded.map(|it| Key::of(&self.rules.show(it))).collect_vec()
            };
            all().find(|(_, used)| used.keyword == unwanted.keyword && blanks(used) == blanks(unwanted))
        };
        let Some((at, used)) = find(true).or_else(|| find(!is_outdated)) else {
            let refusal = || self.not_there(&unwanted.span, all().map(|(_, used)| &used.span)).into();
            return if is_outdated { Ok(()) } else { Err(refusal()) };
        };
        match lines[at].len() {
            1 if self.def.list => drop(self.lines.remove(at)),
            1 => self.lines[at] = Source::composed_at(&unwanted.span, "none"),
            _ => self.lines[at] = Source::composed_at(&unwanted.span, &without(&self.lines[at].unquoted(), &used.span)),
        }
        Ok(())
    }

    fn not_there<'a>(&self, entry: &Span, present: impl Iterator<Item = &'a Span>) -> Problem {
        let (field, present) = (&self.def.name, present.map(|it| format!("`{}`", it.text())).collect_vec());
        let help = if present.is_empty() { "it is empty".into() } else { format!("it has {}", listed(present, "and")) };
        Problem::new(format!("`{field}` has no `{}` to remove", entry.text())).at(entry, "not there").help(help)
    }
}

fn is_none(entry: &Span) -> bool {
    entry.text().eq_ignore_ascii_case("none")
}

fn not_a_list(def: &FieldDef, line: &Written) -> Problem {
    Problem::new(format!("`{}` is not a list, so `{}` cannot be used on it", def.name, line.verb.word()))
        .at(&line.name, "this holds one value")
        .help(format!("give all of its new value: `{}: ...`", def.name))
}

/// A line of keywords less one, and less the `+` or the brackets that went with it.
fn without(line: &Span, keyword: &Span) -> String {
    const JOINTS: [char; 4] = ['+', ',', '&', ' '];
    let (before, after) = (&line.text()[..keyword.start - line.start], &line.text()[keyword.end - line.start..]);
    let rest = match (before.trim_end().strip_suffix('('), after.trim_start().strip_prefix(')')) {
        (Some(before), Some(after)) => [before.trim_end_matches(JOINTS), after],
        (Some(_), None) => [before, after.trim_start_matches(JOINTS)],
        (None, _) => [before.trim_end_matches(JOINTS), after],
    };
    rest.concat().trim_matches(JOINTS).to_owned()
}
