//! A dice expression, such as `4d6kh3 + 1`.

use std::convert::Infallible;
use std::fmt;

use super::chance::Die;
use super::odds::{Odds, typical};
use super::parse::{MOST_DICE, parse};
use super::rolling::Roller;
use super::term::{Faces, Operator, Pool, Step, Term};
use crate::text::Problem;

/// A comparison comes out as 1 for yes and 0 for no.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Dice {
    text: String,
    pub(super) root: Term,
    has_a_total: bool,
}

impl Dice {
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let root = parse(text)?;
        let dice =
            Self { text: text.trim().to_owned(), has_a_total: root.pools().into_iter().all(Pool::has_a_total), root };
        if !is_only_a_handful(&dice.root) {
            dice.require_total()?;
        }
        Ok(dice)
    }

    /// So many of a single die.
    pub fn times(&self, count: i64) -> Result<Self, Problem> {
        match &self.root {
            _ if count > MOST_DICE.into() => {
                Err(Problem::new(format!("a pool has at most {MOST_DICE} dice, not {count}")))
            }
            Term::Pool(pool) if pool.count == 1 && pool.steps.iter().all(|step| matches!(step, Step::Again(..))) => {
                Ok(Self { root: Term::Pool(Pool { count: count.max(0) as u32, ..pool.clone() }), ..self.clone() })
            }
            _ => {
                Err(Problem::new(format!("`{self}` is not a single die"))
                    .help("with a count, give one die, such as d6"))
            }
        }
    }

    pub fn is_question(&self) -> bool {
        matches!(self.root, Term::Joined(Operator::Compare(_), _))
    }

    /// Whether any of its dice is not numbered from 1 up.
    pub fn has_own_faces(&self) -> bool {
        self.root.pools().iter().any(|pool| !matches!(pool.faces, Faces::Numbered(_)))
    }

    /// Dice with symbols have none until one is counted.
    pub fn has_a_total(&self) -> bool {
        self.has_a_total
    }

    pub(super) fn require_total(&self) -> Result<(), Problem> {
        if self.has_a_total {
            return Ok(());
        }
        Err(Problem::new(format!("`{self}` has symbols, which do not add up to a number"))
            .help("count one, as in 5d{Hit, Hit, Miss}cs=Hit"))
    }

    /// Rolls with `die`, which says which side of each comes up, from 1.
    pub fn roll<E: From<Problem>>(&self, die: &mut impl FnMut(Die) -> Result<u32, E>) -> Result<i64, E> {
        self.require_total()?;
        let mut roller = Roller::new(die);
        self.root.value(&mut |pool| match pool.steps.as_slice() {
            [] => (0..pool.count).try_fold(0, |total, _| Ok(total + pool.score(roller.die(pool, &[])?))),
            _ => Ok(roller.pool(pool)?.into_iter().map(|value| pool.score(value)).sum()),
        })
    }

    /// The odds of each result, unless they would take too long to work out.
    pub fn odds(&self) -> Result<Odds, Problem> {
        self.require_total()?;
        Odds::of(&self.root)
    }

    /// The total when every die shows its best face, and none is rolled again.
    pub fn highest(&self) -> i64 {
        self.supposing(|pool| {
            let best = match pool.faces {
                Faces::Numbered(sides) if pool.successes.is_none() => Some(sides.into()),
                ref faces => (1..=faces.sides()).map(|side| pool.score(faces.value(side))).max(),
            };
            best.unwrap_or(0) * pool.kept() as i64
        })
    }

    /// A middling total. A plain die counts as its middle face.
    pub fn typical(&self) -> i64 {
        self.supposing(|pool| {
            let middle = pool.score(pool.faces.value(pool.faces.sides().div_ceil(2))) * pool.kept() as i64;
            if pool.is_plain() { middle } else { typical(pool).unwrap_or(middle) }
        })
    }

    fn supposing(&self, of_pool: impl Fn(&Pool) -> i64) -> i64 {
        let Ok(total) = self.root.value(&mut |pool| Ok::<_, Infallible>(of_pool(pool)));
        total
    }

    /// A remark on a test that no face passes. It is most likely a question that lacks its space.
    pub fn doubt(&self) -> Option<String> {
        let is_idle = |pool: &&Pool| {
            let Some(Step::Again(_, test)) = pool.steps.first() else { return false };
            !(1..=pool.faces.sides()).any(|side| test.passes(pool.faces.value(side)))
        };
        let pool = self.root.pools().into_iter().find(is_idle)?;
        Some(format!("No face of a {} passes its test. To ask a question, leave a space, as in d6! >= 8.", pool.die))
    }
}

