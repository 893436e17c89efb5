//! The turns and levels at which something happens, and how often it may.

use super::line::{Lasting, Limit, Moment, Part, Period, Trigger};
use super::operands::{Amount, Operator, Tally, Test, Who, Whose};
use super::reader::Reader;
use super::said::When;
use crate::ruleset::CoreEvent;

impl Reader<'_> {
    fn at_turns(&self, edge: CoreEvent, whose: Whose) -> When {
        Trigger::new(Moment::Event(self.rules.core_event(edge)), whose, Part::Doer).into()
    }

    /// The start of the match is that of its first turn.
    pub fn at_the_start(&self) -> When {
        When { limit: Some(Limit::once(Period::Match)), ..self.at_turns(CoreEvent::TurnStart, Whose::Anyone) }
    }

    /// `at the start of your turn`, `at the end of each of their next 3 turns`, `in 2 turns`
    pub fn turn_trigger(&mut self) -> Option<When> {
        if let Some(turns) = self
            .naming("turns", |it| it.need("in|after").and_then(|()| it.number(1)).filter(|_| it.eat("turn*|round*")))
        {
            let lasting = Some(Lasting::Later { first: turns, last: turns, of: Who::You });
            return Some(When { lasting, ..self.at_turns(CoreEvent::TurnStart, Whose::You) });
        }
        if self.eat("each|every turn ,|:") {
            return Some(self.at_turns(CoreEvent::TurnStart, Whose::You));
        }
        let edges = [("at [the] start|beginning of", CoreEvent::TurnStart), ("at [the] end of", CoreEvent::TurnEnd)];
        let edge = self.one_of(&edges)?;
        if matches!(edge, CoreEvent::TurnStart) && self.eat("the|each|a match|fight|game|battle") {
            return Some(self.at_the_start());
        }
        self.eat("each of");
        let who = self.whose().unwrap_or_else(|| if self.eat("each|every|any") { Who::Anyone } else { Who::You });
        let coming = self.naming("turns", |it| it.eat("[the] next").then(|| it.number(1).unwrap_or(1)));
        let lasting = coming.map(|last| Lasting::Later { first: 1, last, of: who });
        self.eat("[the] turn*").then(|| When { lasting, ..self.at_turns(edge, who.whose()) })
    }

    /// `when your Meter reaches 3`, `when you drop below 5 Hits`: a change that passes a level.
    pub fn threshold(&mut self) -> Option<When> {
        self.need("when|whenever")?;
        let named = self.attempt(|it| it.whose().zip(it.value()));
        let who = named.map(|named| named.0).or_else(|| self.who())?;
        let ways =
            [("reach|reaches|get* [to]", (1, 0)), ("drop*|fall* below|under", (-1, 1)), ("drop*|fall* to", (-1, 0))];
        let (direction, margin) = self.one_of(&ways)?;
        let level = self.number(0)? - margin;
        let value = named.map(|named| named.1).or_else(|| self.value()).or_else(|| self.health())?;
        self.eat("or more|less|fewer|below");
        let subject = if who == Who::You { who } else { Who::Them };
        let (tally, now) = (Tally::Value(value), Amount::Of(subject, Tally::Value(value)));
        let before =
            now.clone().with(Operator::Plus, Amount::ThatMuch.with(Operator::Times, Amount::Number(-direction)));
        let is_there = |amount| Test::Compare(amount, [direction < 0, true, direction > 0], Amount::Number(level));
        let moment = if direction > 0 { Moment::Gains(tally) } else { Moment::Loses(tally) };
        let test = Some(Test::All(vec![is_there(now), Test::Not(is_there(before).into())]));
        Some(When { test, ..Trigger::new(moment, who.whose(), Part::Doer).into() })
    }

    /// `when you take 4 or more damage`
    pub fn heavy_damage(&mut self) -> Option<When> {
        self.need("when|whenever")?;
        let whose = self.who()?.whose();
        let (moment, part) =
            self.one_of(&[("take*", (Moment::Hurt, Part::Target)), ("deal*", (Moment::Hit, Part::Doer))])?;
        let is_at_least = self.eat("at least");
        let least = self.number(1)?;
        (self.eat("or more damage") || self.eat("damage or more") || (is_at_least && self.eat("damage")))
            .then_some(())?;
        let test = Some(Test::Compare(Amount::ThatMuch, [false, true, true], Amount::Number(least)));
        Some(When { test, ..Trigger::new(moment, whose, part).into() })
    }

    /// `the first time you are hit each turn`, `the next time you are hit`
    pub fn one_time(&mut self) -> Option<When> {
        let is_first = self.one_of(&[("the first time", true), ("[the] next time", false)])?;
        let when: When = self.happening()?.into();
        Some(match is_first {
            true => When { limit: Some(self.first_of_its_time()), ..when },
            false => When { lasting: Some(self.lasting().unwrap_or(Lasting::Match)), is_once: true, ..when },
        })
    }

    /// What may follow `first`: `each turn`, or else it is the first of the match.
    pub fn first_of_its_time(&mut self) -> Limit {
        Limit::once(
            self.attempt(|it| it.eat("[in|of] each|every|a|the").then(|| it.period())?).unwrap_or(Period::Match),
        )
    }

    /// `once a match`, `3 times a turn`, `cooldown 2`, `once every 3 turns`
    pub fn limit(&mut self) -> Option<Limit> {
        let cooldown = self.naming("cooldown", |it| {
            it.need("[with] [a] cooldown [of|:]")?;
            it.number(1).filter(|_| it.eat("[turn*|round*]"))
        });
        if let Some(turns) = cooldown {
            return Some(Limit::once(Period::OwnTurns(turns as u32 + 1)));
        }
        self.naming("limit", |it| {
            it.can_only_be_played();
            let times = it.one_of(&[("[only] once", 1), ("[only] twice", 2)]);
            let times = times.or_else(|| it.number(1).filter(|_| it.eat("time*|use*")))? as u32;
            it.need("a|per|each|every")?;
            Some(Limit { times, period: it.period()? })
        })
    }

    pub fn can_only_be_played(&mut self) -> bool {
        self.eat("[this] can|may only be used|played|cast") || self.eat("[you] can|may only use|play|cast this")
    }

    fn period(&mut self) -> Option<Period> {
        let periods =
            [("match|fight|game|battle", Period::Match), ("turn", Period::Turn), ("round", Period::OwnTurns(1))];
        let turns = |it: &mut Self| it.number(1).filter(|_| it.eat("turn*|round*"));
        self.one_of(&periods).or_else(|| Some(Period::OwnTurns(turns(self)? as u32)))
    }
}
