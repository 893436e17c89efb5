//! Versions as people write them, and what a `requires` line asks for.

use itertools::Itertools;
use semver::{Version, VersionReq};

use crate::text::{Problem, Span};

const SIGNS: [char; 7] = ['<', '>', '=', '^', '~', '≥', '≤'];

/// One pack that is asked for, as in `base` or `base >= 1.3, < 2`.
#[derive(Debug, Clone)]
pub struct Requirement(pub Span);

/// One way to read a requirement.
#[derive(Debug, Clone)]
pub struct Wanted {
    pub name: Span,
    pub range: Option<VersionReq>,
}

impl Requirement {
    /// Those of one line. A comma parts two of them, unless a sign follows it.
    pub fn all_in(line: &Span) -> Vec<Self> {
        let pieces = line.split(',').into_iter().coalesce(|first, next| match next.text().starts_with(SIGNS) {
            true => Ok(first.source.span(first.start..next.end)),
            false => Err((first, next)),
        });
        pieces.map(Self).collect()
    }

    /// The likelier comes first: `Fighter 2` is a pack of that name if there is one, and otherwise a version of `Fighter`.
    pub fn readings(&self) -> Vec<Wanted> {
        let whole = Wanted { name: self.0.unquoted(), range: None };
        match self.parted().and_then(|(name, range)| Some(Wanted { name, range: Some(read_range(range.text())?) })) {
            Some(ranged) if self.0.text().contains(SIGNS) => vec![ranged],
            ranged => [whole].into_iter().chain(ranged).collect(),
        }
    }

    /// What is wrong with its range, if it has a sign and cannot be read.
    pub fn bad_range(&self) -> Option<Problem> {
        let (_, range) =
            self.parted().filter(|(_, it)| it.text().contains(SIGNS) && read_range(it.text()).is_none())?;
        let problem = Problem::new(format!("`{}` is not a range of versions", range.text())).at(&range, "here");
        Some(problem.help("write one such as `>= 1.3`, `= 2` or `>= 1.3, < 2`"))
    }

    /// The name and what follows it in `base 2.0`, `base (v2)`, `base@2` or `base >= 1.3`.
    fn parted(&self) -> Option<(Span, Span)> {
        let (span, text) = (&self.0, self.0.text());
        let at = text.find(SIGNS).or_else(|| text.rfind([' ', '@', '(']))?;
        let at = text[..at].trim_end_matches([' ', '@', '(']).len();
        (at > 0).then(|| (span.slice(0..at).unquoted(), span.slice(at..text.len()).trimmed()))
    }
}

impl Wanted {
    pub fn takes(&self, version: Option<&Span>) -> bool {
        let version = version.and_then(|it| read_version(it.text()));
        self.range.as_ref().is_none_or(|range| version.is_some_and(|it| range.matches(&it)))
    }
}

/// `2`, `v1.3` or `1.3.1 beta`. What follows the numbers is not compared.
pub fn read_version(text: &str) -> Option<Version> {
    let text = text.trim_start_matches(['v', 'V']);
    let digits = text.split(|it: char| !it.is_ascii_digit() && it != '.').next()?.trim_end_matches('.');
    let numbers: Vec<u64> = digits.split('.').map(str::parse).pad_using(3, |_| Ok(0)).try_collect().ok()?;
    Some(Version::new(numbers[0], numbers[1], numbers[2]))
}

/// semver wants a comma between two bounds, and no `v`.
fn read_range(text: &str) -> Option<VersionReq> {
    let text = text.trim_matches(['@', '(', ')', ' ']).replace('≥', ">=").replace('≤', "<=").replace("==", "=");
    let words = text.split([' ', ',']).filter(|word| !word.is_empty() && *word != "and");
    let bounds = words.map(|word| word.replace(['v', 'V'], "")).coalesce(|first, next| match first.ends_with(SIGNS) {
        true => Ok(first + next.as_str()),
        false => Err((first, next)),
    });
    VersionReq::parse(&bounds.format(", ").to_string()).ok()
}
