//! Reads a line of keywords, and works out what each use of one declares.

use std::cmp::Reverse;
use std::rc::Rc;

use super::phrase::{Blank, Fit, KeywordDef, Phrase, is_word_end};
use super::templates::Templates;
use super::{Condition, Ruleset, ThingId, Type, Use, Value, worth_of_lines};
use crate::text::{Folded, Key, Problem, Problems, Span, listed};

const LONGEST_LINE: usize = 400;
const MOST_USES: usize = 100;
const DEEPEST_MEANING: usize = 8;

/// A keyword found in a line, before its declarations are worked out.
pub(super) struct Found {
    keyword: ThingId,
    arguments: Vec<Option<Value>>,
    span: Span,
}

impl Ruleset {
    pub(super) fn phrasings(&self, kind: &str, problems: &mut Problems) -> Vec<KeywordDef> {
        let def = |&id: &ThingId| {
            let mut def = KeywordDef::default();
            let given = self.entries(id, "phrase");
            let names = self.entries(id, "also").iter().map(|entry| entry.origin.unquoted());
            let own = given.is_empty().then(|| self[id].name.clone());
            for written in given.iter().map(|entry| entry.origin.unquoted()).chain(own).chain(names) {
                def.phrases
                    .extend(problems.keep(Phrase::read(&written, &mut def.blanks, &self.kinds)).into_iter().flatten());
            }
            def
        };
        self.all(kind).iter().map(def).collect()
    }

    pub fn keyword(&self, id: ThingId) -> &KeywordDef {
        &self.keywords[self[id].index]
    }

    fn fields_for(&self, keyword: ThingId) -> Vec<String> {
        let names = self.entries(keyword, "for").iter().flat_map(|entry| entry.origin.split(','));
        names.map(|name| name.text().to_owned()).collect()
    }

    /// Whether a field may use the keyword.
    pub fn is_for(&self, keyword: ThingId, field: &Key) -> bool {
        let fields = self.fields_for(keyword);
        fields.is_empty() || fields.iter().any(|name| field.is(name))
    }

    /// The phrases and blanks of a keyword or a command.
    pub fn phrasing(&self, id: ThingId) -> &KeywordDef {
        if self.is_a(id, "command") { &self.commands[self[id].index] } else { self.keyword(id) }
    }

    /// Reads a line such as `2 Dam + Stun (High)`, for a field or, with none, for a script.
    pub fn read_keywords(&self, line: &Span, field: Option<&Key>) -> Result<Vec<Rc<Use>>, Problems> {
        self.read_uses(line, field, false)
    }

    /// A blank can hold keywords, but theirs cannot in turn: reading that could take for ever.
    fn read_uses(&self, line: &Span, field: Option<&Key>, in_a_blank: bool) -> Result<Vec<Rc<Use>>, Problems> {
        let (mut uses, mut parts, mut problems) = (Vec::new(), 0_usize, Problems::default());
        for found in self.find_keywords(line, in_a_blank, &mut problems) {
            if field.is_some_and(|field| !self.is_for(found.keyword, field)) {
                let label = format!("this is for `{}`", listed(self.fields_for(found.keyword), "or"));
                problems
                    .push(Problem::new(format!("`{}` cannot be used here", found.span.text())).at(&found.span, label));
                continue;
            }
            parts += usize::from(self.text(found.keyword, "reach") == Some("new part"));
            let span = found.span.clone();
            let declared = self.declare_use(found, &span, parts.saturating_sub(1), 0, &mut uses);
            problems.keep(declared);
        }
        problems.or(uses)
    }

    pub(super) fn find_keywords(&self, line: &Span, in_a_blank: bool, problems: &mut Problems) -> Vec<Found> {
        if line.text().len() > LONGEST_LINE {
            problems.push(
                Problem::new(format!("a line of keywords has at most {LONGEST_LINE} characters")).at(line, "too long"),
            );
            return Vec::new();
        }
        let letters: Vec<Folded> = Folded::letters(line.text()).collect();
        let (mut found, mut at) = (Vec::new(), 0);
        while at < letters.len() {
            if is_joint(letters[at].letter) {
                at += 1;
                continue;
            }
            let fits = self.fits(&letters, at);
            let read = fits
                .iter()
                .find_map(|(keyword, fit)| Some((*keyword, fit.end, self.fill(*keyword, fit, line, in_a_blank).ok()?)));
            let bytes = |end: usize| line.slice(letters[at].start..letters[end - 1].end);
            let word_end = (at + 1..=letters.len()).find(|&end| is_word_end(&letters, end)).unwrap_or(letters.len());
            if let Some((keyword, end, arguments)) = read {
                found.push(Found { keyword, arguments, span: bytes(end) });
                at = end;
            } else if matches!(Key::of(bytes(word_end).text()).as_str(), "and" | "none") {
                at = word_end;
            } else {
                let ends_phrase = |end: usize| letters.get(end).is_none_or(|next| is_joint(next.letter));
                // A phrase whose own words all fit has a slip in a blank, which is the better news.
                let almost = fits.iter().rev().find(|(_, fit)| ends_phrase(fit.end));
                let end = almost
                    .map(|(_, fit)| fit.end)
                    .or_else(|| (at + 1..).find(|&end| ends_phrase(end)))
                    .unwrap_or(letters.len());
                let slip = almost.and_then(|(keyword, fit)| self.fill(*keyword, fit, line, in_a_blank).err());
                problems.extend(slip.unwrap_or_else(|| self.unknown_keyword(&bytes(end), in_a_blank).into()));
                at = end;
            }
        }
        found
    }

