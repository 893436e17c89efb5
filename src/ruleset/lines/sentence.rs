//! The parts of a sentence, which may come in any order.

use super::conditions::denied_if;
use super::line::{Change, Effect, Lasting, Limit, Moment, Part, Period, Tally, Test, Toll, Trigger, Who};
use super::reader::Reader;
use super::said::{Said, Sentence, Standing};

impl Reader<'_> {
    pub fn sentence(&mut self) -> Option<Sentence> {
        let (mut sentence, mut subject) = (Sentence::default(), Who::You);
        loop {
            while self.sees(",|:|(|)|and|then|but|also|instead") {
                self.word(|_| Some(()));
            }
            if self.is_done() {
                // Reading on notes what could come next.
                self.part(&mut sentence, &mut subject);
                return Some(sentence);
            }
            self.part(&mut sentence, &mut subject)?;
        }
    }

    fn part(&mut self, sentence: &mut Sentence, subject: &mut Who) -> Option<()> {
        if let Some((when, limit)) = self.attempt(Self::turn_trigger) {
            limit.map_or(Some(()), |limit| self.add_limit(sentence, limit))?;
            return self.add_trigger(sentence, when);
        }
        if let Some(when) = self.attempt(Self::trigger) {
            return self.add_trigger(sentence, when);
        }
        if let Some(when) = self.attempt(|it| it.need("the first time").and_then(|()| it.happening())) {
            let period = if self.eat("each|every turn") { Period::Turn } else { Period::Match };
            self.add_limit(sentence, Limit { times: 1, period })?;
            return self.add_trigger(sentence, when);
        }
        if let Some(limit) = self.limit() {
            return self.add_limit(sentence, limit);
        }
        if let Some(test) = self.naming("if", |it| it.need("only if|while|when").and_then(|()| it.condition())) {
            sentence.requirements.push(test);
        } else if let Some(test) = self.naming("if", Self::conditional).or_else(|| self.luck()) {
            if sentence.otherwise.is_some()
                || (!sentence.tests.is_empty() && !sentence.said.is_empty() && !self.is_done())
            {
                return self.refuse("this rule has two conditions in two places", "write it as two sentences");
            }
            sentence.tests.push(test);
        } else if let Some(when) = self.attempt(|it| it.need("if").and_then(|()| it.happening())) {
            return self.add_trigger(sentence, when);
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
        } else if !sentence.tests.is_empty() && sentence.otherwise.is_none() && self.eat("otherwise|else") {
            sentence.otherwise = Some(sentence.said.len());
        } else if let Some(more) = self.attempt(|it| it.more_of(sentence.said.last()?)) {
            sentence.said.push(more);
        } else {
            sentence.said.push(self.effect(subject)?);
        }
        Some(())
    }

    /// Another item in the list of an effect: `cannot attack or heal`, `gain 1 Venom and Mark`.
    fn more_of(&mut self, last: &Said) -> Option<Said> {
        match *last {
            Said::Standing(Standing { who, effect: Effect::Cancel, .. }) => {
                self.need("or|nor").and_then(|()| self.ban(who))
            }
            Said::Now(Effect::Change { who, change: Change::Up, .. }) if self.follows("and|,") => {
                self.gaining(who).filter(|_| self.is_done() || self.sees(",|and|for|until|if")).map(Said::Now)
            }
            _ => None,
        }
    }

    fn conditional(&mut self) -> Option<Test> {
        let is_denied = self.one_of(&[("if|while|when", false), ("as long as", false), ("unless", true)])?;
        Some(denied_if(is_denied, self.condition()?))
    }

    fn cost(&mut self) -> Option<Vec<Toll>> {
        (self.this() || self.eat("[it]")).then_some(())?;
        self.need("[also] costs")?;
        self.tolls()
    }

    /// `spend 2 Meter to`, `discard a card to`
    fn price(&mut self) -> Option<Vec<Toll>> {
        let tolls = if self.eat("discard") {
            vec![self.discard_toll()?]
        } else {
            self.need("spend|pay").and_then(|()| self.tolls())?
        };
        self.needs.follows_an_effect = true;
        self.need("to|:").map(|()| tolls)
    }

    fn add_trigger(&mut self, sentence: &mut Sentence, when: Trigger) -> Option<()> {
        match sentence.when.replace(when) {
            None => Some(()),
            Some(_) => {
                self.refuse("this rule says `when` twice", "write a sentence for each, with a full stop between them")
            }
        }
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
            (sentence.lasting, sentence.says_time_first) = (Some(lasting), sentence.when.is_none());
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
