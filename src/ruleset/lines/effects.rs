//! What happens at once: to values, to statuses and to the match.

use super::line::{Adjustment, Change, Effect, Toll};
use super::operands::{Amount, Tally, Who};
use super::reader::Reader;
use super::said::Said;
use crate::ruleset::Cost;
use crate::text::Literal;

impl Reader<'_> {
    /// One effect. With no subject of its own it has that of the one before, as in `the foe draws 1 and loses 2 Hits`.
    pub fn effect(&mut self, subject: &mut Who) -> Option<Said> {
        let first = self.literals.len();
        let said = self.attempt(Self::effect_on_moves).or_else(|| {
            self.attempt(|it| {
                // `this deals 2 damage` is its player's doing, but `this gains Stun` is not theirs to gain.
                let is_the_move = |it: &mut Self| (it.this() || it.eat("it")) && it.sees(DOINGS_OF_MOVES);
                let named = it.attempt(|it| is_the_move(it).then_some(Who::You)).or_else(|| it.who());
                let who = named.unwrap_or(if it.sees(ORDERS) { Who::You } else { *subject });
                it.eat("[also] [must]");
                let said = it
                    .attempt(|it| it.standing_effect(who))
                    .or_else(|| it.attempt(|it| it.card_effect(who)).map(Said::Now))
                    .or_else(|| it.attempt(|it| it.deed(who)).map(Said::Now))?;
                *subject = who;
                Some(said)
            })
        })?;
        let name = self.name_of(match &said {
            Said::Now(effect) => effect,
            Said::Standing(standing) => &standing.effect,
        });
        self.name_numbers(first, &name);
        self.needs.follows_an_effect |= matches!(said, Said::Now(_));
        Some(said)
    }

    /// What an effect's numbers are called in their addresses.
    fn name_of(&self, effect: &Effect) -> String {
        match *effect {
            Effect::Change { tally, .. } | Effect::Steal(_, tally, _) => self.tally_name(tally),
            Effect::Modify(value, _) | Effect::Boost(Some(value), _) => self.tally_name(Tally::Value(value)),
            Effect::Draw { .. } => "draw",
            Effect::MoveCards { .. } | Effect::Cards(..) => "cards",
            Effect::Guard(_) => "guard",
            Effect::Reprice { .. } => "cost",
            _ => "damage",
        }
        .to_owned()
    }

    fn deed(&mut self, who: Who) -> Option<Effect> {
        type Rest<'a> = fn(&mut Reader<'a>, Who) -> Option<Effect>;
        let verbs: [(&str, Rest); 19] = [
            ("gain*|get*|regain*|recover*|restore* [back]", Self::gaining),
            ("lose*|spend*|pay*", Self::losing),
            ("heal*", Self::healing),
            ("take*|suffer*", |it, who| Some(Effect::Damage(who, it.so_many(|it| it.need("damage|dam"))?.0))),
            ("deal*|do|does", Self::dealing),
            ("inflict*|apply", |it, _| it.giving(Who::Foe)),
            ("give*", |it, _| it.who().and_then(|who| it.gaining(who)).or_else(|| it.giving(Who::Foe))),
            ("is|are|become*|enter* [in]", |it, who| {
                Some(change(who, it.condition_name()?, Change::Up, Amount::Number(1)))
            }),
            ("remove*|end*|leave*|clear*|cure*", Self::removing),
            ("steal*|drain*", Self::stealing),
            ("set*", Self::setting),
            ("increase*|raise*", |it, who| it.shifting(who, Change::Up)),
            ("reduce*|lower*|decrease*", |it, who| it.shifting(who, Change::Down)),
            ("double*", |it, who| it.scaling(who, Change::Up, 100)),
            ("halve*", |it, who| it.scaling(who, Change::Down, 50)),
            ("swap*", Self::swapping),
            ("win* [the] [match|fight|game]", Self::winning),
            ("cancel*|negate*|dodge*", |it, _| it.eat("[it|that|the] [attack|move|hit]").then_some(Effect::Cancel)),
            ("prevent*", Self::preventing),
        ];
        verbs.into_iter().find_map(|(verb, rest)| self.attempt(|it| it.need(verb).and_then(|()| rest(it, who))))
    }

    /// `2 Meter`, `all Rage`, `half your Hits`, `Venom`. The last has no amount.
    fn some_tally(&mut self) -> Option<(Tally, Option<Amount>)> {
        let tally = |it: &mut Self| {
            it.eat("[stack*|point*] of");
            let tally = it.tally()?;
            it.eat("stack*|token*|counter*|point*");
            Some(tally)
        };
        let portion = self.attempt(|it| {
            let share = it.share().or_else(|| it.eat("all [of]").then_some(100))?;
            it.eat("your|their|its");
            let tally = tally(it)?;
            Some((tally, Some(it.share_of(Amount::Of(Who::Each, tally), share))))
        });
        portion
            .or_else(|| self.so_many(tally).map(|(amount, tally)| (tally, Some(amount))))
            .or_else(|| self.attempt(|it| it.eat("[the|your|their]").then(|| Some((tally(it)?, it.times())))?))
    }

    /// `x2`
    fn times(&mut self) -> Option<Amount> {
        let literal =
            self.word(|word| Literal::read(&word.slice(word.text().strip_prefix('x').map(|_| 1)?..word.text().len())))?;
        let times = Some(literal.value).filter(|times| (1..=1000).contains(times)).map(Amount::Number);
        self.literals.push(literal.within(1, None));
        times.or_else(|| self.refuse("that is no number of stacks", "write from `x1` to `x1000`"))
    }

    /// The same, where only a status or a yes-or-no can do without an amount.
    fn counted_tally(&mut self, usual: Amount) -> Option<(Tally, Amount)> {
        let (tally, amount) = self.some_tally()?;
        let needs_a_number = matches!(tally, Tally::Value(value) if !self.rules.values[value].is_flag);
        if amount.is_none() && needs_a_number {
            let name = self.tally_name(tally).to_owned();
            return self
                .refuse(format!("how much {name}?"), format!("write a number, as in `2 {name}`, or `all {name}`"));
        }
        Some((tally, amount.unwrap_or(usual)))
    }

    pub fn gaining(&mut self, who: Who) -> Option<Effect> {
        let (tally, amount) = self.counted_tally(Amount::Number(1))?;
        Some(change(who, tally, Change::Up, amount))
    }

    fn giving(&mut self, usual: Who) -> Option<Effect> {
        let (tally, amount) = self.counted_tally(Amount::Number(1))?;
        Some(change(self.object("on|to").unwrap_or(usual), tally, Change::Up, amount))
    }

    fn losing(&mut self, who: Who) -> Option<Effect> {
        if self.eat("all|every [your|their] status|statuses") {
            return Some(Effect::Cleanse(who));
        }
        let of_health = |it: &mut Self| Some((it.so_many(|_| Some(()))?.0, Tally::Value(it.health()?)));
        let (tally, amount) = self
            .attempt(|it| it.counted_tally(Amount::ALL))
            .or_else(|| of_health(self).map(|(amount, health)| (health, amount)))?;
        Some(change(who, tally, Change::Down, amount))
    }

    fn removing(&mut self, who: Who) -> Option<Effect> {
        let mut effect = self.losing(who)?;
        if let (Effect::Change { who, .. } | Effect::Cleanse(who), Some(named)) = (&mut effect, self.object("from|on"))
        {
            *who = named;
        }
        Some(effect)
    }

    fn healing(&mut self, who: Who) -> Option<Effect> {
        let (who, health) = (self.attempt(|it| it.who().filter(|_| !it.sees("s"))).unwrap_or(who), self.health()?);
        self.eat("for|by");
        let noun = |it: &mut Self| {
            it.attempt(|it| it.value().filter(|&value| value == health).map(drop).or_else(|| it.need("damage")));
            Some(())
        };
        let amount = if self.eat("fully") || self.eat("to full") { Amount::ALL } else { self.so_many(noun)?.0 };
        Some(change(who, Tally::Value(health), Change::Up, amount))
    }

    fn dealing(&mut self, _: Who) -> Option<Effect> {
        let (amount, victim) = self.so_many(|it| it.eat("damage|dam").then(|| it.object("[back] to")))?;
        self.health()?;
        Some(Effect::Damage(victim.or_else(|| self.object("to")).unwrap_or(Who::Foe), amount))
    }

    fn stealing(&mut self, _: Who) -> Option<Effect> {
        let (tally, amount) = self.counted_tally(Amount::ALL)?;
        Some(Effect::Steal(self.object("from").unwrap_or(Who::Foe), tally, amount))
    }

    fn setting(&mut self, who: Who) -> Option<Effect> {
        let (who, tally) = self.held_tally(who)?;
        self.need("to")?;
        Some(change(who, tally, Change::To, self.amount()?))
    }

    /// `the foe's Meter by 1`, `the damage by 2`
    fn shifting(&mut self, who: Who, direction: Change) -> Option<Effect> {
        let by = |it: &mut Self| it.need("by").and_then(|()| it.so_many(|_| Some(()))).map(|(amount, ())| amount);
        if direction == Change::Down && (self.eat("[the|that] damage") || self.eat("it")) {
            return Some(Effect::Guard(Adjustment::Add(by(self)?.negated())));
        }
        let (who, tally) = self.held_tally(who)?;
        Some(change(who, tally, direction, by(self)?))
    }

    fn scaling(&mut self, who: Who, direction: Change, hundredths: i64) -> Option<Effect> {
        let (who, tally) = self.held_tally(who)?;
        Some(change(who, tally, direction, self.share_of(Amount::Of(Who::Each, tally), hundredths)))
    }

    fn held_tally(&mut self, usual: Who) -> Option<(Who, Tally)> {
        let who = self.whose().unwrap_or(usual);
        self.eat("the");
        Some((who, self.tally()?))
    }

    fn swapping(&mut self, _: Who) -> Option<Effect> {
        self.eat("your");
        let value = self.value()?;
        Some(Effect::Swap(self.object("with").unwrap_or(Who::Foe), value))
    }

    fn winning(&mut self, who: Who) -> Option<Effect> {
        let rules = self.rules;
        let ending = match self.eat("by") {
            true => self.name(&["ending"], |name| rules.find("ending", name))?,
            false => *rules.all("ending").first()?,
        };
        Some(Effect::Win(who, ending))
    }

    fn preventing(&mut self, _: Who) -> Option<Effect> {
        let adjustment = if self.eat("it") || self.eat("[all] the|that|all damage") {
            Adjustment::Scale(0)
        } else {
            Adjustment::Add(self.so_many(|it| it.need("[damage]"))?.0.negated())
        };
        Some(Effect::Guard(adjustment))
    }

    /// Someone after a word such as `to`.
    pub fn object(&mut self, preposition: &'static str) -> Option<Who> {
        self.attempt(|it| it.need(preposition).and_then(|()| it.who()))
    }

    /// `2 Meter and 1 Rage`, `1F + 3 Hits`
    pub fn tolls(&mut self) -> Option<Vec<Toll>> {
        let mut tolls = vec![self.toll()?];
        while let Some(toll) = self.attempt(|it| it.need("and|+").and_then(|()| it.toll())) {
            tolls.push(toll);
        }
        Some(tolls)
    }

    fn toll(&mut self) -> Option<Toll> {
        let (rules, first) = (self.rules, self.literals.len());
        if let Some((tally, amount)) = self.attempt(|it| it.counted_tally(Amount::Number(1))) {
            self.name_numbers(first, rules.tally_name(tally));
            return Some(Toll::Tally(tally, amount));
        }
        self.discard_toll().or_else(|| self.longest(2, |text| Cost::read(text, &rules.suits).ok()).map(Toll::Cards))
    }
}

const DOINGS_OF_MOVES: &str = "deals|does|inflicts|heals|steals|drains|gives|draws";
/// Verbs without their s, which are said to the reader.
const ORDERS: &str = "gain|get|lose|double|halve|increase|reduce|heal|draw|discard|take|deal|steal|become|regain|recover|set|remove|end|enter|\
                      win|look|search|reveal|shuffle|add";

fn change(who: Who, tally: Tally, change: Change, amount: Amount) -> Effect {
    Effect::Change { who, tally, change, amount, lasting: None }
}