    /// The phrases that fit at a place: longest first, then those with the fewest blanks.
    fn fits(&self, letters: &[Folded], at: usize) -> Vec<(ThingId, Fit)> {
        let mut fits = Vec::new();
        for (&keyword, def) in self.all("keyword").iter().zip(&self.keywords) {
            fits.extend(def.phrases.iter().flat_map(|phrase| phrase.fits(letters, at)).map(|fit| (keyword, fit)));
        }
        fits.sort_by_key(|(_, fit)| (Reverse(fit.end), fit.blanks.iter().map(|(_, bytes)| bytes.len()).sum::<usize>()));
        fits
    }

    fn fill(&self, keyword: ThingId, fit: &Fit, line: &Span, in_a_blank: bool) -> Result<Vec<Option<Value>>, Problems> {
        let blanks = &self.keyword(keyword).blanks;
        let unwritten = |blank: &Blank| matches!(blank.holds, Type::Number { .. }).then_some(Value::Number(1));
        let mut arguments: Vec<Option<Value>> = blanks.iter().map(unwritten).collect();
        for (slot, bytes) in &fit.blanks {
            let (blank, text) = (&blanks[*slot], line.slice(bytes.clone()));
            arguments[*slot] = Some(match blank.holds {
                Type::Keywords if in_a_blank => {
                    return Err(Problem::new(format!("`{}` cannot stand inside another keyword", self.name(keyword)))
                        .at(line, "here")
                        .into());
                }
                // The blank's name stands for a field's, so `{effect: keywords}` takes what an effect can.
                Type::Keywords => Value::Keywords {
                    text: text.text().into(),
                    uses: self.read_uses(&text, Some(&Key::of(&blank.name)), true)?,
                },
                _ => self.read(&blank.holds, &text, None)?,
            });
        }
        Ok(arguments)
    }

    /// Adds the use, and then those that it means.
    fn declare_use(
        &self,
        found: Found,
        span: &Span,
        part: usize,
        depth: usize,
        uses: &mut Vec<Rc<Use>>,
    ) -> Result<(), Problems> {
        let id = found.keyword;
        if depth > DEEPEST_MEANING || uses.len() > MOST_USES {
            return Err(Problem::new(format!("the meaning of `{}` goes on too long", self.name(id)))
                .at(&self[id].name, "does this end up meaning itself?")
                .into());
        }
        let templates = Templates { rules: self, thing: id, arguments: &found.arguments };
        let against = templates.read("against", |text| Ok(Rc::new(Condition::read(text, self)?)))?.pop();
        let meant = templates.read("means", |text| {
            let mut problems = Problems::default();
            let meant = self.find_keywords(text, false, &mut problems);
            problems.or(meant)
        })?;
        let lines = self.read_lines(id, &found.arguments, Some(span))?;
        uses.push(Rc::new(Use {
            keyword: id,
            span: span.clone(),
            implied: depth > 0,
            derived_at: None,
            part: (self.text(id, "reach") != Some("whole")).then_some(part),
            worth: templates.worth()?.unwrap_or_else(|| worth_of_lines(&lines)),
            modifiers: templates.modifiers()?,
            conversion: templates.conversion()?,
            windows: self.references(id, "offers", "window").collect(),
            against,
            lines,
            arguments: found.arguments.clone(),
        }));
        meant.into_iter().flatten().try_for_each(|meant| self.declare_use(meant, span, part, depth + 1, uses))
    }
}

fn is_joint(letter: char) -> bool {
    matches!(letter, '+' | '(' | ')' | ',' | '&' | ';' | '.')
}
