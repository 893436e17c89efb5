//! What a line's words stand for in a position: its fighters, its amounts and its tests.

use std::rc::Rc;

use smallvec::SmallVec;

use super::{Pile, Seat, State};
use crate::dice::Die;
use crate::ruleset::{Amount, CardSort, Filter, Holder, Tally, Term, Test, ThingId, Use, Value, Who, Whose};
use crate::text::Problem;

/// Says which side of a die comes up.
pub type Roll<'a> = &'a mut dyn FnMut(Die) -> Result<u32, Problem>;

/// Who is who, for one line at one moment.
#[derive(Clone, Copy)]
pub struct Cast {
    pub me: Seat,
    /// The other fighter in whatever is happening, if there is one.
    pub other: Option<Seat>,
    /// The fighter that an effect or a test has come to.
    pub each: Seat,
    pub that_much: i64,
    pub granted: i64,
}

/// A move as it is being played, or as it is written.
#[derive(Clone, Copy)]
pub struct Move<'a> {
    pub thing: ThingId,
    pub actor: Seat,
    pub target: Seat,
    pub uses: &'a [Rc<Use>],
    /// Its present part, if it is being played.
    pub part: Option<usize>,
    pub values: &'a [i64],
    pub is_defence: bool,
    /// Whether it has got as far as being paid for.
    pub is_played: bool,
    pub dealt: i64,
}

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub state: &'a State,
    pub cast: Cast,
    pub played: Option<Move<'a>>,
}

impl Cast {
    pub fn of(me: Seat) -> Self {
        Self { me, other: None, each: me, that_much: 0, granted: 0 }
    }
}

impl State {
    pub fn tally(&self, seat: Seat, tally: Tally) -> i64 {
        match tally {
            Tally::Value(value) => self.value(seat, value),
            Tally::Status(status) => self.stacks(seat, status),
        }
    }

    /// Whether a line of `me` that hears `whose` moments hears those of `other`.
    pub fn is_among(&self, other: Seat, whose: Whose, me: Seat) -> bool {
        match whose {
            Whose::This | Whose::You => other == me,
            Whose::Foe => self.are_foes(me, other),
            Whose::Ally => other != me && !self.are_foes(me, other),
            Whose::Team => !self.are_foes(me, other),
            Whose::Anyone => true,
        }
    }

    pub fn passes(&self, played: Option<Move>, filter: &Filter) -> bool {
        let Some(played) = played else { return filter.is_empty() };
        filter.iter().all(|group| group.iter().any(|(term, wanted)| self.is(played, term) == *wanted))
    }

    fn is(&self, played: Move, term: &Term) -> bool {
        let rules = &self.rules;
        let is_current = |used: &Use| used.part.zip(played.part).is_none_or(|(own, now)| own == now);
        let has = |keyword: ThingId| played.uses.iter().any(|used| used.keyword == keyword && is_current(used));
        match term {
            Term::Any => true,
            Term::Attack => !played.is_defence && rules.terms.attack.as_ref().is_none_or(|tags| tags.holds(has)),
            Term::Defence => played.is_defence,
            Term::Keyword(keyword) => has(*keyword),
            Term::Kind(kind) => rules[played.thing].kind == *kind,
            Term::Named(things) => {
                let mut fields = rules[played.thing].fields.iter().flatten();
                things.contains(&played.thing)
                    || fields.any(|entry| matches!(entry.value, Value::Thing(named) if things.contains(&named)))
            }
            Term::Value(value) => played.values.get(rules.values[*value].slot).is_some_and(|&it| it > 0),
        }
    }
}

