//! The numbers in the text of one value: a plain one, a cost, dice, keywords or a template.

use std::ops::Range;

use itertools::Itertools;

use crate::dice::dice_literals;
use crate::ruleset::{Blank, Cost, Fit, Phrase, Ruleset, Suit, Type, Use};
use crate::text::{Folded, Key, Literal, Span};

/// `field` is the name of the field that the value stands in, if any.
pub fn literals(rules: &Ruleset, holds: &Type, written: &Span, field: Option<&Key>) -> Vec<Literal> {
    let written = &written.unquoted();
    match holds {
        Type::Number { min, max } => {
            let declared = |bound: i64| (bound.unsigned_abs() != Type::LARGEST.unsigned_abs()).then_some(bound);
            Literal::read(written).map(|it| it.within(declared(*min), declared(*max))).into_iter().collect()
        }
        Type::Cost => written.split('+').iter().filter_map(|term| in_cost(rules, term)).collect(),
        // A plain number where dice could stand is no modifier of anything.
        Type::Dice if Literal::read(written).is_some() => {
            dice_literals(written).into_iter().map(|it| Literal { path: Vec::new(), ..it }).collect()
        }
        Type::Dice => dice_literals(written),
        Type::Keywords => {
            let uses = rules.read_keywords(written, field).unwrap_or_default();
            uses.iter().filter(|used| !used.implied).flat_map(|used| in_keyword(rules, used)).collect()
        }
        Type::Template => Literal::read(written).map_or_else(|| in_template(written), |whole| vec![whole]),
        _ => Vec::new(),
    }
}

fn in_cost(rules: &Ruleset, term: &Span) -> Option<Literal> {
    if let Some((count, paid)) = rules.toll_in_cost(term) {
        return Some(count.inside(rules.name(paid)));
    }
    let digits = term.text().find(|letter: char| !letter.is_ascii_digit())?;
    let suit = Suit::find(&rules.suits, &term.slice(digits..term.text().len()).trimmed()).ok()?;
    let count = Literal::read(&term.slice(0..digits)).unwrap_or_else(|| Literal::one_of(term.clone()));
    Some(count.within(1, i64::from(Cost::MOST_OF_A_SUIT)).inside(&rules.suits[suit].letter))
}

/// Each run of digits outside the `{blanks}`. A sign in front of one belongs to the sum.
fn in_template(written: &Span) -> Vec<Literal> {
    let (mut literals, mut at, mut is_blank) = (Vec::new(), 0, false);
    for run in written.text().as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
        is_blank = run == b"{" || (is_blank && run != b"}");
        if run[0].is_ascii_digit() && !is_blank {
            literals.extend(Literal::read(&written.slice(at..at + run.len())).map(|it| it.within(0, None)));
        }
        at += run.len();
    }
    literals
}

fn in_keyword(rules: &Ruleset, used: &Use) -> Vec<Literal> {
    let (def, span) = (rules.keyword(used.keyword), &used.span);
    let Some((phrase, fit)) = phrase_of(rules, used) else { return Vec::new() };
    let in_blank = |(slot, blank): (usize, &Blank)| {
        let is_number = matches!(blank.holds, Type::Number { .. });
        let found = match fit.blanks.iter().find(|(filled, _)| *filled == slot) {
            Some((_, bytes)) => literals(rules, &blank.holds, &span.slice(bytes.clone()), Some(&Key::of(&blank.name))),
            None if is_number => left_out(rules, used, (phrase, &fit), blank).into_iter().collect(),
            None => Vec::new(),
        };
        // The usual `{n}`, or a keyword's only blank, needs no name of its own.
        let name = (blank.name != "n" && def.blanks.len() > 1).then(|| blank.name.clone());
        found.into_iter().map(move |literal| {
            let literal = if is_number { literal.within(0, None) } else { literal };
            name.iter().fold(literal, |it, name| it.inside(name)).inside(rules.name(used.keyword))
        })
    };
    def.blanks.iter().enumerate().flat_map(in_blank).collect()
}

/// The phrase by which a keyword was read: of those that can be, the one that leaves least to its blanks.
fn phrase_of<'a>(rules: &'a Ruleset, used: &Use) -> Option<(&'a Phrase, Fit)> {
    let (def, letters) = (rules.keyword(used.keyword), Folded::letters(used.span.text()).collect_vec());
    let is_read = |(slot, bytes): &(usize, Range<usize>)| {
        let blank = &def.blanks[*slot];
        rules.read(&blank.holds, &used.span.slice(bytes.clone()), Some(&Key::of(&blank.name))).is_ok()
    };
    let fits = def.phrases.iter().flat_map(|phrase| phrase.fits(&letters, 0).into_iter().map(move |fit| (phrase, fit)));
    let whole = fits.filter(|(_, fit)| fit.end == letters.len() && fit.blanks.iter().all(is_read));
    whole.min_by_key(|(_, fit)| fit.blanks.iter().map(|(_, bytes)| bytes.len()).sum::<usize>())
}

/// A number that is left out is 1. To give another, the likest phrase that has room for it is written out.
fn left_out(rules: &Ruleset, used: &Use, (phrase, fit): (&Phrase, &Fit), blank: &Blank) -> Option<Literal> {
    let def = rules.keyword(used.keyword);
    let written_out = |other: &Phrase| {
        let filled = fit.blanks.iter().try_fold(other.text.clone(), |text, (slot, bytes)| {
            let marker = format!("{{{}}}", def.blanks[*slot].name);
            text.contains(&marker).then(|| text.replace(&marker, &used.span.text()[bytes.clone()]))
        })?;
        let (before, after) = filled.split_once(&format!("{{{}}}", blank.name))?;
        (!before.contains('{') && !after.contains('{')).then(|| (before.to_owned(), after.to_owned()))
    };
    let mut likest = def.phrases.iter().sorted_by_key(|other| strsim::levenshtein(&other.text, &phrase.text));
    Some(Literal { implied: Some(likest.find_map(written_out)?), ..Literal::new(used.span.clone(), 1) })
}
