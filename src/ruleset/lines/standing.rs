//! What holds rather than happens: bonuses, armour, immunities and bans.

use super::line::{Adjustment, Change, Effect, Lasting, Moment, Part, Toll, Trigger};
use super::operands::{Amount, Filter, Tally, Term, Who};
use super::reader::{Hope, Reader};
use super::said::{Said, Standing};
use crate::ruleset::Cost;
use crate::text::Problems;

const LONGEST_KEYWORDS: usize = 8;

impl Reader<'_> {
    /// `this does 2 more damage`, `your next Kick gains Stun`, `attacks against you get -2 Roll`
    pub fn effect_on_moves(&mut self) -> Option<Said> {
        if let Some(status) =
            self.attempt(|it| it.own_status().filter(|_| (it.this() || it.eat("it")) && it.eat("ends")))
        {
            let (tally, change) = (Tally::Status(status), Change::Down);
            return Some(Said::Now(Effect::Change {
                who: Who::You,
                tally,
                change,
                amount: Amount::ALL,
                lasting: None,
            }));
        }
        // With no subject it is this move's, unless `gain Stun` would then lose its plain meaning.
        let mut said = self.attempt(Self::moves).or_else(|| self.sees("cannot|does|deals|costs").then(of_this_move))?;
        (said.when.moment, said.effect) = if self.eat("cannot|cant be defended|blocked|answered [against]") {
            (Moment::Answerable, Effect::Cancel)
        } else if self.eat("cost*") {
            (Moment::Priced, self.repricing()?)
        } else if self.eat("does|do|deal*") {
            let adjustment = self.adjustment()?;
            self.damage_bonus(adjustment)
        } else {
            self.attempt(Self::move_bonus).or_else(|| Some((Moment::Played, self.more_keywords()?)))?
        };
        if said.when.moment == Moment::Incoming && said.when.filter.is_empty() {
            said.when.filter = Term::Any.alone();
        }
        Some(Said::Standing(said))
    }

    /// The moves that a sentence is about. What it says of them is still to be filled in.
    fn moves(&mut self) -> Option<Standing> {
        if self.this() || self.eat("it") || self.eat("the|that attack|move|hit") {
            return Some(of_this_move());
        }
        let owner = self.whose();
        let (is_once, is_first) = (self.eat("[the] next"), self.eat("[the] first"));
        let filter = self.filter()?;
        let (who, part) = match owner {
            Some(owner) => (owner, Part::Doer),
            None => (self.object("against|on|at")?, Part::Target),
        };
        let limit = is_first.then(|| self.first_of_its_time());
        let lasting = if is_once { self.lasting() } else { None };
        let when = Trigger::new(Moment::Played, who.whose(), part).only(filter);
        Some(Standing { lasting, is_once, limit, ..Standing::new(who, when, Effect::Cancel) })
    }

    /// A system with no value for damage has it changed as it is dealt.
    fn damage_bonus(&self, adjustment: Adjustment) -> (Moment, Effect) {
        let damage = self.rules.terms.damage;
        (damage.map_or(Moment::Incoming, Moment::Bonus), Effect::Boost(damage, adjustment))
    }

    fn move_bonus(&mut self) -> Option<(Moment, Effect)> {
        self.need("get*|gain*|has|have")?;
        if let Some(adjustment) = self.attempt(Self::adjustment) {
            return Some(self.damage_bonus(adjustment));
        }
        let (amount, value) = self.signed(Self::move_value)?;
        if self.rules.terms.bonuses.iter().all(|(listed, _)| *listed != value) {
            let name = self.tally_name(Tally::Value(value)).to_owned();
            let help = format!("say when in the system's `terms`, as in `bonus: {name} at EVENT`");
            return self.refuse(format!("this game does not say when a move's {name} can be changed"), help);
        }
        Some((Moment::Bonus(value), Effect::Boost(Some(value), Adjustment::Add(amount))))
    }

    /// `gains Stun + KD`.
    fn more_keywords(&mut self) -> Option<Effect> {
        let rules = self.rules;
        self.need("[also] gain*|get*|has|have|is|are")?;
        self.hope(Hope::Name("keyword"));
        let is_closed = |text: &str| !text.contains(',') && !text.contains(" and ") && !text.ends_with(" and");
        self.longest(LONGEST_KEYWORDS, |text| {
            let mut problems = Problems::default();
            let is_read = is_closed(text.text()) && !rules.find_keywords(text, true, &mut problems).is_empty();
            (is_read && problems.is_empty() && !text.text().contains(" if ")).then(|| Effect::Keywords(text.clone()))
        })
    }

    /// `2 more damage for each Rage`, `+2 damage`, `double damage`, `at most 3 damage`
    fn adjustment(&mut self) -> Option<Adjustment> {
        let damage = |it: &mut Self| it.need("damage|dam");
        self.attempt(|it| {
            let hundredths = it.eat("no").then_some(0).or_else(|| it.share())?;
            let change = it.one_of(&[("more", 100 + hundredths), ("less", (100 - hundredths).max(0))]);
            damage(it).map(|()| Adjustment::Scale(change.unwrap_or(hundredths)))
        })
        .or_else(|| {
            self.attempt(|it| it.need("at most").and_then(|()| Some(Adjustment::AtMost(it.so_many(damage)?.0))))
        })
        .or_else(|| {
            self.attempt(|it| {
                let more_or_less = |it: &mut Self| {
                    let is_more = it.one_of(&[("more|extra|bonus|additional", true), ("less|fewer", false)])?;
                    (damage(it).is_some() || it.value_follows().is_none()).then_some(is_more)
                };
                let (amount, is_more) = it.so_many(more_or_less)?;
                Some(Adjustment::Add(if is_more { amount } else { amount.negated() }))
            })
        })
        .or_else(|| self.attempt(|it| it.sees("+|-").then(|| Some(Adjustment::Add(it.signed(damage)?.0)))?))
    }

    fn value_follows(&mut self) -> Option<usize> {
        self.value().or_else(|| self.move_value())
    }

    /// `+2 AGI`, `2 less AGI`
    fn signed<T>(&mut self, noun: impl Fn(&mut Self) -> Option<T>) -> Option<(Amount, T)> {
        let sign = self.one_of(&[("+", true), ("-", false)]);
        let (amount, (is_more, noun)) = self.so_many(|it| {
            let is_more = sign.or_else(|| it.one_of(&[("more|extra", true), ("less|fewer", false)]))?;
            it.eat("to [its|your|their]");
            Some((is_more, noun(it)?))
        })?;
        Some((if is_more { amount } else { amount.negated() }, noun))
    }

    /// What holds of a fighter.
    pub fn standing_effect(&mut self, who: Who) -> Option<Said> {
        let said = |moment, part, filter: Filter, effect| {
            Said::standing(who, Trigger::new(moment, who.whose(), part).only(filter), effect)
        };
        if self.eat("is|are|am|become* immune to") {
            return self.immunity(who);
        }
        if self.eat("skip*|lose*|miss|misses a|your|their [next] turn") {
            let when = Trigger::new(Moment::Listed, who.whose(), Part::Doer).only(vec![vec![(Term::Defence, false)]]);
            let lasting = Some(Lasting::Turns(Amount::Number(1), Who::Each));
            return Some(Said::Standing(Standing { lasting, ..Standing::new(who, when, Effect::Cancel) }));
        }
        if self.eat("cannot|cant") || self.eat("can|may not") {
            return self.ban(who);
        }
        if self.eat("can|may only play|use") {
            let allowed = self.filter()?.into_iter().flatten().map(|(term, is_wanted)| vec![(term, !is_wanted)]);
            return Some(said(Moment::Listed, Part::Doer, allowed.collect(), Effect::Cancel));
        }
        if self.eat("take*") {
            let effect = Effect::Guard(self.adjustment()?);
            let is_once = self.eat("from the next [hit]");
            let filter = if is_once { self.filter().unwrap_or_else(|| Term::Any.alone()) } else { self.source() };
            let when = Trigger::new(Moment::Incoming, who.whose(), Part::Target).only(filter);
            return Some(Said::Standing(Standing { is_once, ..Standing::new(who, when, effect) }));
        }
        if self.eat("deal*|do|does") {
            let adjustment = self.adjustment()?;
            let (moment, effect) = self.damage_bonus(adjustment);
            return Some(said(moment, Part::Doer, [Term::Any.alone(), self.source()].concat(), effect));
        }
        self.need("has|have|get*|gain*")?;
        let (amount, value) = self.signed(Self::value)?;
        Some(said(Moment::Always, Part::Doer, Filter::new(), Effect::Modify(value, amount)))
    }

    /// `from Projectiles`, `with Kicks`
    fn source(&mut self) -> Filter {
        self.attempt(|it| it.need("from|with").and_then(|()| it.filter())).unwrap_or_default()
    }

    /// What follows `immune to`. In a list, a status is not taken for the keyword of its name.
    pub fn immunity(&mut self, who: Who) -> Option<Said> {
        let when = |moment, part| Trigger::new(moment, who.whose(), part);
        if self.eat("[all] damage") {
            let when = when(Moment::Incoming, Part::Target).only(self.source());
            return Some(Said::standing(who, when, Effect::Guard(Adjustment::Scale(0))));
        }
        let when = match self.status() {
            Some(status) => when(Moment::AboutToGain(Tally::Status(status)), Part::Doer),
            None => when(Moment::Reaches, Part::Target).only(self.sort_of_move()?),
        };
        Some(Said::standing(who, when, Effect::Cancel))
    }

    /// `1 more Meter`, `1 card less`, `1F more`
    fn repricing(&mut self) -> Option<Effect> {
        let (rules, ways) = (self.rules, [("more|extra", true), ("less|fewer", false)]);
        let counted = self.so_many(|it| {
            let before = it.one_of(&ways);
            let tally = it.tally();
            (tally.is_some() || it.eat("card*")).then_some((tally, before.or_else(|| it.one_of(&ways))?))
        });
        let (toll, is_more) = match counted {
            Some((amount, (Some(tally), is_more))) => (Toll::Tally(tally, amount), is_more),
            Some((count, (None, is_more))) => (self.in_any_cards(count)?, is_more),
            None => (Toll::Cards(self.longest(2, |text| Cost::read(text, &rules.suits).ok())?), self.one_of(&ways)?),
        };
        Some(Effect::Reprice { toll, is_more })
    }

    /// What follows `cannot`.
    pub fn ban(&mut self, who: Who) -> Option<Said> {
        let verbs = [
            ("attack", (Term::Attack, true)),
            ("defend|block", (Term::Defence, true)),
            ("act", (Term::Defence, false)),
        ];
        let when = |moment| Trigger::new(moment, who.whose(), Part::Doer);
        let when = if let Some(term) = self.one_of(&verbs) {
            when(Moment::Listed).only(vec![vec![term]]).only(self.source())
        } else if self.eat("play|use|cast") {
            when(Moment::Listed).only(self.filter()?)
        } else if self.eat("heal") || self.eat("be healed") {
            when(Moment::AboutToGain(Tally::Value(self.health()?)))
        } else {
            self.need("[gain|be|become]")?;
            when(Moment::AboutToGain(self.tally()?))
        };
        Some(Said::standing(who, when, Effect::Cancel))
    }
}

fn of_this_move() -> Standing {
    Standing::new(Who::You, Trigger::this(Moment::Played), Effect::Cancel)
}