impl Scene<'_> {
    pub fn about(self, each: Seat) -> Self {
        Self { cast: Cast { each, ..self.cast }, ..self }
    }

    /// For `a foe` and the like, all whom it could be.
    pub fn fighters(&self, who: Who) -> SmallVec<[Seat; 4]> {
        let (state, Cast { me, other, each, .. }) = (self.state, self.cast);
        let foe = || other.filter(|&other| state.are_foes(me, other)).unwrap_or_else(|| state.foe(me));
        let one = match who {
            Who::You => me,
            Who::Each => each,
            Who::Foe => foe(),
            Who::Them if each != me => each,
            Who::Them => other.unwrap_or_else(foe),
            Who::Target => self.played.map_or(me, |played| played.target),
            Who::Attacker => self.played.map_or_else(foe, |it| if it.is_defence { it.target } else { it.actor }),
            several => {
                let is_meant = |&seat: &Seat| !state.is_out(seat) && state.is_among(seat, several.whose(), me);
                return state.fighters().filter(is_meant).collect();
            }
        };
        SmallVec::from_slice(&[one])
    }

    pub fn amount(&self, amount: &Amount, die: Roll) -> Result<i64, Problem> {
        let (state, rules) = (self.state, &self.state.rules);
        let sum =
            |who: Who, of: &dyn Fn(Seat) -> i64| self.fighters(who).into_iter().map(of).fold(0, i64::saturating_add);
        Ok(match *amount {
            Amount::Number(number) => number,
            Amount::Dice(ref dice) => dice.roll(&mut |rolled| die(rolled))?,
            Amount::Of(who, tally) => sum(who, &|seat| state.tally(seat, tally)),
            Amount::Most(who, value) => sum(who, &|seat| state.bound(seat, rules.values[value].max).unwrap_or(0)),
            Amount::Cards { who, zone, sort } => sum(who, &|seat| state.count(Pile { seat, zone }, sort)),
            Amount::Statuses(who) => {
                sum(who, &|seat| state.statuses(seat).filter(|&it| state.bearer(seat, it) == seat).count() as i64)
            }
            Amount::Fighters(who) => self.fighters(who).len() as i64,
            Amount::OfMove(value) => {
                self.played.and_then(|it| it.values.get(rules.values[value].slot).copied()).unwrap_or(0)
            }
            Amount::Field(ref places) => {
                let thing = self.played.map(|played| &rules[played.thing]);
                match thing.and_then(|thing| thing.fields[places[thing.kind]?].first()).map(|entry| &entry.value) {
                    Some(Value::Number(number)) => *number,
                    _ => 0,
                }
            }
            Amount::ThatMuch => self.cast.that_much,
            Amount::Dealt => {
                self.played.map(|it| it.dealt).filter(|_| self.cast.that_much == 0).unwrap_or(self.cast.that_much)
            }
            Amount::Lately { who, deed, is_this_turn } => sum(who, &|seat| state.lately(seat, deed, is_this_turn)),
            Amount::Turn => state.turn.into(),
            Amount::Granted => self.cast.granted,
            Amount::Sum(operator, ref sides) => {
                operator.apply(self.amount(&sides[0], die)?, self.amount(&sides[1], die)?)
            }
        })
    }

    pub fn holds(&self, test: &Test, die: Roll) -> Result<bool, Problem> {
        let state = self.state;
        // Each stops at the first answer that settles it, so that no die is rolled in vain.
        let mut some_is = |wanted: bool, cases: &mut dyn Iterator<Item = (Scene, &Test)>| {
            for (scene, test) in cases {
                if scene.holds(test, die)? == wanted {
                    return Ok(true);
                }
            }
            Ok::<_, Problem>(false)
        };
        Ok(match test {
            Test::Compare(left, accepts, right) => {
                accepts[(self.amount(left, die)?.cmp(&self.amount(right, die)?) as isize + 1) as usize]
            }
            Test::Move(filter) => state.passes(self.played, filter),
            Test::LastMove(who, filter) => {
                self.fighters(*who).into_iter().any(|seat| state.passes(state.last_move(seat, self.played), filter))
            }
            Test::TurnOf(who) => state.active.is_some_and(|active| self.fighters(*who).contains(&active)),
            Test::For(who, test) => {
                let is_enough = who.is_a_choice();
                let mut cases = self.fighters(*who).into_iter().map(|seat| (self.about(seat), &**test));
                some_is(is_enough, &mut cases)? == is_enough
            }
            Test::Not(test) => !self.holds(test, die)?,
            Test::All(tests) => !some_is(false, &mut tests.iter().map(|test| (*self, test)))?,
            Test::Any(tests) => some_is(true, &mut tests.iter().map(|test| (*self, test)))?,
        })
    }
}

impl State {
    /// How many cards of a sort a pile holds.
    pub fn count(&self, pile: Pile, sort: CardSort) -> i64 {
        match sort {
            CardSort::Any => self.size(pile).into(),
            CardSort::Suit(suit) => self.suits_in(pile).count(suit).into(),
            _ => self.of_sort(pile, sort).count() as i64,
        }
    }

    pub fn is_shared(&self, tally: Tally) -> bool {
        match tally {
            Tally::Value(value) => self.rules.values[value].holder == Holder::Match,
            Tally::Status(status) => self.rules.statuses[status].shared,
        }
    }

    /// The move before the one that they are playing, if they are playing one.
    fn last_move(&self, actor: Seat, now: Option<Move>) -> Option<Move<'_>> {
        let is_noted = now.is_some_and(|now| now.actor == actor && now.is_played && !now.is_defence);
        let thing = self.ledger.last_moves.iter().rev().filter(|it| it.seat == actor).nth(is_noted.into())?.thing;
        let (uses, target) = (&self.rules[thing].uses, self.foe(actor));
        Some(Move { thing, actor, target, uses, part: None, values: &[], is_defence: false, is_played: true, dealt: 0 })
    }
}