/// Whether it only puts pools side by side.
fn is_only_a_handful(term: &Term) -> bool {
    match term {
        Term::Joined(operator, parts) => *operator == Operator::Add && parts.iter().all(is_only_a_handful),
        term => matches!(term, Term::Pool(_)),
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn expressions_follow_arithmetic_and_take_their_dice_in_order() {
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
            ("2d6!", vec![6, 2, 6, 1], 15),
            ("d6!!=7", vec![6, 1], 0),
            ("d6! = 7", vec![6, 1], 1),
            ("d6x=5", vec![5, 6], 11),
            ("d6x+1", vec![6, 1], 8),
            ("d6x-1", vec![6], -6),
            ("d6x 2", vec![6], 12),
            ("d6xd4", vec![6, 2], 12),
            ("d6x(2)", vec![6], 12),
            ("d6xmax(1, 2)", vec![6], 12),
            ("2d6xdl", vec![6, 5, 1], 7),
            ("d6!>2d6", vec![6, 1, 3, 3], 1),
            ("d6r1", vec![1, 1], 1),
            ("d6rr<3", vec![1, 2, 3], 3),
            ("d6r1!", vec![1, 6, 1, 2], 8),
            ("3d6kl2r1", vec![1, 5, 2, 6], 8),
            ("3d6r1kl2", vec![1, 5, 2, 6], 7),
            ("5d6dhdl", vec![1, 2, 3, 4, 6], 9),
            ("2d20kh-5", vec![3, 9], 4),
            ("4dFr-1", vec![1, 2, 3, 3, 2], 2),
            ("2d{ 0, -5, 7 }", vec![2, 3], 2),
            ("3d6cs>=5 * 2", vec![4, 5, 6], 4),
            ("3d{Hit, 2 Hit + Star, Miss}r{miss}cs=Hit", vec![1, 3, 2, 2], 5),
            ("2d{1, 2, High Kick}cs{1, high kick}", vec![1, 3], 2),
            ("7 / 2 * 2", vec![], 6),
            ("-7 / 2", vec![], -4),
            ("7 / -2", vec![], -4),
            ("ceil(-7 / 2)", vec![], -3),
            ("ceil(7 / 2 + 1)", vec![], 5),
            ("ceil((7 / 2) / 3)", vec![], 1),
            ("6 / (2 * d6 - 7)", vec![3], -6),
        ] {
            let mut faces = faces.into_iter();
            let rolled = Dice::parse(text).unwrap().roll(&mut |_| faces.next().ok_or_else(|| Problem::new("no more")));
            assert_eq!((rolled, faces.next()), (Ok(total), None), "{text}");
        }
    }

    #[test]
    fn impossible_dice_are_refused() {
        for text in ["", "d0", "0d6", "2d6kh3", "1001d6", "d99999999999", "2d", &"(".repeat(5000), &"(".repeat(200)] {
            assert!(Dice::parse(text).is_err(), "{text}");
        }
        for (text, words) in [
            ("1d1!", "explodes for ever"),
            ("d{2,2}x", "explodes for ever"),
            ("d6!>0", "explodes for ever"),
            ("1d6rr<7", "rerolls for ever"),
            ("d6rr<4rr>3", "rerolls for ever"),
            ("d6!rr>0", "rerolls for ever"),
            ("d6 / 0", "can be 0"),
            ("d6 / (d6 - 3)", "can be 0"),
            ("d6 / dF", "can be 0"),
            ("d6 / 3d6cs>4", "can be 0"),
            ("d6 / (d6! - 100)", "can be 0"),
            ("2d6dl2", "from 0 to 1"),
            ("d6dl", "from 0 to 0"),
            ("d6!x", "explode already"),
            ("d6 !", "not a dice expression"),
            ("5d6cs>4kh", "not a dice expression"),
            ("d{}", "not a dice expression"),
            ("d{Hit, Miss}cs=Hti", "unknown symbol"),
            ("2d{Hit, Miss}kh", "needs a die with numbers"),
            ("d{Hit, Miss} + 1", "do not add up"),
            ("d6cs=Hit", "does not fit"),
        ] {
            let refusal = Dice::parse(text).unwrap_err().message;
            assert!(refusal.contains(words), "{text}: {refusal}");
        }
    }

    #[test]
    fn a_die_that_hardly_ever_stops_is_given_up() {
        let refusal = Dice::parse("d6!").unwrap().roll(&mut |die| Ok::<_, Problem>(die.sides())).unwrap_err();
        assert!(refusal.message.contains("rolled again"));
    }

    #[test]
    fn the_highest_and_the_typical_total_need_no_roll() {
        for (text, highest, typical) in [
            ("3d6+1", 19, 10),
            ("4d6kh3", 18, 9),
            ("2d6!", 12, 8),
            ("d6rr<5", 6, 5),
            ("6d6cs<3", 6, 2),
            ("d{9,0,0}", 9, 3),
        ] {
            let dice = Dice::parse(text).unwrap();
            assert_eq!((dice.highest(), dice.typical()), (highest, typical), "{text}");
        }
    }
}
