//! Reading an expression, and refusing one that could not be rolled.

use itertools::Itertools;
use pest::Parser;
use pest::iterators::Pair;

use super::bounds::{landmarks, narrowed};
use super::odds::can_be_zero;
use super::term::{Accepts, Again, Faces, Operator, Pool, Step, Symbols, Term, Test};
use crate::text::{Key, Problem};

const LONGEST_TEXT: usize = 200;
pub const MOST_DICE: u32 = 1000;
pub const LARGEST_NUMBER: u32 = 1_000_000;
const MOST_OF_A_SYMBOL: u32 = 99;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/dice.pest"]
pub struct Grammar;

pub fn parse(text: &str) -> Result<Term, Problem> {
    if text.len() > LONGEST_TEXT {
        return Err(Problem::new(format!("a dice expression has at most {LONGEST_TEXT} characters")));
    }
    let unreadable = || {
        Problem::new(format!("`{text}` is not a dice expression"))
            .help("write it like 2d6+1, 4d6kh3, (1d6+2)*2 or max(d10, d8) >= 6")
            .note("straight after a die can come !, r1, rr<3, kh, kl, dh, dl and, last, cs>=5")
    };
    let expression = Grammar::parse(Rule::expression, text).ok().and_then(|mut pairs| pairs.next());
    match expression.ok_or_else(unreadable)?.into_inner().collect_vec().as_slice() {
        [left, sign, right, _end] => {
            Ok(term(left, false)?.joined(Operator::Compare(Accepts::of(sign.as_str())), term(right, false)?))
        }
        [sum, _end] => term(sum, false),
        _ => Err(unreadable()),
    }
}

/// `rounds_up` is whether it stands directly inside `ceil`.
fn term(pair: &Pair<Rule>, rounds_up: bool) -> Result<Term, Problem> {
    let parts = pair.clone().into_inner().collect_vec();
    match (pair.as_rule(), parts.as_slice()) {
        (Rule::dice, _) => Ok(Term::Pool(pool(pair)?)),
        (Rule::negated, [_, inner]) => Ok(term(inner, false)?.negated()),
        (Rule::ceil, [inner]) => term(inner, true),
        (Rule::extreme, [word, first, others @ ..]) => {
            let operator = if word.as_rule() == Rule::highest { Operator::Highest } else { Operator::Lowest };
            others.iter().try_fold(term(first, false)?, |so_far, it| Ok(so_far.joined(operator, term(it, false)?)))
        }
        (Rule::sum | Rule::product, [first, others @ ..]) => {
            let operand = |it: &Pair<Rule>| term(it, rounds_up && it.as_rule() == Rule::product);
            others.iter().tuples().try_fold(operand(first)?, |so_far, (sign, next)| {
                let right = operand(next)?;
                Ok(match sign.as_rule() {
                    Rule::plus => so_far.joined(Operator::Add, right),
                    Rule::minus => so_far.joined(Operator::Add, right.negated()),
                    Rule::times => so_far.joined(Operator::Multiply, right),
                    _ => so_far.joined(Operator::Divide { rounds_up }, divisor(right, next.as_str().trim())?),
                })
            })
        }
        _ => Ok(Term::Number(number(pair.as_str(), 0, LARGEST_NUMBER, "a number")?.into())),
    }
}

fn divisor(term: Term, written: &str) -> Result<Term, Problem> {
    match can_be_zero(&term) {
        Some(false) => Ok(term),
        known => {
            Err(Problem::new(format!("the divisor `{written}` {} be 0", if known.is_some() { "can" } else { "might" }))
                .help(format!("nothing can be divided by 0; try max(1, {written})")))
        }
    }
}

fn pool(pair: &Pair<Rule>) -> Result<Pool, Problem> {
    let mut pool = Pool { count: 1, faces: Faces::Numbered(1), die: String::new(), steps: Vec::new(), successes: None };
    for part in pair.clone().into_inner() {
        match part.as_rule() {
            Rule::count => pool.count = number(part.as_str(), 1, MOST_DICE, "the number of dice")?,
            Rule::explode | Rule::reroll | Rule::keep | Rule::drop => pool.steps.push(step(&pool, &part)?),
            Rule::successes => pool.successes = test(&pool, &part)?,
            _ => (pool.faces, pool.die) = (faces(&part)?, format!("d{}", part.as_str())),
        }
        if !pool.steps.is_empty() && landmarks(&pool).is_empty() {
            let verb = if part.as_rule() == Rule::explode { "explodes" } else { "rerolls" };
            return Err(Problem::new(format!("`{}` {verb} for ever", pair.as_str()))
                .help(format!("`{}` takes in every face; leave one on which the die stops", part.as_str())));
        }
    }
    Ok(pool)
}

