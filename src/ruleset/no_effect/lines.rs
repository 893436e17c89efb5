//! Whether a line of a `rule` can ever do anything where it is written.

use super::reach::{Reach, Works};
use super::requirement::Place;
use crate::ruleset::{
    Adjustment, Amount, Bound, CardEffect, Change, Cue, Effect, Filter, Lasting, Line, Moment, Part, Tally, Term, Test,
    Toll, Value,
};

impl Reach<'_> {
    pub fn line_works(&self, line: &Line, place: Place) -> Works {
        if line.is_of_the_move() { self.is_played_so(line, place) } else { self.is_carried(line, place) }?;
        self.can_happen(line)
    }

    fn is_carried(&self, line: &Line, place: Place) -> Works {
        let Some(thing) = place.thing else { return Err("a keyword's blank is only ever played".into()) };
        if !self.rules.is_carried_only(thing) {
            self.stands(place)?;
        }
        let advice = "as it stands it holds all the time, played or not; speak of `this`, or add a time, such as \
                      `for 2 turns`, or else write `always`";
        let is_a_trap = line.is_tacitly_permanent && !place.windows.is_empty() && !self.rules.is_card(thing);
        ensure(!is_a_trap, || advice.into())
    }

    /// Whether the thing is played, and comes to the line's moment when it is.
    fn is_played_so(&self, line: &Line, place: Place) -> Works {
        let (rules, terms) = (self.rules, &self.rules.terms);
        if place.thing.is_some_and(|thing| rules.is_carried_only(thing)) || !self.is_played(place) {
            let advice = "this is never played, so say when: `at the start of your turn, ...`, `when you are hit, ...`";
            return Err(advice.into());
        }
        let comes = |cues: &mut dyn Iterator<Item = &Cue>| {
            let comes = |cue: &Cue| {
                self.hears(cue.event, place)?;
                let test = cue.test.as_ref().filter(|test| !test.holds_for(place.uses));
                test.map_or(Ok(()), |test| Err(format!("it works only on what is {}", test.text)))
            };
            cues.map(comes).reduce(|first, next| next.or(first)).unwrap_or(Ok(()))
        };
        let is_an_attack = terms.attack.as_ref().is_none_or(|tags| tags.holds_for(place.uses));
        match line.when.moment {
            Moment::Event(event) => self.hears(event, place),
            Moment::Lands => comes(&mut terms.lands.iter()),
            Moment::Misses => comes(&mut terms.over.iter()),
            Moment::Bonus(value) => {
                self.meets(rules.values[value].thing, place)?;
                comes(&mut terms.bonuses.iter().filter(|it| it.0 == value).map(|it| &it.1))
            }
            Moment::Answered | Moment::Answerable => {
                ensure(is_an_attack, || "only an attack is defended against".into())
            }
            Moment::Hit | Moment::Incoming | Moment::Falls => {
                let own = place.thing.iter().flat_map(|&thing| &rules[thing].lines);
                let lines = place.uses.iter().flat_map(|used| &used.lines).chain(own);
                let deals = lines.flat_map(|it| it.all_effects()).any(|effect| matches!(effect, Effect::Damage(..)));
                let has_damage =
                    place.uses.iter().flat_map(|used| &used.modifiers).any(|it| Some(it.value) == terms.damage);
                ensure(is_an_attack || deals || has_damage, || "this move deals no damage".into())
            }
            Moment::Priced => Ok(()),
            Moment::Gate if line.limit.is_none() && line.price.is_empty() => Ok(()),
            Moment::Played if line.all_effects().any(|it| matches!(it, Effect::Guard(_))) && !self.answers(place) => {
                Err("only a defence has a hit to soften; add a time, such as `until your next turn`".into())
            }
            _ => comes(&mut terms.cues()),
        }
    }

    fn answers(&self, place: Place) -> bool {
        let never =
            |&window| matches!(self.rules.core_field(window, "answers").map(|it| &it.value), Some(Value::Flag(false)));
        !place.windows.iter().all(never)
    }

    /// What does not depend on where it is written.
    fn can_happen(&self, line: &Line) -> Works {
        let rules = self.rules;
        let has_defences = || self.answers(Place { thing: None, uses: &[], windows: rules.all("window") });
        let needs_a_defence = matches!(line.when.moment, Moment::Answered | Moment::Answerable)
            || line.when.filter.contains(&vec![(Term::Defence, true)]);
        ensure(!needs_a_defence || has_defences(), || "in this game no move is played in answer to another".into())?;
        self.can_pass(&line.when.filter)?;
        match line.when.moment {
            Moment::Event(event) => self.is_raised(event)?,
            Moment::RunsOut(status) => self.can_run_out(status)?,
            Moment::Bonus(value) if line.when.part == Part::Doer => {
                rules.terms.bonuses.iter().filter(|it| it.0 == value).try_for_each(|it| self.is_raised(it.1.event))?;
            }
            _ => {}
        }
        line.price.iter().try_for_each(|toll| match toll {
            &Toll::Tally(tally, Amount::Number(price)) if price > self.range(tally)[1] => {
                Err(self.never_has(tally, price))
            }
            _ => Ok(()),
        })?;
        line.condition.iter().filter(|_| line.otherwise.is_empty()).try_for_each(|test| self.can_hold(test))?;
        line.all_effects().try_for_each(|effect| self.changes_something(effect))
    }

    fn can_pass(&self, filter: &Filter) -> Works {
        let is_ruled_out = |(term, wanted): &(Term, bool)| {
            filter.contains(&vec![(term.clone(), !wanted)])
                || ((term, *wanted) == (&Term::Attack, true) && filter.contains(&vec![(Term::Defence, true)]))
        };
        ensure(!filter.iter().any(|group| group.iter().all(is_ruled_out)), || "no move is all of these at once".into())
    }

    fn can_run_out(&self, status: usize) -> Works {
        let (rules, def) = (self.rules, &self.rules.statuses[status]);
        let times_it = |effect: &Effect| match effect {
            Effect::Change { tally, lasting: Some(lasting), .. } => {
                *tally == Tally::Status(status) && !matches!(lasting, Lasting::Match)
            }
            _ => false,
        };
        let is_timed = || rules.ids().any(|id| rules[id].all_lines().flat_map(|line| line.all_effects()).any(times_it));
        let advice = || format!("{} never runs out; give it a `lasts`", rules.name(def.thing));
        ensure(def.lasts.is_some() || self.is_named(def.thing) || is_timed(), advice)
    }

    /// The least and the most that anyone can have.
    fn range(&self, tally: Tally) -> [i64; 2] {
        let fixed = |bound, otherwise| if let Some(Bound::Number(number)) = bound { number } else { otherwise };
        match tally {
            Tally::Value(value) => {
                [fixed(self.rules.values[value].min, i64::MIN), fixed(self.rules.values[value].max, i64::MAX)]
            }
            Tally::Status(status) => [0, if self.rules.statuses[status].stacks { i64::MAX } else { 1 }],
        }
    }

    fn never_has(&self, tally: Tally, number: i64) -> String {
        let (name, [least, most]) = (self.rules.tally_name(tally), self.range(tally));
        match tally {
            Tally::Status(_) if most == 1 && number >= 1 => {
                format!("nobody has more than one {name}, unless it has `stacks: yes`")
            }
            _ if number >= most => format!("nobody has more than {most} {name}"),
            _ => format!("nobody has less than {least} {name}"),
        }
    }

    fn can_hold(&self, test: &Test) -> Works {
        match test {
            &Test::Compare(Amount::Of(who, tally), [less, equal, more], Amount::Number(number)) => {
                let [least, most] = self.range(tally);
                let is_possible =
                    (less && least < number) || (equal && (least..=most).contains(&number)) || (more && most > number);
                ensure(is_possible || who.is_several(), || self.never_has(tally, number))
            }
            Test::Move(filter) | Test::LastMove(_, filter) => self.can_pass(filter),
            Test::For(_, test) => self.can_hold(test),
            Test::All(tests) => tests.iter().try_for_each(|test| self.can_hold(test)),
            Test::Any(tests) => tests.iter().map(|test| self.can_hold(test)).reduce(Result::or).unwrap_or(Ok(())),
            _ => Ok(()),
        }
    }

    fn changes_something(&self, effect: &Effect) -> Works {
        let amount = match effect {
            Effect::Change { change: Change::To, .. } => return Ok(()),
            &Effect::Change {
                tally: tally @ Tally::Status(_),
                change: Change::Up,
                amount: Amount::Number(stacks @ 2..),
                ..
            } if self.range(tally)[1] == 1 => {
                return Err(self.never_has(tally, stacks));
            }
            Effect::Grant { line, amount, .. } => {
                let is_counted =
                    matches!(line.effects[..], [Effect::Modify(..)] | [Effect::Boost(_, Adjustment::Add(_))]);
                return ensure(!is_counted || !is_zero(amount), zero).and_then(|()| self.can_happen(line));
            }
            Effect::Change { amount, .. }
            | Effect::Damage(_, amount)
            | Effect::Steal(_, _, amount)
            | Effect::Draw { count: amount, .. }
            | Effect::MoveCards { count: amount, .. }
            | Effect::Cards(_, CardEffect::Search { count: amount, .. } | CardEffect::Create { count: amount, .. })
            | Effect::Cards(_, CardEffect::Show { top: Some(amount), .. })
            | Effect::Modify(_, amount)
            | Effect::Boost(_, Adjustment::Add(amount))
            | Effect::Guard(Adjustment::Add(amount)) => amount,
            _ => return Ok(()),
        };
        ensure(!is_zero(amount), zero)
    }
}

fn is_zero(amount: &Amount) -> bool {
    matches!(amount, Amount::Number(0))
}

fn zero() -> String {
    "its amount is 0".into()
}

fn ensure(works: bool, advice: impl FnOnce() -> String) -> Works {
    if works { Ok(()) } else { Err(advice()) }
}
