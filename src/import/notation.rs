//! A system's `notation` things, compiled. Only `import` needs them, so loading does not do this.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::ruleset::{Blank, Fit, Phrase, Ruleset, ThingId, Type, is_word_end};
use crate::text::{Folded, Key, Problem, Problems, Span, identifier};

pub struct Notations<'a> {
    pub rules: &'a Ruleset,
    /// The shapes of whole lines, in the order declared.
    pub lines: Vec<Notation>,
    /// Wordings within a line, each with the field that it is for.
    wordings: Vec<(Key, Notation)>,
}

pub struct Notation {
    pub thing: ThingId,
    pub phrases: Vec<Phrase>,
    pub blanks: Vec<Blank>,
    /// The kind that a line tells of. A line without one says nothing.
    pub kind: Option<usize>,
    /// Each field that a line gives, as its place in the kind, with a template for its value.
    pub gives: Vec<(usize, String)>,
    /// A template for what takes a wording's place.
    becomes: String,
}

/// The text of each blank that was written.
pub type Filled = Vec<Option<String>>;

impl<'a> Notations<'a> {
    pub fn compile(rules: &'a Ruleset) -> Result<Self, Problems> {
        let (mut all, mut problems) = (Self { rules, lines: Vec::new(), wordings: Vec::new() }, Problems::default());
        let kind = rules.kind("notation").filter(|&kind| rules.is_core_kind(kind));
        for &id in kind.iter().flat_map(|&kind| rules.of_kind(kind)) {
            match (problems.keep(Notation::compile(rules, id)), rules.text(id, "for")) {
                (Some(wording), Some(field)) => all.wordings.push((Key::of(field), wording)),
                (line, _) => all.lines.extend(line),
            }
        }
        problems.or(all)
    }

    /// A field's value with each wording replaced. The longest wins, and its result is left alone.
    pub fn reword(&self, field: &Key, value: &str) -> String {
        let value = Span::loose("", value);
        let letters = Folded::letters(value.text()).collect_vec();
        let (mut text, mut copied, mut at) = (String::new(), 0, 0);
        while at < letters.len() {
            let wordings = self.wordings.iter().filter(|(key, _)| key == field && is_word_end(&letters, at));
            let fits = wordings.flat_map(|(_, it)| it.fits(&letters, at).into_iter().map(move |fit| (it, fit)));
            let longest_first = fits.filter(|(_, fit)| fit.end > at).sorted_by_key(|(_, fit)| Reverse(fit.end));
            let mut reworded = longest_first.filter_map(|(wording, fit)| {
                Some((fit.end, wording.fill(&wording.becomes, &wording.read_blanks(self.rules, &fit, &value).ok()?)?))
            });
            match reworded.next() {
                Some((end, words)) => {
                    text = text + &value.text()[copied..letters[at].start] + words.as_str();
                    (copied, at) = (letters[end - 1].end, end);
                }
                None => at += 1,
            }
        }
        (text + &value.text()[copied..]).split_whitespace().join(" ")
    }
}

impl Notation {
    fn compile(rules: &Ruleset, id: ThingId) -> Result<Self, Problem> {
        let written = |field| rules.entries(id, field).iter().map(|entry| entry.origin.unquoted()).collect_vec();
        let kind = rules.references(id, "of", "kind").next().and_then(|kind| rules.kind(rules.name(kind)));
        let mut it = Self {
            thing: id,
            phrases: Vec::new(),
            blanks: Vec::new(),
            kind,
            gives: Vec::new(),
            becomes: String::new(),
        };
        let is_wording = rules.text(id, "for").is_some();
        let read = if is_wording { Phrase::read } else { Phrase::read_line };
        for phrase in written("phrase") {
            it.phrases.extend(read(&phrase, &mut it.blanks, &rules.kinds)?);
        }
        let means = written("means");
        if let Some(name) = means.iter().flat_map(blanks_in).find(|name| it.slot(name.text()).is_none()) {
            return Err(Problem::unknown_at("blank", &name, it.blanks.iter().map(|blank| &blank.name)));
        }
        if is_wording {
            it.becomes = means.iter().map(Span::text).join(" ");
        } else {
            it.gives = it.fields(rules, &means)?;
        }
        Ok(it)
    }

    /// What `means` gives, and then each blank that is named for a field.
    fn fields(&self, rules: &Ruleset, means: &[Span]) -> Result<Vec<(usize, String)>, Problem> {
        let defs = self.kind.map_or(&[][..], |kind| &rules.kinds[kind].fields);
        let field = |name: &str| defs.iter().position(|def| def.key.is(name));
        let meant = |written: &Span| {
            let malformed = || Problem::new("a line means `field: value`").at(written, "no `:` here");
            let (name, value) = written.split_once(":").ok_or_else(malformed)?;
            let unknown = || Problem::unknown_at("field", &name, defs.iter().map(|def| &def.name));
            Ok((field(name.text()).ok_or_else(unknown)?, value.text().to_owned()))
        };
        let mut gives: Vec<(usize, String)> = means.iter().map(meant).collect::<Result<_, Problem>>()?;
        let is_meant = |blank: &Blank| means.iter().flat_map(blanks_in).any(|it| identifier(it.text()) == blank.name);
        for blank in &self.blanks {
            match field(&blank.name) {
                Some(field) => gives.push((field, format!("{{{}}}", blank.name))),
                None if is_meant(blank) || (blank.name == "name" && self.kind.is_some()) => {}
                // A number such as the 1 of `Power 1:` may only be counting lines.
                None if blank.name.len() == 1 => {}
                None => {
                    return Err(Problem::new(format!("the blank `{}` would be thrown away", blank.name))
                        .at(&rules[self.thing].name, "in this notation")
                        .help("name it for a field of the kind that `of` gives, or use it in `means`"));
                }
            }
        }
        Ok(gives)
    }

    pub fn slot(&self, name: &str) -> Option<usize> {
        self.blanks.iter().position(|blank| blank.name == identifier(name))
    }

    pub fn fits(&self, letters: &[Folded], at: usize) -> Vec<Fit> {
        self.phrases.iter().flat_map(|phrase| phrase.fits(letters, at)).collect()
    }

    /// Keywords are left as written, to be reworded and read in their field. A number left out is 1.
    pub fn read_blanks(&self, rules: &Ruleset, fit: &Fit, text: &Span) -> Result<Filled, Problems> {
        let unwritten = |blank: &Blank| matches!(blank.holds, Type::Number { .. }).then(|| "1".to_owned());
        let mut filled: Filled = self.blanks.iter().map(unwritten).collect();
        for (slot, bytes) in &fit.blanks {
            let written = text.slice(bytes.clone());
            filled[*slot] = Some(match &self.blanks[*slot].holds {
                Type::Keywords | Type::Text => written.text().split_whitespace().join(" "),
                holds => rules.show(&rules.read(holds, &written, None)?),
            });
        }
        Ok(filled)
    }

    /// The template with its blanks filled, or none if it needs one that was left out.
    pub fn fill(&self, template: &str, filled: &Filled) -> Option<String> {
        let mut pieces = template.split('{');
        let start = pieces.next()?.to_owned();
        pieces.try_fold(start, |text, piece| {
            let (name, rest) = piece.split_once('}').unwrap_or((piece, ""));
            Some(text + filled[self.slot(name)?].as_deref()? + rest)
        })
    }
}

fn blanks_in(template: &Span) -> Vec<Span> {
    let text = template.text();
    let name = |open: usize| template.slice(open..text[open..].find(['{', '}']).map_or(text.len(), |end| open + end));
    text.match_indices('{').map(|(open, _)| name(open + 1)).collect()
}