fn faces(pair: &Pair<Rule>) -> Result<Faces, Problem> {
    let listed = || pair.clone().into_inner();
    let shown = |shown: Pair<Rule>| {
        let count = inner(&shown, Rule::count).map(|it| number(it.as_str(), 1, MOST_OF_A_SYMBOL, "a count of symbols"));
        Ok((
            inner(&shown, Rule::symbol).map_or("", |it| it.as_str()).to_owned(),
            count.transpose()?.unwrap_or(1).into(),
        ))
    };
    let symbols = |face: Pair<Rule>| match face.as_rule() {
        Rule::signed => Ok(Symbols(vec![(signed(&face)?.to_string(), 1)])),
        _ => face.into_inner().map(shown).collect::<Result<_, Problem>>().map(Symbols),
    };
    Ok(match pair.as_rule() {
        Rule::percent => Faces::Numbered(100),
        Rule::fate => Faces::Listed(vec![-1, 0, 1]),
        Rule::faces if inner(pair, Rule::symbols).is_some() => Faces::Symbols(listed().map(symbols).try_collect()?),
        Rule::faces => Faces::Listed(listed().map(|face| signed(&face)).try_collect()?),
        _ => Faces::Numbered(number(pair.as_str(), 1, LARGEST_NUMBER, "the number of sides")?),
    })
}

/// The modifier that comes next on the pool.
fn step(pool: &Pool, pair: &Pair<Rule>) -> Result<Step, Problem> {
    let (left, has) = (pool.kept(), |rule: Rule| inner(pair, rule).is_some());
    let dice = |least: usize, most: usize, what: &str| {
        let written = inner(pair, Rule::number).map_or("1", |it| it.as_str());
        number(written, least as u32, most as u32, &format!("the number of dice {what}")).map(|it| it as usize)
    };
    let again = match pair.as_rule() {
        Rule::reroll if has(Rule::for_ever) => Again::RerollForEver,
        Rule::reroll => Again::RerollOnce,
        _ if matches!(pool.faces, Faces::Symbols(_)) => {
            return Err(Problem::new(format!("`{}` needs a die with numbers", pair.as_str()))
                .help("symbols can be rerolled and counted, as in 5d{Hit, Hit, Miss}r{Miss}cs{Hit}"));
        }
        Rule::keep if has(Rule::low_kept) => return Ok(Step::Keep(0..dice(1, left, "kept")?)),
        Rule::keep => return Ok(Step::Keep(left - dice(1, left, "kept")?..left)),
        Rule::drop if has(Rule::high_dropped) => return Ok(Step::Keep(0..left - dice(0, left - 1, "dropped")?)),
        Rule::drop => return Ok(Step::Keep(dice(0, left - 1, "dropped")?..left)),
        _ if pool.steps.iter().any(|step| matches!(step, Step::Again(Again::Explode, _))) => {
            return Err(Problem::new("these dice explode already").help("give one test, as in d6!>=5"));
        }
        _ => Again::Explode,
    };
    let top_face = || Test::Number(Accepts::EQUAL, narrowed(landmarks(pool).into_iter().max().unwrap_or(0)));
    Ok(Step::Again(again, test(pool, pair)?.unwrap_or_else(top_face)))
}

/// The test in a modifier, if it has one.
fn test(pool: &Pool, modifier: &Pair<Rule>) -> Result<Option<Test>, Problem> {
    let parts = modifier.clone().into_inner().flatten();
    let wanted =
        parts.clone().filter(|it| matches!(it.as_rule(), Rule::signed | Rule::name | Rule::symbol)).collect_vec();
    let order =
        parts.clone().find(|it| it.as_rule() == Rule::order).map_or(Accepts::EQUAL, |it| Accepts::of(it.as_str()));
    let misfit = |help: &str| Problem::new(format!("`{}` does not fit a {}", modifier.as_str(), pool.die)).help(help);
    match (&pool.faces, wanted.as_slice()) {
        (_, []) => Ok(None),
        (Faces::Symbols(_), _) if order != Accepts::EQUAL => {
            Err(misfit("symbols have no order; name one, as in cs=Hit"))
        }
        (Faces::Symbols(faces), _) => {
            let names = || faces.iter().flat_map(|face| &face.0).map(|(name, _)| name);
            if let Some(unknown) = wanted.iter().find(|it| !names().any(|name| Key::of(it.as_str()).is(name))) {
                return Err(Problem::unknown("symbol", unknown.as_str(), names()));
            }
            let keys = wanted.iter().map(|it| Key::of(it.as_str())).unique().collect_vec();
            Ok(Some(Test::Symbols(faces.iter().map(|face| keys.iter().map(|key| face.count(key)).sum()).collect())))
        }
        (_, [only]) if only.as_rule() == Rule::signed => Ok(Some(Test::Number(order, signed(only)?))),
        _ => Err(misfit("test its faces with >=, >, <=, < or = and one number")),
    }
}

pub fn inner<'a>(pair: &Pair<'a, Rule>, rule: Rule) -> Option<Pair<'a, Rule>> {
    pair.clone().into_inner().find(|part| part.as_rule() == rule)
}

fn signed(pair: &Pair<Rule>) -> Result<i64, Problem> {
    let digits = pair.as_str().trim_start_matches(|it: char| !it.is_ascii_digit());
    let size = i64::from(number(digits, 0, LARGEST_NUMBER, "a number")?);
    Ok(if digits.len() < pair.as_str().len() { -size } else { size })
}

fn number(text: &str, least: u32, most: u32, what: &str) -> Result<u32, Problem> {
    let number = text.parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| Problem::new(format!("{what} must be from {least} to {most}, not {text}")))
}
