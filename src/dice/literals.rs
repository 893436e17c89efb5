//! The numbers that are written in a dice expression.

use pest::Parser;
use pest::iterators::Pair;

use super::expression::{Grammar, LARGEST_NUMBER, MOST_DICE, Rule};
use crate::text::{Literal, Span};

const LARGEST: i64 = LARGEST_NUMBER as i64;

/// Each `count`, `sides` and `keep`, the `modifier` that is added, a question's `target`, and any other `number`.
pub fn dice_literals(written: &Span) -> Vec<Literal> {
    let expression = Grammar::parse(Rule::expression, written.text()).into_iter().flatten();
    let mut sums = expression.flat_map(Pair::into_inner).filter(|part| part.as_rule() == Rule::sum);
    let (Some(rolled), target) = (sums.next(), sums.next()) else { return Vec::new() };
    let mut literals = in_sum(written, &rolled, "modifier");
    if literals.iter().all(|it| it.path != ["modifier"]) {
        let span = place(written, &rolled);
        let implied = Some((span.text().to_owned(), String::new()));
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
    let read = |rule: Rule| {
        let parts = pool.clone().into_inner().flatten().filter(|part| part.as_rule() == rule);
        parts.filter_map(|part| Literal::read(&place(written, &part))).collect::<Vec<_>>().into_iter()
    };
    let count = read(Rule::count).next().unwrap_or_else(|| Literal::one_of(place(written, pool)));
    let mut numbers = read(Rule::number);
    let sides = numbers.next().map(|sides| sides.within(1, LARGEST).inside("sides"));
    let keep = numbers.next().map(|keep| keep.within(1, count.value).inside("keep"));
    let count = count.within(keep.as_ref().map_or(1, |keep| keep.value), i64::from(MOST_DICE)).inside("count");
    [count].into_iter().chain(sides).chain(keep).collect()
}
