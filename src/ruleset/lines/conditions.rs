//! If: tests of either fighter, of the move, of a count and of luck.

use super::operands::{Amount, Operator, Tally, Test, Who};
use super::reader::Reader;
use crate::dice::Dice;

const LESS: [bool; 3] = [true, false, false];
const AT_MOST: [bool; 3] = [true, true, false];
const EXACTLY: [bool; 3] = [false, true, false];
const AT_LEAST: [bool; 3] = [false, true, true];
const MORE: [bool; 3] = [false, false, true];

const BEFORE: [(&str, [bool; 3]); 10] = [
    ("at least", AT_LEAST),
    ("at most", AT_MOST),
    ("at or below", AT_MOST),
    ("at or above", AT_LEAST),
    ("more|greater|higher than", MORE),
    ("less|fewer|lower than", LESS),
    ("below|under", LESS),
    ("above|over", MORE),
    ("exactly", EXACTLY),
    ("equal to", EXACTLY),
];
const AFTER: [(&str, [bool; 3]); 2] =
    [("or more|higher|above|later", AT_LEAST), ("or less|fewer|lower|below", AT_MOST)];

impl Reader<'_> {
    /// Tests joined by `and` and `or`, of which `and` binds closer.
    pub fn condition(&mut self) -> Option<Test> {
        let mut groups = vec![vec![self.attempt(Self::test)?]];
        let next = |it: &mut Self| Some((it.one_of(&[("and [if]", true), ("or [if]", false)])?, it.test()?));
        while let Some((is_and, test)) = self.attempt(next) {
            match groups.last_mut() {
                Some(group) if is_and => group.push(test),
                _ => groups.push(vec![test]),
            }
        }
        Some(Test::Any(groups.into_iter().map(Test::All).collect()))
    }

    /// `on heads`, `25% chance`, `a 1 in 6 chance`
    pub fn luck(&mut self) -> Option<Test> {
        self.attempt(Self::coin_or_chance).or_else(|| self.naming("roll", Self::roll))
    }

    /// `roll a d6: on a 5 or more`, `on a 5 or 6`
    fn roll(&mut self) -> Option<Test> {
        self.need("roll")?;
        let dice = self.amount().filter(Amount::has_dice)?;
        self.need("[,|:] [and] on [a|an]")?;
        let first = self.number(0)?;
        let second = self.attempt(|it| it.need("or [a]").and_then(|()| it.number(0)));
        let order = if self.eat("+") { AT_LEAST } else { self.one_of(&AFTER).unwrap_or(EXACTLY) };
        match (second, &dice) {
            (None, _) => Some(Test::Compare(dice, order, Amount::Number(first))),
            (Some(top), Amount::Dice(rolled)) if top == first + 1 && top == rolled.highest() => {
                Some(Test::Compare(dice, AT_LEAST, Amount::Number(first)))
            }
            _ => self.refuse("a roll is tested against one number", "write `on a 5 or more`, or `on a 2 or less`"),
        }
    }

    fn coin_or_chance(&mut self) -> Option<Test> {
        self.eat("flip|toss a coin [,|:|.] [and]");
        let heads = self.one_of(&[("on a coin [flip]", 1), ("[on|if] heads", 1), ("[on|if] tails", 2)]);
        let (sides, order, number) = heads.map(|face| (2, EXACTLY, face)).or_else(|| {
            self.naming("chance", |it| {
                it.attempt(|it| it.who().filter(|_| it.eat("has|have")));
                it.eat("there is");
                it.eat("[with] [a|an]");
                let number = it.number(1)?;
                let sides = if it.eat("%") { 100 } else { it.need("in").and_then(|()| it.number(2))? };
                (it.eat("chance [to|that]") || it.eat("of the time")).then_some((sides, AT_MOST, number))
            })
        })?;
        self.needs.chance = true;
        let die = Dice::parse(&format!("d{sides}")).ok()?;
        Some(Test::Compare(Amount::Dice(die.into()), order, Amount::Number(number)))
    }

    fn test(&mut self) -> Option<Test> {
        self.luck()
            .or_else(|| self.attempt(Self::test_of_the_turn))
            .or_else(|| self.attempt(Self::test_of_the_move))
            .or_else(|| self.attempt(Self::test_of_the_last_move))
            .or_else(|| self.attempt(Self::test_of_a_fighter))
            .or_else(|| self.attempt(Self::test_of_a_number))
            .or_else(|| {
                self.attempt(|it| it.follows("while|if|unless").then(|| it.state())?)
                    .map(|test| Test::For(Who::You, test.into()))
            })
    }

    /// `is` or `is not`, and then whatever `read` does.
    fn being(&mut self, read: impl FnOnce(&mut Self) -> Option<Test>) -> Option<Test> {
        let is_denied = self.eat("is|are|am|was not") || self.eat("isnt|arent|wasnt");
        (is_denied || self.eat("is|are|am|was")).then_some(())?;
        read(self).map(|test| denied_if(is_denied, test))
    }

    fn test_of_the_turn(&mut self) -> Option<Test> {
        self.need("it")?;
        self.being(|it| {
            if it.eat("turn") {
                return it.compared(Amount::Turn, EXACTLY);
            }
            it.whose().filter(|_| it.eat("turn")).map(Test::TurnOf)
        })
    }

    fn test_of_the_move(&mut self) -> Option<Test> {
        (self.eat("it") || self.eat("the move|attack|hit") || self.this()).then_some(())?;
        self.needs.a_move = true;
        let read = |it: &mut Self| it.filter().map(Test::Move);
        if self.eat("has") { read(self) } else { self.being(read) }
    }

    fn test_of_the_last_move(&mut self) -> Option<Test> {
        let who = self.whose()?;
        self.need("last|previous move|card")?;
        self.needs.history = true;
        self.being(|it| Some(Test::LastMove(who, it.filter()?)))
    }

    fn test_of_a_fighter(&mut self) -> Option<Test> {
        let who = self.who()?;
        self.test_of(who)
    }

    /// `to a Prone foe`, `against a foe who is below 5 Hits`
    pub fn sort_of_foe(&mut self) -> Option<Test> {
        self.need("against|to [a|an]")?;
        if self.eat("foe*|target*|opponent* that|who") {
            return self.test_of(Who::Foe);
        }
        self.state().filter(|_| self.eat("foe*|target*|opponent*")).map(|test| Test::For(Who::Foe, test.into()))
    }

    fn test_of(&mut self, who: Who) -> Option<Test> {
        if let Some(test) = self.attempt(Self::has_done) {
            return Some(Test::For(who, test.into()));
        }
        let lacks = self.eat("do|does not have|hold") || self.eat("dont|doesnt have|hold");
        let test = if lacks || self.eat("has|have|hold*") { self.having()? } else { self.being(Self::state)? };
        Some(Test::For(who, denied_if(lacks, test).into()))
    }

    /// `no Meter`, `more Hits than you`, `3 or more cards`, `Venom`
    pub fn having(&mut self) -> Option<Test> {
        let zero = Amount::Number(0);
        if self.eat("no") {
            return Some(Test::Compare(self.countable(Who::Each)?, AT_MOST, zero));
        }
        self.attempt(|it| {
            let order = it.one_of(&[("more", MORE), ("less|fewer", LESS)])?;
            let theirs = it.countable(Who::Each)?;
            it.need("than")?;
            let other = match (&theirs, it.who()?) {
                (&Amount::Of(_, tally), who) => Amount::Of(who, tally),
                (&Amount::Cards { zone, sort, .. }, who) => Amount::Cards { who, zone, sort },
                _ => return None,
            };
            it.eat("do|does|has|have");
            Some(Test::Compare(theirs, order, other))
        })
        .or_else(|| self.attempt(|it| it.level(false)))
        .or_else(|| self.eat("[a|an|any]").then(|| Some(Test::Compare(self.countable(Who::Each)?, MORE, zero)))?)
    }

    /// `Prone`, `in Tiger Stance`, `hurt`, `below 5 Hits`
    fn state(&mut self) -> Option<Test> {
        if let Some(tally) = self.attempt(|it| it.eat("[in|at|on]").then(|| it.condition_name())?) {
            return Some(Test::Compare(Amount::Of(Who::Each, tally), MORE, Amount::Number(0)));
        }
        if let Some(order) = self.one_of(&[("hurt|wounded", LESS), ("unhurt", AT_LEAST)]) {
            let health = self.health()?;
            return Some(Test::Compare(
                Amount::Of(Who::Each, Tally::Value(health)),
                order,
                self.most(Who::Each, health)?,
            ));
        }
        self.level(true)
    }

    /// `at least 3 Meter`, `at 4 Hits or fewer`, `below half`. A fighter `is` at some health unless it says otherwise.
    fn level(&mut self, is_being: bool) -> Option<Test> {
        let before = self.one_of(&BEFORE);
        self.eat("at");
        let share = self.share().or_else(|| self.eat("full").then_some(100));
        let number = if share.is_none() { Some(self.amount()?) } else { None };
        let between = self.one_of(&AFTER);
        self.eat("[your|their]");
        let health = |it: &mut Self| Some(Amount::Of(Who::Each, Tally::Value(is_being.then(|| it.health())??)));
        let counted = self.countable(Who::Each).or_else(|| health(self))?;
        let is_none = matches!(number, Some(Amount::Number(0)));
        let usual = if is_none || (is_being && share.is_none()) { EXACTLY } else { AT_LEAST };
        let order = before.or(between).or_else(|| self.one_of(&AFTER)).unwrap_or(usual);
        Some(match (number, share, &counted) {
            (Some(number), ..) => Test::Compare(counted, order, number),
            (_, Some(share), &Amount::Of(who, Tally::Value(value))) => {
                let level = self.most(who, value)?.with(Operator::Times, Amount::Number(share));
                Test::Compare(counted.with(Operator::Times, Amount::Number(100)), order, level)
            }
            _ => return None,
        })
    }

    /// `your Meter is 3 or more`, `a d6 shows 6`, `Distance is below its Range`
    fn test_of_a_number(&mut self) -> Option<Test> {
        let left = self.amount().or_else(|| self.countable(Who::You))?;
        if self.eat("shows|rolls") { self.compared(left, EXACTLY) } else { self.being(|it| it.compared(left, EXACTLY)) }
    }

    fn compared(&mut self, left: Amount, usual: [bool; 3]) -> Option<Test> {
        if let (&Amount::Of(who, Tally::Value(value)), true) = (&left, self.eat("full")) {
            return Some(Test::Compare(left, AT_LEAST, self.most(who, value)?));
        }
        let before = self.one_of(&BEFORE);
        let right = self.amount()?;
        Some(Test::Compare(left, before.or_else(|| self.one_of(&AFTER)).unwrap_or(usual), right))
    }
}

pub fn denied_if(is_denied: bool, test: Test) -> Test {
    if is_denied { Test::Not(test.into()) } else { test }
}
