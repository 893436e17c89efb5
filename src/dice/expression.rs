//! Reading and rolling expressions such as `4d6kh3 + 1`.

use std::fmt;

use pest::Parser;
use pest::iterators::Pair;

use crate::text::Problem;

const LONGEST_TEXT: usize = 200;
pub(super) const MOST_DICE: u32 = 1000;
pub(super) const LARGEST_NUMBER: u32 = 1_000_000;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/dice.pest"]
pub(super) struct Grammar;

/// A dice expression. A comparison comes out as 1 for yes and 0 for no.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Dice {
    text: String,
    pub(super) root: Term,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Term {
    Number(i64),
    /// `count` dice are rolled and sorted, and those at the `kept` places are added up.
    Pool {
        count: u32,
        sides: u32,
        kept: std::ops::Range<usize>,
    },
    Sum(Vec<Term>),
    Product(Vec<Term>),
    Highest(Vec<Term>),
    Lowest(Vec<Term>),
    /// Holds when the left is less than, equal to or greater than the right, as `accepts` says.
    Compare {
        sides: Box<[Term; 2]>,
        accepts: [bool; 3],
    },
}

impl Dice {
    pub fn parse(text: &str) -> Result<Self, Problem> {
        if text.len() > LONGEST_TEXT {
            return Err(Problem::new(format!("a dice expression has at most {LONGEST_TEXT} characters")));
        }
        let unreadable = || {
            Problem::new(format!("`{text}` is not a dice expression"))
                .help("write it like 2d6+1, 4d6kh3, (1d6+2)*2 or max(d10, d8) >= 6")
        };
        let expression = Grammar::parse(Rule::expression, text).ok().and_then(|mut pairs| pairs.next());
        let parts: Vec<_> = expression.ok_or_else(unreadable)?.into_inner().collect();
        let root = match parts.as_slice() {
            [left, sign, right, _end] => {
                let has = |letter: char| sign.as_str().contains(letter);
                let accepts = if has('!') { [true, false, true] } else { [has('<'), has('='), has('>')] };
                Term::Compare { sides: Box::new([term(left)?, term(right)?]), accepts }
            }
            [sum, _end] => term(sum)?,
            _ => return Err(unreadable()),
        };
        Ok(Self { text: text.trim().to_owned(), root })
    }

    pub fn is_question(&self) -> bool {
        matches!(self.root, Term::Compare { .. })
    }

    /// Rolls with `die`, which is given a number of sides and returns a face.
    pub fn roll<E>(&self, die: &mut impl FnMut(u32) -> Result<u32, E>) -> Result<i64, E> {
        self.root.roll(die)
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Term {
    fn roll<E>(&self, die: &mut impl FnMut(u32) -> Result<u32, E>) -> Result<i64, E> {
        let mut fold = |terms: &[Term], start: i64, join: fn(i64, i64) -> i64| {
            terms.iter().try_fold(start, |so_far, term| Ok(join(so_far, term.roll(die)?)))
        };
        match self {
            Self::Number(number) => Ok(*number),
            Self::Sum(terms) => fold(terms, 0, i64::saturating_add),
            Self::Product(terms) => fold(terms, 1, i64::saturating_mul),
            Self::Highest(terms) => fold(terms, i64::MIN, i64::max),
            Self::Lowest(terms) => fold(terms, i64::MAX, i64::min),
            Self::Pool { count, sides, kept } => {
                let mut faces = (0..*count).map(|_| die(*sides)).collect::<Result<Vec<_>, E>>()?;
                faces.sort_unstable();
                Ok(faces[kept.clone()].iter().copied().map(i64::from).sum())
            }
            Self::Compare { sides, accepts } => {
                let order = sides[0].roll(die)?.cmp(&sides[1].roll(die)?);
                Ok(i64::from(accepts[(order as i8 + 1) as usize]))
            }
        }
    }
}

fn term(pair: &Pair<Rule>) -> Result<Term, Problem> {
    let parts = || pair.clone().into_inner();
    let all = |skip: usize| parts().skip(skip).map(|part| term(&part)).collect::<Result<Vec<_>, _>>();
    Ok(match pair.as_rule() {
        Rule::dice => pool(pair)?,
        Rule::negated => Term::Product([vec![Term::Number(-1)], all(1)?].concat()),
        Rule::product => Term::Product(all(0)?),
        Rule::extreme if parts().next().is_some_and(|word| word.as_rule() == Rule::highest) => Term::Highest(all(1)?),
        Rule::extreme => Term::Lowest(all(1)?),
        Rule::sum => {
            let (mut terms, mut is_negated) = (Vec::new(), false);
            for part in parts() {
                match part.as_rule() {
                    Rule::plus | Rule::minus => is_negated = part.as_rule() == Rule::minus,
                    _ if is_negated => terms.push(Term::Product(vec![Term::Number(-1), term(&part)?])),
                    _ => terms.push(term(&part)?),
                }
            }
            Term::Sum(terms)
        }
        _ => Term::Number(number(pair.as_str(), 0, LARGEST_NUMBER, "a number")?.into()),
    })
}

fn pool(pair: &Pair<Rule>) -> Result<Term, Problem> {
    let (mut count, mut sides, mut kept) = (1, 1, None);
    for part in pair.clone().into_inner() {
        let keep = || number(&part.as_str()[2..], 1, count, "the number of dice kept").map(|keep| keep as usize);
        match part.as_rule() {
            Rule::keep_highest => kept = Some(count as usize - keep()?..count as usize),
            Rule::keep_lowest => kept = Some(0..keep()?),
            Rule::count => count = number(part.as_str(), 1, MOST_DICE, "the number of dice")?,
            _ => sides = number(part.as_str(), 1, LARGEST_NUMBER, "the number of sides")?,
        }
    }
    Ok(Term::Pool { count, sides, kept: kept.unwrap_or(0..count as usize) })
}

fn number(text: &str, least: u32, most: u32, what: &str) -> Result<u32, Problem> {
    let number = text.parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| Problem::new(format!("{what} must be from {least} to {most}, not {text}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn expressions_follow_arithmetic() {
        for (text, faces, total) in [
            ("2d6+1", vec![3, 4], 8),
            ("4d6kh3", vec![1, 6, 2, 5], 13),
            ("2D20kl1", vec![17, 4], 4),
            ("(1d6+2)*2", vec![6], 16),
            ("-d4 + 2 * 3", vec![4], 2),
            ("1d6 + -1", vec![4], 3),
            ("1d6 - -1", vec![4], 5),
            ("1d6*-2", vec![4], -8),
            ("2 x -(d6 + −d4)", vec![5, 2], -6),
            ("-d6 * -d4 > -1", vec![5, 2], 1),
            ("max(d10, d8, d8) >= 6", vec![2, 6, 1], 1),
            ("d10 - d4 >= 2", vec![3, 2], 0),
            ("min(d6, 3) != 3", vec![5], 0),
        ] {
            let mut faces = faces.into_iter();
            assert_eq!(Dice::parse(text).unwrap().roll(&mut |_| faces.next().ok_or(())), Ok(total), "{text}");
        }
    }

    #[test]
    fn impossible_dice_are_refused() {
        for text in ["", "d0", "0d6", "2d6kh3", "1001d6", "d99999999999", "2d", &"(".repeat(5000)] {
            assert!(Dice::parse(text).is_err(), "{text}");
        }
    }
}
