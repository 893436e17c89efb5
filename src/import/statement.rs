//! What one pasted line says.

use itertools::Itertools;

use super::notation::{Filled, Notation, Notations};
use super::output::{place_of, relocated};
use crate::ruleset::{Fit, Type};
use crate::text::{Folded, Problems, Span};

/// A line that starts a thing by naming it, or gives more fields to the latest of its kind.
pub struct Statement {
    pub kind: usize,
    pub name: Option<String>,
    pub fields: Vec<Given>,
    pub line: Span,
}

pub struct Given {
    /// Its place among the fields of its kind.
    pub field: usize,
    pub value: String,
    pub line: Span,
}

/// A line that has the shape of a notation.
pub struct Reading {
    /// The notation's place among the lines that the system declares.
    pub order: usize,
    pub said: Result<Option<Statement>, Problems>,
}

impl Notations<'_> {
    /// Reads a line by the first notation that it fits, among those that are a bare blank or the others.
    pub fn read(&self, line: &Span, bare: bool) -> Option<Reading> {
        let letters = Folded::letters(line.text()).collect_vec();
        self.lines.iter().enumerate().find_map(|(order, notation)| {
            let phrases = notation.phrases.iter().filter(|phrase| phrase.is_bare() == bare);
            let fits = phrases.flat_map(|phrase| phrase.fits(&letters, 0));
            let fits = fits.filter(|fit| fit.end == letters.len() && self.parts_cleanly(notation, fit, line));
            // The reading that leaves least to the blanks has matched most of the notation's own words.
            let in_blanks = |fit: &Fit| -> usize {
                fit.blanks.iter().map(|(_, bytes)| Folded::letters(&line.text()[bytes.clone()]).count()).sum()
            };
            Some(Reading { order, said: self.best_of(notation, fits.sorted_by_cached_key(in_blanks), line)? })
        })
    }

    /// The first fit that can be read. Failing that, a slip in a field is better news than one in a
    /// blank, which may only mean that the line was cut in the wrong place.
    fn best_of(
        &self,
        notation: &Notation,
        fits: impl Iterator<Item = Fit>,
        line: &Span,
    ) -> Option<Result<Option<Statement>, Problems>> {
        let (mut in_a_field, mut in_a_blank) = (None, None);
        for fit in fits {
            match notation.read_blanks(self.rules, &fit, line).map(|filled| self.state(notation, &filled, line)) {
                Ok(Ok(said)) => return Some(Ok(said)),
                Ok(Err(problems)) => in_a_field = in_a_field.or(Some(problems)),
                Err(problems) => in_a_blank = in_a_blank.or(Some(problems)),
            }
        }
        in_a_field.or(in_a_blank).map(Err)
    }

    /// Only a space parts blanks that stand side by side, so a slip could pass as part of a name:
    /// `Beam 4X + 1P` and `Beam 4F 1P` must not cost 1P, nor `Break Free` nothing.
    fn parts_cleanly(&self, notation: &Notation, fit: &Fit, line: &Span) -> bool {
        const JOINTS: [char; 4] = ['+', ',', '&', '/'];
        let is_counted = |text: &str| text.starts_with(|letter: char| letter.is_ascii_digit());
        let is_cost =
            |word: &str| is_counted(word) && self.rules.read(&Type::Cost, &Span::loose("", word), None).is_ok();
        let text = line.text();
        fit.blanks.iter().tuple_windows().all(|((_, left), (slot, right))| {
            let (before, after) = (&text[left.clone()], &text[right.clone()]);
            let cuts_a_list = before.ends_with(JOINTS) || after.starts_with(JOINTS);
            let cuts_a_cost = || !is_counted(after) || before.split_whitespace().next_back().is_some_and(is_cost);
            let gap = &text[left.end.min(right.start)..right.start];
            let are_apart = gap != "-" && Folded::letters(gap).any(|it| it.letter != ')');
            are_apart || !(cuts_a_list || (notation.blanks[*slot].holds == Type::Cost && cuts_a_cost()))
        })
    }

    fn state(&self, notation: &Notation, filled: &Filled, line: &Span) -> Result<Option<Statement>, Problems> {
        let Some(kind) = notation.kind else { return Ok(None) };
        let (mut fields, mut problems) = (Vec::new(), Problems::default());
        let values = notation.gives.iter().filter_map(|(at, template)| Some((*at, notation.fill(template, filled)?)));
        for (field, value) in values.unique_by(|(field, _)| *field) {
            let def = &self.rules.kinds[kind].fields[field];
            let value = self.reword(&def.key, &value);
            // Names may be of things that the text itself brings, and are checked when it is loaded.
            if !matches!(def.holds, Type::Thing(_)) && !value.is_empty() {
                problems.keep(self.rules.read(&def.holds, &Span::loose("", &value), Some(&def.key)));
            }
            fields.extend((!value.is_empty()).then(|| Given { field, value, line: line.clone() }));
        }
        let name = notation.slot("name").and_then(|slot| filled[slot].clone());
        let problems = problems.map(|problem| relocated(problem, |span| place_of(line, span.text())));
        problems.or(Some(Statement { kind, name, fields, line: line.clone() }))
    }
}
