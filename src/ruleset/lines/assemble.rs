//! Puts a sentence's parts together as lines, and refuses the combinations that could do nothing.

use std::rc::Rc;

use super::line::{Adjustment, Change, Effect, Lasting, Line, Moment, Part, Toll, Trigger};
use super::operands::{Amount, Tally, Term, Test, Who, Whose};
use super::reader::Needs;
use super::said::{Said, Sentence, Standing};
use super::sentence::cover;
use crate::dice::mix;
use crate::ruleset::{Ruleset, ThingId};
use crate::text::{Problem, Span};

pub struct Assembly<'a> {
    pub rules: &'a Ruleset,
    pub text: &'a Span,
    pub origin: &'a Span,
    pub key: u64,
    pub needs: Needs,
    pub is_on_a_defence: bool,
}

impl Assembly<'_> {
    /// Each `when` has lines of its own. They have the same keys, and so share any limit.
    pub fn lines(&mut self, mut sentence: Sentence) -> Result<Vec<Line>, Problem> {
        let (key, mut lines) = (self.key, Vec::new());
        for other in std::mem::take(&mut sentence.or_when) {
            lines.extend(self.lines_for_one_trigger(Sentence { when: Some(other), ..sentence.clone() })?);
            self.key = key;
        }
        let others = lines.len();
        lines.extend(self.lines_for_one_trigger(sentence)?);
        lines[..others].iter_mut().for_each(|line| line.worth = 0);
        Ok(lines)
    }

    fn lines_for_one_trigger(&mut self, mut sentence: Sentence) -> Result<Vec<Line>, Problem> {
        let mut lines = Vec::from_iter(self.gate(&mut sentence)?);
        if sentence.said.is_empty() {
            let is_whole = !lines.is_empty() && sentence.tests.is_empty() && sentence.when.is_none();
            let help = "add an effect, such as `gain 1 Meter`; to keep a move off the menu, write `only if`";
            return if is_whole { Ok(lines) } else { Err(self.fault("this rule does not say what happens", help)) };
        }
        sentence.tests.append(&mut sentence.requirements);
        if sentence.lasting.take().is_some_and(|lasting| !cover(&mut sentence.said, &lasting)) {
            return Err(self.fault("nothing in this rule can last", "take out the time"));
        }
        self.fit_to_the_hit(&mut sentence)?;
        let heard_for = sentence.heard_for.take();
        for part in self.by_moment(sentence) {
            let line = self.line(part)?;
            lines.push(match heard_for.clone() {
                Some((lasting, is_once)) => {
                    let grant =
                        Effect::Grant { who: Who::You, line: line.into(), amount: Amount::Number(0), lasting, is_once };
                    Line { effects: vec![grant], ..self.blank(Trigger::this(Moment::Lands)) }
                }
                None => line,
            });
        }
        for line in &mut lines {
            self.check_terms(line)?;
            line.worth = self.rules.worth_of(line);
        }
        Ok(lines)
    }

    pub fn blank(&mut self, when: Trigger) -> Line {
        self.key = mix(self.key, 1);
        Line {
            text: self.text.clone(),
            origin: self.origin.clone(),
            key: self.key,
            when,
            condition: None,
            limit: None,
            price: Vec::new(),
            is_optional: false,
            effects: Vec::new(),
            otherwise: Vec::new(),
            is_tacitly_permanent: false,
            recalls: self.needs.history,
            counts: self.needs.counts,
            worth: 0,
        }
    }

    /// Takes out what decides whether the move can be played at all.
    fn gate(&mut self, sentence: &mut Sentence) -> Result<Option<Line>, Problem> {
        let is_just_played = sentence.when.as_ref().is_none_or(|when| *when == Trigger::this(Moment::Played));
        let is_a_choice = sentence.is_optional || (sentence.otherwise.is_some() && !sentence.price.is_empty());
        let is_the_move = (is_just_played || sentence.heard_for.is_some())
            && !is_a_choice
            && sentence.said.iter().all(|said| !is_untimed(said));
        let mut gate = Line { price: std::mem::take(&mut sentence.cost), ..self.blank(Trigger::this(Moment::Gate)) };
        if !gate.price.is_empty() && (!sentence.tests.is_empty() || !is_just_played) {
            return Err(
                self.fault("a cost has no `if` or `when`", "to pay for an effect, write `spend 2 Meter to ...`")
            );
        }
        if is_the_move {
            gate.condition = all(std::mem::take(&mut sentence.requirements));
            if sentence.tests.is_empty() || sentence.said.is_empty() {
                gate.limit = sentence.limit.take();
                // `that much` may be the price, which must then be paid beside the effect.
                if !self.needs.refers_back {
                    gate.price.append(&mut sentence.price);
                }
            }
            sentence.when.take_if(|_| is_just_played && sentence.said.is_empty());
        }
        if gate.price.iter().any(|toll| matches!(toll, Toll::Cards(_))) {
            return Err(
                self.fault("a move's own cards belong in its `cost`", "for a choice, write `you may pay ... to ...`")
            );
        }
        let is_lucky = |toll: &Toll| matches!(toll, Toll::Tally(_, amount) | Toll::Discard { count: amount, .. } if amount.has_dice());
        if gate.condition.as_ref().is_some_and(Test::has_dice) || gate.price.iter().any(is_lucky) {
            return Err(self.fault("whether a move can be played cannot depend on luck", "write `if`, or a fixed cost"));
        }
        gate.worth = self.rules.worth_of(&gate);
        let is_needed = gate.condition.is_some() || gate.limit.is_some() || !gate.price.is_empty();
        if is_needed {
            self.check_terms(&gate)?;
        }
        Ok(is_needed.then_some(gate))
    }

    /// On a defence, `you take 2 less damage` is of the hit that it answers. `instead` takes the place of damage.
    fn fit_to_the_hit(&self, sentence: &mut Sentence) -> Result<(), Problem> {
        for said in sentence
            .said
            .iter_mut()
            .filter(|_| self.is_on_a_defence && sentence.when.is_none() && !sentence.says_always)
        {
            if let Said::Standing(standing @ Standing { who: Who::You, effect: Effect::Guard(_), .. }) = said
                && !standing.is_timed()
                && standing.when.filter.is_empty()
            {
                *said = Said::Now(standing.effect.clone());
            }
        }
        let changes_it = |said: &Said| matches!(said, Said::Now(Effect::Guard(_) | Effect::Cancel)) || is_untimed(said);
        match sentence.when.as_ref().map(|when| when.moment).filter(|_| sentence.says_instead) {
            Some(Moment::Incoming | Moment::Hit | Moment::Hurt | Moment::Gains(_))
                if !sentence.said.iter().any(changes_it) =>
            {
                let end = sentence.otherwise.unwrap_or(sentence.said.len());
                sentence.said.insert(end, Said::Now(Effect::Cancel));
                sentence.otherwise = sentence.otherwise.map(|at| at + 1);
            }
            Some(Moment::Incoming | Moment::Hit | Moment::Hurt | Moment::Falls) => {}
            _ if sentence.says_instead => {
                return Err(self.fault("instead of what?", "write `if ..., one thing, otherwise the other`"));
            }
            _ => {}
        }
        Ok(())
    }

    /// With no `when`, each effect has its own natural moment. What is decided once must have only one.
    fn by_moment(&self, mut sentence: Sentence) -> Vec<Sentence> {
        if sentence.when.is_some() || sentence.is_decided_once() {
            return vec![sentence];
        }
        let (standing, at_once): (Vec<_>, Vec<_>) =
            std::mem::take(&mut sentence.said).into_iter().partition(is_untimed);
        let groups = standing.into_iter().map(|said| vec![said]).chain((!at_once.is_empty()).then_some(at_once));
        let part = |said| Sentence {
            said,
            tests: sentence.tests.clone(),
            says_always: sentence.says_always,
            ..Sentence::default()
        };
        groups.map(part).collect()
    }

    fn line(&mut self, sentence: Sentence) -> Result<Line, Problem> {
        let standing = sentence.said.iter().find_map(|said| match said {
            Said::Standing(standing) if !standing.is_timed() => Some(standing.when.clone()),
            _ => None,
        });
        let meets_the_hit = |said: &Said| matches!(said, Said::Now(Effect::Cancel | Effect::Guard(_)));
        let natural = match () {
            () if sentence.said.iter().any(meets_the_hit) => Moment::Played,
            () if self.needs.a_number => Moment::Hit,
            () => Moment::Lands,
        };
        let mut when = sentence.when.or(standing).unwrap_or_else(|| Trigger::this(natural));
        let effects = sentence.said.into_iter().map(|said| self.effect(said, &mut when));
        let mut effects = effects.collect::<Result<Vec<_>, _>>()?;
        let is_tacitly_permanent = !sentence.says_always && when.whose != Whose::This;
        let line = Line {
            otherwise: effects.split_off(sentence.otherwise.unwrap_or(effects.len())),
            effects,
            condition: all(sentence.tests),
            limit: sentence.limit,
            price: sentence.price,
            is_optional: sentence.is_optional,
            is_tacitly_permanent,
            ..self.blank(when)
        };
        self.check_needs(&line).map(|()| line)
    }

    /// One effect of a line. An effect on a hit moves the line to where the hit can still be changed.
    fn effect(&mut self, said: Said, when: &mut Trigger) -> Result<Effect, Problem> {
        let effect = match said {
            Said::Now(Effect::Change { lasting: Some(Lasting::UntilTurnOf(_)), .. }) => {
                let help = "write `for 1 turn`, or give the status the rule `at the start of your turn, this ends`";
                return Err(self.fault("a status runs out as a turn ends, and not as one begins", help));
            }
            Said::Now(effect) => effect,
            Said::Standing(standing) if standing.is_timed() => return self.grant(standing),
            Said::Standing(standing) if standing.when == *when => return Ok(standing.effect),
            Said::Standing(Standing { who, effect: Effect::Modify(value, amount), .. })
                if !when.moment.is_constant() =>
            {
                Effect::Change { who, tally: Tally::Value(value), change: Change::Up, amount, lasting: None }
            }
            Said::Standing(Standing { when: own, effect, .. }) => {
                let is_of_this_hit =
                    own.whose == Whose::This || own.filter.iter().flatten().all(|it| it.0 == Term::Any);
                match effect {
                    Effect::Cancel
                        if own.whose == Whose::This && when.part == Part::Doer && when.moment == Moment::Played =>
                    {
                        when.moment = own.moment;
                        return Ok(effect);
                    }
                    Effect::Boost(..) | Effect::Guard(_) | Effect::Keywords(_) if is_of_this_hit => effect,
                    _ => return Err(self.fault("for how long?", "add a time, such as `for 2 turns` or `this turn`")),
                }
            }
        };
        let is_defending =
            when.whose == Whose::This || when.filter.iter().flatten().any(|it| *it == (Term::Defence, true));
        let is_damage = |value: Option<usize>| value == self.rules.terms.damage;
        let moment = match (&effect, when.moment) {
            (Effect::Boost(None, _), Moment::Played) => Moment::Incoming,
            (Effect::Boost(Some(value), _), Moment::Played) => Moment::Bonus(*value),
            (Effect::Boost(Some(_), _), Moment::Bonus(_) | Moment::Answered | Moment::Event(_)) => when.moment,
            (Effect::Boost(value, _), Moment::Lands | Moment::Hit | Moment::Incoming) if is_damage(*value) => {
                Moment::Incoming
            }
            (Effect::Guard(_), Moment::Played) if is_defending && self.rules.terms.damage.is_some() => Moment::Played,
            (Effect::Guard(_), Moment::Played | Moment::Hit | Moment::Hurt | Moment::Incoming) => Moment::Incoming,
            (Effect::Cancel, Moment::Hit | Moment::Hurt | Moment::Incoming) => Moment::Incoming,
            (Effect::Cancel, Moment::Gains(tally) | Moment::AboutToGain(tally)) => Moment::AboutToGain(tally),
            (
                Effect::Cancel | Effect::Keywords(_),
                Moment::Played | Moment::Answered | Moment::Bonus(_) | Moment::Event(_),
            ) => when.moment,
            (Effect::Boost(..) | Effect::Guard(_) | Effect::Cancel | Effect::Keywords(_), _) => {
                let help = "say `when you attack` or `when you would take damage`, or speak of `your next attack`";
                return Err(self.fault("at that moment there is no move or hit left to change", help));
            }
            _ => return Ok(effect),
        };
        self.needs.a_move |= matches!(moment, Moment::Event(_));
        if moment == Moment::Incoming && !matches!(when.moment, Moment::Hurt | Moment::Incoming) {
            when.filter.extend(Term::Any.alone());
        }
        when.moment = moment;
        Ok(effect)
    }

    /// Its amount is worked out as it begins, and by whoever gives it.
    fn grant(&mut self, Standing { who, when, mut effect, lasting, is_once, .. }: Standing) -> Result<Effect, Problem> {
        if is_once && when.part == Part::Target && when.moment.is_constant() {
            return Err(self.fault("this cannot be for only the next move", "give it a time, such as `this turn`"));
        }
        let amount = match &mut effect {
            Effect::Modify(_, amount)
            | Effect::Boost(_, Adjustment::Add(amount))
            | Effect::Guard(Adjustment::Add(amount)) => std::mem::replace(amount, Amount::Granted),
            _ => Amount::Number(0),
        };
        let line = Rc::new(Line { effects: vec![effect], ..self.blank(Trigger { whose: Whose::You, ..when }) });
        Ok(Effect::Grant { who, line, amount, lasting: lasting.unwrap_or(Lasting::Match), is_once })
    }

    /// Whether the moment has all that the words depend on.
    fn check_needs(&self, line: &Line) -> Result<(), Problem> {
        let (moment, needs) = (line.when.moment, self.needs);
        let is_of_actions = |event: usize| self.rules.text(self.event(event), "subject") == Some("action");
        let (has_a_move, has_a_number) = match moment {
            Moment::Event(event) => (is_of_actions(event), self.rules.events[event].gives.len() > 1),
            Moment::Draws
            | Moment::Discards
            | Moment::Gains(_)
            | Moment::Loses(_)
            | Moment::AboutToGain(_)
            | Moment::RunsOut(_) => (false, true),
            Moment::Always => (false, false),
            Moment::Lands | Moment::Hit | Moment::Hurt | Moment::Incoming | Moment::Falls => (true, true),
            _ => (true, false),
        };
        let is_decided = line.limit.is_some() || line.is_optional || !line.price.is_empty();
        let acts = |effect: &Effect| !matches!(effect, Effect::Cancel | Effect::Modify(..) | Effect::Reprice { .. });
        let (message, help) = if moment.is_constant() && (is_decided || needs.chance || line.all_effects().any(acts)) {
            (
                "this holds all the time, so it cannot be rolled for, paid for or limited",
                "give it a time, such as `for 1 turn`",
            )
        } else if moment == Moment::Always && needs.cards {
            (
                "a standing bonus cannot depend on cards",
                "write `at the start of your turn`, and make it last `this turn`",
            )
        } else if needs.a_move && !has_a_move {
            (
                "at that moment there is no move, and so no target or attacker",
                "say `you` or `the foe`, or choose another moment",
            )
        } else if needs.a_number && !has_a_number {
            (
                "at that moment there is no amount for this to stand for",
                "say `when this deals damage`, or `when you are hit`",
            )
        } else {
            return Ok(());
        };
        Err(self.fault(message, help))
    }

    fn event(&self, event: usize) -> ThingId {
        self.rules.all("event")[event]
    }

    /// Whether the system has said when the line's moments are.
    fn check_terms(&self, line: &Line) -> Result<(), Problem> {
        line.granted().try_for_each(|granted| self.check_terms(granted))?;
        let terms = &self.rules.terms;
        let is_paid = line.limit.is_some() || !line.price.is_empty();
        let (field, when) = match line.when.moment {
            Moment::Lands if terms.lands.is_empty() => ("lands", "lands"),
            Moment::Misses if terms.over.is_empty() => ("over", "misses"),
            Moment::Gate if is_paid && terms.cues().next().is_none() => ("played", "is played"),
            Moment::Played | Moment::Answered if terms.cues().next().is_none() => ("played", "is played"),
            _ => return Ok(()),
        };
        let help = format!("name the event in the system's terms: `terms \"Name\" {{ {field}: EVENT }}`");
        Err(self.fault(&format!("this game does not say when a move {when}"), &help))
    }

    fn fault(&self, message: &str, help: &str) -> Problem {
        Problem::new(message).at(self.text, "in this rule").help(help)
    }
}

/// Whether it holds for as long as its thing is there.
fn is_untimed(said: &Said) -> bool {
    matches!(said, Said::Standing(standing) if !standing.is_timed())
}

fn all(tests: Vec<Test>) -> Option<Test> {
    (!tests.is_empty()).then_some(Test::All(tests))
}
