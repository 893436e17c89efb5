//! The numbers that are written in a dice expression.

use pest::Parser;
use pest::iterators::Pair;

use super::expression::Dice;
use super::parse::{Grammar, LARGEST_NUMBER, MOST_DICE, Rule, inner};
use crate::text::{Literal, Span};

const LARGEST: i64 = LARGEST_NUMBER as i64;

/// Each `count`, `sides`, `face`, `keep` and `drop`, each test to `explode`, `reroll` or count a `success`, the
/// `modifier` that is added, a question's `target`, and any other `number`.
pub fn dice_literals(written: &Span) -> Vec<Literal> {
    let expression = Grammar::parse(Rule::expression, written.text()).into_iter().flatten();
    let mut sums = expression.flat_map(Pair::into_inner).filter(|part| part.as_rule() == Rule::sum);
    let (Some(rolled), target) = (sums.next(), sums.next()) else { return Vec::new() };
    let mut literals = in_sum(written, &rolled, "modifier");
    if literals.iter().all(|it| it.path != ["modifier"]) && Dice::parse(written.text()).is_ok_and(|it| it.has_a_total())
    {
        let span = place(written, &rolled);
        // After an `x`, a minus would multiply.
        let explodes = rolled.clone().into_inner().flatten().last().is_some_and(|it| it.as_rule() == Rule::explode);
        let before = span.text().strip_suffix(['x', 'X']).filter(|_| explodes);
        let implied = Some((before.map_or(span.text().to_owned(), |before| format!("{before}!")), String::new()));
        let unwritten = Literal { implied, is_signed: true, ..Literal::new(span, 0) };
        literals.push(unwritten.within(-LARGEST, LARGEST).inside("modifier"));
    }
    literals.extend(target.iter().flat_map(|target| in_sum(written, target, "target")));
    literals
}

fn place(written: &Span, pair: &Pair<Rule>) -> Span {
    written.slice(pair.as_span().start()..pair.as_span().end()).trimmed()
}

/// A term that is only a number takes the sign in front of it, and has this `name`.
fn in_sum(written: &Span, sum: &Pair<Rule>, name: &str) -> Vec<Literal> {
    let (mut literals, mut sign) = (Vec::new(), None);
    for part in sum.clone().into_inner() {
        if part.as_rule() != Rule::product {
            sign = Some(part);
            continue;
        }
        let span = place(written, &part);
        let Some(value) = Literal::read(&Span::loose("", &span.text().replace([' ', '\t'], ""))).map(|it| it.value)
        else {
            literals.extend(in_term(written, &part));
            continue;
        };
        let start = sign.as_ref().map_or(span.start, |sign| place(written, sign).start);
        let value = if sign.as_ref().is_some_and(|sign| sign.as_rule() == Rule::minus) { -value } else { value };
        let literal = Literal { is_signed: sign.is_some(), ..Literal::new(Span { start, ..span }, value) };
        literals.push(literal.within(-LARGEST, LARGEST).inside(name));
    }
    literals
}

fn in_term(written: &Span, term: &Pair<Rule>) -> Vec<Literal> {
    match term.as_rule() {
        Rule::dice => in_pool(written, term),
        Rule::number => {
            Literal::read(&place(written, term)).map(|it| it.within(0, LARGEST).inside("number")).into_iter().collect()
        }
        _ => term.clone().into_inner().flat_map(|part| in_term(written, &part)).collect(),
    }
}

fn in_pool(written: &Span, pool: &Pair<Rule>) -> Vec<Literal> {
    let read = |part: &Pair<Rule>| Literal::read(&place(written, part));
    let count =
        inner(pool, Rule::count).and_then(|it| read(&it)).unwrap_or_else(|| Literal::one_of(place(written, pool)));
    let has_symbols = inner(pool, Rule::faces).is_some_and(|faces| inner(&faces, Rule::symbols).is_some());
    // One die with symbols says what a sort of die is, and not how many there are.
    if has_symbols && count.implied.is_some() {
        return Vec::new();
    }
    let (mut others, mut fewest) = (Vec::new(), 1);
    for part in pool.clone().into_inner().filter(|_| !has_symbols) {
        let (name, least, most) = match part.as_rule() {
            Rule::number => ("sides", 1, LARGEST),
            Rule::keep => ("keep", 1, count.value),
            Rule::drop => ("drop", 0, count.value - 1),
            Rule::faces => ("face", -LARGEST, LARGEST),
            Rule::explode => ("explode", -LARGEST, LARGEST),
            Rule::reroll => ("reroll", -LARGEST, LARGEST),
            _ => ("success", -LARGEST, LARGEST),
        };
        let within = [part.clone()].into_iter().chain(part.into_inner().flatten());
        for number in within.filter(|it| matches!(it.as_rule(), Rule::number | Rule::signed)).filter_map(|it| read(&it))
        {
            fewest = if name == "keep" { fewest.max(number.value) } else { fewest };
            others.push(number.within(least, most).inside(name));
        }
    }
    [count.within(fewest, i64::from(MOST_DICE)).inside("count")].into_iter().chain(others).collect()
}
