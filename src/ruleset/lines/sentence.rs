//! The parts of a sentence, which may come in any order.

use super::conditions::denied_if;
use super::line::{Change, Effect, Lasting, Limit, Moment, Part, Toll, Trigger};
use super::operands::{Tally, Test, Who, Whose};
use super::reader::Reader;
use super::said::{Said, Sentence, Standing, When};

impl Reader<'_> {
    /// A sentence falls in two where a condition governs only its end: `gain 1 Meter, then if you have 3, heal 1`.
    pub fn sentences(&mut self) -> Option<Vec<Sentence>> {
        let (mut earlier, mut sentence, mut subject) = (Vec::new(), Sentence::default(), Who::You);
        loop {
            let mut is_joined = false;
            while self.sees(",|:|;|.|(|)|and|then|but|also") {
                is_joined = true;
                self.word(|_| Some(()));
            }
            if self.is_done() {
                // Reading on notes what could come next.
                self.part(&mut Sentence::default(), &mut subject);
                earlier.push(sentence);
                return Some(earlier);
            }
            let (tests, had_effects) = (sentence.tests.len(), !sentence.said.is_empty());
            self.part(&mut sentence, &mut subject)?;
            if had_effects && sentence.tests.len() > tests && !self.ends_a_sentence() {
                let (test, when) = (sentence.tests.split_off(tests), sentence.when.clone());
                let is_shared =
                    sentence.is_decided_once() || sentence.heard_for.is_some() || !sentence.or_when.is_empty();
                if is_shared || !is_joined {
                    return self.refuse(
                        "which effects is this `if` for?",
                        "write two sentences, with a full stop between them",
                    );
                }
                let rest = Sentence { when, tests: [sentence.tests.clone(), test].concat(), ..Sentence::default() };
                earlier.push(std::mem::replace(&mut sentence, rest));
            } else if had_effects && sentence.tests.len() > tests && sentence.otherwise.is_some() {
                return self.refuse("`otherwise` cannot have an `if` of its own", "write two sentences");
            }
        }
    }

    /// Whether no effect follows, but for those after `otherwise`.
    fn ends_a_sentence(&mut self) -> bool {
        let mut ends = false;
        self.attempt(|it| {
            it.eat("[,|;|.|)]");
            ends = it.is_done()
                || it.sees("otherwise|else")
                || it.limit().is_some()
                || it.lasting().is_some()
                || it.trigger().is_some();
            None::<()>
        });
        ends
    }

    fn part(&mut self, sentence: &mut Sentence, subject: &mut Who) -> Option<()> {
        let when = self
            .attempt(Self::turn_trigger)
            .or_else(|| self.naming("when", Self::threshold))
            .or_else(|| self.naming("when", Self::heavy_damage))
            .or_else(|| self.attempt(Self::inflicting_moves).map(When::from));
        if let Some(when) =
            when.or_else(|| self.attempt(Self::one_time)).or_else(|| self.attempt(Self::trigger).map(When::from))
        {
            return self.add_trigger(sentence, when);
        }
        if let Some(limit) = self.limit() {
            return self.add_limit(sentence, limit);
        }
        let can_fail = !sentence.tests.is_empty() || sentence.is_optional || !sentence.price.is_empty();
        if let Some(test) = self.naming("if", Self::requirement) {
            sentence.requirements.push(test);
        } else if let Some((test, is_while)) = self.naming("if", Self::conditional) {
            sentence.tests.push(test);
            sentence.says_always |= is_while;
        } else if let Some(test) = self.luck().or_else(|| self.naming("if", Self::sort_of_foe)) {
            sentence.tests.push(test);
        } else if let Some(when) = self.attempt(|it| it.need("if").and_then(|()| it.happening())) {
            return self.add_trigger(sentence, when.into());
        } else if self.eat("[you] start*|begin* [the|each] [match|fight|game] with") {
            sentence.said.push(Said::Now(self.naming("start", |it| it.gaining(Who::You))?));
            return self.add_trigger(sentence, self.at_the_start());
        } else if let Some(lasting) = self.lasting() {
            return self.add_lasting(sentence, lasting);
        } else if let Some(cost) = self.naming("cost", Self::cost) {
            sentence.cost.extend(cost);
        } else if let Some(price) = self.naming("cost", Self::price) {
            sentence.price.extend(price);
        } else if self.attempt(|it| it.need("you|i may|can").filter(|()| !it.sees("not|only"))).is_some() {
            sentence.is_optional = true;
        } else if self.eat("always") {
            sentence.says_always = true;
        } else if self.eat("instead") {
            sentence.says_instead |= sentence.otherwise.is_none();
        } else if can_fail && sentence.otherwise.is_none() && self.eat("otherwise|else") {
            sentence.otherwise = Some(sentence.said.len());
        } else if let Some(more) = self.attempt(|it| it.more_of(sentence.said.last()?)) {
            sentence.said.push(more);
        } else {
            let said = self.effect(subject)?;
            if let Said::Standing(Standing { limit: Some(limit), .. }) = said {
                self.add_limit(sentence, limit)?;
            }
            sentence.said.push(said);
        }
        Some(())
    }

    /// Another item in the list of an effect: `cannot attack or heal`, `gain 1 Venom and Mark`.
    fn more_of(&mut self, last: &Said) -> Option<Said> {
        match *last {
            Said::Standing(Standing { who, effect: Effect::Cancel, .. }) if self.eat("or|nor") => self.ban(who),
            Said::Standing(Standing { who, effect: Effect::Cancel, ref when, .. })
                if self.follows("and|,") && matches!(when.moment, Moment::Reaches | Moment::AboutToGain(_)) =>
            {
                self.immunity(who).filter(|_| self.ends_an_item())
            }
            Said::Now(Effect::Change { who, change: Change::Up, .. }) if self.follows("and|,") => {
                self.gaining(who).filter(|_| self.ends_an_item()).map(Said::Now)
            }
            _ => None,
        }
    }

    fn ends_an_item(&self) -> bool {
        self.is_done() || self.sees(",|and|or|for|until|if|while")
    }

    fn requirement(&mut self) -> Option<Test> {
        if self.eat("[this] requires|needs") {
            return self.having().map(|test| Test::For(Who::You, test.into()));
        }
        (self.can_only_be_played() || self.eat("[play|use|usable] [this] only")).then_some(())?;
        self.need("if|while|when").and_then(|()| self.condition())
    }

    /// The test, and whether it is said with `while`.
    fn conditional(&mut self) -> Option<(Test, bool)> {
        let words = [
            ("if|when", (false, false)),
            ("while", (false, true)),
            ("as long as", (false, true)),
            ("unless", (true, false)),
        ];
        let (is_denied, is_while) = self.one_of(&words)?;
        Some((denied_if(is_denied, self.condition()?), is_while))
    }

    fn cost(&mut self) -> Option<Vec<Toll>> {
        (self.this() || self.eat("[it]")).then_some(())?;
        self.need("[also] costs|consumes")?;
        self.tolls().filter(|_| !self.sees("more|less|fewer"))
    }

    /// `spend 2 Meter to`, `discard a card to`
    fn price(&mut self) -> Option<Vec<Toll>> {
        let tolls = if self.eat("discard") {
            vec![self.discard_toll()?]
        } else {
            self.need("spend|pay|lose").and_then(|()| self.tolls())?
        };
        self.needs.follows_an_effect = true;
        self.need("to|:").map(|()| tolls)
    }

    /// A time that stands before the `when` is for how long that is heard.
    fn add_trigger(&mut self, sentence: &mut Sentence, when: When) -> Option<()> {
        if sentence.when.is_some() {
            return self
                .refuse("this rule says `when` twice", "write a sentence for each, with a full stop between them");
        }
        while let Some(other) = self.attempt(|it| it.other_happening(&when.trigger).filter(|_| when.test.is_none())) {
            sentence.or_when.push(other);
        }
        let time = when.lasting.or_else(|| sentence.lasting.take_if(|_| when.trigger.whose != Whose::This));
        (sentence.when, sentence.heard_for) = (Some(when.trigger), time.map(|time| (time, when.is_once)));
        sentence.tests.extend(when.test);
        when.limit.map_or(Some(()), |limit| self.add_limit(sentence, limit))
    }

    fn add_limit(&mut self, sentence: &mut Sentence, limit: Limit) -> Option<()> {
        match sentence.limit.replace(limit) {
            None => Some(()),
            Some(_) => self.refuse("this rule says twice how often it works", "keep one, or write two sentences"),
        }
    }

    /// A time covers the effects before it that have none. At the start, it covers all that follows.
    fn add_lasting(&mut self, sentence: &mut Sentence, lasting: Lasting) -> Option<()> {
        let Some(last) = sentence.said.last_mut() else {
            sentence.lasting = Some(lasting);
            return Some(());
        };
        // `gain 2 AGI for 2 turns` is a bonus, where `gain 2 AGI` is for good.
        if let Said::Now(Effect::Change { who, tally: Tally::Value(value), change, amount, .. }) = last
            && *change != Change::To
            && Some(*value) != self.rules.guide.health
        {
            let amount = if *change == Change::Up { amount.clone() } else { amount.clone().negated() };
            let when = Trigger::new(Moment::Always, who.whose(), Part::Doer);
            *last = Said::standing(*who, when, Effect::Modify(*value, amount));
        }
        if cover(&mut sentence.said, &lasting) {
            return Some(());
        }
        let help = "for something that happens each turn, give a status whose rule begins `at the start of your turn`";
        self.refuse("nothing in this rule can last", help)
    }
}

/// Gives a time to each effect that can take one and has none. False if there are no such.
pub fn cover(said: &mut [Said], time: &Lasting) -> bool {
    let mut is_used = false;
    for said in said {
        let lasting = match said {
            Said::Standing(standing) if standing.is_of_the_move() => continue,
            Said::Standing(Standing { lasting, .. })
            | Said::Now(Effect::Change { tally: Tally::Status(_), change: Change::Up, lasting, .. }) => lasting,
            Said::Now(_) => continue,
        };
        is_used |= lasting.is_none();
        lasting.get_or_insert_with(|| time.clone());
    }
    is_used
}
