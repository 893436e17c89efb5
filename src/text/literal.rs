//! A number as it stands in some text, and how to put another in its place.

use std::ops::Range;

use super::source::Span;

#[derive(Debug, Clone)]
pub struct Literal {
    /// Which part of the text it is, from the outside in, such as a keyword and its blank.
    pub path: Vec<String>,
    pub value: i64,
    pub min: Option<i64>,
    pub max: Option<i64>,
    /// Its digits or, if it goes without saying, the words that imply it.
    pub span: Span,
    /// What must stand before and after it, if it goes without saying, as the 1 of `d6` does.
    pub implied: Option<(String, String)>,
    /// Whether it needs a `+` when it has no `-`.
    pub is_signed: bool,
}

impl Literal {
    pub fn new(span: Span, value: i64) -> Self {
        Self { path: Vec::new(), value, min: None, max: None, span, implied: None, is_signed: false }
    }

    /// The 1 that is understood in front of a die or a suit.
    pub fn one_of(span: Span) -> Self {
        Self { implied: Some((String::new(), span.text().to_owned())), ..Self::new(span, 1) }
    }

    /// The number that is all of the text, if it is one.
    pub fn read(span: &Span) -> Option<Self> {
        Some(Self::new(span.clone(), span.text().replace(['−', '–'], "-").parse().ok()?))
    }

    pub fn within(self, min: impl Into<Option<i64>>, max: impl Into<Option<i64>>) -> Self {
        Self { min: min.into(), max: max.into(), ..self }
    }

    /// The same number, as a part of something larger.
    pub fn inside(mut self, name: &str) -> Self {
        self.path.insert(0, name.to_owned());
        self
    }

    /// Some text that holds this number, with another in its place.
    pub fn replaced_in(&self, whole: &Span, value: i64) -> String {
        Self::all_replaced_in(whole, &[(self, value)]).unwrap_or_default()
    }

    /// The same for several. None if the words of one would have to be rewritten for another.
    pub fn all_replaced_in(whole: &Span, changes: &[(&Self, i64)]) -> Option<String> {
        let mut splices: Vec<_> = changes.iter().map(|(literal, value)| literal.splice(*value)).collect();
        splices.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
        let (source, mut text, mut done) = (&whole.source.text, String::new(), whole.start);
        for (bytes, written) in splices {
            text += source.get(done..bytes.start)?;
            text += &written;
            done = bytes.end;
        }
        Some(text + source.get(done..whole.end)?)
    }

    /// The bytes of the file that go, and what takes their place.
    fn splice(&self, value: i64) -> (Range<usize>, String) {
        let (Span { start, end, .. }, (before, after)) = (&self.span, self.implied.clone().unwrap_or_default());
        let lead = match value {
            0.. if self.is_signed => "+",
            // rhai keeps `--` and `<-` for itself.
            ..0 if before.is_empty() && self.span.source.text[..*start].ends_with(['-', '<']) => " ",
            _ => "",
        };
        match (before.as_str(), after.as_str()) {
            ("", words) if words == self.span.text() => (*start..*start, format!("{lead}{value}")),
            (words, "") if words == self.span.text() => (*end..*end, format!("{lead}{value}")),
            _ => (*start..*end, format!("{before}{lead}{value}{after}")),
        }
    }
}
