//! How much: numbers, dice, counts and `for each`. And how long.

use super::line::Lasting;
use super::operands::{Amount, Operator, Tally, Who};
use super::reader::{Hope, Reader};
use crate::dice::{Dice, dice_literals};
use crate::ruleset::Type;
use crate::text::{Key, Literal, Span};

const NUMBERS: [&str; 11] = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
/// In words and marks.
const LONGEST_DICE: usize = 50;
const LARGEST: i64 = 1_000_000;

impl Reader<'_> {
    /// A number from `least`, in digits or in a word.
    pub fn number(&mut self, least: i64) -> Option<i64> {
        let found = self.word(|word| {
            let spelt = || NUMBERS.iter().position(|it| word.text().eq_ignore_ascii_case(it)).map(|at| at as i64);
            let number = word.text().parse().ok().or_else(spelt).filter(|it| (least..=LARGEST).contains(it))?;
            Some(Literal::new(word.clone(), number).within(least, None))
        });
        if found.is_none() {
            self.hope(Hope::Number);
        }
        let number = found.as_ref()?.value;
        self.literals.extend(found);
        Some(number)
    }

    fn dice(&mut self) -> Option<Amount> {
        let is_a_die = |word: &Span| {
            let word = word.text().trim_start_matches(|it: char| it.is_ascii_digit()).to_lowercase();
            word.strip_prefix('d').is_some_and(|sides| !sides.starts_with(char::is_alphabetic))
        };
        (self.sees("max|min|ceil|floor") || self.next_word().is_some_and(|word| is_a_die(&word.unquoted())))
            .then_some(())?;
        let (dice, written) = self.longest(LONGEST_DICE, |text| {
            let dice = Dice::parse(text.text()).ok()?;
            dice.has_a_total().then(|| (dice, text.clone()))
        })?;
        self.literals.extend(dice_literals(&written));
        self.needs.chance = true;
        Some(Amount::Dice(dice.into()))
    }

    /// `3`, `2d6 + 1`, `half your Meter`
    pub fn amount(&mut self) -> Option<Amount> {
        let mut sum = self.attempt(Self::term_of_sum)?;
        let next = |it: &mut Self| match it.one_of(&[("plus|+", true), ("minus|-", false)])? {
            true => it.term_of_sum(),
            false => it.term_of_sum().map(Amount::negated),
        };
        while let Some(term) = self.attempt(next) {
            sum = sum.with(Operator::Plus, term);
        }
        Some(sum)
    }

    fn term_of_sum(&mut self) -> Option<Amount> {
        if let Some(share) = self.attempt(|it| {
            let hundredths = it.share()?;
            let whole = it.count()?;
            Some(it.share_of(whole, hundredths))
        }) {
            return Some(share);
        }
        if let Some(dice) = self.attempt(|it| it.eat("[a]").then(|| it.dice())?) {
            return Some(dice);
        }
        if let Some(number) = self.number(0) {
            let times = self.attempt(|it| it.need("times").and_then(|()| it.count()));
            return Some(times.map_or(Amount::Number(number), |it| it.with(Operator::Times, Amount::Number(number))));
        }
        self.count()
    }

    /// `half`, `twice` or `25% of`, in hundredths.
    pub fn share(&mut self) -> Option<i64> {
        let words = [("half [of]", 50), ("twice|double", 200), ("triple", 300), ("a quarter [of]", 25)];
        self.one_of(&words).or_else(|| self.attempt(|it| it.number(0).filter(|_| it.eat("% [of]"))))
    }

    pub fn share_of(&mut self, whole: Amount, hundredths: i64) -> Amount {
        let is_rounded_up = self.eat("[,] rounded|rounding up");
        self.eat("[,] rounded|rounding down");
        if hundredths == 100 {
            return whole;
        }
        let scaled = whole.with(Operator::Times, Amount::Number(hundredths));
        let padded = if is_rounded_up { scaled.with(Operator::Plus, Amount::Number(99)) } else { scaled };
        padded.with(Operator::Over, Amount::Number(100))
    }

    /// Something in the match that has a number: `your Meter`, `the damage dealt`, `its Speed`.
    fn count(&mut self) -> Option<Amount> {
        if self.eat("that much|many") || self.eat("the same amount") || self.eat("the damage taken|prevented") {
            self.needs.a_number |= !self.needs.follows_an_effect;
            self.needs.refers_back = true;
            return Some(Amount::ThatMuch);
        }
        if let Some(deeds) = self.attempt(|it| it.eat("[the] [number] [of]").then(|| it.deeds())?) {
            return Some(deeds);
        }
        if self.eat("the damage [dealt]")
            || self.eat("[point*] [of] damage dealt")
            || self.eat("as much as this|it [move] deals|dealt")
        {
            self.eat("this|it deals|dealt");
            self.needs.a_number |= !self.needs.follows_an_effect;
            return Some(Amount::Dealt);
        }
        if self.eat("the turn [number]") {
            return Some(Amount::Turn);
        }
        self.attempt(|it| {
            it.need("its")?;
            it.needs.a_move = true;
            it.move_value().map(Amount::OfMove).or_else(|| it.number_field())
        })
        .or_else(|| self.attempt(|it| it.whose().and_then(|who| it.countable(who))))
        .or_else(|| self.attempt(|it| it.eat("the [number] [of]").then(|| it.counted())?))
    }

    fn number_field(&mut self) -> Option<Amount> {
        let rules = self.rules;
        self.name(&[], |name| {
            let places = rules.fields_named(&Key::of(name));
            let is_a_number = |(kind, place): (usize, &Option<usize>)| {
                place.is_some_and(|at| matches!(rules.kinds[kind].fields[at].holds, Type::Number { .. }))
            };
            places.iter().enumerate().any(is_a_number).then(|| Amount::Field(places.into()))
        })
    }

    /// What a fighter has some of: `Meter`, `missing Hits`, `Kick cards in hand`, `allies`.
    pub fn countable(&mut self, who: Who) -> Option<Amount> {
        self.eat("[stack*|token*|point*] of");
        self.attempt(|it| it.need("missing|lost").and_then(|()| it.value()).and_then(|value| it.missing(who, value)))
            .or_else(|| self.cards_held(who))
            .or_else(|| self.eat("status|statuses").then_some(Amount::Statuses(who)))
            .or_else(|| {
                let tally = self.tally()?;
                self.eat("stack*|token*|counter*|point*");
                self.needs.counts = Some(tally).filter(|_| matches!(who, Who::You | Who::Each));
                Some(Amount::Of(who, tally))
            })
            .or_else(|| self.one_of(&[("ally|allies", Who::Allies), ("foe*", Who::Foes)]).map(Amount::Fighters))
    }

    pub fn most(&mut self, who: Who, value: usize) -> Option<Amount> {
        if self.rules.values[value].max.is_none() {
            let name = self.tally_name(Tally::Value(value)).to_owned();
            return self.refuse(format!("{name} is never full, since it has no `max`"), "give the value a `max`");
        }
        Some(Amount::Most(who, value))
    }

    fn missing(&mut self, who: Who, value: usize) -> Option<Amount> {
        Some(self.most(who, value)?.with(Operator::Plus, Amount::Of(who, Tally::Value(value)).negated()))
    }

    /// The same with its holder after it, if at all: `Venom on the foe`, `Hits you have lost`.
    fn counted(&mut self) -> Option<Amount> {
        let counted = self.attempt(|it| it.countable(Who::Each))?;
        if let Amount::Of(_, Tally::Value(value)) = counted
            && let Some(who) = self.attempt(|it| it.who().filter(|_| it.eat("has|have|is|are lost|missing")))
        {
            return self.missing(who, value);
        }
        let holder = self
            .attempt(|it| it.need("on").and_then(|()| it.who()))
            .or_else(|| self.attempt(|it| it.eat("[that]").then(|| it.who())?.filter(|_| it.eat("has|have|hold*"))));
        Some(match (counted, holder) {
            (Amount::Of(_, tally), Some(who)) => Amount::Of(who, tally),
            (Amount::Cards { zone, sort, .. }, Some(who)) => Amount::Cards { who, zone, sort },
            (Amount::Statuses(_), Some(who)) => Amount::Statuses(who),
            (counted, _) => counted,
        })
    }

    /// Adds any `for each 2 Meter` and `up to 5` that follow.
    pub fn scaled(&mut self, mut amount: Amount) -> Amount {
        let each = self.naming("each", |it| {
            (it.eat("for each|every") || it.eat("per")).then_some(())?;
            let step = it.number(1).unwrap_or(1);
            let whole = it.attempt(|it| it.eat("[of]").then(|| it.count())?).or_else(|| it.counted());
            let whole = whole.or_else(|| it.eat("turn*").then_some(Amount::Turn))?;
            Some(whole.with(Operator::Over, Amount::Number(step)))
        });
        if let Some(each) = each {
            amount = amount.with(Operator::Times, each);
            if let Some(most) = self.naming("most", |it| it.need("[,] up to").and_then(|()| it.number(1))) {
                amount = amount.with(Operator::Least, Amount::Number(most));
            }
        }
        amount
    }

    /// An amount of whatever `noun` reads: `2 cards for each Rage`, `damage equal to your Meter`.
    pub fn so_many<T>(&mut self, noun: impl Fn(&mut Self) -> Option<T>) -> Option<(Amount, T)> {
        self.attempt(|it| {
            let amount = it.amount().or_else(|| it.eat("a|an").then_some(Amount::Number(1)))?;
            let noun = noun(it)?;
            Some((it.scaled(amount), noun))
        })
        .or_else(|| {
            self.attempt(|it| {
                let noun = noun(it)?;
                it.need("equal to")?;
                Some((it.amount()?, noun))
            })
        })
    }

    pub fn lasting(&mut self) -> Option<Lasting> {
        if self.eat("for the rest of the match|fight|game|battle") || self.eat("permanently|forever") {
            return Some(Lasting::Match);
        }
        if self.eat("[for] this turn") || self.eat("until [the] end of [the|this] turn") {
            return Some(Lasting::ThisTurn);
        }
        let clock = |it: &mut Self| it.whose().map(|who| if who == Who::Them { Who::Each } else { who });
        self.attempt(|it| {
            (it.eat("until the end of") || it.eat("during|on")).then_some(())?;
            let who = clock(it)?;
            it.eat("next turn").then_some(Lasting::Turns(Amount::Number(1), who))
        })
        .or_else(|| {
            self.attempt(|it| {
                it.need("until")?;
                it.eat("the start of");
                clock(it).filter(|_| it.eat("next turn")).map(Lasting::UntilTurnOf)
            })
        })
        .or_else(|| {
            self.naming("turns", |it| {
                it.need("for")?;
                let next = it
                    .attempt(|it| clock(it).or_else(|| it.eat("the").then_some(Who::Each)).filter(|_| it.eat("next")));
                let turns = it.amount().or_else(|| (next.is_some() || it.eat("a")).then_some(Amount::Number(1)))?;
                let of = it.attempt(|it| it.need("of").and_then(|()| clock(it)));
                it.eat("turn*|round*").then_some(Lasting::Turns(turns, of.or(next).unwrap_or(Who::Each)))
            })
        })
    }
}
