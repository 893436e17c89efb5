//! The least and the most that part of an expression can be, without working out its odds.

use itertools::{Itertools, iproduct};

use super::term::{Again, Faces, Operator, Pool, Step, Term};

/// Stands for no limit. It is far past any value that a roll can have.
pub const ENDLESS: i128 = 1 << 100;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Bounds {
    pub low: i128,
    pub high: i128,
}

impl Bounds {
    pub fn only(value: i64) -> Self {
        Self { low: value.into(), high: value.into() }
    }

    /// None of no values.
    fn around(values: impl IntoIterator<Item = i128>) -> Option<Self> {
        let (low, high) = values.into_iter().map(|it| it.clamp(-ENDLESS, ENDLESS)).minmax().into_option()?;
        Some(Self { low, high })
    }

    pub fn holds(self, value: i64) -> bool {
        (self.low..=self.high).contains(&value.into())
    }

    /// Whether it has no limit below, and none above.
    pub fn open_ends(self) -> [bool; 2] {
        [self.low == -ENDLESS, self.high == ENDLESS]
    }

    pub fn is_endless(self) -> bool {
        self.open_ends() != [false; 2]
    }

    pub fn joined(self, operator: Operator, other: Self) -> Self {
        let endless = |value: i128| value.abs() == ENDLESS;
        // Each operator has its extremes at the corners, or where a divisor is nearest to 0.
        let inner = [-1, 1].into_iter().filter(|&it| other.holds(it)).map(i128::from);
        let rights = [other.low, other.high].into_iter().chain(inner);
        let corners = iproduct!([self.low, self.high], rights).flat_map(|(left, right)| match operator {
            Operator::Add if endless(left) || endless(right) => {
                [left, right].map(|it| Some(it).filter(|&it| endless(it)))
            }
            Operator::Divide { .. } if right == 0 => [None; 2],
            Operator::Divide { .. } if endless(left) => [Some(left * right.signum()), None],
            _ => [Some(operator.apply(left, right)), None],
        });
        let can_tie = self.low <= other.high && other.low <= self.high;
        let tie = (matches!(operator, Operator::Compare(_)) && can_tie).then(|| operator.apply(0, 0));
        Self::around(corners.flatten().chain(tie)).unwrap_or(self)
    }

    pub fn of(term: &Term) -> Self {
        match term {
            Term::Number(number) => Self::only(*number),
            Term::Joined(operator, parts) => Self::of(&parts[0]).joined(*operator, Self::of(&parts[1])),
            Term::Pool(pool) => {
                let values = landmarks(pool).into_iter();
                let scores =
                    values.map(|it| if pool.successes.is_none() { it } else { pool.score(narrowed(it)).into() });
                Self::around(scores.map(|score| score * pool.kept() as i128)).unwrap_or(Self::only(0))
            }
        }
    }
}

pub fn narrowed(value: i128) -> i64 {
    value.clamp(i64::MIN.into(), i64::MAX.into()) as i64
}

/// Enough of the values of one die to stand for them all: the ends, and those around each test.
/// There are none if it is rolled again for ever.
pub fn landmarks(pool: &Pool) -> Vec<i128> {
    let near_tests = || pool.thresholds().flat_map(|it| it - 1..=it + 1).map(i128::from);
    let between =
        |Bounds { low, high }| near_tests().filter(|it| (low..=high).contains(it)).chain([low, high]).collect();
    let mut values: Vec<i128> = match &pool.faces {
        Faces::Numbered(sides) => between(Bounds { low: 1, high: (*sides).into() }),
        faces => (1..=faces.sides()).map(|side| faces.value(side).into()).collect(),
    };
    for step in &pool.steps {
        let Step::Again(again, test) = step else { continue };
        let (passing, failing): (Vec<i128>, _) = values.iter().partition(|&&value| test.passes(narrowed(value)));
        values = match again {
            Again::RerollOnce => values,
            Again::Explode if !failing.is_empty() && passing.iter().any(|&value| value != 0) => {
                let ends = passing.iter().filter(|&&value| value != 0).map(|value| value.signum() * ENDLESS);
                Bounds::around(ends.chain(failing)).map(between).unwrap_or_default()
            }
            _ => failing,
        };
    }
    values
}

/// Whether two explosions can pull against each other, so that no number of them settles the result.
pub fn is_contested(term: &Term) -> bool {
    let Term::Joined(operator, parts) = term else { return false };
    let [[falls, rises], [other_falls, other_rises]] = parts.each_ref().map(|part| Bounds::of(part).open_ends());
    let clash = match operator {
        Operator::Add => (rises && other_falls) || (falls && other_rises),
        Operator::Compare(_) => (rises && other_rises) || (falls && other_falls),
        Operator::Divide { .. } => (rises || falls) && (other_rises || other_falls),
        _ => false,
    };
    clash || parts.iter().any(is_contested)
}
